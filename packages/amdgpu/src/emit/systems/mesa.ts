// Mesa, like a triple with no operating system, reads `.AMDGPU.config`: pairs of a hardware register and its value.
import { sectionNamed } from '@wavesmith/mc';
import { symbolName } from '@wavesmith/mc/emit/symbols';
import { isKernel } from '../../lowering/conventions';
import { KERNEL_CODE_FIELDS, type KernelCode } from '../../object/descriptors/kernel-code';
import {
  KERNEL_DESCRIPTOR_SIZE,
  packKernelDescriptor,
  packProgramResources,
  RSRC1,
  PROPERTIES,
} from '../../object/descriptors/kernel-descriptor';
import { readBits } from '../../object/descriptors/bits';
import { mayBeOn } from '../../object/identity';
import type { GpuStreamer } from '../../object/streamer';
import type { Launch } from '../launch';
import type { OwnResources } from '../resources';
import { COMPUTE, ConfigRegister, programResources, stageOf } from './stages';
import type { System } from './system';

const WAVE_STACK_SHIFT = 12;
/** These stand where the address of a register would. */
const [SPILLED_SGPRS, SPILLED_VGPRS] = [4, 8];
/** Of a graphics stage's two registers, the driver takes only the counts of registers and the pixel shader's LDS. */
const [REGISTER_COUNTS, EXTRA_LDS] = [0x3ff, 0xff00];

export function mesa(streamer: GpuStreamer): System {
  return {
    label(launch) {
      const name = symbolName(launch.source);
      const hasHeader = launch.gpu.os === 'mesa3d' && isKernel(launch.source.callingConvention);
      if (hasHeader) streamer.hsaKernel(name);
      streamer.label(name);
      if (hasHeader) streamer.kernelCode(kernelCode(launch));
    },
    describe: (launch, own) => writePart(streamer, configuration(launch), own),
    describeCallable(_, own) {
      const { rsrc1 } = packProgramResources(streamer.gpu, {
        nextFreeVgpr: own.vgprs,
        nextFreeSgpr: own.sgprs,
        reserveVcc: Number(own.usesVcc),
        reserveFlatScratch: Number(own.usesFlatScratch),
      });
      writePart(streamer, [[COMPUTE.rsrc1, rsrc1]], own);
    },
    end: () => streamer.isaName(),
  };
}

/** Every function has a part, and readers know its end by the two counts of spills. */
function writePart(streamer: GpuStreamer, pairs: [number, number][], own: OwnResources): void {
  streamer.section(sectionNamed('.AMDGPU.config'));
  for (const word of [...pairs.flat(), SPILLED_SGPRS, own.spilledSgprs, SPILLED_VGPRS, own.spilledVgprs])
    streamer.value(word, 4);
}

function configuration(launch: Launch): [register: number, value: number][] {
  const { gpu, info, resources } = launch;
  const stage = stageOf(launch);
  const { rsrc1, rsrc2 } = programResources(launch);
  const unit = gpu.generation >= 11 ? 256 : 1024;
  const waveStack = Math.ceil((resources.stack * gpu.waveSize) / unit) << WAVE_STACK_SHIFT;
  if (stage.name === 'cs')
    return [
      [stage.rsrc1, rsrc1],
      [stage.rsrc1 + 4, rsrc2],
      [ConfigRegister.ComputeScratchRing, waveStack],
    ];
  const pairs: [number, number][] = [
    [stage.rsrc1, rsrc1 & REGISTER_COUNTS],
    [ConfigRegister.GraphicsScratchRing, waveStack],
  ];
  if (stage.name !== 'ps') return pairs;
  return [
    ...pairs,
    [stage.rsrc1 + 4, rsrc2 & EXTRA_LDS],
    [ConfigRegister.PixelInputEnable, info.psInputEnable],
    [ConfigRegister.PixelInputAddress, info.psInputAddr],
  ];
}

/** The header has the launch's registers and flags where HSA's descriptor has them. */
function kernelCode(launch: Launch): KernelCode {
  const { gpu, info, resources, settings } = launch;
  const descriptor = new Uint8Array(KERNEL_DESCRIPTOR_SIZE);
  packKernelDescriptor(gpu, settings, descriptor);
  const shared = Object.entries(KERNEL_CODE_FIELDS).filter(([, { byte }]) => byte >= RSRC1 && byte <= PROPERTIES);
  return {
    ...Object.fromEntries(shared.map(([name, bits]) => [name, Number(readBits(descriptor, bits))])),
    private_element_size: 1,
    is_ptr64: 1,
    is_dynamic_callstack: Number(resources.hasDynamicStack),
    is_xnack_enabled: Number(mayBeOn(gpu.xnack)),
    workitem_private_segment_byte_size: resources.stack,
    workgroup_group_segment_byte_size: info.ldsSize,
    kernarg_segment_byte_size: launch.argumentBytes,
    kernarg_segment_alignment: Math.log2(Math.max(16, launch.argumentBlock.alignment)),
    wavefront_sgpr_count: launch.sgprCount,
    workitem_vgpr_count: resources.vgprs,
  };
}
