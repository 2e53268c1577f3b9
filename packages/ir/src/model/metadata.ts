import type { Value } from './values';

/** A string, a constant, a tuple, or `null`. */
export type Metadata = string | Value | MetadataNode | null;

/** A tuple such as `!{i32 0, i32 1024}`. Debug information, such as `!DILocation(…)`, has no operands. */
export class MetadataNode {
  operands: readonly Metadata[] = [];
  /** By index, the exact bytes of the string operands that have escapes, which need not be UTF-8. */
  escapedBytes: ReadonlyMap<number, Uint8Array> | undefined = undefined;

  bytesOf(index: number): Uint8Array | undefined {
    const operand = this.operands[index];
    return (
      this.escapedBytes?.get(index) ?? (typeof operand === 'string' ? new TextEncoder().encode(operand) : undefined)
    );
  }
}

/** By kind, without the `!`: `range`, `amdgpu.noclobber`. Debug locations, alias and loop information are left out. */
export type Attachments = ReadonlyMap<string, MetadataNode>;

export const NO_ATTACHMENTS: Attachments = new Map();
