// The assembler and the disassembler for AMD GPUs, as a library.
import { assemble, type AssemblerOptions, disassembleListing, type TextOptions } from '@wavesmith/mc';
import type { SourceFile, SourceLocation } from '@wavesmith/support';
import type { Gpu } from '../gpu';
import { gpuDirectives } from './directives';
import { type CodeObjectVersion, type GpuName, parseTargetId } from './identity';
import { GpuObjectStreamer } from './object-streamer';
import { predefineSymbols } from './predefined-symbols';
import type { GpuStreamer } from './streamer';
import { GpuTextStreamer } from './text-streamer';

export interface ObjectOptions extends AssemblerOptions {
  /** A relocatable object unless given. */
  readonly fileType?: 'obj' | 'hsaco';
  /** For input that does not say. */
  readonly codeObjectVersion?: CodeObjectVersion;
  /** Told where each instruction is written, and where it lies in its section. */
  readonly onPlacement?: (location: SourceLocation, section: string, offset: number) => void;
}

export function assembleObject(source: SourceFile, gpu: Gpu, options: ObjectOptions = {}): Uint8Array {
  const { fileType = 'obj', codeObjectVersion, onPlacement } = options;
  const streamer = new GpuObjectStreamer(gpu, fileType);
  if (codeObjectVersion) streamer.codeObjectVersion(codeObjectVersion);
  if (!onPlacement) return assembleInto(streamer, source, options);
  const placements: ({ location: SourceLocation } & ReturnType<typeof streamer.here>)[] = [];
  const onInstruction: AssemblerOptions['onInstruction'] = (instruction, location) => {
    options.onInstruction?.(instruction, location);
    placements.push({ location, ...streamer.here() });
  };
  const bytes = assembleInto(streamer, source, { ...options, onInstruction });
  for (const { location, section, place } of placements) onPlacement(location, section, place.offset);
  return bytes;
}

/** Gives the program in its standard spelling, with macros, conditionals and includes carried out. */
export function assembleToText(source: SourceFile, gpu: Gpu, options: AssemblerOptions & TextOptions = {}): string {
  return assembleInto(new GpuTextStreamer(gpu, options), source, options);
}

function assembleInto<Output>(
  streamer: GpuStreamer & { finish(): Output },
  source: SourceFile,
  options: AssemblerOptions,
): Output {
  const dialect = { directives: gpuDirectives(streamer), onInstruction: predefineSymbols(streamer) };
  return assemble<Output>(source, streamer, dialect, options);
}

/** Takes bytes that are written as text, such as `0x00,0x00,0x81,0xbf`. */
export function disassembleText(
  source: SourceFile,
  gpu: Gpu,
  options: Pick<AssemblerOptions, 'report'> & TextOptions = {},
): string {
  const streamer = new GpuTextStreamer(gpu, options);
  disassembleListing(source, streamer, options.report);
  return streamer.finish();
}

/** The GPU that assembly says it is for, with the size of wave that its first kernel asks for. */
export function gpuNamedIn({ text }: SourceFile): GpuName | undefined {
  const name = parseTargetId(/^[ \t]*\.(?:amdgcn_target|amd_amdgpu_isa)[ \t]+"([^"\n]*)"/m.exec(text)?.[1] ?? '');
  const isWave64 = /^[ \t]*\.amdhsa_wavefront_size32[ \t]+(\d)/m.exec(text)?.[1] === '0';
  return name && isWave64
    ? { ...name, attributes: [name.attributes, '+wavefrontsize64'].filter(Boolean).join() }
    : name;
}
