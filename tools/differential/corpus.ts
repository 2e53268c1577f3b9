// Runs the kernels and functions of IR files with made-up arguments, as llc compiles them and as we do.
// It fails if a difference has none of the reasons in `reasons.ts`.
import { type CodeObject, readCodeObject } from '@wavesmith/amdgpu/object/code-object';
import { compile } from '@wavesmith/backend/compile';
import { program } from 'commander';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, firstLine, llvm } from './llvm';
import { type Compilers, reasonFor } from './reasons';
import { withDefinitions } from './refinements';
import { bodyOf, callableSignatures, callerKernel } from './signatures';
import { functionTrial, kernelTrial, type Trial } from './trials';

interface Case {
  readonly file: string;
  readonly flags: readonly string[];
}

const UNEXPLAINED = 'UNEXPLAINED';
const MOST_TRIALS_OF_A_FILE = 24;

program
  .argument('<folder>', "has cases.jsonl, each line of which gives a `file` and llc's `flags`")
  .option('--only <pattern>', 'only the files whose names match', '')
  .option('--slice <n/count>', 'only every so many, from the nth on', '0/1')
  .option('--cache <folder>', "where to keep llc's objects for the next run")
  .parse();
const options = program.opts<{ only: string; slice: string; cache?: string }>();
const [folder] = program.args;
const tally = new Map<string, number>();
const count = (outcome: string): void => void tally.set(outcome, (tally.get(outcome) ?? 0) + 1);

function runLlc(ir: string, flags: readonly string[]): Uint8Array {
  const run = (): Uint8Array => llvm('llc', [...flags, '-filetype=obj', '-o', '-'], ir);
  if (options.cache === undefined) return run();
  const path = join(options.cache, createHash('sha1').update(`${flags} ${ir}`).digest('hex'));
  mkdirSync(options.cache, { recursive: true });
  if (!existsSync(path)) writeFileSync(path, run());
  return readFileSync(path);
}

/** Each compiles a text once. */
function compilersFor(flags: readonly string[]): Compilers {
  const [triple, processor, attributes] = ['-mtriple=', '-mcpu=', '-mattr='].map((name) =>
    flags.find((flag) => flag.startsWith(name))?.slice(name.length),
  );
  const once = (build: (ir: string) => Uint8Array): Compilers['ours'] => {
    const built = new Map<string, CodeObject | Error>();
    return (ir) =>
      built.get(ir) ??
      built
        .set(
          ir,
          attempt(() => readCodeObject(build(ir))),
        )
        .get(ir)!;
  };
  return {
    ours: once((ir) => compile(ir, { triple, processor, attributes, fileType: 'obj' })),
    theirs: once((ir) => runLlc(ir, flags)),
    unoptimized: once((ir) => runLlc(ir, [...flags, '-O0'])),
  };
}

function spread<Item>(items: readonly Item[]): Item[] {
  return items.filter((_, index) => index % Math.ceil(items.length / MOST_TRIALS_OF_A_FILE) === 0);
}

/** Only HSA's metadata describes the arguments, so other code is compiled once more for that. */
function kernelTrials(original: string, theirs: CodeObject, waveSize: 64 | undefined): Trial[] {
  if (!original.includes('amdgpu_kernel')) return [];
  const forHsa = compilersFor([
    '-mtriple=amdgcn-amd-amdhsa',
    `-mcpu=${theirs.gpuName.processor || 'gfx700'}`.replace(/gfx6\d\d/, 'gfx700'),
  ]);
  const described = theirs.metadata ? theirs : forHsa.unoptimized(original);
  const kernels = described instanceof Error ? [] : (described.metadata?.['amdhsa.kernels'] ?? []);
  return spread(kernels.filter((kernel) => !kernel['.name'].startsWith('call.'))).map((kernel) =>
    kernelTrial(kernel, bodyOf(original, kernel['.name']), waveSize),
  );
}

/** GFX11 pads the count of user SGPRs, which is all that code for no system says about its arguments. */
function withKnownConvention({ file, flags }: Case): Case {
  if (!flags.join().includes('-mcpu=gfx11') || flags.join().includes('amdhsa')) return { file, flags };
  const hasShaders = /\bamdgpu_[a-z]s\b/.test(readFileSync(join(folder, file), 'utf8'));
  const triple = hasShaders ? 'amdgcn-mesa-mesa3d' : 'amdgcn-amd-amdhsa';
  return { file, flags: [`-mtriple=${triple}`, ...flags.filter((flag) => !flag.startsWith('-mtriple'))] };
}

function compareFile({ file, flags }: Case): void {
  const original = withDefinitions(readFileSync(join(folder, file), 'utf8'));
  const signatures = spread(callableSignatures(original));
  const callers = signatures.map((signature) =>
    callerKernel(`call.${signature.name}`, signature, `@${signature.name}`),
  );
  const ir = [original, ...callers].join('\n');
  if (!ir.includes('amdgpu_kernel')) return count('files with nothing to launch');
  const compilers = compilersFor(flags);
  const ours = compilers.ours(ir);
  if (ours instanceof Error) {
    console.log(`not built: ${file} ${flags.join(' ')}: ${firstLine(ours)}`);
    return count('files that we do not compile or link');
  }
  const theirs = compilers.theirs(ir);
  if (theirs instanceof Error) {
    console.log(
      `not built by llc: ${file} ${flags.join(' ')}: ${/error.*/i.exec(theirs.message)?.[0] ?? firstLine(theirs)}`,
    );
    return count('files that llc does not compile');
  }

  const waveSize = flags.join().includes('+wavefrontsize64') ? 64 : undefined;
  for (const trial of [
    ...kernelTrials(original, theirs, waveSize),
    ...signatures.map((each) => functionTrial(each, waveSize)),
  ]) {
    const expected = attempt(() => trial.run(theirs, true));
    if (expected instanceof Error) {
      count("llc's code does not run with these arguments");
      continue;
    }
    const got = attempt(() => trial.run(ours));
    const difference = got instanceof Error ? firstLine(got) : trial.compare(got, expected);
    const outcome =
      difference === undefined ? 'same' : (reasonFor({ ir, trial, got, expected, compilers }) ?? UNEXPLAINED);
    count(outcome);
    if (difference !== undefined) console.log(`${outcome}: ${file} ${flags.join(' ')} @${trial.name}: ${difference}`);
  }
}

const [first, stride] = options.slice.split('/').map(Number);
readFileSync(join(folder, 'cases.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Case)
  .filter(({ file, flags }) => new RegExp(options.only).test(file) && !flags.join().includes('amdpal'))
  .filter((_, index) => index % stride === first)
  .map(withKnownConvention)
  .forEach(compareFile);
console.log(Object.fromEntries(tally));
process.exitCode = tally.has(UNEXPLAINED) ? 1 : 0;
