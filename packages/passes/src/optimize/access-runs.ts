import { AccessFlag, type MemoryAccess } from '@wavesmith/machine';
import type { Block } from '../dataflow/block';
import type { FlowGraph } from '../dataflow/flow-graph';
import type { Node } from '../dataflow/node';
import { Op, Property } from '../dataflow/operations';
import { splitConstant } from '../lowering/addresses';
import type { OptimizationHooks } from './hooks';

export interface RunMember {
  readonly node: Node;
  /** From the run's base. */
  readonly offset: number;
  /** Its place in the block. */
  readonly position: number;
}

/** Loads, or stores, at constant offsets from one base, with nothing between them that orders them. */
export interface AccessRun {
  readonly isStore: boolean;
  readonly base: Node;
  readonly access: MemoryAccess;
  readonly members: RunMember[];
}

/** These bound the work for each access, and how far a merge stretches a value's life. */
const MOST_OPEN_RUNS = 32;
const LONGEST_RUN = 256;

/** The runs of a block that have two members or more. */
export function findAccessRuns(graph: FlowGraph, block: Block, hooks: OptimizationHooks): AccessRun[] {
  const runs: AccessRun[] = [];
  if (block.nodes.find(isPlainAccess) === block.nodes.findLast(isPlainAccess)) return runs;
  let open: AccessRun[] = [];
  block.nodes.forEach((node, position) => {
    if (!isPlainAccess(node)) {
      const isOrdering =
        node.op === Op.load || graph.operations.properties(node.op) & (Property.HasSideEffects | Property.ReadsMemory);
      if (isOrdering && open.length > 0) open = open.filter(({ access }) => access.flags & AccessFlag.Invariant);
      return;
    }
    const { access } = node;
    const isStore = node.op === Op.store;
    const address = node.inputs[Number(isStore)];
    const [base = graph.constant(address.width, 0n), constant] = splitConstant(address);
    const offset = Number(constant);
    const isApart = (run: AccessRun): boolean => {
      if (!(isStore || run.isStore) || (access.flags | run.access.flags) & AccessFlag.Invariant) return true;
      if (!hooks.mayOverlap(access.addressSpace, run.access.addressSpace)) return true;
      // A later load may join a run of loads at any offset, and would then move above this store.
      if (run.base !== base || !run.isStore) return false;
      return run.members.every(
        (other) => other.offset >= offset + access.size || offset >= other.offset + other.node.access.size,
      );
    };
    open = open.filter((run) => isApart(run) && run.members.length < LONGEST_RUN).slice(-MOST_OPEN_RUNS);

    const isAlike = (run: AccessRun): boolean =>
      run.base === base &&
      run.access.flags === access.flags &&
      run.access.addressSpace === access.addressSpace &&
      run.members[0].node.flags === node.flags;
    let run = open.find(isAlike);
    if (run === undefined) {
      run = { isStore, base, access, members: [] };
      open.push(run);
      runs.push(run);
    }
    run.members.push({ node, offset, position });
  });
  return runs.filter(({ members }) => members.length > 1);
}

function isPlainAccess({ op, access }: Node): boolean {
  return (op === Op.load || op === Op.store) && access.ordering === undefined && !(access.flags & AccessFlag.Volatile);
}
