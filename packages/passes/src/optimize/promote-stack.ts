import { AccessFlag } from '@wavesmith/machine';
import { reversePostOrder } from '@wavesmith/support';
import type { Block } from '../dataflow/block';
import type { Builder } from '../dataflow/builder';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import { Users } from '../dataflow/users';
import { splitConstant } from '../lowering/addresses';
import { rebuildBlock } from './rebuild';

/** In words: for all objects together, and for one that is indexed at run time. */
const [MOST_WORDS, MOST_INDEXED_WORDS] = [64, 32];

export interface StackVariable {
  readonly address: Node;
  /** In bytes. */
  readonly size: number;
}

/** An access, as a place among the words of all promoted objects. */
interface Place {
  readonly start: number;
  readonly length: number;
  /** The terms that are added to the object's address. */
  readonly offsets: readonly Node[];
}

/**
 * Keeps small stack objects in registers, if nothing is done with their addresses but to load and store.
 * Every block gets a phi for every word; those that choose nothing go later. Gives the objects that are now needless.
 */
export function promoteStack(
  builder: Builder,
  variables: readonly StackVariable[],
  roomForIndexing: number,
): StackVariable[] {
  if (variables.length === 0) return [];
  const users = Users.of(builder.graph);
  const places = new Map<Node, Place>();
  let wordCount = 0;
  let room = roomForIndexing;
  const promoted = variables.filter(({ address, size }) => {
    const length = Math.ceil(size / 4);
    const accesses = wordCount + length <= MOST_WORDS ? findAccesses(address, users) : undefined;
    const isIndexed = ([, offsets]: [Node, readonly Node[]]): boolean => offsets.some(({ isConstant }) => !isConstant);
    if (accesses === undefined || length === 0) return false;
    if ([...accesses].some(isIndexed)) {
      if (length > Math.min(room, MOST_INDEXED_WORDS)) return false;
      room -= length;
    }
    for (const [node, offsets] of accesses) places.set(node, { start: wordCount, length, offsets });
    wordCount += length;
    return true;
  });
  if (promoted.length > 0) rewriteAccesses(builder, places, wordCount);
  return promoted;
}

function findAccesses(object: Node, users: Users): Map<Node, readonly Node[]> | undefined {
  const addresses = new Map<Node, readonly Node[]>([[object, []]]);
  const accesses = new Map<Node, readonly Node[]>();
  let escapes = false;
  for (const [address, offsets] of addresses) {
    users.forEach(address, (user) => {
      const [first, second] = user.inputs;
      if (user.op === Op.add && !addresses.has(user))
        addresses.set(user, [...offsets, first === address ? second : first]);
      else if (user.op === Op.load || (user.op === Op.store && first !== address)) {
        const { flags, size, alignment } = user.access;
        escapes ||= (flags & AccessFlag.Volatile) !== 0 || size > 4 || alignment < size;
        accesses.set(user, offsets);
      } else escapes = true;
    });
  }
  return escapes ? undefined : accesses;
}

function rewriteAccesses(builder: Builder, places: ReadonlyMap<Node, Place>, wordCount: number): void {
  const { graph } = builder;
  const atEnd: Node[][] = [];
  const phisOf = new Map<Block, Node[]>();
  for (const block of reversePostOrder(graph.edges()).map((index) => graph.blocks[index])) {
    const { predecessors } = block;
    const fresh = (): Node => (predecessors.length === 0 ? graph.undef(32) : graph.append(block, Op.phi, 32, []));
    const words =
      predecessors.length === 1 ? atEnd[predecessors[0].index].slice() : Array.from({ length: wordCount }, fresh);
    if (predecessors.length > 1) phisOf.set(block, words.slice());
    rebuildBlock(builder, block, (node) => {
      const place = places.get(node);
      if (place !== undefined) access(builder, node, place, words);
      return place !== undefined;
    });
    atEnd[block.index] = words;
  }
  for (const [{ predecessors }, phis] of phisOf) {
    phis.forEach((phi, word) => (phi.inputs = predecessors.map(({ index }) => atEnd[index][word])));
  }
  graph.applyReplacements();
}

function access(builder: Builder, node: Node, { start, length, offsets }: Place, words: Node[]): void {
  const { graph } = builder;
  const { size } = node.access;
  const offset = offsets.reduce((sum, term) => builder.binary(Op.add, term.current, sum), graph.word(0));
  const index = wordIndex(builder, offset);
  const isFixed = index.isConstant || length === 1;
  const position = start + (index.isConstant ? Math.min(index.value >>> 0, length - 1) : 0);
  const list = (): Node => builder.concat(words.slice(start, start + length));
  const old = (): Node => (isFixed ? words[position] : builder.build(Op.pick, 32, [list(), index]));
  const shift = size === 4 ? graph.word(0) : builder.shift(Op.shl, builder.binary(Op.and, offset, 3), 3);
  const mask = graph.word(2 ** (8 * size) - 1);
  if (node.op === Op.load) {
    node.replacement = builder.binary(Op.and, builder.shift(Op.srl, old(), shift), mask);
    return;
  }
  const value = builder.shift(Op.shl, builder.binary(Op.and, node.inputs[0], mask), shift);
  const word =
    size === 4
      ? value
      : builder.binary(Op.or, builder.binary(Op.and, old(), builder.not(builder.shift(Op.shl, mask, shift))), value);
  if (isFixed) words[position] = word;
  else words.splice(start, length, ...builder.words(builder.build(Op.replace, 32 * length, [list(), index, word])));
}

/** The word that an offset lies in. Undoing a shift may bring back high bits, which no index in range has. */
function wordIndex(builder: Builder, offset: Node): Node {
  const [variable, constant] = splitConstant(offset);
  const isScaled = variable?.op === Op.shl && variable.inputs[1].isConstant && variable.inputs[1].value >= 2;
  if (!isScaled) return builder.shift(Op.srl, offset, 2);
  const index = builder.shift(Op.shl, variable.inputs[0], variable.inputs[1].value - 2);
  return builder.binary(Op.and, builder.binary(Op.add, index, Number(constant >> 2n)), MOST_INDEXED_WORDS - 1);
}
