// Disassembles straight to text. The text of an operand depends on a few bits, and code uses few of their values, so
// each is printed once and copied from then on, with no operand or string made.
import type { InstructionDescriptor, Operand } from '@wavesmith/machine';
import { AsciiWriter } from '../syntax/ascii-writer';
import type { Disassembler, InstructionCodec } from './codec';
import { Records, WordMap } from './flat-tables';
import { type Form, type Layout, printPiece } from './form';
import { APPENDED_SIZE } from './packer';
import { type Phrase, PhraseBook } from './phrases';
import { type Unpacker, wordAt } from './unpacker';

/** The place of a text is where it starts in the pool, above its length. */
const LENGTH_BITS = 7;
const MOST_LENGTH = (1 << LENGTH_BITS) - 1;
const MOST_POOL_LENGTH = 1 << (30 - LENGTH_BITS);

/** A layout's recipe, which is followed by a step for each phrase. */
enum RecipeField {
  Size,
  StepCount,
  Length,
}

enum StepField {
  Texts,
  /** Of the first of the two words, in bytes. */
  Offset,
  MaskLow,
  MaskHigh,
  /** Its index in `phrases`. */
  Phrase,
  Length,
}

export class Transcriber implements Disassembler {
  private readonly pool = new AsciiWriter();
  /** By the id of a phrase's texts and its bits. Bits that ask for an appended word give a negative owner for that. */
  private readonly places = new WordMap();
  private lastAppendingOwner = 0;
  private readonly book = new PhraseBook();
  private readonly phrases: Phrase[] = [];
  private readonly recipes = new Records();
  private readonly recipeOfLayout = new Map<Layout, number>();
  /** For each candidate of the index, by its number: its recipe or 0, and the place of its mnemonic. */
  private readonly known = new Records();
  /** Only those of the phrase being printed are up to date. */
  private readonly operands: Operand[] = [];
  /** The number of the last instruction's candidate, or 0 if it was `decoded`. */
  private candidate = 0;
  private decoded: InstructionDescriptor | undefined = undefined;

  constructor(
    private readonly unpacker: Unpacker,
    private readonly codec: InstructionCodec,
  ) {
    // No place is 0.
    this.pool.append(' ');
  }

  get descriptor(): InstructionDescriptor {
    return this.candidate === 0 ? this.decoded! : this.unpacker.formOf(this.candidate).descriptor;
  }

  disassemble(bytes: DataView, offset: number, text: AsciiWriter): number {
    const start = text.length;
    this.candidate = this.unpacker.index.find(wordAt(bytes, offset), wordAt(bytes, offset + 4));
    const size = this.candidate === 0 ? 0 : this.follow(bytes, offset, text);
    if (size > 0 && offset + size <= bytes.byteLength) return size;
    text.length = start;
    return this.decodeAndPrint(bytes, offset, text);
  }

  /** Gives the size. Only valid operands are ever remembered, so an invalid one is found out, and gives 0. */
  private follow(bytes: DataView, offset: number, text: AsciiWriter): number {
    const { known, candidate } = this;
    const recipe = (2 * candidate < known.length && known.values[2 * candidate]) || this.learn(candidate);
    const { values } = this.recipes;
    const formSize = values[recipe + RecipeField.Size];
    let size = formSize;
    this.copy(known.values[2 * candidate + 1], text);
    let step = recipe + RecipeField.Length;
    for (let count = values[recipe + RecipeField.StepCount]; count > 0; count--, step += StepField.Length) {
      const at = offset + values[step + StepField.Offset];
      const low = wordAt(bytes, at) & values[step + StepField.MaskLow];
      const high = wordAt(bytes, at + 4) & values[step + StepField.MaskHigh];
      let place = this.places.get(values[step + StepField.Texts], low, high);
      if (place < 0) {
        size = formSize + APPENDED_SIZE;
        place = this.places.get(place, wordAt(bytes, offset + formSize), 0);
      }
      if (place !== 0) {
        this.copy(place, text);
        continue;
      }
      this.unpacker.moveTo(bytes, offset);
      if (!this.print(this.phrases[values[step + StepField.Phrase]], low, high, text)) return 0;
      size = Math.max(size, this.unpacker.size);
    }
    return size;
  }

  private copy(place: number, text: AsciiWriter): void {
    text.copy(this.pool, place >> LENGTH_BITS, place & MOST_LENGTH);
  }

  private decodeAndPrint(bytes: DataView, offset: number, text: AsciiWriter): number {
    const decoded = this.unpacker.decode(bytes, offset);
    if (decoded === undefined) return 0;
    this.candidate = 0;
    this.decoded = decoded.instruction.descriptor;
    text.append(this.codec.print(decoded.instruction));
    return decoded.size;
  }

  /** Gives the candidate's recipe. */
  private learn(candidate: number): number {
    const form = this.unpacker.formOf(candidate);
    this.known.extendTo(2 * candidate + 2);
    this.known.values[2 * candidate + 1] = this.remember(form.mnemonic);
    return (this.known.values[2 * candidate] = this.recipeOfLayout.get(form.layout) ?? this.addRecipe(form));
  }

  private addRecipe(form: Form): number {
    const phrases = this.book.phrasesOf(form);
    const recipe = this.recipes.add([form.shape.size, phrases.length]);
    for (const phrase of phrases) {
      const { id, firstWord, maskLow, maskHigh } = phrase.texts;
      this.recipes.add([id, 4 * firstWord, maskLow, maskHigh, this.phrases.push(phrase) - 1]);
    }
    this.recipeOfLayout.set(form.layout, recipe);
    return recipe;
  }

  /** Whether its operands are valid. */
  private print(phrase: Phrase, low: number, high: number, text: AsciiWriter): boolean {
    const form = this.unpacker.formOf(this.candidate);
    const operands = this.unpacker.load(form) ? this.operandsOf(phrase, form) : undefined;
    if (operands === undefined) return false;
    const context = { form, operands, printReference: String };
    let printed = '';
    for (const piece of phrase.pieces) printed += printPiece(piece, context);
    text.append(printed);
    if (printed.length <= MOST_LENGTH && this.pool.length < MOST_POOL_LENGTH) this.note(phrase, low, high, printed);
    return true;
  }

  private note({ texts, slots }: Phrase, low: number, high: number, printed: string): void {
    const { places, unpacker } = this;
    if (texts.room === 0) return;
    texts.room--;
    if (unpacker.size === unpacker.form.shape.size) return places.set(texts.id, low, high, this.remember(printed));
    // The word may belong to another phrase, if all the operands were unpacked.
    if (slots === undefined) return;
    let owner = places.get(texts.id, low, high);
    if (owner === 0) places.set(texts.id, low, high, (owner = --this.lastAppendingOwner));
    places.set(owner, unpacker.appendedWord() | 0, 0, this.remember(printed));
  }

  private operandsOf({ slots }: Phrase, form: Form): readonly Operand[] | undefined {
    const { unpacker, operands } = this;
    if (slots === undefined) return unpacker.unpack(form)?.operands;
    for (const slot of slots) {
      const operand = unpacker.operandOf(slot);
      if (operand === undefined) return undefined;
      operands[slot.index] = operand;
    }
    return operands;
  }

  private remember(text: string): number {
    const start = this.pool.length;
    this.pool.append(text);
    return (start << LENGTH_BITS) | text.length;
  }
}
