// How the hardware has to be set up for an entry point.
import type { IrFunction, IrModule } from '@wavesmith/ir';
import type { MachineFunction } from '@wavesmith/machine';
import { fail } from '@wavesmith/support';
import { type FunctionInfo, functionInfo, type PreloadedValue } from '../function-info';
import { Feature } from '../generated/features';
import type { Gpu } from '../gpu';
import { type ArgumentBlock, layOutArguments } from '../lowering/kernel-arguments';
import type { KernelSettings } from '../object/descriptors/kernel-descriptor';
import { extraSgprs } from '../object/descriptors/register-counts';
import { mayBeOn } from '../object/identity';
import type { Resources } from './resources';

export const HIDDEN_ARGUMENT_BYTES = 256;
/** The most stack that a wave can have, in bytes. */
const LARGEST_WAVE_STACK = 1024 * 8191;

export interface Launch {
  readonly gpu: Gpu;
  readonly source: IrFunction;
  readonly info: FunctionInfo;
  readonly resources: Resources;
  readonly argumentBlock: ArgumentBlock;
  /** With the hidden arguments, if the code reads them. */
  readonly argumentBytes: number;
  /** With vcc and its kin. */
  readonly sgprCount: number;
  readonly settings: KernelSettings<number>;
}

export function describeLaunch(
  module: IrModule,
  source: IrFunction,
  fn: MachineFunction<Gpu>,
  resources: Resources,
): Launch {
  const gpu = fn.target;
  const info = functionInfo(fn);
  const { mode, ldsSize } = info;
  const checkLimit = (what: string, used: number, limit: number): void => {
    if (used > limit)
      fail(
        `'${fn.name}' needs ${used} bytes of ${what}, and ${gpu.processor} has ${limit}`,
        module.source.at(source.sourceOffset),
      );
  };
  checkLimit('LDS', ldsSize, gpu.has(Feature.LocalMemorySize65536) ? 65536 : 32768);
  checkLimit('stack for each lane', resources.stack, Math.floor(LARGEST_WAVE_STACK / gpu.waveSize));

  const has = (name: PreloadedValue): number => Number(info.argumentInfo[name] !== undefined);
  const argumentBlock = layOutArguments(gpu, module.dataLayout, source);
  const argumentBytes = has('implicitArgPtr')
    ? argumentBlock.hiddenOffset + HIDDEN_ARGUMENT_BYTES
    : Math.ceil(argumentBlock.end / 4) * 4;
  const usesFlatScratch = resources.usesFlatScratch && gpu.generation >= 7;
  const special = { vcc: resources.usesVcc, flatScratch: usesFlatScratch, xnack: mayBeOn(gpu.xnack) };
  const settings: KernelSettings<number> = {
    groupSegmentFixedSize: ldsSize,
    privateSegmentFixedSize: resources.stack,
    kernargSize: argumentBytes,
    userSgprPrivateSegmentBuffer: has('privateSegmentBuffer'),
    userSgprDispatchPtr: has('dispatchPtr'),
    userSgprQueuePtr: has('queuePtr'),
    userSgprKernargSegmentPtr: has('kernargSegmentPtr'),
    userSgprDispatchId: has('dispatchID'),
    userSgprFlatScratchInit: has('flatScratchInit'),
    usesDynamicStack: Number(resources.hasDynamicStack),
    systemSgprPrivateSegmentWavefrontOffset: Number(
      resources.stack > 0 || resources.hasDynamicStack || fn.frame.hasCalls || has('flatScratchInit') > 0,
    ),
    systemSgprWorkgroupIdX: has('workGroupIDX'),
    systemSgprWorkgroupIdY: has('workGroupIDY'),
    systemSgprWorkgroupIdZ: has('workGroupIDZ'),
    systemVgprWorkitemId: has('workItemIDZ') ? 2 : has('workItemIDY'),
    nextFreeVgpr: Math.max(1, resources.vgprs),
    nextFreeSgpr: resources.sgprs,
    reserveVcc: Number(resources.usesVcc),
    reserveFlatScratch: Number(usesFlatScratch),
    floatDenormMode32: Number(mode.fp32InputDenormals) + 2 * Number(mode.fp32OutputDenormals),
    floatDenormMode16And64: Number(mode.fp64Fp16InputDenormals) + 2 * Number(mode.fp64Fp16OutputDenormals),
    dx10Clamp: Number(mode.dx10Clamp),
    ieeeMode: Number(mode.ieee),
  };
  return {
    gpu,
    source,
    info,
    resources,
    argumentBlock,
    argumentBytes,
    sgprCount: resources.sgprs + extraSgprs(gpu, special),
    settings,
  };
}
