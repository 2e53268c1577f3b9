import type { Target } from '@wavesmith/machine';
import type { FlowGraph } from '../dataflow/flow-graph';
import type { Node } from '../dataflow/node';
import type { Operation } from '../dataflow/operations';
import type { Recipe } from './recipes';
import { ANY, type Shape } from './shapes';

export interface Pattern {
  /** The `.td` file and line. */
  readonly source: string;
  /** Members of the generated `Predicate` enum: its own, and those of the instructions that it emits. */
  readonly requires?: readonly number[];
  /** For values that the whole wave computes once. */
  readonly isScalar?: boolean;
  readonly match: Shape;
  readonly result: Recipe;
}

/** For each operation, what builds the patterns that have it at their root, the best first. */
export type PatternTable = ReadonlyMap<Operation, () => readonly Pattern[]>;

/** The patterns that one target can use, sorted out for each operation when it is first seen. */
export class PatternSet {
  private readonly usable: (readonly Pattern[])[] = [];
  private readonly usableForScalars: (readonly Pattern[])[] = [];

  constructor(
    private readonly table: PatternTable,
    private readonly target: Target,
  ) {}

  /** Those that the target lacks a feature for too. */
  all(root: Operation): readonly Pattern[] {
    return this.table.get(root)?.() ?? [];
  }

  /** Those that apply to any value. */
  for(root: Operation): readonly Pattern[] {
    return this.usable[root] ?? this.sortOut(root, this.usable);
  }

  scalarFor(root: Operation): readonly Pattern[] {
    return this.usableForScalars[root] ?? this.sortOut(root, this.usableForScalars);
  }

  private sortOut(root: Operation, wanted: readonly (readonly Pattern[])[]): readonly Pattern[] {
    const patterns = this.all(root).filter(({ requires = [] }) =>
      requires.every((predicate) => this.target.satisfies(predicate)),
    );
    this.usable[root] = patterns.filter(({ isScalar }) => !isScalar);
    this.usableForScalars[root] = patterns.filter(({ isScalar }) => isScalar);
    return wanted[root];
  }
}

function admits(wanted: number, actual: number): boolean {
  return wanted === ANY || wanted === actual;
}

function hasValue({ width, value, bits }: Node, { literal, lowWord }: Shape): boolean {
  if (width > 32) return value === lowWord && BigInt.asUintN(width, literal!) === bits;
  return (value ^ lowWord) << (32 - width) === 0;
}

/** Tries shapes on nodes. It only looks, so a failed match leaves nothing to undo. */
export class Matcher {
  /** After a success, the nodes that the shape names; the root is first. */
  readonly slots: Node[] = [];
  /** After a failure, the condition that did not hold and the node that it was tried on. */
  failedShape: Shape | undefined;
  failedNode: Node | undefined;

  constructor(
    private readonly graph: FlowGraph,
    /** Whether an inner node must be the root's alone, so that matching it away does not compute it twice. */
    private readonly foldsInnerNodes: boolean,
  ) {}

  first(patterns: readonly Pattern[], root: Node): Pattern | undefined {
    const { inputs, width } = root;
    const firstOp = inputs.length > 0 ? inputs[0].op : ANY;
    const secondOp = inputs.length > 1 ? inputs[1].op : ANY;
    for (const pattern of patterns) {
      const { match } = pattern;
      const mayFit = admits(match.width, width) && admits(match.firstOp, firstOp) && admits(match.secondOp, secondOp);
      if (mayFit && this.matches(match, root)) return pattern;
    }
    return undefined;
  }

  matches(shape: Shape, root: Node): boolean {
    this.slots[0] = root;
    return this.fits(shape, root);
  }

  private fits(shape: Shape, node: Node): boolean {
    if (!this.fitsItself(shape, node)) return this.failAt(shape, node);
    if (shape.slot !== ANY) this.slots[shape.slot] = node;
    const parts = shape.splitter ? shape.splitter(node, this.slots[0], this.graph) : node.inputs;
    if (parts === undefined || parts.length < shape.inputs.length) return this.failAt(shape, node);
    for (let index = 0; index < shape.inputs.length; index++) {
      if (!this.fits(shape.inputs[index], parts[index])) return false;
    }
    for (const test of shape.tests) if (!test(node)) return this.failAt(shape, node);
    return true;
  }

  private fitsItself(shape: Shape, node: Node): boolean {
    if (shape.width !== ANY && shape.width !== node.width) return false;
    if (shape.sameAs !== ANY) return this.slots[shape.sameAs] === node;
    if (shape.op === ANY) return true;
    if (shape.op !== node.op) return false;
    if (shape.literal !== undefined) return hasValue(node, shape);
    const root = this.slots[0];
    if (!this.foldsInnerNodes || shape.isShared || node === root || node.block === undefined) return true;
    return node.useCount === 1 && node.block === root.block;
  }

  private failAt(shape: Shape, node: Node): false {
    this.failedShape = shape;
    this.failedNode = node;
    return false;
  }
}
