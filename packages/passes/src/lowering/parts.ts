// How IR values are cut into nodes, and how those map to the 32-bit words of memory and registers.
import { type Type, TypeKind } from '@wavesmith/ir';
import { flatMap, tabulate } from '@wavesmith/support';
import type { Builder } from '../dataflow/builder';
import { lowBits } from '../dataflow/known-bits';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { Lowering, Parts } from './context';

/** A value with more parts than this belongs in memory. */
const MOST_PARTS = 1 << 16;

/** Some bits that lie at the low end of a 32-bit node. */
export interface Field {
  readonly value: Node;
  readonly bits: number;
}

export function limbWidths(bits: number): number[] {
  if (bits <= 64) return [bits === 1 ? 1 : bits <= 32 ? 32 : 64];
  return new Array<number>(Math.ceil(bits / 64)).fill(64);
}

/** The width of one element. */
export function elementBits({ layout }: Lowering, type: Type): number {
  return type.scalar.bits || layout.sizeInBits(type.scalar);
}

export function partCount(lowering: Lowering, type: Type): number {
  if (!type.isSized) return 0;
  if (type.kind === TypeKind.Struct) return type.fields.reduce((sum, field) => sum + partCount(lowering, field), 0);
  if (type.element !== type) return type.length * partCount(lowering, type.element);
  return Math.ceil(elementBits(lowering, type) / 64);
}

export function partWidths(lowering: Lowering, type: Type): number[] {
  if (partCount(lowering, type) > MOST_PARTS) lowering.unsupported(`a value of more than ${MOST_PARTS} elements`);
  if (!type.isSized) return [];
  if (type.element === type && !type.isAggregate) return limbWidths(elementBits(lowering, type));
  if (type.kind === TypeKind.Struct) return flatMap(type.fields, (field) => partWidths(lowering, field));
  const element = partWidths(lowering, type.element);
  return tabulate(type.length * element.length, (index) => element[index % element.length]);
}

/** The parts of each element of a vector; a scalar is its own one element. */
export function elementsOf(parts: Parts, type: Type): Parts[] {
  if (type.kind !== TypeKind.Vector) return [parts];
  const limbs = parts.length / type.length;
  return tabulate(type.length, (index) => parts.slice(index * limbs, (index + 1) * limbs));
}

/** The scalars and vectors in a value, each with its offset in memory and its place among the parts. */
export function leavesOf(lowering: Lowering, type: Type): { type: Type; offset: number; start: number; end: number }[] {
  const leaves: ReturnType<typeof leavesOf> = [];
  const visit = (member: Type, offset: number): void => {
    if (!member.isAggregate) {
      const start = leaves.at(-1)?.end ?? 0;
      leaves.push({ type: member, offset, start, end: start + partCount(lowering, member) });
      return;
    }
    for (let index = 0; index < member.length; index++) {
      visit(member.member(index), offset + lowering.layout.memberOffset(member, index));
    }
  };
  if (partWidths(lowering, type).length > 0) visit(type, 0);
  return leaves;
}

/** The bits of a scalar or vector, packed as in memory. */
export function toWords(lowering: Lowering, parts: Parts, type: Type): Node[] {
  const { builder, graph } = lowering;
  const bits = elementBits(lowering, type);
  const fields = flatMap(elementsOf(parts, type), (limbs) => {
    const words =
      bits === 1
        ? [builder.select(limbs[0], graph.word(1), graph.word(0))]
        : flatMap(limbs, (limb) => builder.words(limb));
    return words
      .slice(0, Math.ceil(bits / 32))
      .map((value, index) => ({ value, bits: Math.min(32, bits - index * 32) }));
  });
  return packFields(builder, fields);
}

export function fromWords(lowering: Lowering, words: readonly Node[], type: Type): Parts {
  const { builder, graph } = lowering;
  const bits = elementBits(lowering, type);
  const parts: Parts = [];
  for (let start = 0; start < bits * type.length; start += bits) {
    const word = (offset: number): Node =>
      offset < bits ? extractBits(builder, words, start + offset, Math.min(32, bits - offset)) : graph.undef(32);
    if (bits === 1) parts.push(isOdd(builder, word(0)));
    else if (bits <= 32) parts.push(word(0));
    else
      for (let offset = 0; offset < bits; offset += 64) parts.push(builder.concat([word(offset), word(offset + 32)]));
  }
  return parts;
}

export function isOdd(builder: Builder, word: Node): Node {
  return builder.compare(Op.setne, builder.binary(Op.and, word, 1), 0);
}

/** Lays fields end to end. Nothing is known of the bits after the last. */
export function packFields(builder: Builder, fields: readonly Field[]): Node[] {
  const pieces: { value: Node; shift: number; bits: number }[][] = [];
  let offset = 0;
  for (const { value, bits } of fields) {
    const shift = offset % 32;
    (pieces[offset >> 5] ??= []).push({ value, shift, bits: Math.min(bits, 32 - shift) });
    if (shift + bits > 32)
      pieces.push([{ value: builder.shift(Op.srl, value, 32 - shift), shift: 0, bits: shift + bits - 32 }]);
    offset += bits;
  }
  return pieces.map((word) => {
    const whole = word[0].value;
    if (word.every(({ value, shift }) => liesAt(value, whole, shift))) return whole;
    return word
      .map(({ value, shift, bits }, index) => {
        if (value.op === Op.undef) return builder.graph.word(0);
        const clean = index === word.length - 1 ? value : builder.binary(Op.and, value, lowBits(bits));
        return builder.shift(Op.shl, clean, shift);
      })
      .reduce((low, high) => builder.binary(Op.or, low, high));
  });
}

/** Whether a value is the bits of a word from some place up. */
function liesAt(value: Node, whole: Node, shift: number): boolean {
  if (shift === 0 || value.op === Op.undef) return true;
  const startOf = ({ op, inputs }: Node): number => (op === Op.srl && inputs[1].isConstant ? inputs[1].value : 0);
  if (startOf(value) === 0) return false;
  if (value.inputs[0] === whole) return startOf(value) === shift;
  return startOf(whole) > 0 && value.inputs[0] === whole.inputs[0] && startOf(value) === startOf(whole) + shift;
}

/** Whether packing elements of some bits into words takes no instruction. */
export function isPackedAlready(elements: Parts, bits: number): boolean {
  const perWord = 32 / bits;
  return (
    elements.every(({ block }) => block === undefined) ||
    elements.every((element, index) => liesAt(element, elements[index - (index % perWord)], (index % perWord) * bits))
  );
}

/** At most 32 bits from any place in some words. Nothing is known of the bits above them. */
export function extractBits(builder: Builder, words: readonly Node[], offset: number, bits: number): Node {
  const [index, shift] = [offset >> 5, offset % 32];
  if (shift + bits <= 32) return builder.shift(Op.srl, words[index], shift);
  return builder.build(Op.fshr, 32, [words[index + 1], words[index], builder.graph.word(shift)]);
}
