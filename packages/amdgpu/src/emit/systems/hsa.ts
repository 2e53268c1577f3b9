// HSA has a descriptor for each kernel, and one document that tells the runtime about their arguments.
import { sectionNamed } from '@wavesmith/mc';
import { symbolName } from '@wavesmith/mc/emit/symbols';
import { type CodeObjectVersion, targetId } from '../../object/identity';
import { hsaMetadata, type KernelMetadata } from '../../object/metadata/hsa';
import type { GpuStreamer } from '../../object/streamer';
import { kernelMetadata } from './hsa-metadata';
import type { System } from './system';

export function hsa(streamer: GpuStreamer, version: CodeObjectVersion): System {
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
