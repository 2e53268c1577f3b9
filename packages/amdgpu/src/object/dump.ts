import type { MachineInstruction, Opcode } from '@wavesmith/machine';
import {
  type ElfFile,
  type ElfSymbol,
  isSection,
  listCode,
  type ListingHooks,
  readElf,
  SectionFlag,
} from '@wavesmith/mc';
import { instructions } from '../generated/instructions';
import { OperandType } from '../generated/operands';
import { createGpu, type Gpu, type GpuOptions } from '../gpu';
import { assemblyTarget } from './assembly-target';
import { type Kernel, readKernels, readMetadata } from './code-object';
import { STT_AMDGPU_HSA_KERNEL } from './constants';
import { KERNEL_CODE_SIZE } from './descriptors/kernel-code';
import { readIdentity, targetId } from './identity';
import { printYaml } from './metadata/print-yaml';
import { branchDistance } from './relocations';
import { GpuTextStreamer } from './text-streamer';

export interface DumpOptions extends Pick<GpuOptions, 'processor'> {
  /** Features beyond those of the file's header, as -mattr takes them. */
  readonly attributes?: string;
  /** Everything, unless given. */
  readonly parts?: readonly ('code' | 'descriptors' | 'metadata')[];
}

/** The text of `objdump`, in pieces, for an object or a code object. */
export function* dumpObject(bytes: Uint8Array, options: DumpOptions = {}): Generator<string> {
  const { parts = ['code', 'descriptors', 'metadata'] } = options;
  const elf = readElf(bytes);
  const { triple, processor, attributes } = readIdentity(elf.identity);
  const name = { triple, processor: options.processor ?? processor, attributes };
  const kernels = readKernels(elf, name);
  const metadata = parts.includes('metadata') ? readMetadata(elf) : undefined;
  const chosen = createGpu({ ...name, attributes: [attributes, options.attributes ?? ''] });

  yield `file format elf64-amdgpu, for ${targetId(chosen)}\n`;
  if (parts.includes('code')) yield* dumpCode(elf, chosen, options.attributes ? [] : kernels);
  if (parts.includes('descriptors') && kernels.length > 0) {
    yield '\nKernel descriptors:\n';
    for (const kernel of kernels) yield `\n${printDescriptor(kernel)}`;
  }
  if (metadata !== undefined) yield `\nMetadata:\n\n${printYaml(metadata, chosen.os === 'amdpal' ? 16 : 10)}`;
}

/** A kernel is decoded for its own size of wave, and a function for that of the kernel before it. */
function* dumpCode(elf: ElfFile, fallback: Gpu, kernels: readonly Kernel[]): Generator<string> {
  const gpuOfKernel = new Map(kernels.map(({ name, gpu }) => [name, gpu]));
  let gpu = kernels[0]?.gpu ?? fallback;
  const hooks: ListingHooks = {
    branchOperand,
    branchDistance,
    describe({ labels }) {
      for (const { name } of labels) gpu = gpuOfKernel.get(name) ?? gpu;
      const hasHeader = labels.some(({ type }) => type === STT_AMDGPU_HSA_KERNEL);
      return { target: assemblyTarget(gpu), dataSize: hasHeader ? KERNEL_CODE_SIZE : 0 };
    },
  };
  const code = elf.sections.filter(({ flags, bytes }) => flags & SectionFlag.Execute && bytes.length > 0);
  const symbols = new Map(code.map((section) => [section, [] as ElfSymbol[]]));
  for (const symbol of elf.symbols) if (isSection(symbol.section)) symbols.get(symbol.section)?.push(symbol);
  for (const [section, labels] of symbols) yield* listCode(section, labels, hooks);
}

/** For a decoded instruction: how far from it its branch goes, if it has one. */
export function distanceOfBranch({ opcode, operands }: MachineInstruction): number | undefined {
  const index = branchOperand(opcode);
  return index < 0 ? undefined : branchDistance(operands[index].value);
}

function branchOperand(opcode: Opcode): number {
  return instructions.get(opcode).operands.findIndex(({ type }) => type === OperandType.SOPPBrTarget);
}

function printDescriptor({ name, gpu, descriptor }: Kernel): string {
  const streamer = new GpuTextStreamer(gpu);
  streamer.kernelDescriptor(name, descriptor);
  return streamer.finish();
}
