// Where an inner region ends and the enclosing `if` ends before anything looks at EXEC, one restore serves both:
//
//   bb.3:
//     $exec = S_OR_B64 $exec, %inner
//   bb.4:                                    bb.4:
//     $exec = S_OR_B64 $exec, %outer           $exec = S_OR_B64 $exec, %outer
import {
  blockOperand,
  build,
  fallsThrough,
  isDebugInstruction,
  Layout,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  redirectBranches,
  type Register,
} from '@wavesmith/machine';
import { Opcode } from '../../generated/opcodes';
import { dependsOnExec } from './effects';

/** What an SI_END_CF became. */
export interface Restore {
  readonly instruction: MachineInstruction;
  readonly block: MachineBlock;
}

/** `wholeMasks` hold every lane that was on before their region, and so the lanes of all regions inside it. */
export function dropInnerRestores(
  fn: MachineFunction,
  restores: readonly Restore[],
  wholeMasks: ReadonlySet<Register>,
): void {
  const coversInner = new Set<MachineInstruction | undefined>();
  for (const { instruction } of restores)
    if (wholeMasks.has(instruction.operands[2].value)) coversInner.add(instruction);
  const redundant = restores.toReversed().filter((restore) => {
    const isCovered = coversInner.has(nextToNeedExec(fn, restore));
    if (isCovered) coversInner.add(restore.instruction);
    return isCovered;
  });
  if (redundant.length === 0) return;
  const layout = new Layout(fn);
  for (const { instruction, block } of redundant) {
    block.instructions.splice(block.instructions.indexOf(instruction), 1);
    if (block !== fn.blocks[0] && isEmpty(block)) bypass(fn, layout, block);
  }
  layout.commit();
  for (const block of fn.blocks) block.predecessors = block.predecessors.filter(isInGraph);
}

/** Looks on for as long as control has only one way to go. */
function nextToNeedExec(fn: MachineFunction, { instruction, block }: Restore): MachineInstruction | undefined {
  const visited = new Set<MachineBlock>();
  let start = block.instructions.indexOf(instruction) + 1;
  while (!visited.has(block)) {
    visited.add(block);
    for (let index = start; index < block.instructions.length; index++) {
      if (dependsOnExec(fn, block.instructions[index])) return block.instructions[index];
    }
    if (block.successors.length !== 1) break;
    [block] = block.successors;
    start = 0;
  }
  return undefined;
}

function isEmpty({ instructions }: MachineBlock): boolean {
  return instructions.every((instruction) => instruction.opcode === Opcode.S_BRANCH || isDebugInstruction(instruction));
}

/** Many blocks may be bypassed to one, so its list of predecessors keeps them until all are done. */
function isInGraph(predecessor: MachineBlock): boolean {
  return predecessor.successors.length > 0;
}

function bypass(fn: MachineFunction, layout: Layout, block: MachineBlock): void {
  const [successor] = block.successors;
  if (successor.firstNonPhi() > 0) return;
  const previous = layout.previous(block)!;
  const fellIn = previous.successors.includes(block) && fallsThrough(previous);
  for (const predecessor of block.predecessors.filter(isInGraph)) redirectBranches(predecessor, block, successor);
  block.successors = [];
  layout.remove(block);
  if (fellIn && layout.next(previous) !== successor) {
    previous.instructions.push(build(fn.target, Opcode.S_BRANCH, [blockOperand(successor)]));
  }
}
