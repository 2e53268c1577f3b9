import type { FileType } from '@wavesmith/backend/backend';
import { compile, type CompileOptions } from '@wavesmith/backend/compile';
import { fail } from '@wavesmith/support';
import { Option } from 'commander';
import { defineCommand, repeated } from '../framework/command';
import { readSource, writeWhole } from '../framework/files';
import type { Threads } from '../framework/host';

export { createHelper } from '@wavesmith/backend/threads/helper';
import { loadDescription } from '../targets/load-description';

interface Flags extends Pick<
  CompileOptions,
  'startBefore' | 'startAfter' | 'stopBefore' | 'stopAfter' | 'verifyMachineinstrs'
> {
  readonly mtriple?: string;
  readonly targetDescription?: string;
  readonly mcpu?: string;
  readonly mattr?: string[];
  readonly filetype: FileType;
  readonly runPass?: string[];
  readonly printAfterAll?: boolean;
  readonly timePasses?: boolean;
  readonly threads?: string;
  readonly x?: 'ir' | 'mir';
  readonly o?: string;
}

const EXTENSIONS: Readonly<Record<FileType, string>> = { asm: 's', obj: 'o', hsaco: 'hsaco' };

const MOST_THREADS = 64;
/** Each takes about 200 MB, so more than this are started only when they are asked for. */
const MOST_UNASKED_THREADS = 3;
/** Each thread warms up its own compiled code and keeps its own heap, which less IR than this does not repay. */
const CHARACTERS_PER_THREAD = 10_000_000;

export const command = defineCommand<Flags>({
  name: 'llc',
  summary: 'Compiles LLVM IR or MIR to assembly, an object or a linked code object.',
  example: 'llc kernel.ll -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -filetype=hsaco -o kernel.hsaco',

  declare(parser) {
    parser
      .argument('[file]', 'IR, or MIR if it ends in .mir; standard input if absent or -')
      .option('-o <file>', 'the output, or - for standard output; named after the input unless given')
      .option('--mtriple <triple>', 'the target; the one in the IR unless given')
      .option('--target-description <file>', 'compile for the machine that this .td file describes')
      .option('--mcpu <processor>', 'the processor, such as gfx1030')
      .option('--mattr <features>', 'features to turn on or off, such as +wavefrontsize64', repeated)
      .addOption(new Option('--filetype <type>', 'what to write').choices(Object.keys(EXTENSIONS)).default('asm'))
      .addOption(
        new Option('-O <level>', 'accepted for llc; every level gives the same code').choices(['0', '1', '2', '3']),
      )
      .addOption(new Option('-x <language>', 'what the input is').choices(['ir', 'mir']))
      .option('--run-pass <passes>', 'run only these passes on MIR', repeated)
      .option('--start-before <pass>', 'resume MIR at this pass')
      .option('--start-after <pass>', 'resume MIR after this pass')
      .option('--stop-before <pass>', 'write the MIR that this pass would get')
      .option('--stop-after <pass>', 'write the MIR that this pass makes')
      .option('--verify-machineinstrs', 'check the code after every pass')
      .option('--print-after-all', 'show the MIR after every pass')
      .option('--threads <count>', 'how many threads compile; chosen by the size of the input unless given')
      .option('--time-passes', 'show how long each pass took');
  },

  async run([path = '-'], flags, host) {
    const source = readSource(host, path);
    const description =
      flags.targetDescription === undefined ? undefined : await loadDescription(flags.targetDescription, host);
    const times = new Map<string, number>();
    const options: CompileOptions = {
      ...flags,
      description,
      triple: flags.mtriple ?? description?.architecture,
      processor: flags.mcpu,
      attributes: flags.mattr?.join(),
      fileType: flags.filetype,
      runPass: flags.runPass?.flatMap((names) => names.split(',')),
      onStage: flags.printAfterAll
        ? (stage, mir) => host.writeError(`# *** IR Dump After ${stage} ***\n${mir}`)
        : undefined,
      onTime: flags.timePasses ? (stage, time) => times.set(stage, (times.get(stage) ?? 0) + time) : undefined,
    };
    const isMir = flags.x === undefined ? path.endsWith('.mir') : flags.x === 'mir';
    const output = isMir
      ? (await import('@wavesmith/backend/compile-mir')).compileMir(source, options)
      : compile(source, {
          ...options,
          helpers: startHelpers(flags.threads, source.text.length, description ? undefined : host.threads),
        });
    writeWhole(host, flags.o ?? defaultOutput(path, flags.filetype), output);
    if (flags.timePasses) host.writeError(timeReport(times));
  },
});

function startHelpers(flag: string | undefined, size: number, threads: Threads | undefined): CompileOptions['helpers'] {
  const wanted = flag === undefined ? Math.floor(size / CHARACTERS_PER_THREAD) : Number(flag);
  if (flag !== undefined && !(Number.isInteger(wanted) && wanted >= 1 && wanted <= MOST_THREADS)) {
    fail(`-threads takes a number from 1 to ${MOST_THREADS}, not '${flag}'`);
  }
  if (threads === undefined || wanted <= 1) return [];
  const count = flag === undefined ? Math.min(wanted, threads.cores, MOST_UNASKED_THREADS) : wanted;
  return Array.from({ length: count - 1 }, () => threads.start());
}

function defaultOutput(input: string, fileType: FileType): string {
  return input === '-' ? '-' : `${input.replace(/\.(ll|mir)$/, '')}.${EXTENSIONS[fileType]}`;
}

function timeReport(times: ReadonlyMap<string, number>): string {
  const total = [...times.values()].reduce((sum, time) => sum + time, 0);
  const line = ([stage, time]: [string, number]): string =>
    `${time.toFixed(1).padStart(10)} ms ${((100 * time) / total).toFixed(1).padStart(5)}%  ${stage}\n`;
  return (
    [...times]
      .sort((first, second) => second[1] - first[1])
      .map(line)
      .join('') + line(['total', total])
  );
}
