import { type DumpOptions, dumpObject } from '@wavesmith/amdgpu/object/dump';
import { Cpu, type CpuDescription } from '@wavesmith/cpu';
import { dumpCode } from '@wavesmith/cpu/assembly/assemble';
import { readElf } from '@wavesmith/mc';
import { riscv } from '@wavesmith/riscv';
import { DiagnosticError, fail } from '@wavesmith/support';
import { defineCommand, repeated } from '../framework/command';
import { readInput } from '../framework/files';
import { loadDescription } from '../targets/load-description';

interface Options {
  readonly disassemble?: boolean;
  readonly descriptors?: boolean;
  readonly metadata?: boolean;
  readonly targetDescription?: string;
  readonly mcpu?: string;
  readonly mattr?: readonly string[];
  readonly o: string;
}

/** Small pieces are gathered, since each write is a system call. */
const WRITE_LENGTH = 1 << 15;

export const command = defineCommand<Options>({
  name: 'objdump',
  summary: 'Lists the code, the kernel descriptors and the metadata of an object or a code object.',
  example: 'objdump kernel.hsaco',
  declare: (parser) =>
    parser
      .argument('[file]', 'the ELF file, or - for standard input')
      .option('-d, --disassemble', 'list the code, with its relocations')
      .option('--descriptors', 'list the kernel descriptors')
      .option('--metadata', 'list the metadata; with none of these three, all is listed')
      .option('--target-description <file>', 'decode for the machine that this .td file describes')
      .option('--mcpu <name>', 'decode for this processor rather than for that in the header')
      .option('--mattr <features>', 'decode with these features, such as +wavefrontsize64', repeated)
      .option('-o <file>', 'where to write', '-'),
  async run([file = '-'], { targetDescription, disassemble, descriptors, metadata, mcpu, mattr, o }, host) {
    const parts = ([disassemble && 'code', descriptors && 'descriptors', metadata && 'metadata'] as const).filter(
      (part) => !!part,
    );
    const options: DumpOptions = {
      processor: mcpu,
      attributes: mattr?.join(),
      parts: parts.length > 0 ? parts : undefined,
    };
    const name = file === '-' ? '<stdin>' : file;
    const bytes = readInput(host, file);
    const described = targetDescription === undefined ? undefined : await loadDescription(targetDescription, host);
    host.writeOutput(o, (write) => {
      let text = `${name}:\t`;
      for (const piece of naming(name, dump(bytes, options, described))) {
        if (text.length < WRITE_LENGTH) text += piece;
        else {
          write(text);
          text = piece;
        }
      }
      write(text);
    });
  },
});

/** An object does not say which extensions it uses, so all of a machine's are decoded unless some are named. */
function* dump(bytes: Uint8Array, options: DumpOptions, described: CpuDescription | undefined): Generator<string> {
  const elf = readElf(bytes);
  const description = described ?? (elf.identity.machine === riscv.elfMachine ? riscv : undefined);
  if (description === undefined) return yield* dumpObject(bytes, options);
  const { processor, attributes = description.features.map(({ name }) => name).join() } = options;
  yield* dumpCode(elf, new Cpu(description, { processor, attributes }));
}

/** A binary file has no lines to point at, so a message starts with its name. */
function* naming(name: string, pieces: Iterable<string>): Generator<string> {
  try {
    yield* pieces;
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    fail(`${name}: ${error.diagnostics[0].message}`);
  }
}
