// A branch on VCC reads VCCZ, a flag that the hardware updates when VCC is written. Before GFX10 a write of half of VCC
// leaves it stale, and on GFX6 and GFX7 a scalar load may spoil it as it finishes. Copying VCC to itself mends it.
import { build, def, type MachineInstruction, OperandFlag, use } from '@wavesmith/machine';
import { Event } from '../generated/hazards';
import { Opcode } from '../generated/opcodes';
import { branchesOnVccz, isSMRD } from '../generated/queries';
import { Reg } from '../generated/registers';
import type { Gpu } from '../gpu';
import type { Outstanding } from './outstanding';

/** Follows one block, at whose start nothing is known. */
export class VcczTracker {
  private isRight = false;

  constructor(private readonly gpu: Gpu) {}

  /** Moves past an instruction whose waits are done, and gives what has to come before it, if anything. */
  pass(instruction: MachineInstruction, state: Outstanding): MachineInstruction | undefined {
    const { gpu } = this;
    if (gpu.generation >= 10) return undefined;
    const { opcode, operands } = instruction;
    if (branchesOnVccz(opcode) && !this.isRight && !operands[1].has(OperandFlag.Undef)) {
      this.isRight = true;
      return build(gpu, Opcode.S_MOV_B64, [def(Reg.VCC), use(Reg.VCC)]);
    }
    const loadsSpoil = gpu.generation <= 7;
    if (writes(instruction, Reg.VCC_LO) || writes(instruction, Reg.VCC_HI) || (loadsSpoil && isSMRD(opcode)))
      this.isRight = false;
    else if (writes(instruction, Reg.VCC)) this.isRight = !(loadsSpoil && state.has(Event.ScalarAccess));
    return undefined;
  }
}

function writes({ operands }: MachineInstruction, register: Reg): boolean {
  for (const { isDef, value } of operands) if (isDef && value === register) return true;
  return false;
}
