// The left side of a pattern: a tree of conditions on nodes. Generated tables build it with the functions here.
import type { FlowGraph } from '../dataflow/flow-graph';
import type { Node } from '../dataflow/node';
import { Op, type Operation } from '../dataflow/operations';

/** A condition that a `PatFrag` names in its `Test`. */
export type NodeTest = (node: Node) => boolean;
/** Takes a node apart for a `ComplexPattern`, or gives undefined when it does not fit. */
export type Splitter = (node: Node, root: Node, graph: FlowGraph) => readonly Node[] | undefined;

export const ANY = -1;

/** One class for every kind of condition, so that the matcher stays monomorphic. */
export class Shape {
  op: Operation = ANY;
  width = ANY;
  /** The shapes of the node's inputs or, with a splitter, of the parts. */
  inputs: readonly Shape[] = [];
  /** A constant's value, signed. */
  literal: bigint | undefined = undefined;
  /** Its low 32 bits, which compare faster. */
  lowWord = 0;
  /** Where the node is kept for the result. */
  slot = ANY;
  /** A slot that has to hold this very node. */
  sameAs = ANY;
  tests: readonly NodeTest[] = [];
  splitter: Splitter | undefined = undefined;
  /** May be folded into an instruction even if something else needs it too. */
  isShared = false;
  /** The operations that its first two inputs must have, which rule out most patterns at a glance. */
  firstOp: Operation = ANY;
  secondOp: Operation = ANY;
}

function shape(fields: Partial<Shape>, base = new Shape()): Shape {
  return Object.assign(base, fields);
}

export function any(width = ANY): Shape {
  return shape({ width });
}

export function node(op: Operation, width: number, ...inputs: Shape[]): Shape {
  return shape({ op, width, inputs, firstOp: inputs[0]?.op ?? ANY, secondOp: inputs[1]?.op ?? ANY });
}

export function constant(width: number, literal: bigint): Shape {
  return shape({ op: Op.constant, width, literal, lowWord: Number(BigInt.asIntN(32, literal)) | 0 });
}

export function bind(slot: number, inner = any()): Shape {
  return shape({ slot }, inner);
}

export function same(slot: number): Shape {
  return shape({ sameAs: slot });
}

export function where(test: NodeTest, inner: Shape): Shape {
  return shape({ tests: [...inner.tests, test] }, inner);
}

export function split(splitter: Splitter, width: number, ...inputs: Shape[]): Shape {
  return shape({ splitter, width, inputs });
}

export function shared(inner: Shape): Shape {
  return shape({ isShared: true }, inner);
}

export function inRange(minimum: number, maximum: number): NodeTest {
  return ({ width, value, bits }) => {
    const signed = width <= 32 ? value : Number(BigInt.asIntN(width, bits));
    return signed >= minimum && signed <= maximum;
  };
}

export function inAddressSpace(...spaces: number[]): NodeTest {
  return ({ access }) => spaces.includes(access.addressSpace);
}

export function accessesBytes(size: number): NodeTest {
  return ({ access }) => access.size === size;
}

export function alignedTo(alignment: number): NodeTest {
  return ({ access }) => access.alignment >= alignment;
}
