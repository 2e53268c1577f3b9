// How a GPU is named in assembly, by a target ID, and in an ELF header.
import type { ElfIdentity } from '@wavesmith/mc';
import { fail } from '@wavesmith/support';
import { Feature } from '../generated/features';
import { type Gpu, type ModeSetting, processorForElfMachine } from '../gpu';
import { normalizeTriple } from './triple';

export type CodeObjectVersion = 4 | 5 | 6;

export const DEFAULT_CODE_OBJECT_VERSION: CodeObjectVersion = 6;

/** What `createGpu` takes. */
export interface GpuName {
  readonly triple: string;
  readonly processor: string;
  readonly attributes: string;
}

const EM_AMDGPU = 224;
const MACHINE_MASK = 0xff;
const FIRST_GENERIC_VERSION = 1 << 24;

const SYSTEMS = [
  { os: 'amdhsa', osAbi: 64, triple: 'amdgcn-amd-amdhsa' },
  { os: 'amdpal', osAbi: 65, triple: 'amdgcn-amd-amdpal' },
  { os: 'mesa3d', osAbi: 66, triple: 'amdgcn-mesa-mesa3d' },
];

/** In the order of a target ID. In the header's flags each has two bits for HSA, and one for other systems. */
const MODES = [
  { name: 'sramecc', shift: 10, olderBit: 1 << 9 },
  { name: 'xnack', shift: 8, olderBit: 1 << 8 },
] as const;
const SETTINGS: readonly ModeSetting[] = ['unsupported', 'any', 'off', 'on'];
const SIGNS: Partial<Record<ModeSetting, string>> = { on: '+', off: '-' };

export function mayBeOn(setting: ModeSetting): boolean {
  return setting === 'on' || setting === 'any';
}

/** Such as `amdgcn-amd-amdhsa--gfx906:sramecc+:xnack-`. */
export function targetId(gpu: Gpu): string {
  const { major, minor, stepping } = gpu.info;
  const processor = major >= 9 ? gpu.processor : `gfx${major}${minor}${stepping}`;
  const modes = MODES.map((mode) => {
    const sign = gpu.os === 'amdhsa' && SIGNS[gpu[mode.name]];
    return sign ? `:${mode.name}${sign}` : '';
  });
  return [...normalizeTriple(gpu.triple), processor].join('-') + modes.join('');
}

export function parseTargetId(id: string): GpuName | undefined {
  const [, triple, processor, modes] = /^(amdgcn-\w*-\w*)-\w*-([\w-]+)((?::\w+[+-])*)$/.exec(id) ?? [];
  if (triple === undefined) return undefined;
  return { triple, processor, attributes: modes.replace(/:(\w+)(.)/g, ',$2$1').slice(1) };
}

export function elfIdentity(gpu: Gpu, version: CodeObjectVersion): ElfIdentity {
  const isHsa = gpu.os === 'amdhsa';
  const isGeneric = gpu.has(Feature.RequiresCOV6);
  if (isGeneric && version < 6) fail(`${gpu.processor} needs code object version 6`);
  let flags = gpu.elfMachine | (isHsa && isGeneric ? FIRST_GENERIC_VERSION : 0);
  for (const { name, shift, olderBit } of MODES) {
    flags |= isHsa ? SETTINGS.indexOf(gpu[name]) << shift : mayBeOn(gpu[name]) ? olderBit : 0;
  }
  const osAbi = SYSTEMS.find(({ os }) => os === gpu.os)?.osAbi ?? 0;
  return { machine: EM_AMDGPU, osAbi, abiVersion: isHsa ? version - 2 : 0, flags };
}

/** The GPU that a file was built for, and its code object version if it is for HSA. */
export function readIdentity({ machine, osAbi, abiVersion, flags }: ElfIdentity): GpuName & { version?: number } {
  if (machine !== EM_AMDGPU) fail(`this ELF file is not for an AMD GPU: its machine is ${machine}`);
  const system = SYSTEMS.find((each) => each.osAbi === osAbi);
  const elfMachine = flags & MACHINE_MASK;
  const processor = elfMachine === 0 ? '' : processorForElfMachine(elfMachine);
  if (processor === undefined)
    fail(`this file is for a GPU that is not supported: EF_AMDGPU_MACH is 0x${elfMachine.toString(16)}`);
  const version = system?.os === 'amdhsa' ? abiVersion + 2 : undefined;
  const attributes = (version !== undefined && version >= 4 ? MODES : []).flatMap(({ name, shift }) => {
    const sign = SIGNS[SETTINGS[(flags >> shift) & 3]];
    return sign ? [sign + name] : [];
  });
  return { triple: system?.triple ?? 'amdgcn', processor, attributes: attributes.join(), version };
}
