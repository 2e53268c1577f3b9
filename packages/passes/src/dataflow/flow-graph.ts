import { type Graph, removeWhere } from '@wavesmith/support';
import { Block } from './block';
import { Node } from './node';
import { Op, type Operation, type OperationTable } from './operations';

/** One function as blocks of nodes in SSA form: what lowering makes of IR, and selection turns into machine code. */
export class FlowGraph {
  /** The entry is first. */
  blocks: Block[] = [];
  /** One more than the highest node id: the size of a side table. */
  nodeCount = 0;
  /** Given to each new node. */
  sourceOffset = -1;
  /** The register through which the function reaches its stack, on a target that has one for that. */
  stackRegister = 0;
  private readonly words = new Map<number, Node>();
  private readonly truths: (Node | undefined)[] = [undefined, undefined];
  private readonly otherConstants = new Map<bigint, Node>();
  private readonly undefs = new Map<number, Node>();

  constructor(readonly operations: OperationTable) {}

  createBlock(): Block {
    const block = new Block(this.blocks.length);
    this.blocks.push(block);
    return block;
  }

  /** A node in no block yet. */
  createNode(op: Operation, width: number, inputs: Node[]): Node {
    return new Node(this.nodeCount++, op, width, inputs, this.sourceOffset);
  }

  /** Appends a node just as it is given. */
  append(block: Block, op: Operation, width: number, inputs: Node[]): Node {
    const node = this.createNode(op, width, inputs);
    node.block = block;
    (op === Op.phi ? block.phis : block.nodes).push(node);
    return node;
  }

  /** Equal constants are one node. */
  constant(width: number, value: bigint): Node {
    const bits = BigInt.asUintN(width, value);
    if (width === 32) return this.word(Number(bits));
    const key = (bits << 16n) | BigInt(width);
    let node = this.otherConstants.get(key);
    if (node === undefined) this.otherConstants.set(key, (node = this.createConstant(width, bits)));
    return node;
  }

  /** A 32-bit constant. */
  word(value: number): Node {
    let node = this.words.get(value | 0);
    if (node === undefined) this.words.set(value | 0, (node = this.createWord(value | 0)));
    return node;
  }

  truth(value: boolean): Node {
    return (this.truths[Number(value)] ??= this.constant(1, value ? 1n : 0n));
  }

  undef(width: number): Node {
    let node = this.undefs.get(width);
    if (node === undefined) this.undefs.set(width, (node = this.createNode(Op.undef, width, [])));
    return node;
  }

  /** A symbol, a stack object or a label. */
  leaf(op: Operation, width: number, value: number, data?: unknown): Node {
    const node = this.createNode(op, width, []);
    // A number that has been a `bigint` is boxed, and V8 would then box this field in every node.
    node.value = value | 0;
    node.data = data;
    return node;
  }

  /** The edges, by block index. */
  edges(): Graph {
    return this.blocks.map((block) => block.successors.map((successor) => successor.index));
  }

  /** Keeps only these blocks, in this order. */
  arrange(blocks: Block[]): void {
    this.blocks = blocks;
    blocks.forEach((block, index) => (block.index = index));
  }

  /** Redirects every use of a node that has a `replacement`, and drops such phis. */
  applyReplacements(): void {
    for (const { phis, nodes, conditions } of this.blocks) {
      removeWhere(phis, isReplaced);
      for (const phi of phis) redirect(phi.inputs);
      for (const node of nodes) redirect(node.inputs);
      redirect(conditions);
    }
  }

  private createWord(value: number): Node {
    const node = this.leaf(Op.constant, 32, value, BigInt(value >>> 0));
    node.knownZeros = ~value;
    return node;
  }

  private createConstant(width: number, bits: bigint): Node {
    return this.leaf(Op.constant, width, Number(BigInt.asIntN(Math.min(width, 32), bits)), bits);
  }
}

function isReplaced(node: Node): boolean {
  return node.replacement !== undefined;
}

function redirect(uses: (Node | undefined)[]): void {
  for (let index = 0; index < uses.length; index++) {
    const used = uses[index];
    if (used !== undefined && isReplaced(used)) uses[index] = used.current;
  }
}
