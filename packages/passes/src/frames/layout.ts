import { alignTo } from '@wavesmith/ir/model/data-layout';
import type { Frame, StackObject } from '@wavesmith/machine';

/** Whether an object takes a fixed amount of ordinary stack memory. */
function isInMemory({ kind, stackId }: StackObject): boolean {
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

/** Gives those in use rising offsets from `start`, the small ones first so that most are short. Returns the end. */
export function layOutObjects(frame: Frame, inUse: ReadonlySet<number>, start: number): number {
  let end = start;
  const objects = frame.objects.filter((object, index) => inUse.has(index) && isInMemory(object));
  for (const object of objects.sort((first, second) => first.size - second.size)) {
    object.offset = alignTo(end, object.alignment);
    end = object.offset + object.size;
  }
  return end;
}
