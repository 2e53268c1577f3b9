// Vectors of narrow elements, a word at a time.
import { BFLOAT, type Type, TypeKind, type Value } from '@wavesmith/ir';
import type { Node } from '../dataflow/node';
import { Op, type Operation } from '../dataflow/operations';
import type { Lowering, Parts } from './context';
import { fromWords, isPackedAlready, toWords } from './parts';

/** The operation that stands in for another on vectors of 16-bit elements, on a target that has one. */
export function packedForm(lowering: Lowering, op: Operation, type: Type): Operation | undefined {
  if (type.kind !== TypeKind.Vector || type.element.bits !== 16 || type.element === BFLOAT || type.length < 2)
    return undefined;
  const { operations } = lowering.graph;
  const packed = operations.fromIr(`packed.${operations.name(op)}`);
  return packed !== undefined && lowering.canSelect(packed) ? packed : undefined;
}

/** The result of an operation on some vectors, or undefined if it has to be done element by element. */
export function lowerPacked(
  lowering: Lowering,
  op: Operation,
  type: Type,
  values: readonly Value[],
): Parts | undefined {
  const packed = packedForm(lowering, op, type);
  if (packed === undefined) return undefined;
  return eachWord(lowering, type, values, (...words) => lowering.builder.build(packed, 32, words));
}

/** For what treats all bits alike. Gives undefined unless the elements of all the values are in their words already. */
export function lowerWordwise(
  lowering: Lowering,
  type: Type,
  values: readonly Value[],
  apply: (...words: Node[]) => Node,
): Parts | undefined {
  const { bits } = type.scalar;
  if (type.kind !== TypeKind.Vector || (bits !== 8 && bits !== 16)) return undefined;
  const arePacked = values.every((value) => isPackedAlready(lowering.partsOf(value), bits));
  return arePacked ? eachWord(lowering, type, values, apply) : undefined;
}

/** Flips or clears the signs of a vector of 16-bit floats. */
export function changeSigns(lowering: Lowering, op: Op.fneg | Op.fabs, value: Value): Parts | undefined {
  // Where halves are computed one by one, each instruction takes the change in.
  if (packedForm(lowering, Op.fadd, value.type) === undefined) return undefined;
  const [bitwise, mask] = op === Op.fneg ? [Op.xor, 0x80008000] : [Op.and, 0x7fff7fff];
  return lowerWordwise(lowering, value.type, [value], (word) => lowering.builder.binary(bitwise, word, mask));
}

function eachWord(lowering: Lowering, type: Type, values: readonly Value[], apply: (...words: Node[]) => Node): Parts {
  const inputs = values.map((value) => toWords(lowering, lowering.partsOf(value), type));
  const words = inputs[0].map((_, index) => apply(...inputs.map((input) => input[index])));
  return fromWords(lowering, words, type);
}
