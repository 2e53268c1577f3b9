// Disassembles straight to text. The text of an operand depends on a few bits, and code uses few of their values, so
// each is printed once and copied from then on, with no operand or string made.
import type { Opcode, Operand } from '@wavesmith/machine';
import { lowBits } from '@wavesmith/support/bit-runs';
import type { AsciiWriter } from '../syntax/ascii-writer';
import type { Disassembler, InstructionCodec } from './codec';
import { Records } from './flat-tables';
import { type Form, type Layout, printPiece } from './form';
import type { CodecHooks } from './hooks';
import { APPENDED_SIZE } from './packer';
import { PhraseTexts } from './phrase-texts';
import { keyOf, type Phrase, phrasesOf } from './phrases';
import { type Unpacker, wordAt } from './unpacker';

const KEY_BITS = 32;

/** For each candidate of the index, by its number. */
enum KnownField {
  /** 0 until it is met, and -1 if it cannot have one. */
  Recipe,
  MnemonicPlace,
  Opcode,
  Length,
}

/** A layout's recipe, which is followed by a step for each phrase. */
enum RecipeField {
  Size,
  StepCount,
  Length,
}

/** A step is followed by the runs of its key. */
enum StepField {
  Table,
  /** Its index in `phrases`. */
  Phrase,
  RunCount,
  Length,
}

enum RunField {
  /** Where it starts in the instruction, in bits. */
  Place,
  Mask,
  /** Where it starts in the key. */
  Shift,
  Length,
}

export class Transcriber implements Disassembler {
  opcode: Opcode = 0;
  /** A key that asks for an appended word gives a table, which that word is the key of. */
  private readonly texts = new PhraseTexts();
  private readonly phrases: Phrase[] = [];
  private readonly recipes = new Records();
  private readonly recipeOfLayout = new Map<Layout, number>();
  private readonly known = new Records();
  /** Only those of the phrase being printed are up to date. */
  private readonly operands: Operand[] = [];

  constructor(
    private readonly unpacker: Unpacker,
    private readonly codec: InstructionCodec,
    private readonly hooks: CodecHooks,
  ) {}

  disassemble(bytes: DataView, offset: number, text: AsciiWriter): number {
    const start = text.length;
    const candidate = this.unpacker.index.find(wordAt(bytes, offset), wordAt(bytes, offset + 4));
    const size = candidate === 0 ? 0 : this.follow(candidate, bytes, offset, text);
    if (size > 0 && offset + size <= bytes.byteLength) return size;
    text.length = start;
    return this.decodeAndPrint(bytes, offset, text);
  }

  /** Gives the size. Only valid operands are ever remembered, so an invalid one is found out, and gives 0. */
  private follow(candidate: number, bytes: DataView, offset: number, text: AsciiWriter): number {
    const { known, texts } = this;
    const entry = candidate * KnownField.Length;
    const recipe = (entry < known.length && known.values[entry + KnownField.Recipe]) || this.learn(candidate);
    if (recipe < 0) return 0;
    const { values } = this.recipes;
    const formSize = values[recipe + RecipeField.Size];
    let size = formSize;
    this.opcode = known.values[entry + KnownField.Opcode];
    texts.copy(known.values[entry + KnownField.MnemonicPlace], text);
    let at = recipe + RecipeField.Length;
    for (let steps = values[recipe + RecipeField.StepCount]; steps > 0; steps--) {
      const step = at;
      let key = 0;
      at += StepField.Length;
      for (let runs = values[step + StepField.RunCount]; runs > 0; runs--, at += RunField.Length) {
        const start = values[at + RunField.Place];
        const word = wordAt(bytes, offset + ((start >> 5) << 2));
        key |= ((word >> start) & values[at + RunField.Mask]) << values[at + RunField.Shift];
      }
      let place = texts.get(values[step + StepField.Table], key);
      if (place < 0) {
        size = formSize + APPENDED_SIZE;
        place = texts.get(place, wordAt(bytes, offset + formSize));
      }
      if (place !== 0) {
        texts.copy(place, text);
        continue;
      }
      this.unpacker.moveTo(bytes, offset);
      if (!this.print(this.unpacker.formOf(candidate), step, key, text)) return 0;
      size = Math.max(size, this.unpacker.size);
    }
    return size;
  }

