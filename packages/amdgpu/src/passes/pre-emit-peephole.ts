// Last touches to branches and modes, made when the code is all there, waits included. Each has its own file.
import type { MachinePass } from '@wavesmith/machine';
import { Feature } from '../generated/features';
import { Opcode } from '../generated/opcodes';
import { branchesOnVcc } from '../generated/queries';
import type { Gpu } from '../gpu';
import { mergeIndexModes } from './peephole/index-mode';
import { dropCheapSkip } from './peephole/skips';
import { foldVccBranch } from './peephole/vcc-branches';

export const preEmitPeephole: MachinePass<Gpu> = {
  name: 'si-pre-emit-peephole',
  requires: ['no-phis'],
  run(fn) {
    const hasIndexMode = fn.target.has(Feature.VGPRIndexMode);
    fn.blocks.forEach((block, position) => {
      const opcode = block.instructions.at(block.firstTerminator())?.opcode;
      if (opcode !== undefined && branchesOnVcc(opcode)) foldVccBranch(fn, position);
      else if (opcode === Opcode.S_CBRANCH_EXECZ) dropCheapSkip(fn, position);
      if (hasIndexMode) mergeIndexModes(fn, block);
    });
  },
};
