// Assembles llc's output for some IR files with Wavesmith and with llvm-mc, and compares the objects: the header, the
// bytes of every section, the relocations and the symbols. Also has llvm-readelf and ld.lld read what we write.
import { createGpu } from '@wavesmith/amdgpu/gpu';
import { assembleObject, assembleToText } from '@wavesmith/amdgpu/object/assemble';
import { type ElfSymbol, isSection, readElf, SymbolType } from '@wavesmith/mc';
import { SourceFile } from '@wavesmith/support';
import { program } from 'commander';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const HSA_GPUS = ['gfx700', 'gfx803', 'gfx900', 'gfx906', 'gfx1010', 'gfx1010,+wavefrontsize64', 'gfx1030'];

program
  .argument('<folder>', 'the folder of .ll files')
  .option('--triple <triple>', 'the target', 'amdgcn-amd-amdhsa')
  .option('--gpus <names...>', 'each as gfx1010 or gfx1010,+feature', HSA_GPUS)
  .option('--only <pattern>', 'only the cases whose file and GPU match', '')
  .option('--sample <count>', 'so many cases, evenly spread', Number)
  .parse();
const options = program.opts<{ triple: string; gpus: string[]; only: string; sample?: number }>();
const [folder] = program.args;
const scratch = mkdtempSync(join(tmpdir(), 'wavesmith-'));

/** Gives its output. A warning counts as a failure. */
function llvm(tool: string, args: readonly string[], input?: string): Buffer {
  const { status, stdout, stderr, error } = spawnSync(`${tool}-22`, args, { input, maxBuffer: 2 ** 30 });
  if (status === 0 && stderr.length === 0) return stdout;
  throw error ?? new Error(`${tool}: ${stderr.toString().split('\n')[0]}`);
}

/** All that a linker sees, a fact a line. */
function factsOf(object: Uint8Array): Set<string> {
  const { identity, sections, symbols } = readElf(object);
  const placeOf = ({ section }: ElfSymbol): string | number => (isSection(section) ? section.name : section);
  const facts = [`header ${JSON.stringify(identity)}`];
  for (const { name, type, flags, size, alignment, bytes, relocations } of sections) {
    facts.push(`section ${[name, type, flags, size, alignment, createHash('sha1').update(bytes).digest('hex')]}`);
    for (const { offset, type, symbol, addend } of relocations) {
      facts.push(`relocation ${[name, offset, type, symbol && (symbol.name || placeOf(symbol)), addend]}`);
    }
  }
  for (const symbol of symbols.filter(({ type }) => type !== SymbolType.Section)) {
    const { name, binding, type, visibility, value, size } = symbol;
    facts.push(`symbol ${[name, binding, type, visibility, placeOf(symbol), value, size]}`);
  }
  return new Set(facts);
}

function checkSame(ours: Uint8Array, theirs: Uint8Array, what: string): void {
  const [left, right] = [factsOf(ours), factsOf(theirs)];
  const [extra, missing] = [[...left].find((fact) => !right.has(fact)), [...right].find((fact) => !left.has(fact))];
  if (extra ?? missing) throw new Error(`${what} has [${extra ?? ''}] where llvm-mc has [${missing ?? ''}]`);
}

function save(name: string, bytes: Uint8Array): string {
  writeFileSync(join(scratch, name), bytes);
  return join(scratch, name);
}

function succeeds<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Gives false when LLVM itself cannot build the case. */
function compare(file: string, gpuName: string): boolean {
  const { triple } = options;
  const [processor, attributes = ''] = gpuName.split(',');
  const flags = [`-mcpu=${processor}`, `-mattr=${attributes}`];
  const assembleWithLlvm = (text: string): Buffer =>
    llvm('llvm-mc', [`-triple=${triple}`, ...flags, '-filetype=obj'], text);
  const text = succeeds(() => llvm('llc', [`-mtriple=${triple}`, ...flags, join(folder, file), '-o', '-']).toString());
  const theirs = text && succeeds(() => assembleWithLlvm(text));
  if (!theirs) return false;

  const [source, gpu] = [new SourceFile(file, text), createGpu({ triple, processor, attributes })];
  const ours = assembleObject(source, gpu);
  checkSame(ours, theirs, 'our object');
  checkSame(assembleWithLlvm(assembleToText(source, gpu)), theirs, 'our text');
  const link = (object: Uint8Array): Buffer =>
    llvm('ld.lld', ['-shared', save('in.o', object), '-o', join(scratch, 'out')]);
  const files = [save('ours.o', ours)];
  if (succeeds(() => link(theirs))) {
    link(ours);
    files.push(save('ours.hsaco', assembleObject(source, gpu, { fileType: 'hsaco' })));
  }
  llvm('llvm-readelf', ['--all', '--hash-symbols', ...files]);
  return true;
}

const files = readdirSync(folder).filter((file) => file.endsWith('.ll'));
const all = files.flatMap((file) => options.gpus.map((gpu) => ({ file, gpu, name: `${file} ${gpu}` })));
const chosen = all.filter(({ name }) => new RegExp(options.only).test(name));
const count = Math.min(options.sample ?? Infinity, chosen.length);
const tally = { same: 0, different: 0, skipped: 0 };
for (let index = 0; index < count; index++) {
  const { file, gpu, name } = chosen[Math.floor((index * chosen.length) / count)];
  try {
    tally[compare(file, gpu) ? 'same' : 'skipped']++;
  } catch (error) {
    tally.different++;
    console.log(`${name}: ${(error as Error).message.split('\n').slice(0, 2).join('\n    ')}`);
  }
}
rmSync(scratch, { recursive: true });
console.log(`${tally.same} the same, ${tally.different} different, ${tally.skipped} that LLVM cannot build`);
process.exitCode = tally.different > 0 || tally.same === 0 ? 1 : 0;
