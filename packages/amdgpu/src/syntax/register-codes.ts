import { NO_REGISTER, type PhysicalRegister } from '@wavesmith/machine';
import { availableOn } from '@wavesmith/mc/instructions/index';
import { namedRegisters, registerCounts } from '../generated/names';
import { Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { isHalf, wholeOf } from '../halves';

export const FIRST_VECTOR_CODE = 256;
/** The trap registers end below this code, however many there are. */
const TRAP_CODES_END = 124;
const FIRST_SOURCE_ONLY_CODE = 235;
const LDS_DIRECT_CODE = 254;
const CODE_COUNT = 512;
const MOST_WORDS = 32;
const UNKNOWN = -2;

/** The registers that are written as a prefix and a number. */
export interface RegisterFile {
  readonly prefix: string;
  readonly first: PhysicalRegister;
  readonly firstCode: number;
  readonly count: number;
}

/** The nine-bit codes that one GPU gives its registers, both ways. A tuple has the code of its first word. */
export class RegisterCodes {
  readonly scalars: RegisterFile;
  readonly traps: RegisterFile;
  readonly vectors: RegisterFile;
  private readonly codes = new Int16Array(registers.count).fill(UNKNOWN);
  private readonly byCode = new Int32Array(CODE_COUNT * (MOST_WORDS + 1)).fill(UNKNOWN);

  constructor(gpu: Gpu) {
    const counts = availableOn(gpu, registerCounts);
    const countOf = (prefix: string): number => counts.find(({ name }) => name === prefix)!.value;
    this.scalars = { prefix: 's', first: Reg.SGPR0, firstCode: 0, count: countOf('s') };
    this.vectors = { prefix: 'v', first: Reg.VGPR0, firstCode: FIRST_VECTOR_CODE, count: countOf('v') };
    const count = countOf('ttmp');
    this.traps = { prefix: 'ttmp', first: Reg.TTMP0, firstCode: TRAP_CODES_END - count, count };
    for (const { register, value } of availableOn(gpu, namedRegisters)) {
      this.codes[register] = value;
      this.byCode[wordsOf(register) * CODE_COUNT + value] = register;
    }
  }

  /** -1 for a register that this GPU lacks or that no instruction can name. */
  codeOf(register: PhysicalRegister): number {
    if (register >= this.codes.length) return -1;
    if (this.codes[register] === UNKNOWN) this.codes[register] = this.findCode(register);
    return this.codes[register];
  }

  /** `NO_REGISTER` if there is none of that many words. */
  registerAt(code: number, words: number): PhysicalRegister {
    if (words > MOST_WORDS) return NO_REGISTER;
    const key = words * CODE_COUNT + code;
    if (this.byCode[key] === UNKNOWN) this.byCode[key] = this.findRegister(code, words);
    return this.byCode[key];
  }

  private findCode(register: PhysicalRegister): number {
    if (register === NO_REGISTER) return -1;
    if (isHalf(register)) return this.codeOf(wholeOf(register));
    for (const { first, firstCode, count } of [this.vectors, this.scalars, this.traps]) {
      const index = registers.encoding(register) - registers.encoding(first);
      if (index < 0 || index >= count) continue;
      if (this.registerAt(firstCode + index, wordsOf(register)) === register) return firstCode + index;
    }
    return -1;
  }

  private findRegister(code: number, words: number): PhysicalRegister {
    for (const { first, firstCode, count } of [this.vectors, this.scalars, this.traps]) {
      const index = code - firstCode;
      if (index < 0 || index + words > count) continue;
      return words === 1 ? first + index : registers.tupleFrom(first + index, words * 32);
    }
    return NO_REGISTER;
  }
}

export function wordsOf(register: PhysicalRegister): number {
  return (registers.sizeInBits(register) + 31) >> 5;
}

/** Whether it is one of the `src_` values, which a source of any width may read. */
export function isSourceOnlyCode(code: number): boolean {
  return code >= FIRST_SOURCE_ONLY_CODE && code < LDS_DIRECT_CODE;
}
