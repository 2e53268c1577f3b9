// Where our descriptors differ on purpose from the records of LLVM 21, and why.

export interface Difference {
  readonly opcode: string;
  /** A flag's name, `size`, `outputs`, `uses`, `defs`, `operands`, or `operand` and `name`, `class` or `constraint`. */
  readonly aspect: string;
  readonly ours: string;
  readonly theirs: string;
}

/** Explains the differences that match all of its patterns. */
export type KnownDifference = { readonly [Key in keyof Difference]?: RegExp } & { readonly reason: string };

export const KNOWN_DIFFERENCES: readonly KnownDifference[] = [];
