// The block of memory in which a launch passes a kernel its arguments.
import { alignTo, type Argument, type DataLayout, type IrFunction } from '@wavesmith/ir';
import type { Gpu } from '../gpu';

export interface KernelArgument {
  readonly parameter: Argument;
  readonly offset: number;
  readonly size: number;
}

export interface ArgumentBlock {
  readonly explicit: readonly KernelArgument[];
  /** Where the explicit arguments end. */
  readonly end: number;
  readonly alignment: number;
  /** Where the arguments start that the runtime adds. */
  readonly hiddenOffset: number;
}

/** With no operating system, nine words about the grid come first. */
const GRID_DESCRIPTION_BYTES = 36;

export function layOutArguments(gpu: Gpu, layout: DataLayout, fn: IrFunction): ArgumentBlock {
  const start = gpu.os === 'unknown' ? GRID_DESCRIPTION_BYTES : 0;
  let used = 0;
  let alignment = 1;
  const explicit = fn.parameters.map((parameter) => {
    const { named, pointee } = parameter.attributes;
    const type = named.has('byref') ? pointee! : parameter.type;
    const own = (named.has('byref') && Number(named.get('align'))) || layout.alignment(type);
    const [offset, size] = [alignTo(used, own), layout.allocationSize(type)];
    used = offset + size;
    alignment = Math.max(alignment, own);
    return { parameter, offset: start + offset, size };
  });
  return { explicit, end: start + used, alignment, hiddenOffset: start + alignTo(used, gpu.os === 'amdhsa' ? 8 : 4) };
}
