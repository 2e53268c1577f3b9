import { IrOpcode, type Value, ValueKind } from '@wavesmith/ir';
import type { AccessOrigin } from '@wavesmith/machine';

/** How many steps of address arithmetic are looked through, which keeps long chains linear. */
const LONGEST_CHAIN = 64;

/** The pointer that another is computed from. */
export function underlyingObject(pointer: Value): Value {
  let base = pointer;
  for (let steps = 0; steps < LONGEST_CHAIN; steps++) {
    if (base.kind !== ValueKind.Instruction || base.opcode !== IrOpcode.GetElementPtr) break;
    base = base.operands[0];
  }
  return base;
}

export function originOf(pointer: Value): AccessOrigin | undefined {
  const base = underlyingObject(pointer);
  if (base.kind === ValueKind.Argument) return { id: base.id, isExclusive: base.attributes.named.has('noalias') };
  return base.kind === ValueKind.Instruction && base.opcode === IrOpcode.Alloca
    ? { id: base.id, isExclusive: true }
    : undefined;
}
