// Cuts the text of a layout into phrases, each of which depends on a few bits of the instruction.
import { countBits, placedBits, type Runs } from '@wavesmith/support/bit-runs';
import type { Form, Piece } from './form';
import { unsignedCoder } from './integers';
import type { Slot } from './slot';

/** Neighbours, such as flags, make one phrase while they depend on no more bits than this. */
const JOINED_BITS = 9;

export interface Phrase {
  readonly pieces: Piece[];
  /** The operands that it depends on. */
  readonly slots: Slot[];
  bitCount: number;
  /**
   * Phrases with one signature have the same text for the same codes, wherever in an instruction those lie.
   * Absent if printing it may need any operand.
   */
  signature: string | undefined;
}

export function phrasesOf(form: Form): Phrase[] {
  const phrases: Phrase[] = [];
  for (const piece of form.layout.pieces) {
    const phrase = phraseOf(piece, form);
    const last = phrases.at(-1);
    if (last && last.bitCount + phrase.bitCount <= JOINED_BITS) join(last, phrase);
    else phrases.push(phrase);
  }
  // An operand that is not printed may still be invalid.
  for (const slot of form.slots) {
    if (!slot.isCoded || slot.coder === unsignedCoder || phrases.some(({ slots }) => slots.includes(slot))) continue;
    phrases.push({ pieces: [], slots: [slot], bitCount: countBits(placedBits(slot.runs)), signature: undefined });
  }
  return phrases;
}

/** The runs that set the placed bits of its codes side by side, as one number. */
export function keyOf({ slots }: Phrase): Runs {
  const key: number[] = [];
  let width = 0;
  // Modifiers come before their source, and are mostly zero. With them on top, the usual keys lie together.
  for (const { runs } of slots.toReversed()) {
    const placed = placedBits(runs);
    for (let at = 0; at < runs.length; at += 3)
      key.push(width + countBits(placed & ~(-1 << runs[at])), runs[at + 1], runs[at + 2]);
    width += countBits(placed);
  }
  return key;
}

function join(phrase: Phrase, next: Phrase): void {
  phrase.pieces.push(...next.pieces);
  phrase.slots.push(...next.slots);
  phrase.bitCount += next.bitCount;
  phrase.signature = phrase.signature && next.signature && phrase.signature + next.signature;
}

function phraseOf(piece: Piece, form: Form): Phrase {
  const { lead, slot, word } = piece;
  const own = !slot || slot.index < 0 ? [] : form.slots.slice(slot.index, slot.index + (slot.coversNext ? 2 : 1));
  const others = slot?.syntax.alsoPrints?.(slot, form) ?? [];
  const standsAlone = others.length === 0 && own.every(({ isCoded }) => isCoded);
  const slots = standsAlone ? own : withPartners([...own.map(({ index }) => index), ...others], form);
  let bitCount = 0;
  let signature = `${lead}${slot?.type ?? word}/`;
  for (const { type, registerClass, width, fixedBits, runs } of slots) {
    const placed = placedBits(runs);
    bitCount += countBits(placed);
    signature += `${type} ${registerClass?.id} ${width} ${fixedBits} ${placed};`;
  }
  return { pieces: [piece], slots, bitCount, signature: standsAlone ? signature : undefined };
}

/** Either end of a tie may be the one with the bits. */
function withPartners(indices: readonly number[], { slots }: Form): Slot[] {
  const isPartner = ({ index, tiedTo }: Slot): boolean =>
    (tiedTo >= 0 && indices.includes(tiedTo)) || indices.some((other) => slots[other]?.tiedTo === index);
  return slots.filter((slot) => indices.includes(slot.index) || isPartner(slot));
}
