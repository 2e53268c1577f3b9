import { type AssemblyTarget, type Expression, type ExpressionFunction, isConstant } from '@wavesmith/mc';
import { fail } from '@wavesmith/support';
import { codecFor } from '../codec';
import { Feature } from '../generated/features';
import { isSOPP } from '../generated/queries';
import type { Gpu } from '../gpu';
import { extraSgprs } from './descriptors/register-counts';
import { branchDistance, RELOCATIONS } from './relocations';

const S_NOP_0 = Uint8Array.of(0x00, 0x00, 0x80, 0xbf);

export function assemblyTarget(gpu: Gpu): AssemblyTarget {
  return {
    codec: codecFor(gpu),
    punctuation: { comment: ';', separator: '\n' },
    functions: resourceFunctions(gpu),
    relocations: RELOCATIONS,
    storesAddendsInFields: gpu.os !== 'amdhsa',
    nop: S_NOP_0,
    forbiddenBranchDistance: ({ opcode }) =>
      gpu.has(Feature.Offset3fBug) && isSOPP(opcode) ? branchDistance(0x3f) : undefined,
    // A driver fills in these two words of the scratch descriptor.
    impliedSpecifier: (symbol) => (/^SCRATCH_RSRC_DWORD[01]$/.test(symbol) ? 'abs32@lo' : undefined),
    isRelativeOperand: namesAnAddress,
  };
}

/** What llc's assembly uses to sum up the needs of a kernel and of the functions that it calls. */
function resourceFunctions(gpu: Gpu): ExpressionFunction[] {
  const max = (values: readonly bigint[]): bigint => values.reduce((a, b) => (a > b ? a : b));
  return [
    { name: 'max', apply: max },
    { name: 'or', apply: (values) => values.reduce((a, b) => a | b) },
    {
      name: 'alignto',
      arity: 2,
      apply: ([value, to]) => (to ? ((value + to - 1n) / to) * to : fail('division by zero')),
    },
    { name: 'totalnumvgprs', arity: 2, apply: max },
    {
      name: 'extrasgprs',
      arity: 3,
      apply: ([vcc, flatScratch, xnack]) =>
        BigInt(extraSgprs(gpu, { vcc: !!vcc, flatScratch: !!flatScratch, xnack: !!xnack })),
    },
  ];
}

/** A literal that names a symbol holds the distance to it, unless it is a difference. */
function namesAnAddress(expression: Expression): boolean {
  if (isConstant(expression)) return false;
  if (expression.kind === 'symbol') return true;
  const { operator, operands } = expression;
  return !(operator.name === '-' && operands.length === 2) && operands.some(namesAnAddress);
}
