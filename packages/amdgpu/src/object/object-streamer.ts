import {
  binary,
  ByteWriter,
  type ElfIdentity,
  FieldUse,
  fitsInBits,
  type Note,
  ObjectStreamer,
  SectionFlag,
  symbolExpression,
  Visibility,
} from '@wavesmith/mc';
import { fail } from '@wavesmith/support';
import type { Gpu } from '../gpu';
import { assemblyTarget } from './assembly-target';
import { ISA_NAME_NOTE, METADATA_NOTE, PAL_REGISTERS_NOTE, SHN_AMDGPU_LDS, STT_AMDGPU_HSA_KERNEL } from './constants';
import { writeBits } from './descriptors/bits';
import { KERNEL_CODE_FIELDS, KERNEL_CODE_SIZE, type KernelCode, kernelCodeEntries } from './descriptors/kernel-code';
import {
  type DescriptorField,
  directiveOf,
  ENTRY_OFFSET,
  KERNEL_DESCRIPTOR_SIZE,
  type KernelSettings,
  packKernelDescriptor,
} from './descriptors/kernel-descriptor';
import { type CodeObjectVersion, DEFAULT_CODE_OBJECT_VERSION, elfIdentity, targetId } from './identity';
import type { DocumentMap } from './metadata/document';
import type { HsaMetadata } from './metadata/hsa';
import { packDocument } from './metadata/message-pack';
import type { GpuStreamer } from './streamer';

export class GpuObjectStreamer extends ObjectStreamer implements GpuStreamer {
  private version = DEFAULT_CODE_OBJECT_VERSION;

  /** Gives a relocatable object, or a code object that is linked and can be loaded. */
  constructor(
    public gpu: Gpu,
    fileType: 'obj' | 'hsaco',
  ) {
    super(assemblyTarget(gpu), fileType === 'hsaco');
  }

  /** The ELF header says it. */
  targetId(): void {}

  codeObjectVersion(version: CodeObjectVersion): void {
    this.version = version;
  }

  kernelDescriptor(name: string, settings: KernelSettings): void {
    const { gpu } = this;
    this.defineDescriptorSymbol(name);
    const promises = (Object.keys(settings) as DescriptorField[]).flatMap((field) =>
      settings[field] === undefined ? [] : [[field, this.promise(settings[field], directiveOf(field))] as const],
    );
    const start = this.placeholder(KERNEL_DESCRIPTOR_SIZE, (record) => {
      const values = Object.fromEntries(promises.map(([field, value]) => [field, value()]));
      packKernelDescriptor(gpu, values as KernelSettings<number>, record);
    });
    const entry = binary(symbolExpression(name, 'rel64'), '-', symbolExpression(`${name}.kd`));
    this.addField(start + ENTRY_OFFSET.byte, ENTRY_OFFSET.width / 8, FieldUse.Data, entry);
  }

  hsaMetadata(metadata: HsaMetadata): void {
    this.addNote({ ...METADATA_NOTE, content: packDocument(metadata) });
  }

  isaName(): void {
    this.addNote({ ...ISA_NAME_NOTE, content: new TextEncoder().encode(targetId(this.gpu)) });
  }

  palMetadata(metadata: DocumentMap): void {
    this.addNote({ ...METADATA_NOTE, content: packDocument(metadata) });
  }

  palRegisters(words: readonly number[]): void {
    const content = words.reduce((writer, word) => writer.integer(4, word), new ByteWriter()).finish();
    this.addNote({ ...PAL_REGISTERS_NOTE, content });
  }

  hsaKernel(name: string): void {
    this.symbols.get(name).type = STT_AMDGPU_HSA_KERNEL;
  }

  kernelCode(code: KernelCode): void {
    const fields = kernelCodeEntries(this.gpu, code).map(([name, value]) => ({
      name,
      value: this.promise(value, name),
    }));
    this.placeholder(KERNEL_CODE_SIZE, (record) => {
      for (const { name, value } of fields) {
        const bits = KERNEL_CODE_FIELDS[name];
        if (!fitsInBits(value(), bits.width)) fail(`${name} has ${bits.width} bits, too few for ${value()}`);
        writeBits(record, bits, value());
      }
    });
  }

  ldsSymbol(name: string, size: number, alignment: number): void {
    this.common(name, size, alignment, SHN_AMDGPU_LDS);
  }

  protected identity(): ElfIdentity {
    return elfIdentity(this.gpu, this.version);
  }

  /** It is as visible as its kernel, which in turn may not be replaced by one from another file. */
  private defineDescriptorSymbol(name: string): void {
    const descriptor = `${name}.kd`;
    this.label(descriptor);
    this.symbolType(descriptor, 'object');
    this.completeSymbols(() => {
      const [kernel, symbol] = [this.symbols.get(name), this.symbols.get(descriptor)];
      if (!kernel.isDefined && kernel.binding === undefined) fail(`the kernel '${name}' is not defined`);
      symbol.size = KERNEL_DESCRIPTOR_SIZE;
      symbol.binding ??= kernel.binding;
      symbol.visibility ||= kernel.visibility;
      kernel.visibility ||= Visibility.Protected;
    });
  }

  /** Only the HSA runtime reads notes from memory. */
  private addNote(note: Note): void {
    this.note(note, this.gpu.os === 'amdhsa' ? SectionFlag.Allocate : SectionFlag.None);
  }
}
