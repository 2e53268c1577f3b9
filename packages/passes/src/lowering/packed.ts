// Vectors of 16-bit elements, two elements at a time, on a target that has such operations.
import { BFLOAT, type Type, TypeKind, type Value } from '@wavesmith/ir';
import { flatMap } from '@wavesmith/support';
import { Op, type Operation } from '../dataflow/operations';
import type { Lowering, Parts } from './context';
import { packFields } from './parts';

/** The result of an operation on some vectors, or undefined if it has to be done element by element. */
export function lowerPacked(
  lowering: Lowering,
  op: Operation,
  type: Type,
  values: readonly Value[],
): Parts | undefined {
  const { builder, graph } = lowering;
  if (type.kind !== TypeKind.Vector || type.element.bits !== 16 || type.element === BFLOAT || type.length < 2)
    return undefined;
  const packed = graph.operations.fromIr(`packed.${graph.operations.name(op)}`);
  if (packed === undefined || !lowering.canSelect(packed)) return undefined;
  const inputs = values.map((value) =>
    packFields(
      builder,
      lowering.partsOf(value).map((part) => ({ value: part, bits: 16 })),
    ),
  );
  const words = inputs[0].map((_, index) =>
    builder.build(
      packed,
      32,
      inputs.map((input) => input[index]),
    ),
  );
  return flatMap(words, (word) => [word, builder.shift(Op.srl, word, 16)]).slice(0, type.length);
}
