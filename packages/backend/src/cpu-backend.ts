import { Cpu, type CpuDescription } from '@wavesmith/cpu';
import { assemblyTarget, CpuObjectStreamer } from '@wavesmith/cpu/assembly/target';
import { mirDialect } from '@wavesmith/cpu/dialect';
import { pipeline } from '@wavesmith/cpu/passes/pipeline';
import { createSelector } from '@wavesmith/cpu/selection/select';
import { CpuWriter } from '@wavesmith/cpu/writer';
import { TextStreamer } from '@wavesmith/mc';
import { fail } from '@wavesmith/support';
import type { Backend } from './backend';

/** A machine that core/Cpu.td describes, as the driver sees a target. */
export function cpuBackend(description: CpuDescription): Backend<Cpu> {
  const { architecture, dataLayout, features } = description;
  return {
    architecture,
    dataLayout,
    selectionName: 'finalize-isel',
    pipeline,
    dialect: mirDialect(description),
    createTarget: (choice) => new Cpu(description, choice),
    createSelector,
    comesLast: () => false,
    knownFeatures: (written) =>
      written
        .split(',')
        .filter((feature) => features.some(({ name }) => name === feature.slice(1)))
        .join(),
    createWriter(module, cpu, fileType) {
      if (fileType === 'hsaco') fail(`-filetype=hsaco is for GPUs; link a ${architecture} object with a linker`);
      return new CpuWriter(
        module,
        cpu,
        fileType === 'asm' ? new TextStreamer(assemblyTarget(cpu)) : new CpuObjectStreamer(cpu),
      );
    },
  };
}
