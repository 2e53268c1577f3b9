import type { Value } from './values';

/** A string, a constant, a tuple, or `null`. */
export type Metadata = string | Value | MetadataNode | null;

/** A tuple such as `!{i32 0, i32 1024}`. Debug information, such as `!DILocation(…)`, has no operands. */
export class MetadataNode {
  operands: readonly Metadata[] = [];
}

/** By kind, without the `!`: `range`, `amdgpu.noclobber`. Debug locations, alias and loop information are left out. */
export type Attachments = ReadonlyMap<string, MetadataNode>;

export const NO_ATTACHMENTS: Attachments = new Map();
