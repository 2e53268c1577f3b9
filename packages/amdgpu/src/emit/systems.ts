// What each operating system's loader expects beside the code.
import { sectionNamed } from '@wavesmith/mc';
import { symbolName } from '@wavesmith/mc/emit/symbols';
import { packProgramResources } from '../object/descriptors/kernel-descriptor';
import { type CodeObjectVersion, targetId } from '../object/identity';
import { hsaMetadata, type KernelMetadata } from '../object/metadata/hsa';
import type { GpuStreamer } from '../object/streamer';
import { kernelMetadata } from './hsa-metadata';
import type { Launch } from './launch';

export interface System {
  begin(): void;
  /** Follows an entry point's code, and may leave any section current. */
  describe(launch: Launch): void;
  end(): void;
}

export function systemFor(streamer: GpuStreamer, version: CodeObjectVersion): System {
  return streamer.gpu.os === 'amdhsa' ? hsa(streamer, version) : bare(streamer);
}

function hsa(streamer: GpuStreamer, version: CodeObjectVersion): System {
  const kernels: KernelMetadata[] = [];
  return {
    begin() {
      streamer.targetId();
      streamer.codeObjectVersion(version);
    },
    describe(launch) {
      streamer.section(sectionNamed('.rodata'));
      streamer.align(64);
      streamer.kernelDescriptor(symbolName(launch.source), launch.settings);
      kernels.push(kernelMetadata(launch));
    },
    end: () => streamer.hsaMetadata(hsaMetadata(targetId(streamer.gpu), version, kernels)),
  };
}

const [COMPUTE_PGM_RSRC1, COMPUTE_PGM_RSRC2, COMPUTE_TMPRING_SIZE] = [0xb848, 0xb84c, 0xb860];
const [LDS_SIZE_SHIFT, WAVE_STACK_SHIFT] = [15, 12];

/** `.AMDGPU.config` has pairs of a hardware register and its value. */
function bare(streamer: GpuStreamer): System {
  return {
    begin() {},
    describe({ gpu, settings, info, resources }) {
      const { rsrc1, rsrc2 } = packProgramResources(gpu, settings);
      const ldsBlocks = Math.ceil(info.ldsSize / (gpu.generation === 6 ? 256 : 512));
      const stackBlocks = Math.ceil((resources.stack * gpu.waveSize) / 1024);
      const pairs = [
        [COMPUTE_PGM_RSRC1, rsrc1],
        [COMPUTE_PGM_RSRC2, rsrc2 | (ldsBlocks << LDS_SIZE_SHIFT)],
        [COMPUTE_TMPRING_SIZE, stackBlocks << WAVE_STACK_SHIFT],
      ];
      streamer.section(sectionNamed('.AMDGPU.config'));
      for (const word of pairs.flat()) streamer.value(word, 4);
    },
    end: () => streamer.isaName(),
  };
}
