import { type IrFunction, type IrModule, parseModule } from '@wavesmith/ir';
import { SourceFile } from '@wavesmith/support';
import { DATA_LAYOUT } from './address-spaces';
import { ModuleEmitter } from './emit/module';
import { createGpu, type Gpu } from './gpu';
import { constructorSupport } from './lowering/constructors';
import { isEntryPoint } from './lowering/conventions';
import { gpuDialect } from './mir-dialect';
import { GpuObjectStreamer } from './object/object-streamer';
import { GpuTextStreamer } from './object/text-streamer';
import { pipeline } from './pipeline';
import { createSelector } from './selection/select';

/** The features that are a choice. A function's others only repeat what its processor has. */
const MODES = /^[+-](wavefrontsize|cumode)/;

/** The GPUs, as the driver sees a target. */
export const amdgpu = {
  architecture: 'amdgcn',
  dataLayout: DATA_LAYOUT,
  selectionName: 'amdgpu-isel',
  pipeline,
  dialect: gpuDialect,
  createTarget: createGpu,
  createSelector,
  modeOf: (gpu: Gpu): string => `wave${gpu.waveSize}`,

  prepareModule(module: IrModule): IrModule {
    const added = constructorSupport(module);
    if (added === '') return module;
    return parseModule(new SourceFile(module.source.name, module.source.text + added), {
      dataLayout: () => DATA_LAYOUT,
    });
  },

  knownFeatures(written: string, chosen: string): string {
    const isOpen = (feature: string): boolean => MODES.test(feature) && !chosen.includes(MODES.exec(feature)![1]);
    return written.split(',').filter(isOpen).join();
  },

  createWriter(module: IrModule, gpu: Gpu, fileType: 'asm' | 'obj' | 'hsaco'): ModuleEmitter {
    return new ModuleEmitter(
      module,
      fileType === 'asm' ? new GpuTextStreamer(gpu) : new GpuObjectStreamer(gpu, fileType),
    );
  },

  comesLast: (fn: IrFunction): boolean => isEntryPoint(fn.callingConvention),
};
