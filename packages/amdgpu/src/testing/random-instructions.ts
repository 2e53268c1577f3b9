// Instructions with random operands, for tests of the assembler and the disassembler.
import type { MachineInstruction, Operand } from '@wavesmith/machine';
import { MAX_INSTRUCTION_SIZE } from '@wavesmith/mc';
import { impliedOperand, withTies } from '@wavesmith/mc/instructions/implied';
import { type Form, Packer, type TableCodec, type Unpacker } from '@wavesmith/mc/instructions/index';

const MOST_ATTEMPTS = 200;
const LITERAL_CODE = 255;

/** Some are short, for the operands that take only small values. */
export function randomWords(seed: number): () => number {
  let state = seed;
  const next = (): number => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const more = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return more ^ (more >>> 15);
  };
  return () => next() & [-1, -1, 0xffff, 0xf][next() & 3];
}

export function allForms({ catalog }: TableCodec): Form[] {
  return Array.from({ length: catalog.target.instructions.count }, (_, opcode) => catalog.formsOf(opcode)).flat();
}

/** Each operand is what its coder makes of random bits. */
export function randomInstruction(form: Form, random: () => number): MachineInstruction {
  const literal = random() >>> 0;
  const unpacker = { form, words: [random(), random(), random()], appendedWord: () => literal } as Unpacker;
  const operands: Operand[] = [];
  for (const slot of form.slots) {
    let operand = slot.isCoded ? undefined : impliedOperand(slot, operands);
    for (let attempt = 0; !operand && attempt < MOST_ATTEMPTS; attempt++) {
      const bits = (random() & 15) === 0 ? LITERAL_CODE : random();
      operand = slot.coder.decode(((bits & slot.placed & ~slot.fixedMask) | slot.fixedBits) >>> 0, slot, unpacker);
    }
    operands.push(operand!);
  }
  return withTies(form, operands);
}

export function bytesOf(codec: TableCodec, instruction: MachineInstruction): Uint8Array {
  const bytes = new Uint8Array(MAX_INSTRUCTION_SIZE);
  return bytes.subarray(0, codec.encode(instruction, bytes, 0, []));
}

/** About `count` for each form. Two in three have a bit or two flipped, which leads beyond what is declared. */
export function randomEncodings(codec: TableCodec, random: () => number, count: number): Uint8Array[] {
  const packer = new Packer();
  const encodings: Uint8Array[] = [];
  for (const form of allForms(codec)) {
    for (let index = 0; index < count; index++) {
      let instruction = randomInstruction(form, random);
      for (let attempt = 0; attempt < 4 && form.objectTo(instruction); attempt++)
        instruction = randomInstruction(form, random);
      if (packer.pack(form, instruction.operands)) continue;
      const bytes = new Uint8Array(MAX_INSTRUCTION_SIZE);
      const size = packer.write(bytes, 0, []);
      for (let flips = index % 3; flips > 0; flips--) bytes[(random() >>> 0) % size] ^= 1 << (random() & 7);
      encodings.push(bytes.slice(0, size));
    }
  }
  return encodings;
}
