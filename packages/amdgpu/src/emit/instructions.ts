// The pseudos that last to the end: passes have to tell calls and returns from other jumps, and may not come between
// the parts of an address that counts from the program counter.
import { build, def, GenericOpcode, immediate, type MachineInstruction, type Operand } from '@wavesmith/machine';
import type { Streamer } from '@wavesmith/mc';
import { Opcode } from '../generated/opcodes';
import type { Gpu } from '../gpu';

export function emitInstruction(streamer: Streamer, gpu: Gpu, instruction: MachineInstruction): void {
  const [first, second] = instruction.operands;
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
    default:
      return streamer.instruction(instruction);
  }
}
