import type { MemoryAccess } from '@wavesmith/machine';
import { tabulate } from '@wavesmith/support';
import type { Rewriter } from '../patterns/rewriter';
import type { Block } from './block';
import { foldConstants } from './constant-folding';
import { demandedBits, withoutUndemanded } from './demanded-bits';
import type { FlowGraph } from './flow-graph';
import { findKnownZeros } from './known-bits';
import { type Node, NodeFlag } from './node';
import { Op, type Operation, PINNED, Property } from './operations';

/**
 * Appends nodes to a block, simplifying on the way: constants fold, the declared rewrites apply, and equal pure nodes
 * become one. So a graph is legal and combined as soon as it is built, with no pass over it.
 */
export class Builder {
  /** The `NodeFlag`s of the nodes built next. */
  flags = 0;
  /** While it is set, it says whether the nodes of an earlier block may serve in the current one. */
  isAvailable: ((block: Block) => boolean) | undefined = undefined;
  private current!: Block;
  private readonly known = new Map<number, Node>();

  constructor(
    readonly graph: FlowGraph,
    private readonly rewriter: Rewriter,
  ) {}

  get block(): Block {
    return this.current;
  }

  moveTo(block: Block): this {
    if (block !== this.current && this.isAvailable === undefined) this.forget();
    this.current = block;
    return this;
  }

  /** As `moveTo`, for a block whose nodes have changed since the builder was last there. */
  restartAt(block: Block): void {
    this.forget();
    this.current = block;
  }

  /** Keeps the nodes built from now on from being merged with earlier ones. */
  forget(): void {
    if (this.known.size > 0) this.known.clear();
  }

  /** The value of an operation, which need not be a new node nor have that operation. */
  build(op: Operation, width: number, inputs: Node[], data?: unknown): Node {
    const properties = this.graph.operations.properties(op);
    if (properties & Property.Commutative && inputs[0].isConstant) [inputs[0], inputs[1]] = [inputs[1], inputs[0]];
    const demanded = inputs[0]?.width === 32 ? demandedBits(op, inputs[1], data as MemoryAccess) | 0 : -1;
    if (demanded !== -1) inputs[0] = withoutUndemanded(inputs[0], demanded);
    const isPure = mayBeShared(properties, data);
    const hash = isPure ? hashOf(op, inputs) : 0;
    const earlier = isPure ? this.known.get(hash) : undefined;
    if (earlier !== undefined && this.isSame(earlier, op, width, inputs) && this.mayShare(earlier)) return earlier;

    const node = this.graph.createNode(op, width, inputs);
    node.flags = this.flags;
    node.data = data;
    if (width === 32) node.knownZeros = findKnownZeros(node);
    const simpler = this.fold(node) ?? this.rewriter.rewrite(node, this);
    if (simpler !== undefined) {
      // What an expansion computes, it hides.
      if (simpler.block !== undefined) simpler.knownZeros |= node.knownZeros;
      return simpler;
    }

    node.block = this.current;
    node.isDivergent =
      !(properties & Property.AlwaysUniform) && (properties & Property.Divergent ? true : inputs.some(isDivergent));
    this.current.nodes.push(node);
    if (isPure) this.known.set(hash, node);
    return node;
  }

  /** Appends a node that was built before, unless an equal one is there by now, which it then gives. */
  adopt(node: Node): Node | undefined {
    const { op, width, inputs, data } = node;
    const isPure = mayBeShared(this.graph.operations.properties(op), data);
    if (isPure && op !== Op.in_register && !node.has(NodeFlag.Constrained)) {
      const hash = hashOf(op, inputs);
      const earlier = this.known.get(hash);
      if (earlier !== undefined && this.isSame(earlier, op, width, inputs)) return earlier;
      this.known.set(hash, node);
    }
    this.current.nodes.push(node);
    return undefined;
  }

  /** An operation whose result is as wide as its first input. A number is a constant of that width. */
  binary(op: Operation, left: Node, right: Node | number): Node {
    return this.build(op, left.width, [left, this.like(left, right)]);
  }

  unary(op: Operation, input: Node): Node {
    return this.build(op, input.width, [input]);
  }

