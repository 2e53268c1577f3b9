import { printExpression, printSymbolName, type TextOptions, TextStreamer } from '@wavesmith/mc';
import type { Gpu } from '../gpu';
import { assemblyTarget } from './assembly-target';
import { type KernelCode, kernelCodeEntries } from './descriptors/kernel-code';
import {
  DESCRIPTOR_FIELDS,
  directiveOf,
  hasField,
  type KernelSettings,
  withDefaults,
} from './descriptors/kernel-descriptor';
import { type CodeObjectVersion, targetId } from './identity';
import type { DocumentMap } from './metadata/document';
import type { HsaMetadata } from './metadata/hsa';
import { printYaml } from './metadata/print-yaml';
import type { GpuStreamer } from './streamer';

export class GpuTextStreamer extends TextStreamer implements GpuStreamer {
  constructor(
    public gpu: Gpu,
    options?: TextOptions,
  ) {
    super(assemblyTarget(gpu), options);
  }

  targetId(): void {
    this.stringStatement('.amdgcn_target', targetId(this.gpu));
  }

  codeObjectVersion(version: CodeObjectVersion): void {
    this.statement(`.amdhsa_code_object_version ${version}`);
  }

  kernelDescriptor(name: string, settings: KernelSettings): void {
    const values = withDefaults(this.gpu, settings);
    this.statement(`.amdhsa_kernel ${printSymbolName(name)}`);
    for (const field of DESCRIPTOR_FIELDS) {
      // The target ID already says whether the XNACK mask is reserved.
      if (!hasField(this.gpu, field) || field === 'reserveXnackMask') continue;
      this.statement(`\t${directiveOf(field)} ${printExpression(values[field])}`);
    }
    this.statement('.end_amdhsa_kernel');
  }

  hsaMetadata(metadata: HsaMetadata): void {
    this.write(`\t.amdgpu_metadata\n${printYaml(metadata)}\n\t.end_amdgpu_metadata\n`);
  }

  isaName(): void {
    this.stringStatement('.amd_amdgpu_isa', targetId(this.gpu));
  }

  palMetadata(metadata: DocumentMap): void {
    this.write(`\t.amdgpu_pal_metadata\n${printYaml(metadata, 16)}\t.end_amdgpu_pal_metadata\n`);
  }

  palRegisters(words: readonly number[]): void {
    this.statement(`.amd_amdgpu_pal_metadata ${words.map((word) => `0x${word.toString(16)}`).join()}`);
  }

  hsaKernel(name: string): void {
    this.statement(`.amdgpu_hsa_kernel ${printSymbolName(name)}`);
  }

  kernelCode(code: KernelCode): void {
    this.statement('.amd_kernel_code_t');
    for (const [field, value] of kernelCodeEntries(this.gpu, code))
      this.statement(`\t${field} = ${printExpression(value)}`);
    this.statement('.end_amd_kernel_code_t');
  }

  ldsSymbol(name: string, size: number, alignment: number): void {
    this.statement(`.amdgpu_lds ${printSymbolName(name)}, ${size}, ${alignment}`);
  }
}
