// An image instruction's address: an offset, a bias and a value to compare with; gradients; coordinates and a level.
import type { Value } from '@wavesmith/ir';
import type { Node } from '@wavesmith/passes/dataflow/node';
import type { Lowering } from '@wavesmith/passes/lowering/context';
import { packFields } from '@wavesmith/passes/lowering/parts';
import { wordsOf } from './intrinsics';

export interface Dimension {
  /** The instruction's `dim`. */
  readonly code: number;
  /** How many of its coordinates have gradients. */
  readonly axes: number;
  /** Whether one of its coordinates picks a layer or a face. */
  readonly isLayered: boolean;
}

export const DIMENSIONS: Readonly<Record<string, Dimension>> = {
  '1d': { code: 0, axes: 1, isLayered: false },
  '2d': { code: 1, axes: 2, isLayered: false },
  '3d': { code: 2, axes: 3, isLayered: false },
  cube: { code: 3, axes: 2, isLayered: true },
  '1darray': { code: 4, axes: 1, isLayered: true },
  '2darray': { code: 5, axes: 2, isLayered: true },
  '2dmsaa': { code: 6, axes: 2, isLayered: false },
  '2darraymsaa': { code: 7, axes: 2, isLayered: true },
};

export interface ImageAddress {
  readonly words: readonly Node[];
  readonly hasShortCoordinates: boolean;
  readonly hasShortGradients: boolean;
}

/** `marks` are the parts of the operation's name, such as `sample`, `c` and `d`. */
export function imageAddress(
  lowering: Lowering,
  marks: readonly string[],
  { axes }: Dimension,
  values: readonly Value[],
): ImageAddress {
  const rest = [...values];
  const extras = rest.splice(0, marks.filter((mark) => mark === 'o' || mark === 'b' || mark === 'c').length);
  const hasGradients = marks.includes('d') || marks.includes('cd');
  const gradients = hasGradients ? [rest.splice(0, axes), rest.splice(0, axes)] : [];
  const groups = [...extras.map((value) => [value]), ...gradients, rest];
  return {
    words: groups.flatMap((group) => packGroup(lowering, group)),
    hasShortCoordinates: rest[0]?.type.bits === 16,
    hasShortGradients: gradients[0]?.[0]?.type.bits === 16,
  };
}

/** Values of 16 bits go two to a word, but each group starts a new one. */
function packGroup(lowering: Lowering, group: readonly Value[]): Node[] {
  return packFields(
    lowering.builder,
    group.map((value) => ({ value: wordsOf(lowering, value)[0], bits: value.type.bits })),
  );
}

/** A ray's node, extent and origin, then its direction and the inverse, which may be halves that share three words. */
export function rayAddress(lowering: Lowering, values: readonly Value[]): ImageAddress {
  const [direction, inverse] = values.slice(3);
  const bits = direction.type.scalar.bits;
  const components = [direction, inverse].flatMap((vector) => lowering.partsOf(vector).slice(0, 3));
  const leading = values.slice(0, 3).flatMap((value) => wordsOf(lowering, value).slice(0, 3));
  const words = [
    ...leading,
    ...packFields(
      lowering.builder,
      components.map((value) => ({ value, bits })),
    ),
  ];
  return { words, hasShortCoordinates: bits === 16, hasShortGradients: false };
}
