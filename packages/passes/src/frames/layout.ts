import { alignTo } from '@wavesmith/ir/model/data-layout';
import type { Frame, StackObject } from '@wavesmith/machine';

/** Whether an object takes a fixed amount of ordinary stack memory. */
export function isInMemory({ kind, stackId }: StackObject): boolean {
  return kind !== 'variable-sized' && (stackId === undefined || stackId === 'default');
}

export function hasVariableSizedObjects(frame: Frame): boolean {
  return frame.objects.some(({ kind }) => kind === 'variable-sized');
}

export function largestAlignment(frame: Frame): number {
  return frame.objects.reduce((largest, { alignment }) => Math.max(largest, alignment), 1);
}

/** Where the objects that the caller placed end. */
export function endOfFixedObjects(frame: Frame): number {
  return frame.fixedObjects.reduce((end, { offset, size }) => Math.max(end, offset + size), 0);
}

/** Gives objects rising offsets from `start`, the small ones first so that most offsets are short. Returns the end. */
export function layOutObjects(frame: Frame, start: number): number {
  let end = start;
  for (const object of frame.objects.filter(isInMemory).sort((first, second) => first.size - second.size)) {
    object.offset = alignTo(end, object.alignment);
    end = object.offset + object.size;
  }
  return end;
}
