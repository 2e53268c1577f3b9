// Vectors and aggregates are lists of parts, so most of their instructions only pick from those.
import { type Instruction, type Type, TypeKind, type Value } from '@wavesmith/ir';
import { flatMap, flatten, tabulate } from '@wavesmith/support';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import { pickBySelects } from '../optimize/indexing';
import type { Lowering, Parts } from './context';
import { resize, selectParts } from './integers';
import { elementsOf, partCount } from './parts';

/** Applies a function to the first elements of some values, then to the second, and so on. A scalar serves for all. */
export function elementwise(
  lowering: Lowering,
  values: readonly Value[],
  apply: (...elements: Parts[]) => Parts,
): Parts {
  const length = values.find(isVector)?.type.length;
  if (length === undefined) return apply(...values.map((value) => lowering.partsOf(value)));
  const lists = values.map((value) => elementsOf(lowering.partsOf(value), value.type));
  return flatten(tabulate(length, (index) => apply(...lists.map((list) => list[index] ?? list[0]))));
}

function isVector({ type }: Value): boolean {
  return type.kind === TypeKind.Vector;
}

export function lowerExtractElement(lowering: Lowering, { operands: [vector, position] }: Instruction): Parts {
  const { builder } = lowering;
  const index = indexOf(lowering, position);
  const elements = elementsOf(lowering.partsOf(vector), vector.type);
  if (index.isConstant) return elements[index.value] ?? elements[0];
  return elements[0].map((_, limb) => {
    const candidates = elements.map((element) => element[limb]);
    return isWordList(candidates)
      ? builder.build(Op.pick, 32, [builder.concat(candidates), index])
      : pickBySelects(builder, candidates, index);
  });
}

export function lowerInsertElement(lowering: Lowering, { operands: [vector, value, position] }: Instruction): Parts {
  const { builder } = lowering;
  const index = indexOf(lowering, position);
  const inserted = lowering.partsOf(value);
  const elements = elementsOf(lowering.partsOf(vector), vector.type);
  if (index.isConstant) return flatMap(elements, (element, at) => (at === index.value ? inserted : element));
  const words = flatten(elements);
  if (isWordList(words))
    return builder.words(builder.build(Op.replace, 32 * words.length, [builder.concat(words), index, inserted[0]]));
  return flatMap(elements, (element, at) =>
    selectParts(builder, builder.compare(Op.seteq, index, at), inserted, element),
  );
}

export function lowerShuffle(lowering: Lowering, { operands, indices }: Instruction): Parts {
  const elements = flatMap(operands, (vector) => elementsOf(lowering.partsOf(vector), vector.type));
  return flatMap(indices, (index) => elements[index] ?? elements[0].map(({ width }) => lowering.graph.undef(width)));
}

export function lowerExtractValue(lowering: Lowering, { operands: [whole], indices, type }: Instruction): Parts {
  const start = firstPartOf(lowering, whole.type, indices);
  return lowering.partsOf(whole).slice(start, start + partCount(lowering, type));
}

export function lowerInsertValue(lowering: Lowering, { operands: [whole, member], indices }: Instruction): Parts {
  const inserted = lowering.partsOf(member);
  return lowering.partsOf(whole).toSpliced(firstPartOf(lowering, whole.type, indices), inserted.length, ...inserted);
}

/** Whether a target might index these as a run of registers. */
function isWordList(parts: Parts): boolean {
  return parts[0].width === 32 && parts.length > 1 && parts.length <= 32;
}

function indexOf(lowering: Lowering, position: Value): Node {
  return resize(lowering.builder, lowering.partsOf(position), position.type.bits, 32, false)[0];
}

function firstPartOf(lowering: Lowering, whole: Type, path: readonly number[]): number {
  let type = whole;
  let start = 0;
  for (const index of path) {
    if (type.kind === TypeKind.Array) start += index * partCount(lowering, type.element);
    else for (const field of type.fields.slice(0, index)) start += partCount(lowering, field);
    type = type.member(index);
  }
  return start;
}
