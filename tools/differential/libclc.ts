// Calls libclc's scalar and 4-wide maths, integer and conversion functions from kernels that llc compiled, once as llc
// compiles them and once as we do, and compares the results in the emulator.
// Usage: tsx tools/differential/libclc.ts LIBCLC.bc [GPU] [TAKE EVERY NTH] [NAME PATTERN]
import { type CodeObject, readCodeObject } from '@wavesmith/amdgpu/object/code-object';
import { compile } from '@wavesmith/backend/compile';
import { runKernel } from '@wavesmith/emulator';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { firstLine, llvm } from './llvm';
import { callableSignatures, callerKernel, shapeOf, type Signature } from './signatures';
import { differenceOf, Values } from './values';

const ITEMS = 128;
const FUNCTIONS_AT_ONCE = 150;
const TRIPLE = 'amdgcn-amd-amdhsa';
const OTHER_KINDS = /^(__|get_|atom|vload|vstore|async|wait_group|prefetch|barrier)|mem_fence/;

/** OpenCL's error for each function, in ulps. Two results that keep to it may lie twice as far apart. */
const STATED_ERRORS: readonly (readonly [RegExp, number])[] = [
  [/^(native_|half_|fast_)/, 8192],
  [/^(pow[nr]?|rootn|erfc?|tgamma)$/, 16],
  [/^(atan2(pi)?|tanpi)$/, 6],
  [/^(a?tanh?|a(sin|cos|tan)pi)$/, 5],
  [/^(a?(sin|cos)h?|(sin|cos)pi|sincos|hypot)$/, 4],
  [/^(exp(2|10|m1)?|log(2|10)?|sqrt|length|distance|normalize)$/, 3],
  [/^(cbrt|rsqrt|log1p|degrees|radians)$/, 2],
  // For these it states none, or one relative to the operands.
  [/^(lgamma(_r)?|mad|mix|dot|cross|smoothstep)$/, Infinity],
];

const [library, processor = 'gfx1030', stride = '1', pattern = ''] = process.argv.slice(2);
const llc = (ir: string): Buffer =>
  llvm('llc', [`-mtriple=${TRIPLE}`, `-mcpu=${processor}`, '-O2', '-filetype=obj', '-o', '-'], ir);
const tally = { same: 0, 'within the stated error': 0, failed: 0 };

function sourceName({ name }: Signature): string {
  const [, length = '0', rest = ''] = /^_Z(\d+)(.*)/.exec(name) ?? [];
  return rest.slice(0, Number(length));
}

function isWanted(signature: Signature): boolean {
  const values = [signature.result, ...signature.parameters].filter(({ type }) => !type.startsWith('ptr'));
  const name = sourceName(signature);
  return name !== '' && !OTHER_KINDS.test(name) && values.every(({ type }) => [1, 4].includes(shapeOf(type).count));
}

/** One kernel for each type of function, which finds its callee in a table and declares every register. */
function callers(signatures: readonly Signature[], kernelOf: (signature: Signature) => string): string {
  const prelude = [
    'call void asm sideeffect "", "~{v255},~{s101},~{vcc}"()',
    '%entry = getelementptr ptr, ptr addrspace(4) @callees, i32 %which',
    '%callee = load ptr, ptr addrspace(4) %entry',
  ];
  const kernels = new Map(signatures.map((signature) => [kernelOf(signature), signature]));
  return [
    ...signatures.map(({ name }) => `declare hidden void @${name}()`),
    `@callees = internal addrspace(4) constant [${signatures.length} x ptr] [${signatures.map(({ name }) => `ptr @${name}`).join(', ')}]`,
    ...[...kernels].map(([name, signature]) => callerKernel(name, signature, '%callee', ', i32 %which', prelude)),
  ].join('\n');
}

function link(objects: readonly Uint8Array[]): CodeObject {
  const folder = mkdtempSync(join(tmpdir(), 'wavesmith-'));
  try {
    const paths = objects.map((_, index) => join(folder, `${index}.o`));
    objects.forEach((object, index) => writeFileSync(paths[index], object));
    llvm('ld.lld', ['-shared', ...paths, '-o', join(folder, 'linked')]);
    return readCodeObject(readFileSync(join(folder, 'linked')));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function compare(signature: Signature, run: (code: 'ours' | 'theirs', input: Uint8Array) => Uint8Array): void {
  const name = sourceName(signature);
  const isFloat = (type: string): boolean => !/^i\d/.test(shapeOf(type).element);
  // Beyond these ranges the result is the implementation's to choose.
  const isTame =
    /^(mul24|mad24|native_|half_|fast_)/.test(name) ||
    (/^convert_(?!.*_sat)/.test(name) && !isFloat(signature.result.type) && isFloat(signature.parameters[0].type));
  const input = new Values(isTame).inputsFor(signature, ITEMS);
  const pointee = /^(sincos|modf|fract)$/.test(name) ? signature.result.type : undefined;
  const difference = differenceOf(signature, input, run('ours', input), run('theirs', input), pointee);
  const allowed = 2 * (STATED_ERRORS.find(([names]) => names.test(name))?.[1] ?? 0);
  if (difference && difference.ulps > allowed) throw new Error(`${difference.description}: ${difference.ulps} ulps`);
  tally[difference ? 'within the stated error' : 'same']++;
}

function compareAll(signatures: readonly Signature[]): void {
  const ir = llvm('llvm-extract', [
    '-S',
    '--recursive',
    '--keep-const-init',
    ...signatures.map(({ name }) => `--func=${name}`),
    library,
    '-o',
    '-',
  ]).toString();
  const kernelOf = ({ result, parameters }: Signature): string =>
    `k${JSON.stringify([result, parameters])
      .replace(/type|attributes/g, '')
      .replace(/\W+/g, '_')}`;
  const kernels = llc(callers(signatures, kernelOf));
  const code = {
    ours: link([kernels, compile(ir, { triple: TRIPLE, processor, fileType: 'obj' })]),
    theirs: link([kernels, llc(ir)]),
  };
  signatures.forEach((signature, index) => {
    try {
      compare(signature, (whose, input) => {
        const output = new Uint8Array(input.length);
        runKernel(code[whose], {
          kernel: kernelOf(signature),
          grid: ITEMS,
          block: ITEMS,
          stack: 2048,
          args: [output, input, { u32: index }],
        });
        return output;
      });
    } catch (error) {
      tally.failed++;
      console.log(`${signature.name}: ${firstLine(error)}`);
    }
  });
}

const chosen = callableSignatures(llvm('llvm-dis', [library, '-o', '-']).toString())
  .filter((signature) => isWanted(signature) && new RegExp(pattern).test(signature.name))
  .filter((_, index) => index % Number(stride) === 0);
for (let first = 0; first < chosen.length; first += FUNCTIONS_AT_ONCE)
  compareAll(chosen.slice(first, first + FUNCTIONS_AT_ONCE));
console.log(tally);
process.exitCode = tally.failed === 0 ? 0 : 1;