  /** A shift, or anything else whose second input is a 32-bit count. */
  shift(op: Operation, value: Node, count: Node | number): Node {
    return this.build(op, value.width, [value, typeof count === 'number' ? this.graph.word(count) : count]);
  }

  compare(op: Operation, left: Node, right: Node | number): Node {
    return this.build(op, 1, [left, this.like(left, right)]);
  }

  select(condition: Node, whenTrue: Node, whenFalse: Node): Node {
    return this.build(Op.select, whenTrue.width, [condition, whenTrue, whenFalse]);
  }

  not(value: Node): Node {
    return this.binary(Op.xor, value, -1);
  }

  /** Joins 32-bit words, the lowest first. */
  concat(words: Node[]): Node {
    return words.length === 1 ? words[0] : this.build(Op.concat, words.length * 32, words);
  }

  /** The 32-bit words of a value, the lowest first. */
  words(value: Node): Node[] {
    return tabulate(value.width / 32, (index) => this.word(value, index));
  }

  word(value: Node, index: number): Node {
    return this.build(Op.slice, 32, [value, this.graph.word(index)]);
  }

  load(width: number, address: Node, access: MemoryAccess): Node {
    return this.build(Op.load, width, [address], access);
  }

  private like(model: Node, value: Node | number): Node {
    if (typeof value !== 'number') return value;
    return model.width === 32 ? this.graph.word(value) : this.graph.constant(model.width, BigInt(value));
  }

  /** The folds that patterns cannot say, since they hold for any operation or any number of inputs. */
  private fold(node: Node): Node | undefined {
    const { op, width, inputs } = node;
    if (width <= 64 && inputs.length > 0 && inputs.every(isConstant)) {
      const value = foldConstants(node);
      if (value !== undefined) return this.graph.constant(width, value);
    }
    if (op === Op.slice) return this.foldSlice(inputs[0], inputs[1].value, width);
    if (op === Op.concat)
      return inputs.every((word) => word.op === Op.undef) ? this.graph.undef(width) : wholeOf(inputs, width);
    return node.knownZeros === -1 && op !== Op.load ? this.graph.word(0) : undefined;
  }

  private foldSlice(whole: Node, index: number, width: number): Node | undefined {
    if (whole.width === width) return whole;
    if (whole.op === Op.undef) return this.graph.undef(width);
    if (whole.op === Op.concat) return this.concat(whole.inputs.slice(index, index + width / 32));
    if (whole.op !== Op.slice) return undefined;
    return this.build(Op.slice, width, [whole.inputs[0], this.graph.word(whole.inputs[1].value + index)]);
  }

  /** A truth value is cheaper to make again than to keep, and a sum with a constant is most often free. */
  private mayShare({ block, width, op, inputs }: Node): boolean {
    if (block === this.current) return true;
    return width > 1 && !(op === Op.add && inputs[1].isConstant) && this.isAvailable?.(block!) === true;
  }

  private isSame(node: Node, op: Operation, width: number, inputs: readonly Node[]): boolean {
    if (node.op !== op || node.width !== width || node.inputs.length !== inputs.length) return false;
    for (let index = 0; index < inputs.length; index++) if (inputs[index] !== node.inputs[index]) return false;
    return (node.flags & ~this.flags) === 0;
  }
}

function isConstant(node: Node): boolean {
  return node.isConstant;
}

function mayBeShared(properties: number, data: unknown): boolean {
  return (properties & PINNED) === 0 && data === undefined;
}

function isDivergent(node: Node): boolean {
  return node.isDivergent;
}

/** The value that some words are, each in its place or else `undef`, if there is one. */
export function wholeOf(inputs: readonly Node[], width: number): Node | undefined {
  const whole = inputs[0].inputs[0];
  const isInPlace = (word: Node, index: number): boolean =>
    (word.op === Op.undef && index > 0) ||
    (word.op === Op.slice && word.inputs[0] === whole && word.inputs[1].value === index);
  return inputs.every(isInPlace) && whole.width === width ? whole : undefined;
}

/** Small enough to be an unboxed key. A collision only loses a chance to share. */
function hashOf(op: Operation, inputs: readonly Node[]): number {
  let hash = op;
  for (const input of inputs) hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + input.id;
  return hash & 0x3fffffff;
}
