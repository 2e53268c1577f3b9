import type { Attributes, ValueAttributes } from './attributes';
import { type Attachments, NO_ATTACHMENTS } from './metadata';
import type { Type } from './types';
import { type Value, ValueKind } from './values';

/** Operands stand as IR writes them, except where a comment says otherwise. */
export enum IrOpcode {
  /** No operand for `ret void`. */
  Ret,
  /** No operand and one block, or a condition and the blocks for true and false. */
  Br,
  /** The value, then the cases; the default block, then one for each case. */
  Switch,
  Unreachable,

  FNeg,
  Add,
  Sub,
  Mul,
  UDiv,
  SDiv,
  URem,
  SRem,
  Shl,
  LShr,
  AShr,
  And,
  Or,
  Xor,
  FAdd,
  FSub,
  FMul,
  FDiv,
  FRem,

  Trunc,
  ZExt,
  SExt,
  FPTrunc,
  FPExt,
  FPToUI,
  FPToSI,
  UIToFP,
  SIToFP,
  /** `ptrtoaddr` too. */
  PtrToInt,
  IntToPtr,
  BitCast,
  AddrSpaceCast,

  ICmp,
  FCmp,
  Select,
  Freeze,
  /** Operand `i` comes from `blocks[i]`. */
  Phi,
  /** The arguments only: the callee is in `call`. */
  Call,
  VaArg,

  ExtractElement,
  InsertElement,
  /** The two vectors; the mask is in `indices`. */
  ShuffleVector,
  ExtractValue,
  InsertValue,

  /** The count, which is `i32 1` when IR leaves it out. */
  Alloca,
  Load,
  /** The value, then the pointer. */
  Store,
  GetElementPtr,
  Fence,
  CmpXchg,
  AtomicRmw,
}

export enum IrFlag {
  NoUnsignedWrap = 1 << 0,
  /** `nsw`; `nusw` on an address. */
  NoSignedWrap = 1 << 1,
  Exact = 1 << 2,
  Disjoint = 1 << 3,
  NonNegative = 1 << 4,
  SameSign = 1 << 5,
  InBounds = 1 << 6,
  NoNaNs = 1 << 7,
  NoInfinities = 1 << 8,
  NoSignedZeros = 1 << 9,
  AllowReciprocal = 1 << 10,
  AllowContraction = 1 << 11,
  ApproximateFunctions = 1 << 12,
  AllowReassociation = 1 << 13,
  Volatile = 1 << 14,
  Weak = 1 << 15,
  Tail = 1 << 16,
  MustTail = 1 << 17,
  NoTail = 1 << 18,
}

export type Ordering = 'unordered' | 'monotonic' | 'acquire' | 'release' | 'acq_rel' | 'seq_cst';

export interface Atomicity {
  readonly ordering: Ordering;
  /** Of a `cmpxchg` that fails; for any other instruction, the same as `ordering`. */
  readonly failureOrdering: Ordering;
  /** Empty for the whole system. */
  readonly syncScope: string;
}

export interface CallSite {
  /** A function, an alias, inline assembly or any pointer. A function's signature may differ from the call's. */
  callee: Value;
  readonly callingConvention: string;
  /** Those written at the call; the callee has its own. */
  readonly attributes: Attributes;
  readonly resultAttributes: ValueAttributes;
  readonly argumentAttributes: readonly ValueAttributes[];
  readonly isVariadic: boolean;
  /** How many arguments come before the `...`. */
  readonly fixedCount: number;
}

const NO_BLOCKS: readonly Block[] = [];
const NO_INDICES: readonly number[] = [];

/** One class for every opcode, so that loops over instructions stay monomorphic. */
export class Instruction {
  readonly kind = ValueKind.Instruction;
  /** Dense in its function, after the arguments and in the order of the text; -1 for a constant expression. */
  id = -1;
  /** The id of its block; -1 for a constant expression. */
  block = -1;
  /** A set of `IrFlag`. */
  flags = 0;
  /** As IR spells it: the condition of a comparison (`slt`, `oeq`) or the operation of an `atomicrmw` (`umax`). */
  predicate = '';
  /** In bytes. Every alloca, load, store and atomic has one, from the data layout if need be. */
  alignment = 0;
  /** What an `alloca` holds, or what a `getelementptr` steps over. */
  elementType: Type | undefined = undefined;
  /** The targets of a terminator, or the predecessors that a phi names. */
  blocks = NO_BLOCKS;
  /** The path of an `extractvalue` or `insertvalue`, or the mask of a shuffle with -1 for poison. */
  indices = NO_INDICES;
  atomicity: Atomicity | undefined = undefined;
  call: CallSite | undefined = undefined;
  attachments: Attachments = NO_ATTACHMENTS;

  constructor(
    readonly opcode: IrOpcode,
    readonly type: Type,
    readonly operands: Value[],
    readonly sourceOffset: number,
  ) {}

  has(flags: IrFlag | number): boolean {
    return (this.flags & flags) !== 0;
  }

  get isTerminator(): boolean {
    return this.opcode <= IrOpcode.Unreachable;
  }
}

export class Block {
  /** Its index in the body's `blocks`. */
  id = -1;
  /** Phis first, and one terminator last. */
  readonly instructions: Instruction[] = [];
  /** Each one once, however many edges come from it. */
  readonly predecessors: Block[] = [];

  constructor(
    /** Empty for a numbered block. */
    readonly name: string,
    public sourceOffset: number,
  ) {}

  get terminator(): Instruction {
    return this.instructions[this.instructions.length - 1];
  }
}
