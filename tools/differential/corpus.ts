// Runs the kernels and functions of IR files with made-up arguments, as llc compiles them and as we do.
// Usage: tsx tools/differential/corpus.ts FOLDER [TAKE EVERY NTH] [FILE PATTERN]
// FOLDER has cases.jsonl, each line of which gives a `file` and llc's `flags`.
import { type CodeObject, readCodeObject } from '@wavesmith/amdgpu/object/code-object';
import type { ArgumentMetadata, KernelMetadata } from '@wavesmith/amdgpu/object/metadata/hsa';
import { compile } from '@wavesmith/backend/compile';
import { type KernelArgument, runKernel } from '@wavesmith/emulator';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { firstLine, llvm } from './llvm';
import { callableSignatures, callerKernel, type Signature, SLOT_SIZE, SLOTS } from './signatures';
import { differenceOf, Values } from './values';

interface Case {
  readonly file: string;
  readonly flags: readonly string[];
}

/** Runs once, and gives all that it could have written. */
interface Trial {
  readonly name: string;
  run(code: CodeObject, unchecked?: boolean): Uint8Array;
  /** Nothing when they agree. */
  compare(ours: Uint8Array, theirs: Uint8Array): string | undefined;
}

const UNEXPLAINED = 'UNEXPLAINED';
const ITEMS = 8;
const BUFFER_SIZE = 16384;
const LIMITS = { maxSteps: 100_000, stack: 4096 };
const MOST_TRIALS_OF_A_FILE = 24;
/** Why two right compilations of a function may differ, with what in its text shows it. */
const FREEDOMS: Readonly<Record<string, RegExp>> = {
  'an undefined value': /\b(undef|poison)\b(?!, (half|float|double|i\d+) )/,
  'freedom in rounding':
    /\b(fast|nnan|ninf|nsz|arcp|contract|afn|reassoc|fpmath|fmuladd)\b|llvm\.(exp|log|pow|sin|cos)/,
  'an address or a clock':
    /memtime|memrealtime|counter|getpc|(return|frame)address|ptrtoint|inttoptr|store (volatile )?ptr|read_register/,
  'a range that made-up data breaks':
    /!range|(insert|extract)element .*, i\d+ %[^,\n]*$|[su](div|rem) <\d+ x i(8|1\d)>/m,
  'padding bits that made-up data sets': /(load |^define.*[(,] ?)(<\d+ x )?i(?!(8|16|32|64|128)\b)\d/,
};

const [folder, stride = '1', pattern = ''] = process.argv.slice(2);
const tally = new Map<string, number>();
const count = (outcome: string): void => void tally.set(outcome, (tally.get(outcome) ?? 0) + 1);

function attempt<Result>(action: () => Result): Result | Error {
  try {
    return action();
  } catch (error) {
    return error as Error;
  }
}

function byLlc(ir: string, flags: readonly string[]): CodeObject {
  return readCodeObject(llvm('llc', [...flags, '-filetype=obj', '-o', '-'], ir));
}

function byUs(ir: string, flags: readonly string[]): CodeObject {
  const [triple, processor, attributes] = ['-mtriple=', '-mcpu=', '-mattr='].map((name) =>
    flags.find((flag) => flag.startsWith(name))?.slice(name.length),
  );
  return readCodeObject(compile(ir, { triple, processor, attributes, fileType: 'obj' }));
}

/** Every other word is small, to serve as an index, and the rest are ordinary floats. */
function madeUpBytes(size: number, values: Values): Uint8Array {
  const bytes = new Uint8Array(size + 8);
  for (let start = 0; start < size; start += 8) {
    values.fill(bytes, start, { element: 'i32', bits: 32, count: 1 });
    values.fill(bytes, start + 4, { element: 'float', bits: 32, count: 1 });
  }
  return bytes.subarray(0, size);
}

const BUFFER_CONTENTS = madeUpBytes(2 * BUFFER_SIZE, new Values(true));

function madeUpArgument(argument: ArgumentMetadata, index: number): KernelArgument {
  const { '.offset': offset, '.size': size, '.value_kind': kind } = argument;
  if (kind === 'global_buffer' && size === 8) return BUFFER_CONTENTS.slice(68 * index, 68 * index + BUFFER_SIZE);
  if (kind === 'dynamic_shared_pointer') return { lds: 1024 };
  // Where the code has no metadata, the alignment leads to the same offset.
  return { bytes: BUFFER_CONTENTS.slice(8 * index, 8 * index + size), alignment: offset & -offset || 1 };
}

function kernelTrial(kernel: KernelMetadata, waveSize: 64 | undefined): Trial {
  const declared = kernel['.args']?.filter((argument) => !argument['.value_kind'].startsWith('hidden_')) ?? [];
  const block = kernel['.reqd_workgroup_size'] ?? Math.min(ITEMS, kernel['.max_flat_workgroup_size']);
  return {
    name: kernel['.name'],
    run(code, unchecked) {
      const args = declared.map(madeUpArgument);
      runKernel(code, { ...LIMITS, kernel: kernel['.name'], grid: block, block, args, waveSize, unchecked });
      return Buffer.concat(args.filter((argument) => argument instanceof Uint8Array));
    },
    compare(first, second) {
      if (Buffer.compare(first, second) === 0) return undefined;
      const at = first.findIndex((byte, index) => byte !== second[index]) & ~3;
      const [our, their] = [first, second].map((bytes) => Buffer.from(bytes).readUInt32LE(at).toString(16));
      return `byte ${at % BUFFER_SIZE} of buffer ${Math.floor(at / BUFFER_SIZE)} has 0x${our}, and 0x${their} with llc`;
    },
  };
}

function functionTrial(signature: Signature, waveSize: 64 | undefined): Trial {
  const input = new Values(true).inputsFor(signature, ITEMS);
  return {
    name: signature.name,
    run(code, unchecked) {
      const output = BUFFER_CONTENTS.slice(0, ITEMS * SLOTS * SLOT_SIZE);
      const launch = { kernel: `call.${signature.name}`, grid: ITEMS, block: ITEMS, args: [output, input] };
      runKernel(code, { ...LIMITS, ...launch, waveSize, unchecked });
      return output;
    },
    compare: (first, second) => differenceOf(signature, input, first, second)?.description,
  };
}

function bodyOf(ir: string, name: string): string {
  const start = ir.search(new RegExp(`^define .*@${name.replace(/[.$]/g, '\\$&')}\\(`, 'm'));
  return ir.slice(start, ir.indexOf('\n}', start));
}

function spread<Item>(items: readonly Item[]): Item[] {
  return items.filter((_, index) => index % Math.ceil(items.length / MOST_TRIALS_OF_A_FILE) === 0);
}

function compareFile({ file, flags }: Case): void {
  const original = readFileSync(join(folder, file), 'utf8');
  const signatures = spread(callableSignatures(original));
  const ir = [
    original,
    ...signatures.map((signature) => callerKernel(`call.${signature.name}`, signature, `@${signature.name}`)),
  ].join('\n');
  if (!ir.includes('amdgpu_kernel')) return count('files with nothing to launch');
  const ours = attempt(() => byUs(ir, flags));
  if (ours instanceof Error) return count('files that we do not compile or link');
  const theirs = attempt(() => byLlc(ir, flags));
  // Only HSA's metadata describes the arguments.
  const described =
    theirs instanceof Error || theirs.metadata
      ? theirs
      : attempt(() => byLlc(original, ['-mtriple=amdgcn-amd-amdhsa', '-mcpu=gfx900', '-O0']));
  if (theirs instanceof Error) return count('files that llc does not compile');

  const waveSize = flags.join().includes('+wavefrontsize64') ? 64 : undefined;
  const kernels =
    described instanceof Error
      ? []
      : (described.metadata?.['amdhsa.kernels'] ?? []).filter((kernel) => !kernel['.name'].startsWith('call.'));
  let unoptimized: CodeObject | undefined;
  for (const trial of [
    ...spread(kernels).map((kernel) => kernelTrial(kernel, waveSize)),
    ...signatures.map((signature) => functionTrial(signature, waveSize)),
  ]) {
    const expected = attempt(() => trial.run(theirs, true));
    if (expected instanceof Error) {
      count("llc's code does not run with these arguments");
      continue;
    }
    const got = attempt(() => trial.run(ours));
    const difference = got instanceof Error ? firstLine(got) : trial.compare(got, expected);
    const isUnstable = (): boolean => {
      const other = attempt(() => trial.run((unoptimized ??= byLlc(ir, [...flags, '-O0'])), true));
      return other instanceof Error || trial.compare(other, expected) !== undefined;
    };
    const outcome = difference === undefined ? 'same' : explain(difference, bodyOf(ir, trial.name), isUnstable);
    count(outcome);
    if (difference !== undefined) console.log(`${outcome}: ${file} ${flags.join(' ')} @${trial.name}: ${difference}`);
  }
}

function explain(difference: string, body: string, isUnstable: () => boolean): string {
  if (/missing s_waitcnt|hazard:/.test(difference)) return UNEXPLAINED;
  const freedom = Object.keys(FREEDOMS).find((reason) => FREEDOMS[reason].test(body));
  return freedom ?? (isUnstable() ? "llc's -O0 differs too" : UNEXPLAINED);
}

readFileSync(join(folder, 'cases.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Case)
  .filter(({ file, flags }) => new RegExp(pattern).test(file) && !/gfx11|amdpal/.test(flags.join()))
  .filter((_, index) => index % Number(stride) === 0)
  .forEach(compareFile);
console.log(Object.fromEntries(tally));
process.exitCode = tally.has(UNEXPLAINED) ? 1 : 0;
