// The operands of an INLINEASM: its text as a symbol, a set of `AssemblyProperty`, and then groups, each of which is a
// describing word and the operands that it counts. The numbers are those of LLVM's MIR.
import type { MachineInstruction } from './instruction';
import type { Operand } from './operand';

export enum AssemblyProperty {
  HasSideEffects = 1 << 0,
  TouchesMemory = (1 << 3) | (1 << 4),
}

export enum AssemblyOperandKind {
  Input = 1,
  Output,
  EarlyOutput,
  Clobber,
  Immediate,
}

const FIRST_GROUP = 2;
const COUNT_SHIFT = 3;
const COUNT_MASK = 0x1fff;
const TIE_SHIFT = 16;
const IS_TIED = 2 ** 31;

/** For a group of one operand. `tiedTo` is the number of the group whose register it shares, or -1. */
export function describeAssemblyOperand(kind: AssemblyOperandKind, tiedTo: number): number {
  return (kind | (1 << COUNT_SHIFT)) + (tiedTo < 0 ? 0 : IS_TIED + (tiedTo << TIE_SHIFT));
}

/** What `$0`, `$1` and so on stand for in the text. */
export function assemblyOperands({ operands }: MachineInstruction): Operand[] {
  const firsts: Operand[] = [];
  for (
    let index = FIRST_GROUP;
    operands[index]?.isImmediate;
    index += 1 + ((operands[index].value >> COUNT_SHIFT) & COUNT_MASK)
  ) {
    firsts.push(operands[index + 1]);
  }
  return firsts;
}
