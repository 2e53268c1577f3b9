import type { Records } from '@wavesmith/tablegen';
import { Catalog, type Entry, entryOf } from './catalog';
import { type FeatureModel, type PredicateModel, readFeatures, readPredicates } from './features';
import { type InstructionModel, readInstructions } from './instructions';
import { type OperandTypeModel, readOperandTypes } from './operands';
import { RegisterFileModel } from './register-file';

/**
 * A description's records, checked and numbered as in the generated enums.
 * Each part is read on first use, once for all emitters, and throws the mistakes that it finds.
 */
export class TargetModel {
  private readonly parts = new Map<(target: TargetModel) => unknown, { value?: unknown; error?: unknown }>();

  constructor(readonly records: Records) {}

  /** What `read` makes of this target. It runs once, so emitters can share a model of their own. */
  part<Part>(read: (target: TargetModel) => Part): Part {
    let outcome = this.parts.get(read);
    if (outcome === undefined) {
      try {
        outcome = { value: read(this) };
      } catch (error) {
        outcome = { error };
      }
      this.parts.set(read, outcome);
    }
    if ('error' in outcome) throw outcome.error;
    return outcome.value as Part;
  }

  /** `Opcode`: the generic instructions, and then the rest by name. */
  get instructions(): Catalog<InstructionModel> {
    return this.part(readInstructions);
  }

  /** `OperandType`: every Operand, RegisterOperand and RegisterClass, and `unknown`. */
  get operandTypes(): Catalog<OperandTypeModel> {
    return this.part(readOperandTypes);
  }

  /** `OperandName`: the number of every name that an operand has. */
  get operandNames(): ReadonlyMap<string, number> {
    return this.part(numberOperandNames);
  }

  /** `Reg`, `RegClass`, `SubReg` and `Bank`. */
  get registerFile(): RegisterFileModel {
    return this.part(readRegisterFile);
  }

  /** `Feature`. */
  get features(): Catalog<FeatureModel> {
    return this.part(readFeatures);
  }

  /** `Predicate`. */
  get predicates(): Catalog<PredicateModel> {
    return this.part(readPredicates);
  }

  /** The defs of any class, numbered in the order of their definition. */
  catalogOf(className: string): Catalog<Entry> {
    return new Catalog(`a ${className}`, this.records.derivedFrom(className).map(entryOf));
  }
}

function readRegisterFile(target: TargetModel): RegisterFileModel {
  return new RegisterFileModel(target);
}

function numberOperandNames(target: TargetModel): Map<string, number> {
  const names = new Set<string>();
  const lists = new Set(target.instructions.all.map(({ operands }) => operands));
  for (const operands of lists) for (const { name } of operands) names.add(name);
  return new Map([...names].sort().map((name, id) => [name, id]));
}
