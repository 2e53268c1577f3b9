// Reads what a loader needs from a code object, or from a relocatable object, which is linked first.
import {
  ByteReader,
  type ElfFile,
  type ElfSymbol,
  ElfType,
  isSection,
  link,
  loadImage,
  notesOf,
  readElf,
  SymbolType,
  type SymbolResolver,
} from '@wavesmith/mc';
import { fail } from '@wavesmith/support';
import { createGpu, type Gpu } from '../gpu';
import { METADATA_NOTE, STT_AMDGPU_HSA_KERNEL } from './constants';
import { readBits } from './descriptors/bits';
import {
  ENTRY_OFFSET,
  KERNEL_DESCRIPTOR_SIZE,
  type KernelDescriptor,
  unpackKernelDescriptor,
} from './descriptors/kernel-descriptor';
import { type GpuName, readIdentity } from './identity';
import type { Document } from './metadata/document';
import { checkHsaMetadata, type HsaMetadata, type KernelMetadata } from './metadata/hsa';
import { unpackDocument } from './metadata/message-pack';
import { RELOCATIONS } from './relocations';

/** Addresses count from where the file is loaded. */
export interface CodeObject {
  /** Its segments, sections, symbols and dynamic relocations. */
  readonly elf: ElfFile;
  /** The header does not give the size of a wave: see `Kernel.gpu`. */
  readonly gpuName: GpuName;
  readonly kernels: readonly Kernel[];
  /** In order of address. */
  readonly functions: readonly CodeFunction[];
  readonly metadata: HsaMetadata | undefined;
  /** Its memory when loaded at `base`. `resolve` gives undefined symbols, such as SCRATCH_RSRC_DWORD0. */
  load(base: number, resolve?: SymbolResolver): Uint8Array;
}

export interface Kernel {
  readonly name: string;
  /** With the kernel's size of wave. */
  readonly gpu: Gpu;
  readonly entry: number;
  readonly descriptorAddress: number;
  readonly descriptor: KernelDescriptor;
  readonly metadata: KernelMetadata | undefined;
}

export interface CodeFunction {
  readonly name: string;
  readonly address: number;
  readonly size: number;
  /** Its part of `.AMDGPU.config`: values by the address of a hardware register. See `unpackProgramResources`. */
  readonly config: ReadonlyMap<number, number> | undefined;
}

export function readCodeObject(bytes: Uint8Array): CodeObject {
  return codeObjectOf(readElf(bytes));
}

/** A relocatable object is linked. */
export function codeObjectOf(file: ElfFile): CodeObject {
  const { version, ...gpuName } = readIdentity(file.identity);
  if (version !== undefined && (version < 3 || version > 6)) fail(`code object version ${version} is not supported`);
  const elf = file.type === ElfType.Relocatable ? readElf(link(file, RELOCATIONS)) : file;
  const document = version === undefined ? undefined : readMetadata(elf);
  const metadata =
    document === undefined ? undefined : checkHsaMetadata(document, (why) => fail(`invalid metadata: ${why}`));
  return {
    elf,
    gpuName,
    metadata,
    kernels: readKernels(elf, gpuName, metadata),
    functions: readFunctions(elf),
    load: (base, resolve) => loadImage(elf, RELOCATIONS, base, resolve),
  };
}

/** For HSA or for PAL. */
export function readMetadata(elf: ElfFile): Document | undefined {
  const note = [...notesOf(elf)].find(
    ({ owner, type }) => owner === METADATA_NOTE.owner && type === METADATA_NOTE.type,
  );
  return note && unpackDocument(note.content);
}

/** In a relocatable object, `entry` means nothing yet. */
export function readKernels(elf: ElfFile, gpuName: GpuName, metadata?: HsaMetadata): Kernel[] {
  const [gpu, wave64] = ['', '+wavefrontsize64'].map((size) =>
    createGpu({ ...gpuName, attributes: [gpuName.attributes, size].filter(Boolean).join() }),
  );
  const bySymbol = new Map(metadata?.['amdhsa.kernels']?.map((kernel) => [kernel['.symbol'], kernel]));
  return elf.symbols.flatMap(({ name, section, value, type }) => {
    if (!name.endsWith('.kd') || type !== SymbolType.Object || !isSection(section)) return [];
    const descriptorAddress = Number(value);
    if (descriptorAddress < section.address) fail(`malformed ELF file: '${name}' lies outside its section`);
    const record = new ByteReader(section.bytes, `'${name}'`, descriptorAddress - section.address).take(
      KERNEL_DESCRIPTOR_SIZE,
    );
    const descriptor = unpackKernelDescriptor(gpu, record);
    return {
      name: name.slice(0, -'.kd'.length),
      gpu: descriptor.wavefrontSize32 ? gpu : wave64,
      entry: descriptorAddress + Number(readBits(record, ENTRY_OFFSET)),
      descriptorAddress,
      descriptor,
      metadata: bySymbol.get(name),
    };
  });
}

function readFunctions(elf: ElfFile): CodeFunction[] {
  const isFunction = ({ type, section }: ElfSymbol): boolean =>
    (type === SymbolType.Function || type === STT_AMDGPU_HSA_KERNEL) && isSection(section);
  const symbols = elf.symbols.filter(isFunction).sort((a, b) => Number(a.value) - Number(b.value));
  const configs = readConfigs(elf);
  let nth = -1;
  return symbols.map(({ name, value, size }, index) => {
    const isAlias = value === symbols[index - 1]?.value;
    return { name, address: Number(value), size, config: configs[isAlias ? nth : ++nth] };
  });
}

/** The count of spilled VGPRs, which ends each function's part. */
const LAST_CONFIG_KEY = 8;

function readConfigs({ sections }: ElfFile): Map<number, number>[] {
  const bytes = sections.find(({ name }) => name === '.AMDGPU.config')?.bytes ?? new Uint8Array();
  const configs = [new Map<number, number>()];
  for (const reader = new ByteReader(bytes, "'.AMDGPU.config'"); !reader.atEnd;) {
    const key = reader.number(4);
    configs.at(-1)!.set(key, reader.number(4));
    if (key === LAST_CONFIG_KEY) configs.push(new Map());
  }
  return configs.filter(({ size }) => size > 0);
}
