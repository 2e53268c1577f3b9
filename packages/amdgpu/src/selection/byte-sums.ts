// The `ComplexPattern`s that find, in a chain of sums, what one instruction does to all bytes of two words.
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { Splitter } from '@wavesmith/passes/patterns/shapes';
import { SourceModifier } from '../syntax/source-modifiers';
import { fieldOf } from './parts-of-words';

const BYTES = 4;

/** Gives the two inputs of a term, if it is of the kind that is wanted. */
type Term = (term: Node) => readonly Node[] | undefined;

export const product: Term = ({ op, inputs }) => (op === Op.mul ? inputs : undefined);

export const distance: Term = ({ op, inputs: [difference, negated] }) => {
  if (op !== Op.smax || difference.op !== Op.sub || negated.op !== Op.sub) return undefined;
  const [zero, subtracted] = negated.inputs;
  return zero.isConstant && zero.value === 0 && subtracted === difference ? difference.inputs : undefined;
};

/**
 * Takes a sum of four terms, each of the same byte of two words, and of one other value. Gives the two words and that
 * value. It looks at the pattern's root, of which it is given an input.
 */
export function sumOverBytes(inputsOf: Term, isSigned: boolean): Splitter {
  const byteOf = (value: Node): ReturnType<typeof fieldOf> => {
    const field = fieldOf(value);
    return field && field.selection < BYTES && (field.modifiers === SourceModifier.SignExtend) === isSigned
      ? field
      : undefined;
  };
  return (_, root) => {
    let words: Node[] | undefined;
    let seen = 0;
    const takes = (term: Node): boolean => {
      const [left, right] = (term.useCount === 1 && inputsOf(term)?.map(byteOf)) || [];
      if (!left || !right || left.selection !== right.selection || seen & (1 << left.selection)) return false;
      words ??= [left.word, right.word];
      const [first, second] = left.word === words[0] ? [left, right] : [right, left];
      if (first.word !== words[0] || second.word !== words[1]) return false;
      seen |= 1 << left.selection;
      return true;
    };
    let rest = root;
    for (let count = 0; count < BYTES; count++) {
      const isOwn = rest.op === Op.add && (rest === root || (rest.useCount === 1 && rest.block === root.block));
      const taken = isOwn ? rest.inputs.findIndex(takes) : -1;
      if (taken < 0) return undefined;
      rest = rest.inputs[1 - taken];
    }
    return [...words!, rest];
  };
}
