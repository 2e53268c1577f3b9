// A pixel shader's first sixteen vector arguments are the hardware's inputs, in a fixed order: barycentrics of seven
// kinds, and then the position and so on. SPI_PS_INPUT_ADDR has a bit for each that takes up registers, and
// SPI_PS_INPUT_ENA for each that the hardware computes. One that the shader does not read needs neither.
import type { Argument } from '@wavesmith/ir';
import type { MachineFunction } from '@wavesmith/machine';
import type { Lowering } from '@wavesmith/passes/lowering/context';
import { functionInfo } from '../../function-info';
import type { Gpu } from '../../gpu';
import { isRead } from './reads';

export interface PixelInputs {
  /** The arguments that get no registers. */
  readonly absent: ReadonlySet<Argument>;
  /** How many registers an input fills that comes before all arguments. */
  readonly leadingVectors: number;
}

const INPUT_COUNT = 16;
const [PERSPECTIVE_BARYCENTRICS, ALL_BARYCENTRICS, POSITION_W] = [0x0f, 0x7f, 1 << 11];

/** Sets the two registers' values in the function's info. */
export function choosePixelInputs({ fn: source, body }: Lowering, fn: MachineFunction<Gpu>): PixelInputs {
  const info = functionInfo(fn);
  const absent = new Set<Argument>();
  const inputs = source.parameters.filter(({ attributes }) => !attributes.named.has('inreg')).slice(0, INPUT_COUNT);
  info.psInputAddr = Number(source.attributes.get('InitialPSInputAddr')) & 0xffff;
  inputs.forEach((parameter, index) => {
    if (isRead(body, parameter)) info.psInputEnable |= 1 << index;
    else if (!(info.psInputAddr & (1 << index))) absent.add(parameter);
  });
  info.psInputAddr |= info.psInputEnable;

  const addsFirst = wouldHang(info.psInputAddr);
  if (addsFirst) {
    info.psInputAddr |= 1;
    info.psInputEnable |= 1;
  }
  // Mesa's driver sees to this itself.
  if (fn.target.os === 'amdpal' && wouldHang(info.psInputEnable))
    info.psInputEnable |= info.psInputAddr & -info.psInputAddr;
  return { absent, leadingVectors: addsFirst ? 2 : 0 };
}

/** The hardware needs some barycentrics, and perspective ones if it is to give the position's w. */
function wouldHang(inputs: number): boolean {
  return !(inputs & ALL_BARYCENTRICS) || (!(inputs & PERSPECTIVE_BARYCENTRICS) && (inputs & POSITION_W) !== 0);
}
