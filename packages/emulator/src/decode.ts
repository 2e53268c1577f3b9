import { codecFor } from '@wavesmith/amdgpu/codec';
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { isEXP } from '@wavesmith/amdgpu/generated/queries';
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import { type MachineInstruction, NO_REGISTER } from '@wavesmith/machine';
import type { DecodedInstruction } from '@wavesmith/mc';

export const EXPORT_SOURCES = [OperandName.src0, OperandName.src1, OperandName.src2, OperandName.src3];

/** As the codec does, but with no register in an operand that the instruction does not read. */
export function decodeInstruction(gpu: Gpu, bytes: Uint8Array, offset: number): DecodedInstruction | undefined {
  const decoded = codecFor(gpu).decode(bytes, offset);
  if (decoded && isEXP(decoded.instruction.opcode)) dropIdleSources(gpu, decoded.instruction);
  return decoded;
}

/** The field of a source that is `off` still holds a register's number. */
function dropIdleSources({ instructions }: Gpu, { opcode, operands }: MachineInstruction): void {
  const [enabled, isCompressed] = [OperandName.en, OperandName.compr].map(
    (name) => operands[instructions.operandIndex(opcode, name)]?.value,
  );
  EXPORT_SOURCES.forEach((name, index) => {
    if ((enabled & (isCompressed ? 3 << (2 * index) : 1 << index)) === 0)
      operands[instructions.operandIndex(opcode, name)].value = NO_REGISTER;
  });
}
