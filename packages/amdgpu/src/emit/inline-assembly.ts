import { type Operand, OperandKind } from '@wavesmith/machine';
import { printSymbolName } from '@wavesmith/mc';
import { registers } from '../generated/registers';

/** An operand of inline assembly. A small number is decimal, and any other the bits of a word or of two. */
export function printAssemblyOperand(operand: Operand): string {
  const { value } = operand;
  if (operand.isRegister) return registers.assemblyName(value);
  if (operand.kind === OperandKind.Symbol) return printSymbolName(operand.symbol.name);
  return value >= -16 && value <= 64 ? `${value}` : `0x${BigInt.asUintN(64, operand.exactValue).toString(16)}`;
}
