// Opcodes and instruction descriptors. machine/description/packed-instructions.ts reads the tables, and lays them out.
import { flatMap } from '@wavesmith/support';
import type { Emitter, GeneratedModule } from '../emitter';
import type { InstructionModel } from '../model/instructions';
import { memoized, Numbering, rowPool } from '../model/numbering';
import type { TargetModel } from '../model/target';
import { arrayOf, constant, construct, enumeration, objectOf, packedRows, packedStrings } from '../output/syntax';

/** The bit fields of `Instruction` that are members of machine's `InstructionFlag`. */
const FLAG_FIELDS = `isPseudo isMeta isBranch isIndirectBranch isTerminator isBarrier isReturn isCall mayLoad mayStore
  hasSideEffects isConvergent isCommutable isCompare isMoveImm isReMaterializable isAsCheapAsAMove
  mayRaiseFPException`.split(/\s+/);

export const opcodeEmitter: Emitter = {
  name: 'opcodes',
  requires: ['Instruction'],
  emit: ({ instructions }) => [
    {
      fileName: 'opcodes.ts',
      summary: 'A number for each instruction.',
      sources: instructions.defs,
      statements: [enumeration('Opcode', instructions.names)],
    },
  ],
};

export const instructionEmitter: Emitter = {
  name: 'descriptors',
  requires: ['Instruction', 'Register'],
  emit: (target) => [operandsModule(target), descriptorsModule(target)],
};

function operandsModule({ operandNames, operandTypes }: TargetModel): GeneratedModule {
  return {
    fileName: 'operands.ts',
    summary: 'The names and the types that operands have.',
    sources: operandTypes.defs,
    statements: [
      enumeration('OperandName', [...operandNames.keys()], 'For `instructions.operandIndex`.'),
      enumeration('OperandType', operandTypes.names, 'The `type` of an operand descriptor.'),
    ],
  };
}

function descriptorsModule({ instructions, operandNames, operandTypes }: TargetModel): GeneratedModule {
  const flagSets = new Numbering<number>();
  const lists = rowPool();
  const flagColumns = instructions.columns(
    FLAG_FIELDS.map((field) => ({ field, read: (def) => Number(def.optionalBit(field) ?? false) })),
  );
  const flagsOf = ({ id, isVariadic }: InstructionModel): number =>
    flagColumns.reduce((flags, column, bit) => flags | (column[id] << bit), Number(isVariadic) << FLAG_FIELDS.length);
  const listOf = memoized((operands: InstructionModel['operands']) =>
    lists.numberOf(
      flatMap(operands, (it) => [operandNames.get(it.name)!, it.type.id, it.tiedTo, Number(it.isEarlyClobber)]),
    ),
  );
  const rows = instructions.all.map((instruction) => [
    flagSets.numberOf(flagsOf(instruction)),
    instruction.size,
    instruction.outputCount,
    listOf(instruction.operands),
    lists.numberOf(instruction.implicitUses.map(({ id }) => id)),
    lists.numberOf(instruction.implicitDefs.map(({ id }) => id)),
  ]);
  const types = operandTypes.all.map((type) => [type.registerClass?.id ?? -1, Number(type.takesImmediate)]);
  const tables = objectOf({
    flagSets: arrayOf(flagSets.items.map(flagExpression)),
    names: packedStrings(instructions.names),
    rows: packedRows(rows),
    lists: packedRows(lists.items),
    operandNames: packedStrings([...operandNames.keys()]),
    operandTypes: packedRows(types),
  });
  return {
    fileName: 'instructions.ts',
    summary: "Each instruction's operands, flags, size and implicit registers.",
    sources: instructions.defs,
    imports: {
      '@wavesmith/machine/description/instructions': ['InstructionFlag', 'type InstructionTable'],
      '@wavesmith/machine/description/packed-instructions': ['PackedInstructionTable'],
      './registers': ['registers'],
    },
    statements: [
      constant('instructions', 'InstructionTable', construct('PackedInstructionTable', 'registers', tables)),
    ],
  };
}

function flagExpression(bits: number): string {
  const flags = [...FLAG_FIELDS, 'isVariadic'].filter((_, bit) => (bits >> bit) & 1);
  return flags.map((flag) => `InstructionFlag.${flag}`).join(' | ') || '0';
}