  private decodeAndPrint(bytes: DataView, offset: number, text: AsciiWriter): number {
    const decoded = this.unpacker.decode(bytes, offset);
    if (decoded === undefined) return 0;
    this.opcode = decoded.instruction.opcode;
    text.append(this.codec.print(decoded.instruction));
    return decoded.size;
  }

  /** Gives the candidate's recipe. */
  private learn(candidate: number): number {
    const form = this.unpacker.formOf(candidate);
    const entry = candidate * KnownField.Length;
    let recipe = this.recipeOfLayout.get(form.layout);
    if (recipe === undefined) this.recipeOfLayout.set(form.layout, (recipe = this.addRecipe(form)));
    this.known.extendTo(entry + KnownField.Length);
    const { values } = this.known;
    values[entry + KnownField.MnemonicPlace] = this.texts.add(form.mnemonic);
    values[entry + KnownField.Opcode] = form.descriptor.opcode;
    return (values[entry + KnownField.Recipe] = recipe);
  }

  private addRecipe(form: Form): number {
    const { recipes, texts } = this;
    const phrases = phrasesOf(form);
    if (phrases.some(({ bitCount }) => bitCount > KEY_BITS)) return -1;
    // The index has compared the constant bits of two words. Any others are the key of a phrase with no text.
    const maskedWords = [...form.shape.mask.keys()].filter((word) => word >= 2 && form.shape.mask[word] !== 0);
    const recipe = recipes.add([form.shape.size, phrases.length + maskedWords.length]);
    const family = this.hooks.familyOf?.(form.descriptor.opcode) ?? 0;
    for (const phrase of phrases) {
      const key = keyOf(phrase);
      recipes.add([texts.tableFor(phrase, family), this.phrases.push(phrase) - 1, key.length / 3]);
      for (let at = 0; at < key.length; at += 3) recipes.add([key[at + 2], lowBits(key[at + 1]), key[at]]);
    }
    for (const word of maskedWords) {
      const phrase = this.phrases.push({ pieces: [], slots: [], bitCount: KEY_BITS, signature: '' }) - 1;
      recipes.add([texts.addTable(KEY_BITS), phrase, 1, 32 * word, form.shape.mask[word], 0]);
    }
    return recipe;
  }

  /** Whether the operands of a step's phrase are valid. */
  private print(form: Form, step: number, key: number, text: AsciiWriter): boolean {
    const { unpacker, texts } = this;
    const table = this.recipes.values[step + StepField.Table];
    const phrase = this.phrases[this.recipes.values[step + StepField.Phrase]];
    const operands = unpacker.load(form) ? this.operandsOf(phrase, form) : undefined;
    if (operands === undefined) return false;
    const context = { form, operands, printReference: String };
    let printed = '';
    for (const piece of phrase.pieces) printed += printPiece(piece, context);
    text.append(printed);
    if (unpacker.size === form.shape.size) texts.remember(table, key, printed);
    // If all the operands were unpacked, the appended word may belong to another phrase.
    else if (phrase.signature !== undefined) {
      if (texts.get(table, key) === 0) texts.set(table, key, texts.addTable(KEY_BITS));
      texts.remember(texts.get(table, key), unpacker.appendedWord() | 0, printed);
    }
    return true;
  }

  private operandsOf({ slots, signature }: Phrase, form: Form): readonly Operand[] | undefined {
    const { unpacker, operands } = this;
    if (signature === undefined) return unpacker.unpack(form)?.operands;
    for (const slot of slots) {
      const operand = unpacker.operandOf(slot);
      if (operand === undefined) return undefined;
      operands[slot.index] = operand;
    }
    return operands;
  }
}
