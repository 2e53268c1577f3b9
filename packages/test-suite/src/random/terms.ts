// Expressions that can both be written as IR and be evaluated. The evaluation shares no code with the compiler.

/** What one lane knows. Integers are unsigned. */
export interface Lane {
  readonly variables: bigint[];
  readonly input: Uint32Array;
  /** Its row of each of `SPACES`. */
  readonly rows: readonly Uint8Array[];
}

export interface Writer {
  /** The IR value that each variable has here. */
  readonly variables: string[];
  /** Appends an instruction, and gives the name of its result. */
  emit(instruction: string): string;
  /** Calls an intrinsic or a function, all of whose arguments have their types in front. */
  call(result: string, name: string, ...args: string[]): string;
}

export interface Term {
  readonly bits: number;
  write(writer: Writer): string;
  evaluate(lane: Lane): bigint;
}

export const INPUT_WORDS = 64;

/** A term made of others. `write` and `evaluate` get what those give; the result is cut to its width. */
export function term(
  bits: number,
  parts: readonly Term[],
  write: (writer: Writer, ...values: string[]) => string,
  evaluate: (...values: bigint[]) => bigint | boolean | number,
): Term {
  return {
    bits,
    write: (writer) => write(writer, ...parts.map((part) => part.write(writer))),
    evaluate: (lane) => BigInt.asUintN(bits, BigInt(evaluate(...parts.map((part) => part.evaluate(lane))))),
  };
}

export function constant(bits: number, value: bigint): Term {
  return term(
    bits,
    [],
    () => `${BigInt.asIntN(bits, value)}`,
    () => value,
  );
}

export function variable(bits: number, index: number): Term {
  return { bits, write: ({ variables }) => variables[index], evaluate: ({ variables }) => variables[index] };
}

export function resized(bits: number, value: Term, isSigned = false): Term {
  if (bits === value.bits) return value;
  const opcode = bits < value.bits ? 'trunc' : isSigned ? 'sext' : 'zext';
  return term(
    bits,
    [value],
    (writer, x) => writer.emit(`${opcode} i${value.bits} ${x} to i${bits}`),
    (x) => (isSigned ? BigInt.asIntN(value.bits, x) : x),
  );
}

export function selected(condition: Term, first: Term, second: Term): Term {
  const type = `i${first.bits}`;
  return term(
    first.bits,
    [condition, first, second],
    (writer, c, a, b) => writer.emit(`select i1 ${c}, ${type} ${a}, ${type} ${b}`),
    (c, a, b) => (c ? a : b),
  );
}

export function inputWord(index: Term): Term {
  const position = applied('urem', resized(32, index), constant(32, BigInt(INPUT_WORDS)));
  return {
    bits: 32,
    write: (writer) =>
      writer.emit(
        `load i32, ptr addrspace(1) ${writer.emit(`getelementptr i32, ptr addrspace(1) %input, i32 ${position.write(writer)}`)}`,
      ),
    evaluate: (lane) => BigInt(lane.input[Number(position.evaluate(lane))]),
  };
}

type Meaning = (a: bigint, b: bigint, signedA: bigint, signedB: bigint, bits: number) => bigint | boolean;

const clamp = (value: bigint, least: bigint, most: bigint): bigint =>
  value < least ? least : value > most ? most : value;
const clampSigned = (value: bigint, bits: number): bigint =>
  clamp(value, -(1n << BigInt(bits - 1)), (1n << BigInt(bits - 1)) - 1n);
const digits = (value: bigint, bits: number): string => value.toString(2).padStart(bits, '0');

