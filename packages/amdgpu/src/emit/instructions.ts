// The pseudos that last to the end: passes have to tell calls and returns from other jumps, and may not come between
// the parts of an address that counts from the program counter.
import { build, def, GenericOpcode, immediate, type MachineInstruction } from '@wavesmith/machine';
import type { Streamer } from '@wavesmith/mc';
import { Opcode } from '../generated/opcodes';
import type { Gpu } from '../gpu';

export function emitInstruction(streamer: Streamer, gpu: Gpu, instruction: MachineInstruction): void {
  const { opcode } = instruction;
  if (opcode === GenericOpcode.BUNDLE || opcode === Opcode.SI_RETURN_TO_EPILOG) return;
  streamer.instruction(realInstruction(gpu, instruction));
}

function realInstruction(gpu: Gpu, instruction: MachineInstruction): MachineInstruction {
  const { operands } = instruction;
  switch (instruction.opcode) {
    case Opcode.ENDPGM_TRAP:
      return build(gpu, Opcode.S_ENDPGM, [immediate(0)]);
    case Opcode.SI_CALL:
      return build(gpu, Opcode.S_SWAPPC_B64, operands.slice(0, 2));
    case Opcode.S_SETPC_B64_return:
    case Opcode.SI_TCRETURN:
    case Opcode.SI_TCRETURN_GFX:
      return build(gpu, Opcode.S_SETPC_B64, [operands[0]]);
    case Opcode.V_MOV_B32_indirect_read:
    case Opcode.V_MOV_B32_indirect_write:
      return build(gpu, Opcode.V_MOV_B32_e32, [def(operands[0].value), operands[1]]);
    case Opcode.S_GETPC_B64_pseudo:
      return build(gpu, Opcode.S_GETPC_B64, [operands[0]]);
    default:
      return instruction;
  }
}
