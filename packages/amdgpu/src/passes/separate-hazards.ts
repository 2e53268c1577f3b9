// post-RA-hazard-rec: puts a separator before each instruction that could meet an open hazard of Hazards.td, on any
// path. It runs last, since moving or deleting an instruction afterwards could shorten a distance.
//
//   $vcc = V_CMP_EQ_U32_e64 $vgpr0, 0          $vcc = V_CMP_EQ_U32_e64 $vgpr0, 0
//   $vgpr1 = V_MOV_B32_e32 0             =>    $vgpr1 = V_MOV_B32_e32 0
//   $vgpr2 = V_DIV_FMAS_F32_e64 …              S_NOP 2
//                                              $vgpr2 = V_DIV_FMAS_F32_e64 …
import {
  build,
  immediate,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type MachinePass,
  Marker,
} from '@wavesmith/machine';
import { solveForward } from '@wavesmith/machine/analysis/forward-flow';
import type { Hazard } from '@wavesmith/machine/description/hazards';
import { fail, flatMap } from '@wavesmith/support';
import { Feature } from '../generated/features';
import { Opcode } from '../generated/opcodes';
import type { Gpu } from '../gpu';
import { setDirectLoadWaits } from '../hazards/direct-loads';
import { OpenHazards, type Violation } from '../hazards/open-hazards';
import { rulesFor } from '../hazards/rules';
import { allowForInsertions } from '../relative-address';

/** The most that one s_nop gives on every GPU. */
const MAX_NOP_WAIT_STATES = 8;

export const separateHazards: MachinePass<Gpu> = {
  name: 'post-RA-hazard-rec',
  run(fn) {
    if (fn.target.has(Feature.GFX11Insts)) setDirectLoadWaits(fn);
    const watched = possibleHazards(fn);
    if (watched.size === 0) return;
    // The last visit to a block starts from its final state, so what that one makes stands.
    const separated = new Map<MachineBlock, MachineInstruction[]>();
    solveForward(
      fn,
      () => new OpenHazards(fn.target, watched),
      (block, state) => separated.set(block, separateBlock(fn.target, block, state)),
    );
    for (const [block, instructions] of separated) {
      allowForInsertions(block.instructions, instructions);
      block.instructions = instructions;
    }
  },
};

/** Those with a possible consumer in the function. The rest need not be followed. */
function possibleHazards(fn: MachineFunction<Gpu>): Set<Hazard> {
  const opcodes = new Set<Opcode>();
  for (const block of fn.blocks) for (const { opcode } of block.instructions) opcodes.add(opcode);
  const { hazardsByConsumer } = rulesFor(fn.target);
  return new Set(flatMap([...opcodes], (opcode) => hazardsByConsumer.get(opcode)));
}

function separateBlock(gpu: Gpu, block: MachineBlock, state: OpenHazards): MachineInstruction[] {
  const separated: MachineInstruction[] = [];
  for (const instruction of block.instructions) {
    for (const separator of passSeparators(gpu, instruction, state)) separated.push(separator);
    separated.push(instruction);
    state.advance(instruction);
  }
  return separated;
}

const NONE: readonly MachineInstruction[] = [];

/** What has to come before an instruction, if anything. The state is moved past it. */
export function passSeparators(
  gpu: Gpu,
  instruction: MachineInstruction,
  state: OpenHazards,
): readonly MachineInstruction[] {
  let separators = NONE;
  for (let violation, last: Violation | undefined; (violation = state.check(instruction)); last = violation) {
    const { hazard, missingWaitStates } = violation;
    if (hazard === last?.hazard && missingWaitStates >= last.missingWaitStates)
      fail(`the fix for ${hazard.name} does not end it`);
    const waitStates = Math.min(missingWaitStates, MAX_NOP_WAIT_STATES);
    const separator = hazard.fix?.(instruction) ?? build(gpu, Opcode.S_NOP, [immediate(waitStates - 1)]);
    separator.markers |= instruction.markers & Marker.InsideBundle;
    separators = [...separators, separator];
    state.advance(separator);
  }
  return separators;
}
