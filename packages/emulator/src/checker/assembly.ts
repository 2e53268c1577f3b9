// The checker for assembly, and the assembling that `run` shares with it.
import { createGpu, type Gpu, type GpuOptions } from '@wavesmith/amdgpu/gpu';
import { assembleObject, gpuNamedIn, type ObjectOptions } from '@wavesmith/amdgpu/object/assemble';
import { distanceOfBranch } from '@wavesmith/amdgpu/object/dump';
import { decodeSource, fail, type SourceFile, type SourceLocation } from '@wavesmith/support';
import { checkObject, type Finding } from './check';
import { insertFixes } from './fix';

/** The GPU is the one that the text names, unless these say otherwise. */
export type AssemblyOptions = GpuOptions & Pick<ObjectOptions, 'readFile' | 'includePaths' | 'symbols' | 'fileType'>;

export interface Assembled {
  readonly bytes: Uint8Array;
  readonly waveSize: 32 | 64;
  /** By section, and by offset into it, where each instruction is written. */
  readonly locations: ReadonlyMap<string, ReadonlyMap<number, SourceLocation>>;
  /** A branch that has a number for its target, if there is one. */
  readonly countedBranch: SourceLocation | undefined;
}

function gpuFor(source: SourceFile, { triple, processor, attributes = [] }: GpuOptions): Gpu {
  const named = gpuNamedIn(source);
  return createGpu({
    triple: triple ?? named?.triple ?? (source.text.includes('.AMDGPU.config') ? 'amdgcn' : undefined),
    processor:
      processor ?? named?.processor ?? fail(`'${source.name}' has no .amdgcn_target, so name its GPU with -mcpu`),
    attributes: [named?.attributes ?? '', attributes].flat().filter(Boolean),
  });
}

export function assembleWithLocations(source: SourceFile, options: AssemblyOptions = {}): Assembled {
  const gpu = gpuFor(source, options);
  const locations = new Map<string, Map<number, SourceLocation>>();
  let countedBranch: SourceLocation | undefined;
  const bytes = assembleObject(source, gpu, {
    ...options,
    onPlacement: (location, section, offset) =>
      locations.set(section, (locations.get(section) ?? new Map()).set(offset, location)),
    onInstruction(instruction, location) {
      const isCounted =
        distanceOfBranch(instruction) !== undefined &&
        instruction.operands.every((each) => each.isRegister || each.isImmediate);
      if (isCounted) countedBranch ??= location;
    },
  });
  return { bytes, waveSize: gpu.waveSize, locations, countedBranch };
}

export function checkAssembly(source: SourceFile, options?: AssemblyOptions): Finding[] {
  const assembled = assembleWithLocations(source, options);
  return checkObject(assembled.bytes, assembled);
}

export interface Fixed {
  readonly text: Uint8Array;
  /** What was mended, with places in the text as it was then. */
  readonly fixed: readonly Finding[];
  /** In the new text: waits that are too strict, and what lies in an included file. */
  readonly remaining: readonly Finding[];
}

/** One round mends all but the uses of a macro that need different fixes. */
const MOST_ROUNDS = 8;

/** Inserts the waits and separators that are missing, and leaves every other byte as it is. */
export function fixAssembly(name: string, original: Uint8Array, options?: AssemblyOptions): Fixed {
  const fixed: Finding[] = [];
  for (let text = original, round = 0; ; round++) {
    const source = decodeSource(name, text);
    const assembled = assembleWithLocations(source, options);
    const findings = checkObject(assembled.bytes, assembled);
    const fixable = findings.filter(({ fix }) => fix?.before.location?.file === source);
    if (fixable.length === 0 || round === MOST_ROUNDS) return { text, fixed, remaining: findings };
    if (assembled.countedBranch)
      fail('inserting an instruction could move the target of this branch; give it a label', assembled.countedBranch);
    for (const finding of fixable) fixed.push(finding);
    text = insertFixes(text, source, fixable);
  }
}
