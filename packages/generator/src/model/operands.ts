import { didYouMean } from '@wavesmith/support';
import { type Dag, type DagArgument, type Def, formatValue, isDag, isDef } from '@wavesmith/tablegen';
import { blame } from './blame';
import { Catalog, type Entry, entryOf } from './catalog';
import { Numbering } from './numbering';
import type { RegisterClassModel } from './register-file';
import type { TargetModel } from './target';

export interface OperandTypeModel extends Entry {
  readonly registerClass: RegisterClassModel | undefined;
  readonly takesImmediate: boolean;
}

export interface OperandModel {
  /** Without the `$`. */
  readonly name: string;
  readonly type: OperandTypeModel;
  /** For an input that shares an output's register, the index of that output; otherwise -1. */
  readonly tiedTo: number;
  readonly isEarlyClobber: boolean;
}

export interface OperandList {
  /** Outputs first. */
  readonly operands: readonly OperandModel[];
  readonly outputCount: number;
  readonly isVariadic: boolean;
}

export function readOperandTypes(target: TargetModel): Catalog<OperandTypeModel> {
  const { records, registerFile } = target;
  const defs = [
    records.def('unknown') ?? [],
    records.derivedFrom('DAGOperand'),
    records.derivedFrom('PointerLikeRegClass'),
  ].flat();
  const types = [...new Set(defs)].map((def, id): OperandTypeModel => {
    const registers = def.isA('RegisterOperand') ? def.def('RegClass') : def;
    const registerClass = registerFile.classes.find(registers);
    const takesImmediate = registerClass === undefined || /IMM|INLINE/.test(def.optionalString('OperandType') ?? '');
    return { ...entryOf(def, id), registerClass, takesImmediate };
  });
  return new Catalog('an Operand, a RegisterOperand or a RegisterClass', types);
}

/** The tables keep an operand's position in a signed byte. */
const OPERAND_LIMIT = 128;

type Draft = { -readonly [Key in keyof OperandModel]: OperandModel[Key] };

/** Gives a function that reads an instruction's operands. Instructions that share their dags share the result. */
export function operandListReader(types: Catalog<OperandTypeModel>): (instruction: Def) => OperandList {
  const dags = new Numbering<Dag | undefined>();
  const known = new Map<string, OperandList>();
  return (def) => {
    const outputs = dags.numberOf(def.optionalDag('OutOperandList'));
    const key = `${outputs} ${dags.numberOf(def.optionalDag('InOperandList'))} ${def.optionalString('Constraints')}`;
    let list = known.get(key);
    if (list === undefined) known.set(key, (list = new OperandListReader(def, types).read()));
    return list;
  };
}

/** Reads one instruction's `outs`, `ins` and `Constraints`. */
class OperandListReader {
  private readonly operands: Draft[] = [];
  private readonly indices = new Map<string, number>();
  private outputCount = 0;
  private isVariadic = false;

  constructor(
    private readonly instruction: Def,
    private readonly types: Catalog<OperandTypeModel>,
  ) {}

  read(): OperandList {
    this.readSide('OutOperandList', 'outs');
    this.outputCount = this.operands.length;
    this.readSide('InOperandList', 'ins');
    for (const constraint of (this.instruction.optionalString('Constraints') ?? '').split(',')) {
      if (constraint.trim() !== '') this.applyConstraint(constraint.trim());
    }
    return { operands: this.operands, outputCount: this.outputCount, isVariadic: this.isVariadic };
  }

  private readSide(field: string, operator: string): void {
    const list = this.instruction.optionalDag(field);
    if (list === undefined || !isDef(list.operator) || list.operator.name !== operator) {
      this.fail(`needs (${operator} …) for its ${field}`, field);
    }
    for (const argument of list.args) this.readOperand(argument, field);
  }

  private readOperand({ value, name }: DagArgument, field: string): void {
    const type = isDag(value) ? value.operator : value;
    if (isDef(type) && type.name === 'variable_ops') {
      this.isVariadic = true;
      return;
    }
    if (!isDef(type) || !this.types.find(type)) {
      this.fail(
        `has ${formatValue(type)} for an operand, which is no Operand, RegisterOperand or RegisterClass`,
        field,
      );
    }
    if (name === undefined) this.fail(`has an operand of type '${type.name}' with no $name`, field);
    if (this.indices.has(name)) this.fail(`has two operands named $${name}`, field);
    this.indices.set(name, this.operands.length);
    const parts = type.optionalDag('MIOperandInfo');
    if (parts?.args.length) this.addParts(name, parts, isDag(value) ? value : undefined);
    else this.add(name, type);
  }

  /** A compound operand, such as a base and an offset, is several in machine code. The first has its name. */
  private addParts(name: string, parts: Dag, renaming: Dag | undefined): void {
    parts.args.forEach((part, index) => {
      const qualified = `${name}.${part.name ?? index}`;
      const ownName = renaming?.args[index]?.name;
      this.indices.set(qualified, this.operands.length).set(ownName ?? qualified, this.operands.length);
      if (!isDef(part.value)) this.fail(`has a part of $${name} that is no operand type`);
      this.add(ownName ?? (index === 0 ? name : qualified), part.value);
    });
  }

  private add(name: string, type: Def): void {
    if (this.operands.length === OPERAND_LIMIT) this.fail(`has more than ${OPERAND_LIMIT} operands`);
    this.operands.push({ name, type: this.types.of(type, this.instruction), tiedTo: -1, isEarlyClobber: false });
  }

  private applyConstraint(constraint: string): void {
    const [, clobbered, left, right] = /^(?:@earlyclobber\s+\$(\S+)|\$([^\s=]+)\s*=\s*\$(\S+))$/.exec(constraint) ?? [];
    if (clobbered !== undefined) this.operands[this.indexOf(clobbered)].isEarlyClobber = true;
    else if (left !== undefined) this.tie(this.indexOf(left), this.indexOf(right));
    else this.fail(`has the constraint '${constraint}'; write '$a = $b' or '@earlyclobber $a'`, 'Constraints');
  }

  private tie(first: number, second: number): void {
    const [output, input] = first < second ? [first, second] : [second, first];
    const tie = `ties $${this.operands[input].name} to $${this.operands[output].name}`;
    if (output >= this.outputCount || input < this.outputCount) {
      this.fail(`${tie}, but a tie joins an input and an output`, 'Constraints');
    }
    if (this.operands.some(({ tiedTo }, index) => tiedTo >= 0 && (tiedTo === output) !== (index === input))) {
      this.fail(`${tie}, but one of them is tied already`, 'Constraints');
    }
    this.operands[input].tiedTo = output;
  }

  private indexOf(name: string): number {
    return (
      this.indices.get(name) ??
      this.fail(`constrains $${name}, which it does not have${didYouMean(name, this.indices.keys())}`, 'Constraints')
    );
  }

  private fail(complaint: string, field?: string): never {
    blame(this.instruction, `'${this.instruction.name}' ${complaint}`, { field });
  }
}