/** Instructions, conditions of `icmp`, and intrinsics, by name. */
const MEANINGS = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  shl: (a, b) => a << b,
  lshr: (a, b) => a >> b,
  ashr: (_, b, a) => a >> b,
  udiv: (a, b) => a / b,
  urem: (a, b) => a % b,
  sdiv: (_, __, a, b) => a / b,
  srem: (_, __, a, b) => a % b,
  'icmp eq': (a, b) => a === b,
  'icmp ne': (a, b) => a !== b,
  'icmp ult': (a, b) => a < b,
  'icmp uge': (a, b) => a >= b,
  'icmp sgt': (_, __, a, b) => a > b,
  'icmp sle': (_, __, a, b) => a <= b,
  'llvm.umin': (a, b) => (a < b ? a : b),
  'llvm.umax': (a, b) => (a > b ? a : b),
  'llvm.smin': (_, __, a, b) => (a < b ? a : b),
  'llvm.smax': (_, __, a, b) => (a > b ? a : b),
  'llvm.uadd.sat': (a, b, _, __, bits) => clamp(a + b, 0n, (1n << BigInt(bits)) - 1n),
  'llvm.usub.sat': (a, b) => (a > b ? a - b : 0n),
  'llvm.sadd.sat': (_, __, a, b, bits) => clampSigned(a + b, bits),
  'llvm.ssub.sat': (_, __, a, b, bits) => clampSigned(a - b, bits),
} satisfies Record<string, Meaning>;

export type BinaryName = keyof typeof MEANINGS;
export const BINARY_NAMES = Object.keys(MEANINGS) as BinaryName[];

/** The caller keeps shift counts below the width, and divisors away from 0 and overflow. */
export function applied(name: BinaryName, left: Term, right: Term): Term {
  const { bits } = left;
  const type = `i${bits}`;
  return term(
    name.startsWith('icmp') ? 1 : bits,
    [left, right],
    (writer, a, b) =>
      name.startsWith('llvm.')
        ? writer.call(type, `${name}.${type}`, `${type} ${a}`, `${type} ${b}`)
        : writer.emit(`${name} ${type} ${a}, ${b}`),
    (a, b) => (MEANINGS[name] as Meaning)(a, b, BigInt.asIntN(bits, a), BigInt.asIntN(bits, b), bits),
  );
}

const BIT_COUNTS = {
  ctpop: (text: string) => text.replaceAll('0', '').length,
  ctlz: (text: string) => /^0*/.exec(text)![0].length,
  cttz: (text: string) => /0*$/.exec(text)![0].length,
  bitreverse: (text: string) => BigInt(`0b${[...text].reverse().join('')}`),
  bswap: (text: string) => BigInt(`0b${text.match(/.{8}/g)!.reverse().join('')}`),
};
export const BIT_OPERATIONS = Object.keys(BIT_COUNTS) as (keyof typeof BIT_COUNTS)[];

export function bitOperation(name: keyof typeof BIT_COUNTS, value: Term): Term {
  const { bits } = value;
  const extra = name === 'ctlz' || name === 'cttz' ? ['i1 false'] : [];
  return term(
    bits,
    [value],
    (writer, x) => writer.call(`i${bits}`, `llvm.${name}.i${bits}`, `i${bits} ${x}`, ...extra),
    (x) => BIT_COUNTS[name](digits(x, bits)),
  );
}

export function funnelShift(name: 'fshl' | 'fshr', ...parts: [high: Term, low: Term, count: Term]): Term {
  const { bits } = parts[0];
  const width = BigInt(bits);
  return term(
    bits,
    parts,
    (writer, ...values) =>
      writer.call(`i${bits}`, `llvm.${name}.i${bits}`, ...values.map((value) => `i${bits} ${value}`)),
    (high, low, count) => ((high << width) | low) >> (name === 'fshl' ? width - (count % width) : count % width),
  );
}

const FLOAT_MEANINGS = {
  fadd: (a: number, b: number) => a + b,
  fsub: (a: number, b: number) => a - b,
  fmul: (a: number, b: number) => a * b,
  fdiv: (a: number, b: number) => a / b,
  frem: (a: number, b: number) => a % b,
  sqrt: Math.sqrt,
  floor: Math.floor,
  ceil: Math.ceil,
  trunc: Math.trunc,
};
export const FLOAT_OPERATIONS = Object.keys(FLOAT_MEANINGS) as (keyof typeof FLOAT_MEANINGS)[];

