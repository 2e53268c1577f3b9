// The pseudos that last to the end: passes have to tell calls and returns from other jumps, and may not come between
// the parts of an address that counts from the program counter.
import {
  build,
  def,
  GenericOpcode,
  immediate,
  type MachineInstruction,
  type Operand,
  OperandKind,
  symbolOperand,
  use,
} from '@wavesmith/machine';
import type { Streamer } from '@wavesmith/mc';
import { Opcode } from '../generated/opcodes';
import { registers, SubReg } from '../generated/registers';
import type { Gpu } from '../gpu';

/** How far the literals of the two additions lie behind the address that s_getpc gives. */
const [LOW_LITERAL, HIGH_LITERAL] = [4, 12];

export function emitInstruction(streamer: Streamer, gpu: Gpu, instruction: MachineInstruction): void {
  const [first, second, third] = instruction.operands;
  const emit = (opcode: Opcode, ...operands: Operand[]): void => streamer.instruction(build(gpu, opcode, operands));
  switch (instruction.opcode) {
    case GenericOpcode.BUNDLE:
    case Opcode.SI_RETURN_TO_EPILOG:
      return;
    case Opcode.ENDPGM_TRAP:
      return emit(Opcode.S_ENDPGM, immediate(0));
    case Opcode.SI_CALL:
      return emit(Opcode.S_SWAPPC_B64, first, second);
    case Opcode.S_SETPC_B64_return:
    case Opcode.SI_TCRETURN:
    case Opcode.SI_TCRETURN_GFX:
      return emit(Opcode.S_SETPC_B64, first);
    case Opcode.V_MOV_B32_indirect_read:
    case Opcode.V_MOV_B32_indirect_write:
      return emit(Opcode.V_MOV_B32_e32, def(first.value), second);
    case Opcode.S_GETPC_B64_pseudo:
      return emit(Opcode.S_GETPC_B64, first);
    case Opcode.SI_PC_ADD_REL_OFFSET: {
      const [low, high] = [SubReg.sub0, SubReg.sub1].map((part) => registers.subRegister(first.value, part));
      emit(Opcode.S_GETPC_B64, first);
      emit(Opcode.S_ADD_U32, def(low), use(low), displaced(second, LOW_LITERAL));
      return emit(Opcode.S_ADDC_U32, def(high), use(high), displaced(third, HIGH_LITERAL));
    }
    default:
      return streamer.instruction(instruction);
  }
}

function displaced(operand: Operand, bytes: number): Operand {
  if (operand.kind !== OperandKind.Symbol) return operand;
  return symbolOperand({ ...operand.symbol, offset: operand.symbol.offset + bytes });
}
