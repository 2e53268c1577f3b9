import { DominatorTree, fail, note, type SourceFile } from '@wavesmith/support';
import { type Block, type Instruction, IrOpcode } from '../model/instruction';
import type { FunctionBody } from '../model/module';
import { type Value, ValueKind } from '../model/values';

/** Links the blocks, and checks the phis against their predecessors and each use against its definition. */
export function checkControlFlow(blocks: readonly Block[], valueCount: number, source: SourceFile): FunctionBody {
  const graph = blocks.map(linkSuccessors);
  const [intoEntry] = blocks[0].predecessors;
  if (intoEntry) fail('nothing may branch to the entry block', source.at(intoEntry.terminator.sourceOffset));
  const dominators = new DominatorTree(graph);
  for (const block of blocks) {
    checkPhis(block, source);
    if (!dominators.isReachable(block.id)) continue;
    for (const instruction of block.instructions) checkDominance(instruction, dominators, source);
  }
  return { blocks, valueCount, graph, dominators };
}

function linkSuccessors(block: Block): number[] {
  const successors: number[] = [];
  for (const { id, predecessors } of block.terminator.blocks) {
    if (predecessors.at(-1) === block) continue;
    predecessors.push(block);
    successors.push(id);
  }
  return successors;
}

function checkPhis({ instructions, predecessors }: Block, source: SourceFile): void {
  for (let index = 0; index < instructions.length; index++) {
    const phi = instructions[index];
    if (phi.opcode !== IrOpcode.Phi) continue;
    if (index > 0 && instructions[index - 1].opcode !== IrOpcode.Phi)
      fail('phis stand at the top of their block', source.at(phi.sourceOffset));
    if (!namesFewExactly(phi.blocks, predecessors)) checkIncoming(phi, predecessors, source);
  }
}

/** The usual case, which needs no set. */
function namesFewExactly(named: readonly Block[], predecessors: readonly Block[]): boolean {
  return named.length === predecessors.length && named.length < 8 && predecessors.every((it) => named.includes(it));
}

function checkIncoming(phi: Instruction, predecessors: readonly Block[], source: SourceFile): void {
  const reject = (message: string): never => fail(message, source.at(phi.sourceOffset));
  const named = new Set(phi.blocks);
  const missing = predecessors.find((predecessor) => !named.delete(predecessor));
  if (missing) reject(`this phi has no value for ${describe(missing, source)}, which branches here`);
  for (const stranger of named) reject(`this phi names ${describe(stranger, source)}, which does not branch here`);
}

function describe({ name, sourceOffset }: Block, source: SourceFile): string {
  return name === '' ? `the block at line ${source.position(sourceOffset).line}` : `'%${name}'`;
}

function checkDominance(user: Instruction, dominators: DominatorTree, source: SourceFile): void {
  const { operands, call } = user;
  if (call && !isAvailable(call.callee, user, dominators)) rejectUse(call.callee, user, source);
  for (let index = 0; index < operands.length; index++) {
    if (user.opcode === IrOpcode.Phi && !dominators.isReachable(user.blocks[index].id)) continue;
    const point = user.opcode === IrOpcode.Phi ? user.blocks[index].terminator : user;
    if (!isAvailable(operands[index], point, dominators)) rejectUse(operands[index], user, source);
  }
}

function isAvailable(value: Value, point: Instruction, dominators: DominatorTree): boolean {
  if (value.kind !== ValueKind.Instruction || value.id < 0) return true;
  return value.block === point.block ? value.id < point.id : dominators.dominates(value.block, point.block);
}

function rejectUse(value: Value, user: Instruction, source: SourceFile): never {
  return fail('this uses a value whose definition does not dominate it', source.at(user.sourceOffset), [
    note('the value is defined here', source.at((value as Instruction).sourceOffset)),
  ]);
}