/** On the bits of floats or doubles. A NaN becomes 0, since its other bits are not fixed. */
export function floatOperation(name: keyof typeof FLOAT_MEANINGS, left: Term, right: Term): Term {
  const { bits } = left;
  const type = bits === 32 ? 'float' : 'double';
  const integers = new BigUint64Array(1);
  const floats = bits === 32 ? new Float32Array(integers.buffer) : new Float64Array(integers.buffer);
  const decode = (value: bigint): number => ((integers[0] = value), floats[0]);
  return term(
    bits,
    [left, right],
    (writer, ...values) => {
      const [a, b] = values.map((value) => writer.emit(`bitcast i${bits} ${value} to ${type}`));
      const result =
        FLOAT_MEANINGS[name].length === 2
          ? writer.emit(`${name} ${type} ${a}, ${b}`)
          : writer.call(type, `llvm.${name}.f${bits}`, `${type} ${a}`);
      const isNumber = writer.emit(`fcmp ord ${type} ${result}, 0.0`);
      return writer.emit(
        `select i1 ${isNumber}, i${bits} ${writer.emit(`bitcast ${type} ${result} to i${bits}`)}, i${bits} 0`,
      );
    },
    (a, b) => {
      floats[0] = FLOAT_MEANINGS[name](decode(a), decode(b));
      return Number.isNaN(floats[0]) ? 0n : integers[0];
    },
  );
}

/** An integer rounded to a double and back. It is halved first, so that the result is in range. */
export function throughDouble(value: Term, isSigned: boolean): Term {
  const { bits } = value;
  const [to, from] = isSigned ? ['sitofp', 'fptosi'] : ['uitofp', 'fptoui'];
  return term(
    bits,
    [applied(isSigned ? 'ashr' : 'lshr', value, constant(bits, 1n))],
    (writer, x) => writer.emit(`${from} double ${writer.emit(`${to} i${bits} ${x} to double`)} to i${bits}`),
    (x) => Number(isSigned ? BigInt.asIntN(bits, x) : x),
  );
}

/** Each lane has a row of memory in each of these address spaces. The first is the kernel's output. */
export const SPACES = [1, 3, 5];
export const ROW_BYTES = 64;

export interface Place {
  readonly row: number;
  readonly bits: number;
  /** In bytes. */
  readonly offset: Term;
  readonly alignment: number;
}

export function addressOf({ row, offset, alignment }: Place, writer: Writer): string {
  const pointer = `ptr addrspace(${SPACES[row]})`;
  return `${pointer} ${writer.emit(`getelementptr i8, ${pointer} %row${row}, i32 ${offset.write(writer)}`)}, align ${alignment}`;
}

export function bytesAt({ row, offset, bits }: Place, lane: Lane): Uint8Array {
  const start = Number(offset.evaluate(lane));
  return lane.rows[row].subarray(start, start + bits / 8);
}

export function loaded(place: Place): Term {
  return {
    bits: place.bits,
    write: (writer) => writer.emit(`load i${place.bits}, ${addressOf(place, writer)}`),
    evaluate: (lane) => bytesAt(place, lane).reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n),
  };
}

/** A call of a function that is in the module, which takes many arguments and gives the exclusive or of two. */
export function called(first: Term, second: Term): Term {
  const padding = new Array<string>(16).fill('i64 0');
  return term(
    64,
    [resized(64, first), resized(64, second)],
    (writer, a, b) => writer.call('i64', 'mix', `i64 ${a}`, ...padding, `i64 ${b}`),
    (a, b) => a ^ b,
  );
}

export const CALLEE = `define i64 @mix(i64 %a, ${'i64, '.repeat(16)}i64 %b) {
  %mixed = xor i64 %a, %b
  ret i64 %mixed
}`;
