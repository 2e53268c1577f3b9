import type { IrFunction, ScalarConstant } from '@wavesmith/ir';

const LARGEST_WORK_GROUP = 1024;

/** The three dimensions that a kernel demands, if it does. */
export function requiredWorkGroupSize({ attachments }: IrFunction): number[] | undefined {
  return attachments.get('reqd_work_group_size')?.operands.map((size) => (size as ScalarConstant).signed);
}

/** The most work-items that a work-group may have. */
export function flatWorkGroupSize(fn: IrFunction): number {
  const stated = Number(fn.attributes.get('amdgpu-flat-work-group-size')?.split(',')[1]);
  const required = requiredWorkGroupSize(fn)?.reduce((product, size) => product * size, 1);
  return Math.min(LARGEST_WORK_GROUP, stated || required || LARGEST_WORK_GROUP);
}

export function largestWorkItemId(fn: IrFunction, dimension: number): number {
  return (requiredWorkGroupSize(fn)?.[dimension] ?? flatWorkGroupSize(fn)) - 1;
}
