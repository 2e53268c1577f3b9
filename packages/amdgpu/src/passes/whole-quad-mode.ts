// Decides which lanes run each instruction, where that is not simply those that control flow has left on.
//
// A pixel shader starts with the lanes that cover a pixel: the live ones. Derivatives need the rest of each quad too, so
// up to the last derivative it runs with those helpers on, and turns them off only around what has an effect:
//
//     %live = COPY $exec
//     $exec = S_WQM_B64 $exec
//     …
//     %saved = S_AND_SAVEEXEC_B64 %live
//     BUFFER_STORE_DWORD …
//     $exec = S_MOV_B64 %saved
//     … = IMAGE_SAMPLE …
//     $exec = S_AND_B64 $exec, %live
//     EXP_DONE …
//
// Kills keep %live up to date. Whole-wave values are in lane-modes/strict.ts. The pass runs once phis are eliminated, so
// that their copies get a mode too, and before control flow is lowered, so that it can tell where lanes come back.
import {
  def,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type MachinePass,
  type Operand,
  use,
} from '@wavesmith/machine';
import { flatMap } from '@wavesmith/support';
import { Opcode } from '../generated/opcodes';
import { isLaneModePseudo, needsLiveLanes, takesDerivatives } from '../generated/queries';
import { Reg } from '../generated/registers';
import type { Gpu } from '../gpu';
import { laneMaskOf } from '../lane-mask';
import { Code } from './exec-mask/code';
import { isLiveAt } from './exec-mask/effects';
import { hoistInitialExec } from './lane-modes/initial-exec';
import { lowerLiveLanePseudo } from './lane-modes/kills';
import { findQuadRegion } from './lane-modes/quad-region';
import { bracketRuns, hasEffect } from './lane-modes/runs';
import { lowerStrictModes } from './lane-modes/strict';

export const wholeQuadMode: MachinePass<Gpu> = {
  name: 'si-wqm',
  requires: ['no-phis'],
  clears: ['ssa'],
  run(fn) {
    if (!hasWork(fn)) return;
    const mask = laneMaskOf(fn.target);
    const live = use(fn.createRegister(mask.registerClass));
    const start = hoistInitialExec(fn);
    const asksForQuads = lowerStrictModes(fn);
    const region = findQuadRegion(fn, asksForQuads);
    if (
      region.size > 0 ||
      fn.blocks.some(({ instructions }) => instructions.some(({ opcode }) => needsLiveLanes(opcode)))
    ) {
      start.add(Opcode.COPY, def(live.value), use(mask.exec));
      if (region.size > 0) start.add(mask.wqm, def(mask.exec), use(mask.exec));
      for (const block of fn.blocks) switchModes(fn, block, region.get(block), live);
    }
    fn.blocks[0].instructions.unshift(...start.instructions);
  },
};

function hasWork({ blocks, callingConvention, attributes }: MachineFunction): boolean {
  const isPixelShader = callingConvention === 'amdgpu_ps';
  if (isPixelShader && attributes.has('amdgpu-ps-wqm-outputs')) return true;
  const concerns = ({ opcode }: MachineInstruction): boolean =>
    isLaneModePseudo(opcode) || (isPixelShader && takesDerivatives(opcode));
  return blocks.some(({ instructions }) => instructions.some(concerns));
}

/** `end` is the index at which helpers go off: undefined if they are off already, and Infinity if they stay on. */
function switchModes(fn: MachineFunction<Gpu>, block: MachineBlock, end: number | undefined, live: Operand): void {
  const mask = laneMaskOf(fn.target);
  const { instructions } = block;
  const lower = (run: MachineInstruction[], hasHelpers: boolean): MachineInstruction[] =>
    flatMap(run, (instruction) => lowerLiveLanePseudo(fn, instruction, live, hasHelpers));
  const leaving = new Code(fn);
  if (end !== undefined && end !== Infinity && instructions.at(end)?.opcode !== Opcode.S_ENDPGM) {
    leaving.keepingScc(isLiveAt(block, end, Reg.SCC), () =>
      leaving.add(mask.and, def(mask.exec), use(mask.exec), live),
    );
  }
  const helped = lower(instructions.slice(0, end ?? 0), true);
  block.instructions = helped.concat(leaving.instructions, lower(instructions.slice(end ?? 0), false));

  const effects = new Set(helped.filter(hasEffect));
  bracketRuns(fn, block, {
    modeOf: (instruction) => (effects.has(instruction) ? 'exact' : undefined),
    open: (code) => code.value(mask.conditionClass, mask.andSaveExec, live),
    close: (code, saved) => code.add(mask.mov, def(mask.exec), saved),
  });
}
