import type { IrFunction } from '@wavesmith/ir';
import type { FloatMode } from '../function-info';
import { isShader } from './conventions';

/** Sets the mode that a function's convention and attributes ask for. */
export function readFloatMode({ attributes, callingConvention }: IrFunction, mode: FloatMode): void {
  const general = attributes.get('denormal-fp-math') ?? 'ieee';
  const keeps = (setting: string): boolean[] => {
    const [output, input = output] = setting.split(',');
    return [output, input].map((kind) => kind !== 'preserve-sign' && kind !== 'positive-zero');
  };
  [mode.fp64Fp16OutputDenormals, mode.fp64Fp16InputDenormals] = keeps(general);
  [mode.fp32OutputDenormals, mode.fp32InputDenormals] = keeps(attributes.get('denormal-fp-math-f32') ?? general);
  mode.ieee = (attributes.get('amdgpu-ieee') ?? `${!isShader(callingConvention)}`) === 'true';
  mode.dx10Clamp = attributes.get('amdgpu-dx10-clamp') !== 'false';
}
