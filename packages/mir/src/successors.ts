import { fallsThrough, GenericOpcode, type MachineBlock, OperandKind } from '@wavesmith/machine';

/** The successors of a block with no `successors:` line: the blocks that it names, then the one it falls into. */
export function impliedSuccessors(block: MachineBlock, next: MachineBlock | undefined): MachineBlock[] {
  const successors = new Set<MachineBlock>();
  for (const { opcode, operands } of block.instructions) {
    if (opcode === GenericOpcode.PHI) continue;
    for (const operand of operands) if (operand.kind === OperandKind.Block) successors.add(operand.block);
  }
  if (next !== undefined && fallsThrough(block)) successors.add(next);
  return [...successors];
}
