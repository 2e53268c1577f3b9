// Compiles the conditions of core/Hazards.td. Whatever the opcode alone decides is worked out here, into a column.
import { type Dag, type Def, formatValue, isDag, isDef, type Value } from '@wavesmith/tablegen';
import type { Statement } from '../emitter';
import { blame } from '../model/blame';
import { Numbering } from '../model/numbering';
import type { TargetModel } from '../model/target';
import { constant, member, packedColumn, rowOf } from '../output/syntax';

/** 0 or 1, by opcode. */
type Column = Uint8Array;

interface Compiled {
  /** The opcodes for which it can hold, and those for which it always does. */
  readonly may: Column;
  readonly must: Column;
  /** TypeScript over `instruction`, `target` and `tests`; nothing when the opcode decides. */
  readonly code?: string;
}

export class ConditionCompiler {
  private readonly columns = new Numbering<string>();
  private readonly named = new Map<Def, Compiled>();
  private readonly all: Column;
  private readonly none: Column;

  constructor(private readonly target: TargetModel) {
    this.none = new Uint8Array(target.instructions.all.length);
    this.all = this.none.map(() => 1);
  }

  /** A `Condition`, for a field of a record. */
  condition(owner: Def, field: string): string {
    const compiled = this.compileField(owner, field);
    return rowOf({
      mayHold: `(opcode) => ${this.lookUp(compiled.may, 'opcode')}`,
      holds: `(instruction) => ${this.codeOf(compiled)}`,
    });
  }

  /** TypeScript over `opcode`. */
  onOpcode(owner: Def, field: string): string {
    const { may, code } = this.compileField(owner, field);
    if (code !== undefined) blame(owner, `'${owner.name}' may ask only about the opcode`, { field });
    return this.lookUp(may, 'opcode');
  }

  /** TypeScript over `target`. */
  onTarget(owner: Def, condition: Def): string {
    const { code } = this.compile(condition.dag('Condition'), owner);
    if (code === undefined || code.includes('instruction'))
      blame(owner, `'${owner.name}' needs a condition on processors`);
    return code;
  }

  /** The columns that the conditions so far read. */
  declarations(): Statement[] {
    return this.columns.items.map((packed, index) =>
      constant(`opcodes${index}`, 'PackedColumn', packed, { isPrivate: true }),
    );
  }

  private compileField(owner: Def, field: string): Compiled {
    return this.compile(owner.optionalDag(field) ?? blame(owner, `'${owner.name}' needs a ${field}`), owner);
  }

  private compile(value: Value, owner: Def): Compiled {
    if (isDag(value)) return this.compileDag(value, owner);
    if (!isDef(value)) return blame(owner, `${formatValue(value)} is not a condition`);
    if (!this.named.has(value)) this.named.set(value, this.compileRecord(value, owner));
    return this.named.get(value)!;
  }

  private compileRecord(def: Def, owner: Def): Compiled {
    const { features, predicates } = this.target;
    const dynamic = (code: string): Compiled => ({ may: this.all, must: this.none, code });
    if (def.isA('InstructionCondition')) return this.compile(def.dag('Condition'), def);
    if (def.isA('InstructionTest')) return dynamic(`${member('tests', def.name)}(instruction)`);
    if (def.isA('SubtargetFeature')) return dynamic(`target.has(${member('Feature', features.of(def).name)})`);
    if (def.isA('Predicate')) return dynamic(`target.satisfies(${member('Predicate', predicates.of(def).name)})`);
    if (def.isA('InstructionField')) {
      const field = def.string('Field');
      return this.where((each) => !!each.optionalInt(field));
    }
    if (!def.isA('InstructionSet') && !def.isA('Instruction')) blame(owner, `'${def.name}' is not a condition`);
    const members = new Set(def.isA('InstructionSet') ? def.defs('Members') : [def]);
    return this.where((each) => members.has(each));
  }

  private compileDag({ operator, args }: Dag, owner: Def): Compiled {
    const name = formatValue(operator);
    const values = args.map(({ value }) => value);
    if (name === 'instregex')
      return this.combine(
        '||',
        values.map((source) => this.matching(source, owner)),
      );
    const parts = values.map((value) => this.compile(value, owner));
    if (name === 'all_of' || name === 'any_of') return this.combine(name === 'all_of' ? '&&' : '||', parts);
    if (name !== 'not' || parts.length !== 1)
      blame(owner, "a condition is 'all_of', 'any_of', 'instregex', or 'not' of one");
    const [{ may, must, code }] = parts;
    return { may: must.map((bit) => bit ^ 1), must: may.map((bit) => bit ^ 1), code: code && `!(${code})` };
  }

  private combine(operator: '&&' | '||', parts: readonly Compiled[]): Compiled {
    const merge = (columns: readonly Column[]): Column =>
      columns.reduce(
        (merged, column) =>
          merged.map((bit, opcode) => (operator === '&&' ? bit & column[opcode] : bit | column[opcode])),
        operator === '&&' ? this.all : this.none,
      );
    const fixed = parts.filter(({ code }) => code === undefined).map(({ may }) => may);
    const codes = parts.flatMap(({ code }) => code ?? []);
    if (codes.length > 0 && fixed.length > 0) codes.unshift(this.lookUp(merge(fixed), 'instruction.opcode'));
    const code = codes.length > 1 ? `(${codes.join(` ${operator} `)})` : codes[0];
    return { may: merge(parts.map(({ may }) => may)), must: merge(parts.map(({ must }) => must)), code };
  }

  private matching(source: Value, owner: Def): Compiled {
    let pattern: RegExp;
    try {
      pattern = new RegExp(`^(?:${typeof source === 'string' ? source : '('})`);
    } catch {
      return blame(owner, `${formatValue(source)} is no regular expression`);
    }
    const compiled = this.where(({ name }) => pattern.test(name));
    return compiled.may.includes(1)
      ? compiled
      : blame(owner, `no instruction's name starts with a match of "${source}"`);
  }

  private where(test: (instruction: Def) => boolean): Compiled {
    const column = Uint8Array.from(this.target.instructions.all, ({ def }) => Number(test(def)));
    return { may: column, must: column };
  }

  private codeOf({ may, code }: Compiled): string {
    return code ?? this.lookUp(may, 'instruction.opcode');
  }

  private lookUp(column: Column, opcode: string): string {
    return `opcodes${this.columns.numberOf(packedColumn(Array.from(column)))}.get(${opcode}) !== 0`;
  }
}
