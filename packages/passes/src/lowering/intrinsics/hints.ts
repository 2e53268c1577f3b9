// Intrinsics that only tell an optimizer or a debugger something.
import { ValueKind } from '@wavesmith/ir';
import type { IntrinsicLowering } from '../context';
import { integerConstant } from '../integers';
import { partWidths } from '../parts';

// prettier-ignore
const WITHOUT_EFFECT = [
  'assume', 'dbg.assign', 'dbg.declare', 'dbg.label', 'dbg.value', 'donothing', 'experimental.noalias.scope.decl',
  'fake.use', 'invariant.end', 'invariant.start', 'lifetime.end', 'lifetime.start', 'prefetch', 'pseudoprobe',
  'sideeffect', 'var.annotation', 'experimental.convergence.anchor', 'experimental.convergence.entry',
  'experimental.convergence.loop',
];
// prettier-ignore
const IDENTITIES = [
  'annotation', 'arithmetic.fence', 'expect', 'expect.with.probability', 'launder.invariant.group', 'ptr.annotation',
  'ssa.copy', 'strip.invariant.group',
];

export const nothing: IntrinsicLowering = (lowering, { type }) =>
  partWidths(lowering, type).map((width) => lowering.graph.undef(width));
const identity: IntrinsicLowering = (lowering, { operands }) => lowering.partsOf(operands[0]);
const always: IntrinsicLowering = ({ graph }) => [graph.truth(true)];

export const HINT_INTRINSICS: Readonly<Record<string, IntrinsicLowering>> = {
  ...Object.fromEntries(WITHOUT_EFFECT.map((name) => [`llvm.${name}`, nothing])),
  ...Object.fromEntries(IDENTITIES.map((name) => [`llvm.${name}`, identity])),
  'llvm.experimental.widenable.condition': always,
  'llvm.allow.runtime.check': always,
  'llvm.allow.ubsan.check': always,
  'llvm.is.constant': ({ graph }, { operands }) => [graph.truth(operands[0].kind === ValueKind.Scalar)],
  // The size is unknown: 0 when the least was asked for, and otherwise the most there can be.
  'llvm.objectsize': (lowering, { type, operands }) =>
    integerConstant(lowering.builder, type.bits, lowering.scalarOf(operands[1]).bits - 1n),
};
