// si-insert-waitcnts: before each instruction, waits for what may still be outstanding on any path and that it depends
// on, and for no more. Soft waits, which fences ask for, are kept as far as anything is outstanding; that is decided
// only once every path is known, so that an access at the bottom of a loop is seen by a fence at its top.
//
//   $vgpr0 = GLOBAL_LOAD_DWORD …          $vgpr0 = GLOBAL_LOAD_DWORD …
//   $vgpr1 = GLOBAL_LOAD_DWORD …    =>    $vgpr1 = GLOBAL_LOAD_DWORD …
//   $vgpr2 = V_NOT_B32_e32 $vgpr0         S_WAITCNT vmcnt(1)
//                                         $vgpr2 = V_NOT_B32_e32 $vgpr0
import {
  build,
  immediate,
  InstructionFlag,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type MachinePass,
} from '@wavesmith/machine';
import { solveForward } from '@wavesmith/machine/analysis/forward-flow';
import { functionInfo } from '../function-info';
import { synchronizesGlobally } from '../generated/hazards';
import { Opcode } from '../generated/opcodes';
import { isSMRD, leavesShader } from '../generated/queries';
import type { Gpu } from '../gpu';
import { BlockWaits } from '../waits/block-waits';
import { Outstanding } from '../waits/outstanding';
import { Preheaders } from '../waits/preheaders';

export const insertWaits: MachinePass<Gpu> = {
  name: 'si-insert-waitcnts',
  requires: ['no-virtual-registers'],
  run(fn) {
    const { target: gpu, blocks } = fn;
    if (blocks.length === 0) return;
    const start = new Outstanding(gpu);
    if (!functionInfo(fn).isEntryFunction) {
      waitForCaller(gpu, blocks[0]);
      start.crossCall();
    }
    const preheaders = new Preheaders(fn);
    const waits: BlockWaits[] = [];
    for (const block of blocks) {
      delayEndAfterGlobalSync(gpu, block);
      waits[block.id] = new BlockWaits(gpu, block, preheaders);
    }
    const entries = solveForward(
      fn,
      (block) => (block === blocks[0] ? start : undefined),
      (block, state) => waits[block.id].visit(state),
    );
    for (const block of blocks) {
      // Unreachable code still has to lose its soft waits, which have no encoding.
      if (!entries[block.id]) waits[block.id].visit(new Outstanding(gpu));
      block.instructions = waits[block.id].instructions;
    }
    writeBackScalarStores(fn);
  },
};

/** A caller does not wait before a call, so that its loads overlap the jump. */
function waitForCaller(gpu: Gpu, { instructions }: MachineBlock): void {
  const first = instructions.findIndex((instruction) => !instruction.is(InstructionFlag.isMeta));
  instructions.splice(first < 0 ? instructions.length : first, 0, build(gpu, Opcode.S_WAITCNT, [immediate(0)]));
}

/** The wave may not end straight after the wait for a global synchronization. */
function delayEndAfterGlobalSync(gpu: Gpu, { instructions }: MachineBlock): void {
  if (instructions.at(-1)?.opcode !== Opcode.S_ENDPGM) return;
  const last = instructions.length - 1;
  const before = instructions.findLastIndex((each, index) => index < last && !each.is(InstructionFlag.isMeta));
  if (before < 0 || !synchronizesGlobally(instructions[before].opcode)) return;
  instructions.splice(before + 1, 0, build(gpu, Opcode.S_NOP, [immediate(0)]));
}

/** Scalar stores stay in a cache that the end of a wave does not write back. */
function writeBackScalarStores({ blocks, target }: MachineFunction<Gpu>): void {
  if (!blocks.some(({ instructions }) => instructions.some(isScalarStore))) return;
  for (const block of blocks) {
    let isWrittenBack = false;
    block.instructions = block.instructions.flatMap((instruction) => {
      const { opcode } = instruction;
      isWrittenBack = opcode === Opcode.S_DCACHE_WB || (isWrittenBack && !isScalarStore(instruction));
      return leavesShader(opcode) && !isWrittenBack ? [build(target, Opcode.S_DCACHE_WB), instruction] : instruction;
    });
  }
}

function isScalarStore(instruction: MachineInstruction): boolean {
  return instruction.is(InstructionFlag.mayStore) && isSMRD(instruction.opcode);
}
