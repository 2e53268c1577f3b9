import type { Opcode, Target } from '@wavesmith/machine';
import { Form } from './form';
import type { CodecHooks } from './hooks';
import { type EncodingRow, type EncodingTables, keysOf, lookUp, type Shape } from './tables';

/** The forms that one processor has, by opcode, by mnemonic and by bits. Each is built when it is first needed. */
export class Catalog {
  private readonly byOpcode: (readonly Form[] | undefined)[];
  private readonly byBits: (Map<number, readonly Form[]> | undefined)[];
  private readonly shapes: (Shape | undefined)[];
  private readonly holds: readonly boolean[];

  constructor(
    readonly target: Target,
    readonly tables: EncodingTables,
    readonly hooks: CodecHooks,
  ) {
    this.byOpcode = new Array<undefined>(target.instructions.count).fill(undefined);
    this.byBits = tables.groups.map(() => undefined);
    this.shapes = tables.shapes.map(() => undefined);
    this.holds = tables.conditions.map((predicates) => predicates.every((predicate) => target.satisfies(predicate)));
  }

  /** Those that are only other spellings come last. */
  formsOf(opcode: Opcode): readonly Form[] {
    return (this.byOpcode[opcode] ??= this.rowsOf(opcode)
      .filter((row) => this.holds[row[1]])
      .map((row) => new Form(this.target.instructions.get(opcode), row, this.shapeOf(row), this.tables, this.hooks)));
  }

  /** In the order to try them. */
  formsNamed(mnemonic: string): Form[] {
    const [stem, suffix] = this.split(mnemonic);
    const forms: Form[] = [];
    for (const opcode of lookUp<Opcode>(this.tables.byMnemonic, stem)) {
      forms.push(...this.formsOf(opcode).filter((form) => isNamed(form.stems, form.shape, stem, suffix)));
    }
    return forms.sort((first, second) => first.shape.rank - second.shape.rank);
  }

  /** The forms that an instruction with this first word may have, if it is in the group: the most specific first. */
  formsInGroup(group: number, opBits: number): readonly Form[] {
    const known = (this.byBits[group] ??= new Map<number, readonly Form[]>());
    let forms = known.get(opBits);
    if (forms === undefined) known.set(opBits, (forms = this.findInGroup(group, opBits)));
    return forms;
  }

  /** The predicates of each encoding that has this mnemonic, on any processor. */
  conditionsOf(mnemonic: string): (readonly number[])[] {
    const [stem, suffix] = this.split(mnemonic);
    return lookUp<Opcode>(this.tables.byMnemonic, stem)
      .flatMap((opcode) => this.rowsOf(opcode))
      .filter((row) => isNamed(row.slice(3), this.shapeOf(row), stem, suffix))
      .map((row) => this.tables.conditions[row[1]]);
  }

  /** Those of every processor. */
  stems(): string[] {
    return keysOf(this.tables.byMnemonic);
  }

  split(mnemonic: string): [stem: string, suffix: string] {
    const suffix = this.tables.suffixes.find((candidate) => mnemonic.endsWith(candidate)) ?? '';
    return [mnemonic.slice(0, mnemonic.length - suffix.length), suffix];
  }

  private findInGroup(group: number, opBits: number): Form[] {
    const [mask, bits, opMask] = this.tables.groups[group];
    const key = `${group.toString(36)}:${(opBits >>> 0).toString(36)}`;
    return lookUp<Opcode>(this.tables.byBits, key)
      .flatMap((opcode) => this.formsOf(opcode))
      .filter((form) => form.shape.decoding !== 'never' && (form.bits[0] & (mask | opMask)) === (bits | opBits));
  }

  private rowsOf(opcode: Opcode): EncodingRow[] {
    return lookUp<EncodingRow>(this.tables.byOpcode, opcode.toString(36));
  }

  private shapeOf(row: EncodingRow): Shape {
    return (this.shapes[row[0]] ??= this.tables.shapes[row[0]]());
  }
}

function isNamed(stems: readonly unknown[], shape: Shape, stem: string, suffix: string): boolean {
  return stems.includes(stem) && (suffix === '' || suffix === shape.suffix);
}
