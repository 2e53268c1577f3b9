import type { ValueAttributes } from './attributes';
import type { Instruction } from './instruction';
import type { Metadata } from './metadata';
import type { GlobalValue } from './module';
import { METADATA, type Type } from './types';

export enum ValueKind {
  /** An instruction of a function, or a constant expression. */
  Instruction,
  Argument,
  /** An integer or a float. */
  Scalar,
  /** `zeroinitializer` of a vector or an aggregate, the pointer `null`, or the token `none`. */
  Zero,
  /** `undef` or `poison`. */
  Undefined,
  /** A vector, an array or a struct, member by member. */
  Aggregate,
  /** `c"…"`. */
  Bytes,
  Function,
  Variable,
  Alias,
  InlineAssembly,
  Metadata,
}

export type Value =
  | Instruction
  | Argument
  | ScalarConstant
  | EmptyConstant
  | AggregateConstant
  | BytesConstant
  | GlobalValue
  | InlineAssembly
  | MetadataValue;

export class Argument {
  readonly kind = ValueKind.Argument;

  constructor(
    readonly type: Type,
    /** Its position, which is also its id among the values of the function. */
    readonly id: number,
    /** Empty for a numbered value. */
    readonly name: string,
    readonly attributes: ValueAttributes,
    readonly sourceOffset: number,
  ) {}
}

export class ScalarConstant {
  readonly kind = ValueKind.Scalar;

  constructor(
    readonly type: Type,
    /** The bit pattern, unsigned, in the type's own format. */
    readonly bits: bigint,
  ) {}

  /** The integer read as signed, rounded beyond 53 bits. `i1 true` is -1. */
  get signed(): number {
    return Number(BigInt.asIntN(this.type.bits, this.bits));
  }
}

export class EmptyConstant {
  constructor(
    readonly kind: ValueKind.Zero | ValueKind.Undefined,
    readonly type: Type,
  ) {}
}

export class AggregateConstant {
  readonly kind = ValueKind.Aggregate;

  constructor(
    readonly type: Type,
    readonly members: readonly Value[],
  ) {}
}

export class BytesConstant {
  readonly kind = ValueKind.Bytes;

  constructor(
    readonly type: Type,
    readonly bytes: Uint8Array,
  ) {}
}

/** Only ever a callee. */
export class InlineAssembly {
  readonly kind = ValueKind.InlineAssembly;

  constructor(
    readonly type: Type,
    readonly text: string,
    readonly constraints: string,
    readonly hasSideEffects: boolean,
  ) {}
}

/** Only ever an argument of an intrinsic. */
export class MetadataValue {
  readonly kind = ValueKind.Metadata;
  readonly type = METADATA;

  constructor(readonly metadata: Metadata) {}
}
