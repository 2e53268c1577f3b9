import { fail } from '@wavesmith/support';
import { type Integer, toInteger } from '../syntax/integer';
import { loadInteger } from './bytes';
import type { Relocation } from './model';

/** What a relocation computes, before its addend. */
export enum Reference {
  /** The symbol's address. */
  Absolute,
  /** The distance from the field to the symbol. */
  Relative,
  /** The distance from the field to a slot that holds the symbol's address. */
  GlobalOffsetTable,
  /** The address at which the file is loaded. */
  Base,
}

export interface RelocationKind {
  readonly type: number;
  readonly name: string;
  readonly reference: Reference;
  /** Of the field, in bytes. */
  readonly size: number;
  /** The specifier that asks for it in assembly, and the target flag that does in MIR. */
  readonly specifier?: string;
  readonly targetFlag?: string;
  readonly isBranch?: boolean;
  /** The assembler does not fill it in, even when it knows the value. */
  readonly isLeftToLinker?: boolean;
  /** Stores the computed value in the field, or fails if it is out of range. */
  store(bytes: Uint8Array, offset: number, value: Integer): void;
}

export const POINTER_SIZE = 8;

export function relocationOfType(kinds: readonly RelocationKind[], type: number): RelocationKind {
  return kinds.find((kind) => kind.type === type) ?? fail(`relocation type ${type} is not supported`);
}

/** `bytes` are those that the relocation's offset counts in. A branch's field has no room for an addend. */
export function addendOf(
  { addend, offset }: Relocation,
  { size, isBranch }: RelocationKind,
  bytes: Uint8Array,
): Integer {
  return addend ?? (isBranch ? 0 : toInteger(BigInt.asIntN(8 * size, BigInt(loadInteger(bytes, offset, size)))));
}

/** The one that stores a whole value, as data does when it has no specifier. */
export function plainRelocation(
  kinds: readonly RelocationKind[],
  reference: Reference,
  size: number,
): RelocationKind | undefined {
  return kinds.find((kind) => kind.reference === reference && kind.size === size && !kind.isBranch);
}
