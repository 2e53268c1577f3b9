import { createGpu } from '@wavesmith/amdgpu/gpu';
import * as forGpu from '@wavesmith/amdgpu/object/assemble';
import { Cpu } from '@wavesmith/cpu';
import * as forCpu from '@wavesmith/cpu/assembly/assemble';
import type { AssemblerOptions, TextOptions } from '@wavesmith/mc';
import { riscv } from '@wavesmith/riscv';
import { fail, type SourceFile } from '@wavesmith/support';
import type { Host } from '../framework/host';
import { loadDescription } from './load-description';

export interface TargetFlags {
  readonly triple?: string;
  readonly targetDescription?: string;
  readonly mcpu?: string;
  readonly mattr?: readonly string[];
}

/** What can be made of one input, for one target. */
export interface Assembler {
  assembleObject(options: forGpu.ObjectOptions): Uint8Array;
  assembleToText(options: AssemblerOptions & TextOptions): string;
  disassembleText(options: AssemblerOptions & TextOptions): string;
}

export async function chooseAssembler(source: SourceFile, flags: TargetFlags, host: Host): Promise<Assembler> {
  const { triple, targetDescription, mcpu, mattr } = flags;
  const architecture = triple?.split('-')[0] ?? 'amdgcn';
  if (targetDescription === undefined && architecture === 'amdgcn') return gpuAssembler(source, flags);
  if (targetDescription === undefined && architecture !== riscv.architecture) {
    fail(`unknown architecture '${architecture}'; there are amdgcn and ${riscv.architecture}`);
  }
  const description = targetDescription === undefined ? riscv : await loadDescription(targetDescription, host);
  const cpu = new Cpu(description, { triple, processor: mcpu, attributes: mattr?.join() });
  return {
    assembleObject: (options) =>
      options.fileType === 'hsaco' ? fail('-filetype=hsaco is for GPUs') : forCpu.assembleObject(source, cpu, options),
    assembleToText: (options) => forCpu.assembleToText(source, cpu, options),
    disassembleText: (options) => forCpu.disassembleText(source, cpu, options),
  };
}

function gpuAssembler(source: SourceFile, { triple, mcpu, mattr }: TargetFlags): Assembler {
  const named = triple === undefined || mcpu === undefined ? forGpu.gpuNamedIn(source) : undefined;
  const attributes = mattr ?? (mcpu === undefined ? named?.attributes : undefined);
  const gpu = createGpu({ triple: triple ?? named?.triple, processor: mcpu ?? named?.processor, attributes });
  return {
    assembleObject: (options) => forGpu.assembleObject(source, gpu, options),
    assembleToText: (options) => forGpu.assembleToText(source, gpu, options),
    disassembleText: (options) => forGpu.disassembleText(source, gpu, options),
  };
}
