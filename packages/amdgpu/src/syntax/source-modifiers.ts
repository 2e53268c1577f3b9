/** The bits of a `$srcN_modifiers` operand. */
export enum SourceModifier {
  /** Of a packed source, its low half. */
  Negate = 1 << 0,
  Absolute = 1 << 1,
  /** In a packed source. */
  NegateHigh = 1 << 1,
  /** op_sel: the low half of the result, or all of it, comes from the high half of the source. */
  Select = 1 << 2,
  /** op_sel_hi: the same for the high half of a packed result. */
  SelectForHigh = 1 << 3,
  /** In the first source of an instruction that is not packed: the result goes to the high half. */
  SelectResult = 1 << 3,
  SignExtend = 1 << 4,
}
