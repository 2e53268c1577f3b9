// The public, read-only view of an evaluated TableGen file.
import type { Diagnostic, SourceFile, SourceLocation } from '@wavesmith/support';

export interface EvaluateOptions {
  /** Searched in order for an `include`, after the path as written. */
  readonly includePaths?: readonly string[];
  /** Macros that `#ifdef` sees as defined. */
  readonly defines?: readonly string[];
  /** The bytes of an included file, or undefined when there is none at that path. */
  readonly readFile?: (path: string) => Uint8Array | undefined;
  /** Receives warnings and the notes of `dump`. Errors are thrown as a DiagnosticError. */
  readonly report?: (diagnostic: Diagnostic) => void;
  /** Warnings that are not wanted. */
  readonly silence?: readonly Warning[];
}

export type Warning = 'unused-template-argument' | 'lost-let' | 'dropped-def';

export interface Records {
  /** Every def, anonymous ones included, in the order of definition. */
  readonly defs: readonly Def[];
  /** The root file, then each included file once. */
  readonly files: readonly SourceFile[];
  def(name: string): Def | undefined;
  hasClass(className: string): boolean;
  /** The defs that have the class among their superclasses, in the order of definition; none for an unknown class. */
  derivedFrom(className: string): readonly Def[];
  /** Streams what `llvm-tblgen` gives for `-print-records` or `-dump-json`. A chunk is good only until `write` returns. */
  print(format: Format, write: (chunk: Uint8Array) => void): void;
  /** The same, for a caller that waits between chunks. One may be written while the next is made, but no longer. */
  chunks(format: Format): Iterable<Uint8Array>;
}

export type Format = 'records' | 'json';

/**
 * One record. There is one object for each, so defs compare with `===` and serve as map keys.
 * A getter throws a located DiagnosticError when the field is missing, unset or of another type.
 * Its `optional` form gives undefined for a missing or unset field.
 */
export interface Def {
  readonly kind: 'def';
  readonly name: string;
  /** Its index in `Records.defs`. */
  readonly id: number;
  readonly isAnonymous: boolean;
  /** Where the `def` is written. */
  readonly location: SourceLocation;
  /** The `defm`s that instantiated it, innermost first. The last is usually the line that a user should edit. */
  readonly instantiations: readonly SourceLocation[];
  /** The last of those, or else its own location. */
  readonly declaration: SourceLocation;
  /** All superclasses, each after its own. */
  readonly superclasses: readonly string[];
  /** Defs with the same fields usually share this array. */
  readonly fieldNames: readonly string[];

  isA(className: string): boolean;
  has(field: string): boolean;
  /** The fields that only one of the two has, and those whose values may differ. It is quicker than reading them all. */
  fieldsUnlike(other: Def): readonly string[];
  /** The field's declared type as TableGen spells it, such as `bits<8>` or `list<Register>`. */
  typeOf(field: string): string;
  /** The declaration or `let` that last set the field. */
  locationOf(field: string): SourceLocation;

  value(field: string): Value;
  /** A `bit`, or an `int` or `bits<1>` that is 0 or 1. */
  bit(field: string): boolean;
  /** An `int`, a `bit` or complete `bits`, which has to be a safe integer. */
  int(field: string): number;
  /** As `int`, for all 64 bits. An `int` is signed and `bits` are not. */
  bigInt(field: string): bigint;
  /** A `string` or `code`. */
  string(field: string): string;
  /** Least significant first. */
  bits(field: string): readonly Bit[];
  dag(field: string): Dag;
  def(field: string): Def;
  list(field: string): readonly Value[];
  ints(field: string): readonly number[];
  strings(field: string): readonly string[];
  defs(field: string): readonly Def[];

  optionalBit(field: string): boolean | undefined;
  optionalInt(field: string): number | undefined;
  optionalString(field: string): string | undefined;
  optionalDag(field: string): Dag | undefined;
  optionalDef(field: string): Def | undefined;
  optionalList(field: string): readonly Value[] | undefined;
}

/** `?` is undefined. A `bit` or `int` is a number, and a bigint only where it is not a safe integer. */
export type Value = undefined | number | bigint | string | readonly Value[] | Bits | Dag | Def | Unresolved;

export interface Bits {
  readonly kind: 'bits';
  /** Least significant first. */
  readonly bits: readonly Bit[];
}

/** `?` is undefined. */
export type Bit = 0 | 1 | undefined | BitReference;

/** A bit of another field that is unset, as `src0{3}` in an encoding. A field of type `bit` has index 0. */
export interface BitReference {
  readonly field: string;
  readonly index: number;
}

export interface Dag {
  readonly kind: 'dag';
  /** Nearly always a Def. */
  readonly operator: Value;
  /** The `x` of `(op:$x ...)`. */
  readonly name: string | undefined;
  readonly args: readonly DagArgument[];
}

export interface DagArgument {
  readonly value: Value;
  /** Without the `$`. */
  readonly name: string | undefined;
}

/** An expression with no value yet, which only a field declared with `field` may keep. */
export interface Unresolved {
  readonly kind: 'unresolved';
  readonly text: string;
}

export function isList(value: Value): value is readonly Value[] {
  return Array.isArray(value);
}

export function isDef(value: Value): value is Def {
  return kindOf(value) === 'def';
}

export function isDag(value: Value): value is Dag {
  return kindOf(value) === 'dag';
}

export function isBits(value: Value): value is Bits {
  return kindOf(value) === 'bits';
}

function kindOf(value: Value): string | undefined {
  return typeof value === 'object' && !isList(value) ? value.kind : undefined;
}
