import {
  InstructionFlag,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  OperandKind,
} from '@wavesmith/machine';
import type { Streamer } from '../streamer/streamer';
import { binary, symbolExpression } from '../syntax/expression';

/**
 * Emits the code that follows a function's label, and gives the symbol its size.
 * `number` tells its labels from those of other functions. `emit` takes each instruction that has bytes.
 */
export function emitFunctionBody(
  streamer: Streamer,
  fn: MachineFunction,
  symbol: string,
  number: number,
  emit: (instruction: MachineInstruction) => void,
): void {
  const positions = new Map(fn.blocks.map((block, position) => [block, position]));
  const targets = branchTargets(fn);
  streamer.labelOfBlock = (block) => `.LBB${number}_${positions.get(block)}`;
  for (const block of fn.blocks) {
    if (block.alignment > 1) streamer.align(block.alignment);
    if (targets.has(block)) streamer.label(streamer.labelOfBlock(block));
    for (const instruction of block.instructions) if (!instruction.is(InstructionFlag.isMeta)) emit(instruction);
  }
  const end = `.Lfunc_end${number}`;
  streamer.label(end);
  streamer.symbolSize(symbol, binary(symbolExpression(end), '-', symbolExpression(symbol)));
}

function branchTargets({ blocks }: MachineFunction): Set<MachineBlock> {
  const targets = new Set<MachineBlock>();
  for (const { instructions } of blocks) {
    for (const { operands } of instructions) {
      for (const operand of operands) if (operand.kind === OperandKind.Block) targets.add(operand.block);
    }
  }
  return targets;
}
