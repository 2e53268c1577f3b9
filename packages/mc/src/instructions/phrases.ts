// Cuts the text of a layout into phrases, each of which depends on a few bits of the instruction.
import { countBits, insert, placedBits, type Words, zeroWords } from '@wavesmith/support/bit-runs';
import type { Form, Piece } from './form';
import { unsignedCoder } from './integers';
import type { Slot } from './slot';

/** Neighbours, such as flags, make one phrase while they depend on no more bits than this. */
const JOINED_BITS = 9;
/** A field with a great many values, such as an offset, stops being remembered. */
const MOST_TEXTS = 4096;

export interface Phrase {
  readonly pieces: readonly Piece[];
  /** The operands to unpack for printing it. Absent if it may need any. */
  readonly slots: readonly Slot[] | undefined;
  readonly texts: Texts;
}

/** Stands for what a phrase has been printed as, for each value of the bits that it depends on. */
export interface Texts {
  /** From 1. */
  readonly id: number;
  /** The bits, in two consecutive words. */
  readonly firstWord: number;
  readonly maskLow: number;
  readonly maskHigh: number;
  /** How many more may be remembered. */
  room: number;
}

interface Draft {
  readonly pieces: Piece[];
  readonly slots: Slot[];
  bitCount: number;
  /** Phrases with the same signature have the same texts. Absent if it depends on more than its own slots. */
  signature: string | undefined;
}

/** Most layouts differ in an operand or two, so they share the texts of the others. */
export class PhraseBook {
  private readonly shared = new Map<string, Texts>();
  private count = 0;

  phrasesOf(form: Form): Phrase[] {
    const drafts: Draft[] = [];
    for (const piece of form.layout.pieces) {
      const draft = draftOf(piece, form);
      const last = drafts.at(-1);
      if (last && last.bitCount + draft.bitCount <= JOINED_BITS) join(last, draft);
      else drafts.push(draft);
    }
    // An operand that is not printed may still be invalid.
    const isHidden = (slot: Slot): boolean => !drafts.some(({ slots }) => slots.includes(slot));
    const hidden = form.slots.filter((slot) => slot.isCoded && slot.coder !== unsignedCoder && isHidden(slot));
    if (hidden.length > 0) drafts.push({ pieces: [], slots: hidden, bitCount: 0, signature: undefined });
    const phrases = drafts.map((draft) => this.phraseOf(draft, form));
    // The `DecodingIndex` has compared only the constant bits of two words.
    const { mask } = form.shape;
    for (let word = 2; word < mask.length; word++)
      if (mask[word] !== 0)
        phrases.push({ pieces: [], slots: [], texts: this.newTexts(zeroWords(word).concat(mask[word])) });
    return phrases;
  }

  private phraseOf({ pieces, slots, signature }: Draft, form: Form): Phrase {
    if (signature === undefined) return { pieces, slots: undefined, texts: this.newTexts(maskOf(slots, form)) };
    let texts = this.shared.get(signature);
    if (texts === undefined) this.shared.set(signature, (texts = this.newTexts(maskOf(slots, form))));
    return { pieces, slots, texts };
  }

  private newTexts(mask: Words): Texts {
    const firstWord = Math.max(0, mask.findLastIndex(Boolean) - 1);
    const isTooWide = mask.slice(0, firstWord).some(Boolean);
    const [maskLow, maskHigh = 0] = mask.slice(firstWord);
    return { id: ++this.count, firstWord, maskLow, maskHigh, room: isTooWide ? 0 : MOST_TEXTS };
  }
}

function maskOf(slots: readonly Slot[], form: Form): Words {
  const mask = zeroWords(form.bits.length);
  for (const { runs } of slots) insert(mask, runs, -1);
  return mask;
}

function join(draft: Draft, next: Draft): void {
  draft.pieces.push(...next.pieces);
  draft.slots.push(...next.slots);
  draft.bitCount += next.bitCount;
  draft.signature = draft.signature && next.signature && draft.signature + next.signature;
}

function draftOf(piece: Piece, form: Form): Draft {
  const { lead, slot, word } = piece;
  const own = !slot || slot.index < 0 ? [] : form.slots.slice(slot.index, slot.index + (slot.coversNext ? 2 : 1));
  const others = slot?.syntax.alsoPrints?.(slot, form) ?? [];
  const standsAlone = others.length === 0 && own.every(({ isCoded }) => isCoded);
  const slots = standsAlone ? own : withPartners([...own.map(({ index }) => index), ...others], form);
  let bitCount = 0;
  let signature = `${lead}${slot?.type ?? word}/`;
  for (const { type, registerClass, width, fixedBits, runs } of slots) {
    bitCount += countBits(placedBits(runs));
    signature += `${type} ${registerClass?.id} ${width} ${fixedBits} ${runs};`;
  }
  return { pieces: [piece], slots, bitCount, signature: standsAlone ? signature : undefined };
}

/** Either end of a tie may be the one with the bits. */
function withPartners(indices: readonly number[], { slots }: Form): Slot[] {
  const isPartner = ({ index, tiedTo }: Slot): boolean =>
    (tiedTo >= 0 && indices.includes(tiedTo)) || indices.some((other) => slots[other]?.tiedTo === index);
  return slots.filter((slot) => indices.includes(slot.index) || isPartner(slot));
}
