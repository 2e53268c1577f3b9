// How `run` and `check` are told of a GPU that their input does not name.
import type { AssemblyOptions } from '@wavesmith/emulator/checker/assembly';
import { ELF_MAGIC } from '@wavesmith/mc';
import type { Command } from 'commander';
import { repeated } from '../framework/command';
import type { Host } from '../framework/host';

export interface TargetOptions {
  readonly mtriple?: string;
  readonly mcpu?: string;
  readonly mattr?: readonly string[];
  readonly I?: readonly string[];
}

export function declareTarget(parser: Command): Command {
  return parser
    .option('--mcpu <name>', 'the GPU, for text that does not name one')
    .option('--mtriple <triple>', 'the target, likewise')
    .option('--mattr <features>', "the GPU's features, such as +wavefrontsize64", repeated)
    .option('-I <folder>', 'where to look for the files that assembly includes', repeated);
}

export function assemblyOptionsOf({ mtriple, mcpu, mattr, I }: TargetOptions, host: Host): AssemblyOptions {
  return {
    triple: mtriple,
    processor: mcpu,
    attributes: mattr,
    includePaths: I,
    readFile: (path) => host.readFile(path),
  };
}

export function waveSizeOf({ mattr }: TargetOptions): 64 | undefined {
  return mattr?.join().includes('+wavefrontsize64') ? 64 : undefined;
}

export function isObjectFile(bytes: Uint8Array): boolean {
  return ELF_MAGIC.every((byte, index) => bytes[index] === byte);
}
