import { compile } from '@wavesmith/backend/compile';
import { runKernel } from '@wavesmith/emulator';
import { type Program, randomProgram } from './program';
import { Random } from './random';
import { bytesAt, INPUT_WORDS, type Lane, ROW_BYTES } from './terms';
import { LANES, outputBytes, RESULT_BYTES, writeProgram } from './write';

const GPUS = [
  ['gfx700'],
  ['gfx803'],
  ['gfx900'],
  ['gfx1010'],
  ['gfx1010', '+wavefrontsize64'],
  ['gfx1030'],
  ['gfx1030', '+wavefrontsize64'],
  ['gfx1100'],
  ['gfx1100', '+wavefrontsize64'],
];

export interface Trial {
  readonly ir: string;
  readonly processor: string;
  readonly attributes: string | undefined;
  /** Compiles the program, runs it with every check on, and throws if any lane's output is not what it should be. */
  check(): void;
}

/** The GPUs take turns. */
export function trialFor(seed: number, verifyMachineinstrs = true): Trial {
  const program = randomProgram(seed);
  const ir = writeProgram(program);
  const [processor, attributes] = GPUS[seed % GPUS.length];
  const check = (): void => {
    const random = new Random(~seed);
    const input = Uint32Array.from({ length: INPUT_WORDS }, () => Number(random.integer(32)));
    const argument = random.word();
    const output = new Uint8Array(LANES * outputBytes(program));
    const code = compile(ir, {
      triple: 'amdgcn-amd-amdhsa',
      processor,
      attributes,
      fileType: 'hsaco',
      verifyMachineinstrs,
    });
    runKernel(code, { grid: LANES, block: LANES, args: [output, input, { u32: argument }] });
    for (let lane = 0; lane < LANES; lane++) {
      const wanted = interpret(program, lane, input, argument);
      const offset = wanted.findIndex((byte, index) => byte !== output[lane * wanted.length + index]);
      if (offset >= 0)
        throw new Error(`seed ${seed} on ${processor}: lane ${lane} is wrong at byte ${offset} of its output`);
    }
  };
  return { ir, processor, attributes, check };
}

function interpret(program: Program, number: number, input: Uint32Array, argument: number): Uint8Array {
  const output = new Uint8Array(outputBytes(program));
  const lane: Lane = {
    variables: program.widths.map((_, index) => BigInt([number, argument][index] ?? 0)),
    input,
    rows: [output, new Uint8Array(ROW_BYTES), new Uint8Array(ROW_BYTES)],
  };
  for (let index = 0; index < program.blocks.length;) {
    const { statements, choice, targets } = program.blocks[index];
    for (const statement of statements) {
      const value = statement.value.evaluate(lane);
      if ('variable' in statement) lane.variables[statement.variable] = value;
      else put(bytesAt(statement.place, lane), value);
    }
    index = targets[Math.min(targets.length - 1, Number(choice.evaluate(lane)))];
  }
  lane.variables.forEach((value, index) =>
    put(output.subarray(ROW_BYTES + RESULT_BYTES * index).subarray(0, RESULT_BYTES), value),
  );
  return output;
}

function put(bytes: Uint8Array, value: bigint): void {
  bytes.forEach((_, index) => (bytes[index] = Number((value >> BigInt(8 * index)) & 0xffn)));
}
