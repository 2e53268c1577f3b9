// Runs the starter's code in a small interpreter of its assembly, against arithmetic on bigints.
import { compile } from '@wavesmith/backend/compile';
import fc from 'fast-check';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { command } from '../commands/transpile-target';
import { loadDescription } from './load-description';

const FOLDER = join(__dirname, '../../../../tablegen');
const [unsigned, signed] = [BigInt.asUintN, BigInt.asIntN].map((wrap) => (value) => wrap(64, value));
const high = (a, b) => Number((BigInt(a) * BigInt(b)) >> 32n);

// prettier-ignore
const ARITHMETIC = {
  add: (a, b) => a + b, addi: (a, b) => a + b, sub: (a, b) => a - b, lui: (a) => a << 16, mul: Math.imul,
  and: (a, b) => a & b, or: (a, b) => a | b, xor: (a, b) => a ^ b,
  shl: (a, b) => a << b, shr: (a, b) => a >>> b, sar: (a, b) => a >> b,
  mulhs: high, mulhu: (a, b) => high(a >>> 0, b >>> 0), slt: (a, b) => a < b, sltu: (a, b) => a >>> 0 < b >>> 0,
};
const BRANCHES = {
  jump: () => true,
  beq: (a, b) => a === b,
  bne: (a, b) => a !== b,
  blt: (a, b) => a < b,
  bge: (a, b) => a >= b,
};

/** Calls the file's one function, which takes two i64s and gives one. */
function execute(assembly, a, b) {
  const lines = assembly.split('\n').map((line) =>
    line
      .trim()
      .split(/[ ,()]+/)
      .filter(Boolean),
  );
  const registers = new Int32Array(16);
  const stack = new Int32Array(1024);
  registers.set([0, ...new Int32Array(BigInt64Array.of(a, b).buffer)]);
  registers[14] = stack.byteLength;
  for (let at = 0; lines[at][0] !== 'ret'; at++) {
    const [name, ...words] = lines[at];
    const [first, second, third] = words.map((word) => (word[0] === 'r' ? registers[word.slice(1)] : Number(word)));
    if (name in BRANCHES)
      at = BRANCHES[name](first, second) ? lines.findIndex(([label]) => label === `${words.at(-1)}:`) : at;
    else if (name === 'sw') stack[(second + third) / 4] = first;
    else if (name === 'lw') registers[words[0].slice(1)] = stack[(second + third) / 4];
    else if (!/^\.|:$/.test(name)) registers[words[0].slice(1)] = ARITHMETIC[name](second, third);
  }
  return new BigInt64Array(registers.slice(1, 3).buffer)[0];
}

const operation = (name) => `%r = ${name} i64 %a, %b`;
const shift = (name) => `%n = and i64 %b, 63\n%r = ${name} i64 %a, %n`;
const comparison = (name) => `%c = icmp ${name} i64 %a, %b\n%r = zext i1 %c to i64`;
const intrinsic = (name, args = 'i64 %a') => `%r = call i64 @llvm.${name}.i64(${args})`;
const bitsOf = (value) => unsigned(value).toString(2).padStart(64, '0');
const LOOP = `br label %loop
  loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum = phi i64 [%a, %entry], [%r, %loop]
  %scaled = mul i64 %sum, 1000003
  %r = add i64 %scaled, %b
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %done
  done:`;

let description;
beforeAll(async () => {
  const host = {
    readFile: (path) => (existsSync(path) ? readFileSync(path) : undefined),
    descriptionFolder: FOLDER,
    findCommand: () => command,
  };
  description = await loadDescription(join(FOLDER, 'starter/Starter.td'), host);
}, 60_000);

it.each([
  [operation('add'), (a, b) => a + b],
  [operation('sub'), (a, b) => a - b],
  [operation('mul'), (a, b) => a * b],
  [shift('shl'), (a, b) => a << (b & 63n)],
  [shift('lshr'), (a, b) => unsigned(a) >> (b & 63n)],
  [shift('ashr'), (a, b) => a >> (b & 63n)],
  [comparison('eq'), (a, b) => a === b],
  [comparison('sle'), (a, b) => a <= b],
  [comparison('ugt'), (a, b) => unsigned(a) > unsigned(b)],
  ['%r = sdiv i64 %a, 7', (a) => a / 7n],
  ['%r = urem i64 %a, 1000', (a) => unsigned(a) % 1000n],
  [intrinsic('smin', 'i64 %a, i64 %b'), (a, b) => (a < b ? a : b)],
  [intrinsic('ctpop'), (a) => bitsOf(a).replaceAll('0', '').length],
  [intrinsic('ctlz', 'i64 %a, i1 false'), (a) => /^0*/.exec(bitsOf(a))[0].length],
  [intrinsic('cttz', 'i64 %a, i1 false'), (a) => /0*$/.exec(bitsOf(a))[0].length],
  [intrinsic('bitreverse'), (a) => `0b${[...bitsOf(a)].reverse().join('')}`],
  ['%byte = trunc i64 %a to i8\n%r = sext i8 %byte to i64', (a) => BigInt.asIntN(8, a)],
  [LOOP, (a, b) => [1, 2, 3].reduce((sum) => sum * 1000003n + b, a)],
])('computes %s', (body, reference) => {
  const ir = `define i64 @f(i64 %a, i64 %b) {\nentry:\n${body}\nret i64 %r\n}`;
  const assembly = compile(ir, { description, triple: 'starter', verifyMachineinstrs: true });
  const value = fc.oneof(fc.bigInt().map(signed), fc.constantFrom(0n, -1n, 32n, 2n ** 32n, 2n ** 32n - 1n));
  const check = (a, b) => expect(`${execute(assembly, a, b)}`).toBe(`${signed(BigInt(reference(a, b)))}`);
  fc.assert(fc.property(value, value, check), { seed: 1, numRuns: 50 });
});
