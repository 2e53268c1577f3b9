import type { MemoryAccess } from '@wavesmith/machine';
import type { Block } from './block';
import { Op, type Operation } from './operations';

export enum NodeFlag {
  /** A multiplication and an addition that both have it may fuse. */
  AllowContract = 1 << 0,
  /** Any reasonable approximation will do. */
  Approximate = 1 << 1,
  /** The result may be off by 2.5 units in the last place. */
  Relaxed = 1 << 2,
  /** A phi that the structurizer made: lanes that come in by an `undef` input never read it. */
  Carrier = 1 << 3,
  /** Its function takes single-precision denormals for zero. */
  FlushesDenormals = 1 << 4,
  /** A load of memory that nothing has written since the launch. */
  Unclobbered = 1 << 5,
  /** A narrow load that fills the word with its sign rather than with zeros. */
  ExtendsSign = 1 << 6,
  AllowReciprocal = 1 << 7,
  /** A phi whose `undef` inputs say where its register is free. */
  Variable = 1 << 8,
  /** A `merge_lanes` whose second input is false in the lanes that are off. */
  IsMasked = 1 << 9,
  /** It rounds by a mode that the program may have changed. */
  Constrained = 1 << 10,
}

/**
 * One value or effect in the dataflow graph. A value is just bits: the operation says whether they are an integer or a
 * float. Widths are 1 (a truth value), 16 (a half, beside its arithmetic only) and multiples of 32; an effect has 0.
 */
export class Node {
  /** A set of `NodeFlag`. */
  flags = 0;
  /** Undefined for the leaves that exist everywhere, such as constants. */
  block: Block | undefined = undefined;
  /**
   * The low 32 bits of a constant, signed; the number of a register or stack object; or how many bits a
   * `read_register` is known to extend the sign of.
   */
  value = 0;
  /** What else the operation needs: all bits of a constant, a memory access, a symbol, a block. */
  data: unknown = undefined;
  /** For a 32-bit value, the bits that are known to be 0. */
  knownZeros = 0;
  /** Whether the lanes that are active may disagree on it. */
  isDivergent = false;
  /** Whether it is computed lane by lane, which a uniform value is too when only the vector unit can. */
  isVector = false;
  /** Valid after `removeDeadCode`. */
  useCount = 0;
  /** Set to redirect all uses; `FlowGraph.applyReplacements` carries that out. */
  replacement: Node | undefined = undefined;

  constructor(
    readonly id: number,
    readonly op: Operation,
    readonly width: number,
    public inputs: Node[],
    /** Where in the IR it comes from. */
    readonly sourceOffset: number,
  ) {}

  get isConstant(): boolean {
    return this.op === Op.constant;
  }

  /** A constant's bits, unsigned. */
  get bits(): bigint {
    return this.data as bigint;
  }

  get access(): MemoryAccess {
    return this.data as MemoryAccess;
  }

  has(flag: NodeFlag): boolean {
    return (this.flags & flag) !== 0;
  }

  /** The node that stands in its place by now. */
  get current(): Node {
    let last = this.replacement;
    if (last === undefined) return this;
    while (last.replacement !== undefined) last = last.replacement;
    return (this.replacement = last);
  }
}
