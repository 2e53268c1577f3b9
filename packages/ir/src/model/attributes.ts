import type { Type } from './types';

/**
 * Attributes by name, keywords and quoted ones alike, with groups (`#0`) expanded. The value is the text after `=`,
 * between the parentheses or after `align`; the empty string when there is none.
 */
export type Attributes = ReadonlyMap<string, string>;

/** The attributes of a parameter, an argument or a result. */
export interface ValueAttributes {
  readonly named: Attributes;
  /** The type that `byval`, `byref`, `sret`, `inalloca`, `preallocated` or `elementtype` gives. */
  readonly pointee: Type | undefined;
}

export const NO_ATTRIBUTES: Attributes = new Map();
export const NO_VALUE_ATTRIBUTES: ValueAttributes = { named: NO_ATTRIBUTES, pointee: undefined };
