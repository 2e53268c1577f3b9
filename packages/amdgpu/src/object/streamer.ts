import type { Streamer } from '@wavesmith/mc';
import type { Gpu } from '../gpu';
import type { KernelCode } from './descriptors/kernel-code';
import type { KernelSettings } from './descriptors/kernel-descriptor';
import type { CodeObjectVersion } from './identity';
import type { DocumentMap } from './metadata/document';
import type { HsaMetadata } from './metadata/hsa';

/** A `Streamer` that also takes AMDGPU's own directives. */
export interface GpuStreamer extends Streamer {
  /** It changes together with `target`. */
  gpu: Gpu;
  /** `.amdgcn_target`, which opens a file for HSA or PAL. */
  targetId(): void;
  codeObjectVersion(version: CodeObjectVersion): void;
  /** Defines `name.kd` here, which should be in `.rodata` and aligned to 64 bytes. */
  kernelDescriptor(name: string, settings: KernelSettings): void;
  hsaMetadata(metadata: HsaMetadata): void;
  /** `.amd_amdgpu_isa`, which closes a file that is not for HSA. */
  isaName(): void;
  palMetadata(metadata: DocumentMap): void;
  /** PAL's older metadata: registers and their values, in turn. */
  palRegisters(words: readonly number[]): void;
  /** For Mesa: marks a symbol as a kernel, before its label. */
  hsaKernel(name: string): void;
  /** For Mesa: the header that follows a kernel's label. */
  kernelCode(code: KernelCode): void;
  /** A variable in LDS that the driver places. */
  ldsSymbol(name: string, size: number, alignment: number): void;
}
