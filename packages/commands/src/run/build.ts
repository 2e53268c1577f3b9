// Makes a code object of the text that `run` is given. A run of a code object does not load this.
import { type CodeObject, readCodeObject } from '@wavesmith/amdgpu/object/code-object';
import { LOADER_SYMBOLS, type SourceFinder } from '@wavesmith/emulator';
import { assembleWithLocations } from '@wavesmith/emulator/checker/assembly';
import type { SourceFile } from '@wavesmith/support';
import type { Host } from '../framework/host';
import { assemblyOptionsOf, type TargetOptions } from './target';

export interface Built {
  readonly code: CodeObject;
  readonly findSource?: SourceFinder;
}

/** For IR that names none. */
const DEFAULT_PROCESSOR = 'gfx1030';

/** Assembly has no line that starts so. */
const IR_LINE = /^[ \t]*(define\s.*@|target\s+(triple|datalayout)\s*=)/m;

export async function build(source: SourceFile, options: TargetOptions, host: Host): Promise<Built> {
  return source.name.endsWith('.ll') || IR_LINE.test(source.text)
    ? buildIr(source, options)
    : buildAssembly(source, options, host);
}

async function buildIr(source: SourceFile, { mtriple, mcpu, mattr }: TargetOptions): Promise<Built> {
  const { compile } = await import('@wavesmith/backend/compile');
  const bytes = compile(source, {
    triple: mtriple ?? (/^[ \t]*target\s+triple/m.test(source.text) ? undefined : 'amdgcn-amd-amdhsa'),
    processor: mcpu ?? (source.text.includes('"target-cpu"') ? undefined : DEFAULT_PROCESSOR),
    attributes: mattr?.join(),
    fileType: 'hsaco',
  });
  return { code: readCodeObject(bytes) };
}

function buildAssembly(source: SourceFile, options: TargetOptions, host: Host): Built {
  const { bytes, locations } = assembleWithLocations(source, {
    ...assemblyOptionsOf(options, host),
    fileType: 'hsaco',
    symbols: LOADER_SYMBOLS,
  });
  const code = readCodeObject(bytes);
  const findSource: SourceFinder = (address) =>
    code.elf.sections.map((section) => locations.get(section.name)?.get(address - section.address)).find(Boolean);
  return { code, findSource };
}
