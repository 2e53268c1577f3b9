// How the hardware has to be set up for an entry point.
import type { IrFunction, IrModule } from '@wavesmith/ir';
import type { MachineFunction } from '@wavesmith/machine';
import { fail } from '@wavesmith/support';
import { type FunctionInfo, functionInfo, type PreloadedValue } from '../function-info';
import { Feature } from '../generated/features';
import { Reg } from '../generated/registers';
import type { Gpu } from '../gpu';
import { codeObjectVersion } from '../lowering/code-object-version';
import { type ArgumentBlock, layOutArguments } from '../lowering/kernel-arguments';
import type { KernelSettings } from '../object/descriptors/kernel-descriptor';
import { extraSgprs } from '../object/descriptors/register-counts';
import { type CodeObjectVersion, mayBeOn } from '../object/identity';
import type { Resources } from './resources';

/** Before version 5 of the code object a launch cannot size the stack, so one of unknown size gets this much more. */
const ASSUMED_STACK = 16384;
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
  readonly usesScratch: boolean;
  readonly version: CodeObjectVersion;
  readonly settings: KernelSettings<number>;
}

export function describeLaunch(
  module: IrModule,
  source: IrFunction,
  fn: MachineFunction<Gpu>,
  measured: Resources,
): Launch {
  const gpu = fn.target;
  const version = codeObjectVersion(module);
  const isGuessed = version === 4 && measured.hasDynamicStack;
  const resources = isGuessed
    ? { ...measured, stack: measured.stack + ASSUMED_STACK, hasDynamicStack: false }
    : measured;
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
    ? argumentBlock.hiddenOffset + hiddenArgumentBytes(gpu, version, source)
    : Math.ceil(argumentBlock.end / 4) * 4;
  const usesFlatScratch = resources.usesFlatScratch && gpu.generation >= 7;
  const usesScratch =
    resources.stack > 0 || resources.hasDynamicStack || fn.frame.hasCalls || has('flatScratchInit') > 0;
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
    userSgprCount: has('implicitBufferPtr') ? 2 : firstSystemSgpr(info),
    usesDynamicStack: Number(resources.hasDynamicStack),
    systemSgprPrivateSegmentWavefrontOffset: Number(usesScratch),
    enablePrivateSegment: Number(usesScratch),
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
    usesScratch,
    version,
    settings,
  };
}

/** It follows the user SGPRs, and any padding that they need. */
function firstSystemSgpr({ argumentInfo: { workGroupIDX } }: FunctionInfo): number | undefined {
  return workGroupIDX && workGroupIDX.register - Reg.SGPR0;
}

function hiddenArgumentBytes(gpu: Gpu, version: CodeObjectVersion, { attributes }: IrFunction): number {
  if (gpu.os === 'mesa3d') return 16;
  return Number(attributes.get('amdgpu-implicitarg-num-bytes') ?? (version === 4 ? 56 : 256));
}
