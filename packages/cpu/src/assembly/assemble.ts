// The assembler and the disassembler of a described machine, as a library.
import {
  assemble,
  type AssemblerOptions,
  type Dialect,
  disassembleListing,
  type ElfFile,
  listCode,
  type ListingHooks,
  SectionFlag,
  type TextOptions,
  TextStreamer,
} from '@wavesmith/mc';
import { SourceFile } from '@wavesmith/support';
import type { Cpu } from '../cpu';
import { assemblyTarget, CpuObjectStreamer } from './target';

function dialectOf({ description }: Cpu): Dialect {
  return { directives: {}, prelude: new SourceFile(`<${description.architecture}>`, description.prelude) };
}

export function assembleObject(source: SourceFile, cpu: Cpu, options: AssemblerOptions = {}): Uint8Array {
  return assemble<Uint8Array>(source, new CpuObjectStreamer(cpu), dialectOf(cpu), options);
}

export function assembleToText(source: SourceFile, cpu: Cpu, options: AssemblerOptions & TextOptions = {}): string {
  return assemble<string>(source, new TextStreamer(assemblyTarget(cpu), options), dialectOf(cpu), options);
}

/** Takes bytes that are written as text, such as `0x13,0x00,0x00,0x00`. */
export function disassembleText(
  source: SourceFile,
  cpu: Cpu,
  options: Pick<AssemblerOptions, 'report'> & TextOptions = {},
): string {
  const streamer = new TextStreamer(assemblyTarget(cpu), options);
  disassembleListing(source, streamer, options.report);
  return streamer.finish();
}

/** The text of `objdump`, in pieces. */
export function* dumpCode(elf: ElfFile, cpu: Cpu): Generator<string> {
  const { immediates } = cpu.description;
  const hooks: ListingHooks = {
    describe: () => ({ target: assemblyTarget(cpu), dataSize: 0 }),
    branchOperand: (opcode) =>
      cpu.instructions.get(opcode).operands.findIndex(({ type }) => immediates.get(type)?.isDistance),
    branchDistance: (value) => value,
  };
  const labels = elf.symbols.filter(({ name }) => !/^(\.L|\$)/.test(name));
  yield `file format elf64, for ${cpu.triple}\n`;
  for (const section of elf.sections) {
    if (section.flags & SectionFlag.Execute && section.bytes.length > 0) yield* listCode(section, labels, hooks);
  }
}
