export type UnreadValue = string | readonly UnreadValue[] | UnreadFields;

/** Fields of a MIR file that no pass looks into, kept so that they are printed again. */
export interface UnreadFields {
  readonly [key: string]: UnreadValue;
}
