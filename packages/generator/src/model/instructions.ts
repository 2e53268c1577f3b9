import type { Def } from '@wavesmith/tablegen';
import { checkEach } from './blame';
import { Catalog, type Entry } from './catalog';
import { type OperandList, operandListReader } from './operands';
import type { RegisterModel } from './register-file';
import type { TargetModel } from './target';

export interface InstructionModel extends Entry, OperandList {
  /** In bytes. */
  readonly size: number;
  readonly implicitUses: readonly RegisterModel[];
  readonly implicitDefs: readonly RegisterModel[];
}

/** The members of machine's `GenericOpcode`, which every target numbers alike. */
const GENERIC_OPCODES = `PHI INLINEASM KILL IMPLICIT_DEF INSERT_SUBREG EXTRACT_SUBREG SUBREG_TO_REG REG_SEQUENCE COPY
  BUNDLE DBG_VALUE DBG_VALUE_LIST DBG_INSTR_REF DBG_PHI DBG_LABEL CFI_INSTRUCTION EH_LABEL`.split(/\s+/);

export function readInstructions(target: TargetModel): Catalog<InstructionModel> {
  const { records, operandTypes, registerFile } = target;
  const generic = GENERIC_OPCODES.flatMap((name) => records.def(name) ?? []);
  const byName = records.derivedFrom('Instruction').toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const readOperands = operandListReader(operandTypes);
  const registersIn = (def: Def, field: string): RegisterModel[] =>
    def.has(field) ? def.defs(field).map((register) => registerFile.registerOf(register, def)) : [];

  const instructions = checkEach([...new Set([...generic, ...byName])], (def, id): InstructionModel => {
    const { operands, outputCount, isVariadic } = readOperands(def);
    return {
      id,
      name: def.name,
      def,
      operands,
      outputCount,
      isVariadic,
      size: def.optionalInt('Size') ?? 0,
      implicitUses: registersIn(def, 'Uses'),
      implicitDefs: registersIn(def, 'Defs'),
    };
  });
  return new Catalog('an instruction', instructions);
}
