import type { Opcode, OperandDescriptor, Target } from '@wavesmith/machine';
import { Form, Layout } from './form';
import type { CodecHooks } from './hooks';
import type { EncodingRow, EncodingTables, Shape } from './tables';

const ROW_LENGTH = 4;

/** An encoding that the decoder may try. Its form is built only if it comes to that. */
export interface Candidate {
  readonly opcode: Opcode;
  readonly shape: Shape;
  readonly row: EncodingRow;
  form: Form | undefined;
  /** In the `DecodingIndex`, once that can give it. */
  number: number;
}

/** The forms that one processor has, by opcode, by mnemonic and by bits. Each is built when it is first needed. */
export class Catalog {
  private readonly byOpcode: (readonly Form[] | undefined)[];
  private readonly shapes: (Shape | undefined)[];
  /** By shape, by the number of outputs, and then by the list of operands, which descriptors share. */
  private readonly layouts: (Map<readonly OperandDescriptor[], Layout>[] | undefined)[];
  private readonly opBits: (readonly number[] | undefined)[] = [];
  private readonly holds: readonly boolean[];

  constructor(
    readonly target: Target,
    readonly tables: EncodingTables,
    readonly hooks: CodecHooks,
  ) {
    this.byOpcode = new Array<undefined>(target.instructions.count).fill(undefined);
    this.shapes = tables.shapes.map(() => undefined);
    this.layouts = tables.shapes.map(() => undefined);
    this.holds = tables.conditions.map((predicates) => predicates.every((predicate) => target.satisfies(predicate)));
  }

  /** Those that are only other spellings come last. */
  formsOf(opcode: Opcode): readonly Form[] {
    return (this.byOpcode[opcode] ??= this.findForms(opcode));
  }

  private findForms(opcode: Opcode): Form[] {
    const forms = this.rowsOf(opcode)
      .filter((row) => this.holds[row[1]])
      .map((row) => this.formOf(opcode, row));
    const merit = ({ shape }: Form): number => (shape.decoding === 'never' ? -1 : shape.specificity);
    return this.hooks.prefersSpecificForms ? forms.sort((first, second) => merit(second) - merit(first)) : forms;
  }

  /** In the order to try them. */
  formsNamed(mnemonic: string): Form[] {
    const [stem, suffix] = this.split(mnemonic);
    const forms: Form[] = [];
    for (const opcode of this.opcodesNamed(stem)) {
      forms.push(...this.formsOf(opcode).filter((form) => isNamed(form.stems, form.shape, stem, suffix)));
    }
    return forms.sort((first, second) => first.shape.rank - second.shape.rank);
  }

  /** The predicates of each encoding that has this mnemonic, on any processor. */
  conditionsOf(mnemonic: string): (readonly number[])[] {
    const [stem, suffix] = this.split(mnemonic);
    return this.opcodesNamed(stem)
      .flatMap((opcode) => this.rowsOf(opcode))
      .filter((row) => isNamed(this.stemsOf(row), this.shapeOf(row), stem, suffix))
      .map((row) => this.tables.conditions[row[1]]);
  }

  /** Those of every processor. */
  stems(): string[] {
    return [...this.tables.stems];
  }

  split(mnemonic: string): [stem: string, suffix: string] {
    const suffix = this.tables.suffixes.find((candidate) => mnemonic.endsWith(candidate)) ?? '';
    return [mnemonic.slice(0, mnemonic.length - suffix.length), suffix];
  }

  /** The indices of the decoding groups in which this processor has an instruction. */
  groups(): number[] {
    const { groups } = this.tables;
    return [...groups.keys()].filter((group) => groups[group][4].some((condition) => this.holds[condition]));
  }

  /** Adds what an instruction of a group may be, going by the opcode in its first word: the most specific first. */
  addCandidates(group: number, word: number, candidates: Candidate[]): void {
    const { groups, opBits, encodingsByBits } = this.tables;
    const index = (this.opBits[group] ??= opBits.get(group)).indexOf(word & groups[group][2]);
    if (index < 0) return;
    const numbers = encodingsByBits.get(groups[group][3] + index);
    for (let at = 0; at < numbers.length; at += ROW_LENGTH + 1) {
      if (!this.holds[numbers[at + 1]]) continue;
      const row = rowAt(numbers, at);
      candidates.push({ opcode: numbers[at + ROW_LENGTH], shape: this.shapeOf(row), row, form: undefined, number: 0 });
    }
  }

  formOfCandidate(candidate: Candidate): Form {
    return (candidate.form ??= this.formOf(candidate.opcode, candidate.row));
  }

  private formOf(opcode: Opcode, row: EncodingRow): Form {
    const descriptor = this.target.instructions.get(opcode);
    const layouts = ((this.layouts[row[0]] ??= [])[descriptor.outputCount] ??= new Map());
    let layout = layouts.get(descriptor.operands);
    if (layout === undefined)
      layouts.set(descriptor.operands, (layout = new Layout(this.shapeOf(row), descriptor, this.tables, this.hooks)));
    return new Form(descriptor, layout, row[2], this.stemsOf(row));
  }

  private rowsOf(opcode: Opcode): EncodingRow[] {
    const numbers = this.tables.encodings.get(opcode);
    const rows: EncodingRow[] = [];
    for (let at = 0; at < numbers.length; at += ROW_LENGTH) rows.push(rowAt(numbers, at));
    return rows;
  }

  private opcodesNamed(stem: string): Opcode[] {
    const index = this.tables.stems.find(stem);
    return index === undefined ? [] : this.tables.opcodesByStem.get(index);
  }

  private stemsOf(row: EncodingRow): string[] {
    return this.tables.stemLists.get(row[3]).map((index) => this.tables.stems.get(index));
  }

  private shapeOf(row: EncodingRow): Shape {
    return (this.shapes[row[0]] ??= this.tables.shapes[row[0]]());
  }
}

function rowAt(numbers: readonly number[], at: number): EncodingRow {
  return [numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]];
}

function isNamed(stems: readonly string[], shape: Shape, stem: string, suffix: string): boolean {
  return stems.includes(stem) && (suffix === '' || suffix === shape.suffix);
}
