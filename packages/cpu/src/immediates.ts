import type { Integer } from '@wavesmith/mc';
import type { CpuDescription, ImmediateType, OperandRelocation } from './description';

export function rangeOf({ width, isSigned, lowZeros }: ImmediateType): { least: number; most: number } {
  const end = 2 ** (isSigned ? width - 1 : width);
  return { least: isSigned ? -end : 0, most: end - 2 ** lowZeros };
}

export function fits(type: ImmediateType, value: number): boolean {
  const { least, most } = rangeOf(type);
  return value >= least && value <= most && value % 2 ** type.lowZeros === 0;
}

/** What an operand takes of a number, as `%hi(…)` does. */
export function partOf(
  { immediates }: CpuDescription,
  { operandType, bias, shift }: OperandRelocation,
  value: Integer,
): number {
  const { width, isSigned } = immediates.get(operandType)!;
  return Number((isSigned ? BigInt.asIntN : BigInt.asUintN)(width, (BigInt(value) + BigInt(bias)) >> BigInt(shift)));
}

/** The first for an operand type, unless a specifier is given. */
export function relocationFor(
  { relocations }: CpuDescription,
  type: number,
  specifier?: string,
): OperandRelocation | undefined {
  return relocations.find((each) => each.operandType === type && (specifier ?? each.specifier) === each.specifier);
}
