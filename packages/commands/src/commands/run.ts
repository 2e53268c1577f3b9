import { readCodeObject } from '@wavesmith/amdgpu/object/code-object';
import {
  DEFAULT_MAX_STEPS,
  DEFAULT_STACK_SIZE,
  formatTraceEntry,
  type KernelLaunch,
  runKernel,
  type Statistics,
} from '@wavesmith/emulator';
import { decodeSource } from '@wavesmith/support';
import { defineCommand, repeated } from '../framework/command';
import { readInput, writeWhole } from '../framework/files';
import type { Host } from '../framework/host';
import { parseArgument, parseCount, parseSizes } from '../run/arguments';
import type { Built } from '../run/build';
import { declareTarget, isObjectFile, type TargetOptions, waveSizeOf } from '../run/target';

interface Options extends TargetOptions {
  readonly kernel?: string;
  readonly grid: string;
  readonly block: string;
  readonly arg?: readonly string[];
  readonly lds?: string;
  readonly stack?: string;
  readonly maxSteps?: string;
  readonly stats?: string;
  readonly unchecked?: boolean;
  readonly trace?: boolean;
}

const ARGUMENT_HELP = `
Arguments, in the kernel's order:
  in:PATH         a buffer that holds the file
  out:PATH:BYTES  a buffer of zeros, written to the file at the end
  inout:FROM:TO   a buffer that holds one file, and is written to another
  u32:VALUE       a value; also i8, u8, i16, u16, i32, i64, u64, f16, f32 and f64
  bytes:PATH      the file's bytes as a value, for a vector or a structure
  lds:BYTES       a pointer to dynamic LDS`;

export const command = defineCommand<Options>({
  name: 'run',
  summary: 'Runs a kernel in the emulator, and checks its waits, hazards and accesses.',
  example: 'run scale.hsaco --kernel scale --grid 1024 --block 256 --arg out:y.bin:4096 --arg in:x.bin --arg f32:2.5',
  declare: (parser) =>
    declareTarget(parser)
      .argument('[file]', 'a code object, an object, assembly or LLVM IR; standard input when it is - or left out')
      .option('--kernel <name>', 'the kernel, when there are several')
      .requiredOption('--grid <x[,y,z]>', 'the size of the grid, in work-items')
      .requiredOption('--block <x[,y,z]>', 'the size of a work-group')
      .option('--arg <kind:value>', "the kernel's next argument", repeated)
      .option('--lds <bytes>', 'dynamic LDS')
      .option('--stack <bytes>', `a lane's dynamic stack (default: ${DEFAULT_STACK_SIZE})`)
      .option('--max-steps <count>', `the most instructions for one work-group (default: ${DEFAULT_MAX_STEPS})`)
      .option('--stats <file>', 'write the executed instructions and the estimated cycles there, as JSON')
      .option('--unchecked', 'do not look for missing waits and hazards')
      .option('--trace', 'print each instruction, with EXEC and the registers that it changed')
      .addHelpText('after', ARGUMENT_HELP),
  async run([path = '-'], options, host) {
    const args = options.arg?.map((text) => parseArgument(text, host)) ?? [];
    const launch = launchOf(options);
    const { code, findSource } = await load(path, options, host);
    const statistics = observing(launch, options, host, (observed) =>
      runKernel(code, { ...observed, findSource, args: args.map(({ value }) => value) }),
    );
    for (const { output } of args) if (output) writeWhole(host, output.path, output.bytes);
    if (options.stats !== undefined) writeWhole(host, options.stats, `${JSON.stringify(statistics, undefined, 2)}\n`);
  },
});

function launchOf(options: Options): KernelLaunch {
  const count = (text: string | undefined, flag: string): number | undefined =>
    text === undefined ? text : parseCount(text, flag);
  return {
    kernel: options.kernel,
    grid: parseSizes(options.grid, '--grid'),
    block: parseSizes(options.block, '--block'),
    lds: count(options.lds, '--lds'),
    stack: count(options.stack, '--stack'),
    maxSteps: count(options.maxSteps, '--max-steps'),
    unchecked: options.unchecked,
    waveSize: waveSizeOf(options),
  };
}

async function load(path: string, options: Options, host: Host): Promise<Built> {
  const bytes = readInput(host, path);
  if (isObjectFile(bytes)) return { code: readCodeObject(bytes) };
  const { build } = await import('../run/build');
  return build(decodeSource(path === '-' ? '<stdin>' : path, bytes), options, host);
}

/** In milliseconds: a shorter run shows no progress. */
const PROGRESS_DELAY = 1000;
const CLEAR_LINE = '\r\x1b[K';

/** Runs with the trace, or else with progress if a person is watching. */
function observing(
  launch: KernelLaunch,
  { trace }: Options,
  host: Host,
  run: (launch: KernelLaunch) => Statistics,
): Statistics {
  if (trace) return run({ ...launch, onStep: (entry) => writeWhole(host, '-', `${formatTraceEntry(entry)}\n`) });
  if (!host.isInteractive) return run(launch);
  const start = Date.now();
  let isShown = false;
  const onProgress: KernelLaunch['onProgress'] = ({ workgroups, instructions }, total) => {
    isShown = Date.now() - start >= PROGRESS_DELAY;
    if (isShown)
      host.writeError(
        `${CLEAR_LINE}${workgroups} of ${total} work-groups, ${Math.round(instructions / 1e6)} million instructions`,
      );
  };
  try {
    return run({ ...launch, onProgress });
  } finally {
    if (isShown) host.writeError(CLEAR_LINE);
  }
}
