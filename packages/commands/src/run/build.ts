// Makes a code object of the text that `run` is given. A run of a code object does not load this.
import { createGpu } from '@wavesmith/amdgpu/gpu';
import { assembleObject, gpuNamedIn } from '@wavesmith/amdgpu/object/assemble';
import { type CodeObject, readCodeObject } from '@wavesmith/amdgpu/object/code-object';
import { LOADER_SYMBOLS, type SourceFinder } from '@wavesmith/emulator';
import { fail, type SourceFile, type SourceLocation } from '@wavesmith/support';
import type { Host } from '../framework/host';

export interface TargetOptions {
  readonly mtriple?: string;
  readonly mcpu?: string;
  readonly mattr?: readonly string[];
}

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

function buildAssembly(source: SourceFile, { mtriple, mcpu, mattr }: TargetOptions, host: Host): Built {
  const named = gpuNamedIn(source);
  const gpu = createGpu({
    triple: mtriple ?? named?.triple ?? (source.text.includes('.AMDGPU.config') ? 'amdgcn' : undefined),
    processor: mcpu ?? named?.processor ?? fail(`'${source.name}' has no .amdgcn_target, so name its GPU with -mcpu`),
    attributes: [named?.attributes ?? '', ...(mattr ?? [])].filter(Boolean),
  });
  const locations = new Map<string, SourceLocation>();
  const bytes = assembleObject(source, gpu, {
    fileType: 'hsaco',
    symbols: LOADER_SYMBOLS,
    readFile: (path) => host.readFile(path),
    onPlacement: (location, section, offset) => locations.set(`${offset} ${section}`, location),
  });
  const code = readCodeObject(bytes);
  const findSource: SourceFinder = (address) =>
    code.elf.sections.map((section) => locations.get(`${address - section.address} ${section.name}`)).find(Boolean);
  return { code, findSource };
}
