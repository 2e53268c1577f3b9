// amdgpu-insert-delay-alu: on GFX11 a vector instruction whose source is not ready holds up the unit for every wave,
// unless s_delay_alu has made its own wave stand back. That is only a hint, so each block starts with nothing known.
//
//   $vgpr0 = V_MUL_F32_e32 $vgpr1, $vgpr1        $vgpr0 = V_MUL_F32_e32 $vgpr1, $vgpr1
//   $vgpr2 = V_ADD_F32_e32 $vgpr0, $vgpr1   =>   S_DELAY_ALU instid0(VALU_DEP_1)
//                                                $vgpr2 = V_ADD_F32_e32 $vgpr0, $vgpr1
import {
  build,
  GenericOpcode,
  immediate,
  InstructionFlag,
  type MachineInstruction,
  type MachinePass,
  Marker,
  reads,
} from '@wavesmith/machine';
import { Feature } from '../generated/features';
import { drainsVectorUnit, isTranscendental } from '../generated/hazards';
import { Opcode } from '../generated/opcodes';
import { isVALU } from '../generated/queries';
import { registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { DELAY_SKIP_SHIFT, SECOND_DELAY_SHIFT } from '../syntax/delay';

/** How many instructions may lie from the first that an s_delay_alu serves to the second. */
const MOST_SKIP = 5;

export const insertDelays: MachinePass<Gpu> = {
  name: 'amdgpu-insert-delay-alu',
  requires: ['no-virtual-registers'],
  run({ target: gpu, blocks }) {
    if (!gpu.has(Feature.GFX11Insts)) return;
    for (const block of blocks) block.instructions = withDelays(gpu, block.instructions);
  },
};

/** The instructions that may still be under way in one pipeline, the latest first. */
class Pipeline {
  private running: MachineInstruction[] = [];

  /** `firstCause` is the code that names the latest. */
  constructor(
    private readonly depth: number,
    private readonly firstCause: number,
  ) {}

  issue(instruction: MachineInstruction): void {
    this.running = [instruction, ...this.running.slice(0, this.depth - 1)];
  }

  drain(): void {
    this.running = [];
  }

  /** The code of what the instruction has to wait for, if anything. That and all before it have then finished. */
  waitFor(user: MachineInstruction): number[] {
    const age = this.running.findIndex(({ operands }) =>
      operands.some(({ isDef, value }) => isDef && reads(registers, user, value)),
    );
    if (age < 0) return [];
    this.running.length = age;
    return [this.firstCause + age];
  }
}

function withDelays(gpu: Gpu, instructions: readonly MachineInstruction[]): MachineInstruction[] {
  const [ordinary, transcendental] = [new Pipeline(4, 1), new Pipeline(3, 5)];
  const code: MachineInstruction[] = [];
  /** The last s_delay_alu, while it has room for a second cause. */
  let open: MachineInstruction | undefined;
  let skip = 0;
  for (const instruction of instructions) {
    const { opcode } = instruction;
    const mayWait = isVALU(opcode) && !(instruction.markers & Marker.InsideBundle);
    for (const cause of mayWait ? [...transcendental.waitFor(instruction), ...ordinary.waitFor(instruction)] : []) {
      if (open && skip <= MOST_SKIP) {
        open.operands[0].value |= (skip << DELAY_SKIP_SHIFT) | (cause << SECOND_DELAY_SHIFT);
        open = undefined;
      } else {
        code.push((open = build(gpu, Opcode.S_DELAY_ALU, [immediate(cause)])));
        skip = 0;
      }
    }
    code.push(instruction);
    if (opcode === GenericOpcode.INLINEASM) open = undefined;
    if (!instruction.is(InstructionFlag.isMeta)) skip++;
    if (isVALU(opcode)) (isTranscendental(opcode) ? transcendental : ordinary).issue(instruction);
    else if (drainsVectorUnit(opcode) || instruction.is(InstructionFlag.isCall)) {
      ordinary.drain();
      transcendental.drain();
    }
  }
  return code;
}
