// For this package's tests: runs a few lines of assembly as a shader, or as the body of a kernel.
import { createGpu } from '@wavesmith/amdgpu/gpu';
import { assembleObject } from '@wavesmith/amdgpu/object/assemble';
import { SourceFile } from '@wavesmith/support';
import {
  EmulationError,
  type KernelLaunch,
  LOADER_SYMBOLS,
  runKernel,
  runShader,
  type ShaderLaunch,
  type ShaderResult,
  type Statistics,
} from '../index';

/** A processor, with `/64` after it for wave64 on GFX10. */
export type GpuName = string;

const isWide = (gpu: GpuName): boolean => gpu.endsWith('/64');

/** `|` separates instructions. */
export function assemble(gpu: GpuName, text: string, triple = 'amdgcn-amd-amdhsa'): Uint8Array {
  const target = createGpu({ triple, processor: gpu.split('/')[0], attributes: isWide(gpu) ? '+wavefrontsize64' : '' });
  return assembleObject(new SourceFile('test.s', text.replaceAll(' | ', '\n')), target, { symbols: LOADER_SYMBOLS });
}

export function shade(gpu: GpuName, body: string, launch: ShaderLaunch = {}): ShaderResult {
  const code = assemble(gpu, `.type main,@function | main: | ${body} | .size main, .-main`, 'amdgcn');
  return runShader(code, { waveSize: isWide(gpu) ? 64 : undefined, ...launch });
}

export const LANE_NUMBERS = Uint32Array.from({ length: 64 }, (_, lane) => lane);

export function everyLane(word: number): Uint32Array {
  return new Uint32Array(64).fill(word);
}

/** Directives without their `.amdhsa_`. Unless they say otherwise, s[0:1] points to the arguments. */
export type Directives = Readonly<Record<string, number>>;

export function kernelText(body: string, directives: Directives = {}): string {
  const all = { user_sgpr_kernarg_segment_ptr: 1, next_free_vgpr: 16, next_free_sgpr: 32, ...directives };
  const lines = Object.entries(all).map(([name, value]) => `.amdhsa_${name} ${value}`);
  return [
    '.type k,@function | k:',
    body,
    's_endpgm | .rodata | .p2align 6 | .amdhsa_kernel k',
    ...lines,
    '.end_amdhsa_kernel',
  ].join(' | ');
}

export function launch(
  gpu: GpuName,
  body: string,
  options: Partial<KernelLaunch> & { directives?: Directives } = {},
): Statistics {
  return runKernel(assemble(gpu, kernelText(body, options.directives)), { grid: 64, block: 64, ...options });
}

/** Nothing when it runs to its end. */
export function faultOf(run: () => unknown): EmulationError | undefined {
  try {
    run();
    return undefined;
  } catch (error) {
    if (error instanceof EmulationError) return error;
    throw error;
  }
}
