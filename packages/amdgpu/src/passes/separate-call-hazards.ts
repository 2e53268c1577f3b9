// si-separate-call-hazards: keeps to the agreements of Hazards.td on hazards that outlast a call or a return.
//
//   DS_WRITE_B32_gfx9 $vgpr0, $vgpr1           S_WAITCNT_VSCNT $sgpr_null, 0
//   SI_RETURN                            =>    DS_WRITE_B32_gfx9 $vgpr0, $vgpr1
//                                              S_WAITCNT_VSCNT $sgpr_null, 0
//                                              SI_RETURN
import {
  InstructionFlag,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type MachinePass,
} from '@wavesmith/machine';
import { solveForward } from '@wavesmith/machine/analysis/forward-flow';
import type { Hazard } from '@wavesmith/machine/description/hazards';
import { functionInfo } from '../function-info';
import type { Gpu } from '../gpu';
import { OpenHazards } from '../hazards/open-hazards';
import { rulesFor } from '../hazards/rules';
import { passSeparators } from './separate-hazards';

export const separateCallHazards: MachinePass<Gpu> = {
  name: 'si-separate-call-hazards',
  requires: ['no-virtual-registers'],
  run(fn) {
    const hazards = rulesFor(fn.target).hazards.filter((each) => each.isEndedBeforeCalls || each.isOpenAfterCalls);
    if (hazards.length === 0) return;
    if (functionInfo(fn).isEntryFunction && !fn.blocks.some(({ instructions }) => instructions.some(isCall))) return;
    const separated = new Map<MachineBlock, MachineInstruction[]>();
    solveForward(
      fn,
      () => new OpenHazards(fn.target, new Set(hazards)),
      (block, state) => separated.set(block, separateBlock(fn, block, state, hazards)),
    );
    for (const [block, instructions] of separated) block.instructions = instructions;
  },
};

function isCall(instruction: MachineInstruction): boolean {
  return instruction.is(InstructionFlag.isCall);
}

function separateBlock(
  fn: MachineFunction<Gpu>,
  block: MachineBlock,
  state: OpenHazards,
  hazards: readonly Hazard[],
): MachineInstruction[] {
  const isCalled = !functionInfo(fn).isEntryFunction;
  const separated: MachineInstruction[] = [];
  const append = (instruction: MachineInstruction): void => {
    separated.push(...passSeparators(fn.target, instruction, state), instruction);
    state.advance(instruction);
  };
  const assumeOpen = (cause: MachineInstruction): void => {
    for (const hazard of hazards) if (hazard.isOpenAfterCalls) state.assume(hazard, cause);
  };

  if (isCalled && block === fn.blocks[0]) assumeOpen(block.instructions[0]);
  for (const instruction of block.instructions) {
    if (isCall(instruction) || (isCalled && instruction.is(InstructionFlag.isReturn))) {
      for (const hazard of hazards)
        if (hazard.isEndedBeforeCalls && state.has(hazard)) append(hazard.fix!(instruction));
    }
    append(instruction);
    if (isCall(instruction)) assumeOpen(instruction);
  }
  return separated;
}
