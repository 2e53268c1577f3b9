// Compiles the conditions of core/Hazards.td. Whatever the opcode alone decides is worked out here, into a column.
import { type Dag, type Def, formatValue, isDag, isDef, type Value } from '@wavesmith/tablegen';
import type { Statement } from '../emitter';
import { blame } from '../model/blame';
import { opcodesIn } from '../model/instruction-sets';
import { Numbering } from '../model/numbering';
import type { TargetModel } from '../model/target';
import { constant, member, packedColumn, rowOf } from '../output/syntax';

/** A set of opcodes, with one bit for each. */
type Column = bigint;

const ZERO = '0'.charCodeAt(0);

interface Compiled {
  /** The opcodes for which it can hold, and those for which it always does. */
  readonly may: Column;
  readonly must: Column;
  /** TypeScript over `instruction`, `target` and `tests`; nothing when the opcode decides. */
  readonly code?: string;
}

export class ConditionCompiler {
  private readonly columns = new Numbering<Column>((column) => column.toString(32));
  private readonly named = new Map<Def, Compiled>();
  private readonly all: Column;

  constructor(private readonly target: TargetModel) {
    this.all = (1n << BigInt(target.instructions.all.length)) - 1n;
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
    return this.columns.items.map((column, index) =>
      constant(`opcodes${index}`, 'PackedColumn', packedColumn(this.bitsOf(column)), { isPrivate: true }),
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
    const dynamic = (code: string): Compiled => ({ may: this.all, must: 0n, code });
    if (def.isA('InstructionCondition')) return this.compile(def.dag('Condition'), def);
    if (def.isA('InstructionTest')) return dynamic(`${member('tests', def.name)}(instruction)`);
    if (def.isA('SubtargetFeature')) return dynamic(`target.has(${member('Feature', features.of(def).name)})`);
    if (def.isA('Predicate')) return dynamic(`target.satisfies(${member('Predicate', predicates.of(def).name)})`);
    if (!['InstructionField', 'InstructionSet', 'Instruction'].some((className) => def.isA(className))) {
      blame(owner, `'${def.name}' is not a condition`);
    }
    return this.among(def, owner);
  }

  private compileDag(dag: Dag, owner: Def): Compiled {
    const name = formatValue(dag.operator);
    if (name === 'instregex') return this.among(dag, owner);
    const parts = dag.args.map(({ value }) => this.compile(value, owner));
    if (name === 'all_of' || name === 'any_of') return this.combine(name === 'all_of' ? '&&' : '||', parts);
    if (name !== 'not' || parts.length !== 1)
      blame(owner, "a condition is 'all_of', 'any_of', 'instregex', or 'not' of one");
    const [{ may, must, code }] = parts;
    return { may: must ^ this.all, must: may ^ this.all, code: code && `!(${code})` };
  }

  private combine(operator: '&&' | '||', parts: readonly Compiled[]): Compiled {
    const merge = (columns: readonly Column[]): Column =>
      operator === '&&' ? columns.reduce((a, b) => a & b, this.all) : columns.reduce((a, b) => a | b, 0n);
    const fixed = parts.filter(({ code }) => code === undefined).map(({ may }) => may);
    const codes = parts.flatMap(({ code }) => code ?? []);
    if (codes.length > 0 && fixed.length > 0) codes.unshift(this.lookUp(merge(fixed), 'instruction.opcode'));
    const code = codes.length > 1 ? `(${codes.join(` ${operator} `)})` : codes[0];
    return { may: merge(parts.map(({ may }) => may)), must: merge(parts.map(({ must }) => must)), code };
  }

  private among(set: Value, owner: Def): Compiled {
    const digits = new Uint8Array(this.target.instructions.all.length).fill(ZERO);
    for (const opcode of opcodesIn(set, owner, this.target)) digits[opcode] = ZERO + 1;
    const column = BigInt(`0b0${new TextDecoder().decode(digits.reverse())}`);
    return { may: column, must: column };
  }

  /** 0 or 1, by opcode. */
  private bitsOf(column: Column): Uint8Array {
    const digits = column.toString(2).padStart(this.target.instructions.all.length, '0');
    const bits = new TextEncoder().encode(digits).reverse();
    for (let opcode = 0; opcode < bits.length; opcode++) bits[opcode] -= ZERO;
    return bits;
  }

  private codeOf({ may, code }: Compiled): string {
    return code ?? this.lookUp(may, 'instruction.opcode');
  }

  private lookUp(column: Column, opcode: string): string {
    return `opcodes${this.columns.numberOf(column)}.get(${opcode}) !== 0`;
  }
}
