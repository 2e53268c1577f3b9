// Disassembles straight to text. The text of an operand depends on a few bits, and code uses few of their values, so
// each is printed once for each layout and copied from then on, with no operand or string made.
import type { Operand } from '@wavesmith/machine';
import { countBits, extract, insert, type Runs, runsOfMask, type Words, zeroWords } from '@wavesmith/support/bit-runs';
import { ByteWriter } from '../elf/bytes';
import type { InstructionCodec } from './codec';
import { type Form, type Piece, printPiece } from './form';
import type { Slot } from './slot';
import type { Unpacker } from './unpacker';

/** A run of pieces, and their text for each value of the bits that they depend on. */
export interface Phrase {
  readonly pieces: readonly Piece[];
  /** Absent if there are too many bits. */
  readonly key: Runs | undefined;
  /** Places in the transcriber's pool. */
  readonly texts: Map<number, number>;
}

/** Neighbours, such as flags, make one phrase while they depend on no more bits than this. */
const SHARED_PHRASE_BITS = 9;
/** A field with a great many values, such as an offset, stops being remembered. */
const MOST_TEXTS = 4096;

export class Transcriber {
  /** Each text is its length in a byte, and then its characters. */
  private readonly pool = new ByteWriter();

  constructor(
    private readonly unpacker: Unpacker,
    private readonly codec: InstructionCodec,
  ) {}

  transcribe(bytes: Uint8Array, offset: number, text: ByteWriter): number {
    const start = text.length;
    const form = this.unpacker.likelyForm(bytes, offset);
    const size = form && offset + form.shape.size <= bytes.length ? this.writeForm(form, text) : 0;
    if (size > 0) return size;
    text.length = start;
    const decoded = this.codec.decode(bytes, offset);
    if (decoded) writeAscii(text, this.codec.print(decoded.instruction));
    return decoded?.size ?? 0;
  }

  /** Only valid operands are ever remembered, so an instruction with an invalid one is unpacked, and gives 0. */
  private writeForm(form: Form, text: ByteWriter): number {
    const { unpacker } = this;
    const phrases = (form.layout.phrases ??= phrasesOf(form));
    let operands: readonly Operand[] | undefined;
    writeAscii(text, form.mnemonic);
    for (let index = 0; index < phrases.length; index++) {
      const phrase = phrases[index];
      const key = phrase.key ? extract(unpacker.words, phrase.key) : -1;
      const place = phrase.texts.get(key);
      if (place !== undefined) this.copy(place, text);
      else if ((operands ??= unpacker.unpack(form)?.operands)) this.print(phrase, key, form, operands, text);
      else return 0;
    }
    return operands ? unpacker.size : form.shape.size;
  }

  private print(
    { pieces, texts }: Phrase,
    key: number,
    form: Form,
    operands: readonly Operand[],
    text: ByteWriter,
  ): void {
    const context = { form, operands, printReference: String };
    let printed = '';
    for (const piece of pieces) printed += printPiece(piece, context);
    writeAscii(text, printed);
    const hasAppended = this.unpacker.size > form.shape.size;
    if (key < 0 || hasAppended || texts.size >= MOST_TEXTS || printed.length > 0xff) return;
    texts.set(key, this.pool.length);
    writeAscii(this.pool, String.fromCharCode(printed.length) + printed);
  }

  private copy(place: number, text: ByteWriter): void {
    const from = this.pool.bytes;
    const end = place + from[place];
    text.reserve(end - place);
    const { bytes } = text;
    let { length } = text;
    while (place < end) bytes[length++] = from[++place];
    text.length = length;
  }
}

export function writeAscii(writer: ByteWriter, text: string): void {
  writer.reserve(text.length);
  const { bytes, length } = writer;
  for (let index = 0; index < text.length; index++) bytes[length + index] = text.charCodeAt(index);
  writer.length = length + text.length;
}

function phrasesOf(form: Form): Phrase[] {
  const drafts: { pieces: Piece[]; mask: Words }[] = [];
  for (const piece of form.layout.pieces) {
    const mask = zeroWords(form.bits.length);
    for (const slot of piece.slot ? slotsShownBy(piece.slot, form) : []) insert(mask, slot.runs, -1);
    const last = drafts.at(-1);
    const shared = last?.mask.map((word, index) => word | mask[index]);
    if (last && shared && shared.reduce((count, word) => count + countBits(word), 0) <= SHARED_PHRASE_BITS) {
      last.pieces.push(piece);
      last.mask = shared;
    } else drafts.push({ pieces: [piece], mask });
  }
  return drafts.map(({ pieces, mask }) => ({ pieces, key: runsOfMask(mask), texts: new Map() }));
}

/** Either end of a tie may be the one with the bits. */
function slotsShownBy(slot: Slot, form: Form): Slot[] {
  const shown = [
    slot.index,
    ...(slot.coversNext ? [slot.index + 1] : []),
    ...(slot.syntax.alsoPrints?.(slot, form) ?? []),
  ];
  return form.slots.filter(
    ({ index, tiedTo }) => shown.includes(index) || index === slot.tiedTo || (tiedTo >= 0 && tiedTo === slot.index),
  );
}
