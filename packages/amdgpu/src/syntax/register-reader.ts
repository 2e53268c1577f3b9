import { NO_REGISTER, type PhysicalRegister } from '@wavesmith/machine';
import { NameTable, parseInRange, type Scanner, Token } from '@wavesmith/mc';
import { namedRegisters } from '../generated/names';
import type { Gpu } from '../gpu';
import { halfOf } from '../halves';
import type { RegisterCodes, RegisterFile } from './register-codes';

const LOWER_S = 0x73;
const LOWER_T = 0x74;
const LOWER_V = 0x76;
const ZERO = 0x30;
const HALF_NAME = /^v(\d+)\.([lh])$/;

/** Reads `v1`, `v1.h`, `s[2:3]`, `ttmp[4]`, `vcc` and `[s2, s3]`. */
export class RegisterReader {
  /** The narrowest register of each name, on any GPU. */
  private readonly named = new NameTable<PhysicalRegister>();

  constructor(
    private readonly gpu: Gpu,
    private readonly codes: RegisterCodes,
  ) {
    for (const { name, aliases = [], register } of namedRegisters.toReversed()) {
      for (const spelling of [name, ...aliases]) this.named.set(spelling, register);
    }
  }

  /** Whether the scanner is at a register that is written with a name, so not as a list. */
  atName(scanner: Scanner): boolean {
    if (!scanner.at(Token.Name)) return false;
    const file = this.fileAt(scanner);
    if (file && (indexAfter(scanner, file) >= 0 || opensRange(scanner, file))) return true;
    return this.named.find(scanner) !== undefined || (file === this.codes.vectors && HALF_NAME.test(scanner.spelling));
  }

  /** `NO_REGISTER`, and nothing read, if there is no such register here. */
  read(scanner: Scanner): PhysicalRegister {
    if (!scanner.at(Token.Name)) return NO_REGISTER;
    const { start } = scanner;
    const file = this.fileAt(scanner);
    if (file) {
      const index = indexAfter(scanner, file);
      if (index >= 0) {
        scanner.next();
        return this.numbered(scanner, file, index, 1, start);
      }
      if (opensRange(scanner, file)) return this.readRange(scanner, file);
      if (file === this.codes.vectors && HALF_NAME.test(scanner.spelling)) return this.readHalf(scanner);
    }
    const register = this.named.find(scanner);
    if (register === undefined) return NO_REGISTER;
    if (this.codes.codeOf(register) < 0) scanner.fail(`${this.gpu.processor} does not have ${scanner.spelling}`);
    scanner.next();
    return register;
  }

  /** Reads from a `[`. `NO_REGISTER` unless it lists the words of one register, in order. */
  readList(scanner: Scanner): PhysicalRegister {
    scanner.next();
    const first = this.read(scanner);
    if (first === NO_REGISTER) return NO_REGISTER;
    const firstCode = this.codes.codeOf(first);
    let words = 0;
    for (let word = first; word !== NO_REGISTER && word === this.codes.registerAt(firstCode + words, 1);) {
      words++;
      if (scanner.accept(Token.RightBracket)) return this.codes.registerAt(firstCode, words);
      word = scanner.accept(Token.Comma) ? this.read(scanner) : NO_REGISTER;
    }
    return NO_REGISTER;
  }

  private fileAt(scanner: Scanner): RegisterFile | undefined {
    const letter = scanner.codeAt(scanner.start);
    if (letter === LOWER_V) return this.codes.vectors;
    if (letter === LOWER_S) return this.codes.scalars;
    return letter === LOWER_T && scanner.text.startsWith('ttmp', scanner.start) ? this.codes.traps : undefined;
  }

  private readHalf(scanner: Scanner): PhysicalRegister {
    const [, index, half] = HALF_NAME.exec(scanner.spelling)!;
    const whole = this.numbered(scanner, this.codes.vectors, Number(index), 1, scanner.start);
    scanner.next();
    return halfOf(whole, half === 'h');
  }

  private readRange(scanner: Scanner, file: RegisterFile): PhysicalRegister {
    const { start } = scanner;
    scanner.next();
    scanner.next();
    const first = parseInRange(scanner, 'a register index', 0, 2 ** 31);
    const last = scanner.accept(Token.Colon) ? parseInRange(scanner, 'a register index', 0, 2 ** 31) : first;
    scanner.expect(Token.RightBracket);
    if (last < first) scanner.fail('a range of registers goes from the lower index to the higher', start);
    return this.numbered(scanner, file, first, last - first + 1, start);
  }

  private numbered(
    scanner: Scanner,
    file: RegisterFile,
    index: number,
    words: number,
    start: number,
  ): PhysicalRegister {
    const { prefix, count, firstCode } = file;
    if (index + words > count)
      scanner.fail(`${this.gpu.processor} has only ${prefix}0 to ${prefix}${count - 1}`, start);
    const register = this.codes.registerAt(firstCode + index, words);
    if (register !== NO_REGISTER) return register;
    if (this.codes.registerAt(firstCode, words) === NO_REGISTER) scanner.fail(`no register has ${words} words`, start);
    return scanner.fail(`${words} scalar registers have to start at a multiple of ${words === 2 ? 2 : 4}`, start);
  }
}

/** The 12 of `v12`, or -1. */
function indexAfter(scanner: Scanner, { prefix }: RegisterFile): number {
  let index = -1;
  for (let offset = scanner.start + prefix.length; offset < scanner.end; offset++) {
    const digit = scanner.text.charCodeAt(offset) - ZERO;
    if (digit < 0 || digit > 9) return -1;
    index = index < 0 ? digit : index * 10 + digit;
  }
  return index;
}

function opensRange(scanner: Scanner, { prefix }: RegisterFile): boolean {
  return scanner.end - scanner.start === prefix.length && scanner.peek() === Token.LeftBracket;
}
