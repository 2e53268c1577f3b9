// Lowers the ways in which a shader ends, once the order of blocks is final.
//
//   - SI_EARLY_TERMINATE_SCC0 becomes S_CBRANCH_SCC0 to one exit block, which turns off all lanes and ends the wave.
//   - SI_RETURN_TO_EPILOG must fall off the end of the code, so any other becomes a branch to an empty last block.
//   - An S_BRANCH to the next block goes.
import {
  blockOperand,
  build,
  buildFor,
  computeLiveIns,
  def,
  immediate,
  InstructionFlag,
  Layout,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type MachinePass,
  OperandFlag,
  use,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { tabulate } from '@wavesmith/support';
import { Opcode } from '../generated/opcodes';
import { Reg } from '../generated/registers';
import type { Gpu } from '../gpu';
import { laneMaskOf } from '../lane-mask';
import { isReserved } from '../reserved-registers';

enum ExportTarget {
  Color = 0,
  Depth = 8,
  Null = 9,
}

export const lateBranchLowering: MachinePass<Gpu> = {
  name: 'si-late-branch-lowering',
  run(fn) {
    fn.blocks.forEach((block, index) => {
      const last = block.instructions.at(-1);
      if (last?.opcode === Opcode.S_BRANCH && last.operands[0].block === fn.blocks[index + 1]) block.instructions.pop();
    });
    lowerEarlyExits(fn);
    gatherReturns(fn);
  },
};

function isEarlyExit({ opcode }: MachineInstruction): boolean {
  return opcode === Opcode.SI_EARLY_TERMINATE_SCC0;
}

function lowerEarlyExits(fn: MachineFunction<Gpu>): void {
  const blocks = fn.blocks.filter((block) => block.instructions.some(isEarlyExit));
  if (blocks.length === 0) return;
  const layout = new Layout(fn);
  const exit = layout.createAfter(fn.blocks.at(-1)!);
  exit.instructions = exitCode(fn);
  const tails: MachineBlock[] = [];
  for (const block of blocks) {
    // A geometry shader has messages to send even when no lane is left.
    if (fn.callingConvention === 'amdgpu_gs')
      block.instructions = block.instructions.filter((each) => !isEarlyExit(each));
    else branchToExit(fn, layout, block, exit, tails);
  }
  layout.commit();
  computeLiveIns(fn, tails, (register) => isReserved(fn, register));
}

/** Adds to `tails` the blocks that it splits off, so that each new branch ends one. */
function branchToExit(
  fn: MachineFunction,
  layout: Layout,
  block: MachineBlock,
  exit: MachineBlock,
  tails: MachineBlock[],
): void {
  const original = block.instructions;
  block.instructions = [];
  original.forEach((instruction, index) => {
    if (!isEarlyExit(instruction)) return void block.instructions.push(instruction);
    const head = block;
    head.instructions.push(buildFor(instruction, fn.target, Opcode.S_CBRANCH_SCC0, [blockOperand(exit)]));
    if (original.at(index + 1)?.is(InstructionFlag.isTerminator) === false) {
      block = layout.continueAfter(head);
      tails.push(block);
    }
    head.addSuccessor(exit);
  });
}

function exitCode(fn: MachineFunction<Gpu>): MachineInstruction[] {
  const gpu = fn.target;
  const mask = laneMaskOf(gpu);
  const target = nullExportTarget(fn);
  const code = [build(gpu, mask.mov, [def(mask.exec), immediate(0)])];
  if (target !== undefined) {
    const sources = tabulate(4, () => use(Reg.VGPR0, WHOLE_REGISTER, OperandFlag.Undef));
    const [validMask, compressed, enabled] = [immediate(Number(gpu.generation < 11)), immediate(0), immediate(0)];
    code.push(build(gpu, Opcode.EXP_DONE, [immediate(target), ...sources, validMask, compressed, enabled]));
  }
  return [...code, build(gpu, Opcode.S_ENDPGM, [immediate(0)])];
}

/** The hardware waits for a pixel shader's last export: always before GFX10, and since then if it is set up for one. */
function nullExportTarget({ callingConvention, attributes, target }: MachineFunction<Gpu>): ExportTarget | undefined {
  if (callingConvention !== 'amdgpu_ps') return undefined;
  const exportsColor = attributes.get('amdgpu-color-export') !== '0';
  const exportsDepth = (attributes.get('amdgpu-depth-export') ?? '0') !== '0';
  if (target.generation >= 10 && !exportsColor && !exportsDepth) return undefined;
  if (target.generation <= 10) return ExportTarget.Null;
  return exportsColor ? ExportTarget.Color : ExportTarget.Depth;
}

function gatherReturns(fn: MachineFunction<Gpu>): void {
  const blocks = fn.blocks.filter((block) => block.instructions.at(-1)?.opcode === Opcode.SI_RETURN_TO_EPILOG);
  if (blocks.length === 0 || blocks[0] === fn.blocks.at(-1)) return;
  const end = fn.createBlock();
  fn.blocks.push(end);
  for (const block of blocks) {
    block.instructions.push(buildFor(block.instructions.pop()!, fn.target, Opcode.S_BRANCH, [blockOperand(end)]));
    block.addSuccessor(end);
  }
}
