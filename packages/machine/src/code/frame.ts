import type { UnreadFields } from './unread';

export interface StackObject {
  readonly kind: 'default' | 'spill-slot' | 'variable-sized';
  readonly size: number;
  readonly alignment: number;
  /** From the frame's base, once frames are laid out. */
  offset: number;
  /** MIR's `stack-id`, for an object that is not in ordinary stack memory, such as `sgpr-spill`. */
  stackId?: string;
  /** The IR value that it stands for. */
  readonly name?: string;
  readonly unread?: UnreadFields;
}

export class Frame {
  /** Frame index `i` is `objects[i]`. */
  readonly objects: StackObject[] = [];
  /** Frame index `-1 - i` is `fixedObjects[i]`. */
  readonly fixedObjects: StackObject[] = [];
  /** In bytes, once frames are laid out. */
  size = 0;
  hasCalls = false;
  hasTailCall = false;
  /** The most that a call passes on the stack, in bytes, once that is known. */
  maxCallFrameSize: number | undefined = undefined;
  unread: UnreadFields | undefined = undefined;

  /** Gives the new object's frame index. */
  allocate(kind: StackObject['kind'], size: number, alignment: number): number {
    return this.objects.push({ kind, size, alignment, offset: 0 }) - 1;
  }

  object(index: number): StackObject {
    return index < 0 ? this.fixedObjects[-1 - index] : this.objects[index];
  }
}
