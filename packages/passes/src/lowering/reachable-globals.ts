import { type GlobalValue, type Value, ValueKind } from '@wavesmith/ir';

/** Some globals, and those that their aliases stand for. */
export function reachableGlobals(globals: readonly GlobalValue[]): GlobalValue[] {
  const reached = new Set<Value>(globals);
  for (const value of reached) {
    if (value.kind === ValueKind.Alias) reached.add(value.aliasee);
    if (value.kind === ValueKind.Instruction) for (const operand of value.operands) reached.add(operand);
  }
  return [...reached].filter((value) => value.kind === ValueKind.Variable || value.kind === ValueKind.Function);
}
