// An address is made in a bundle that reads the program counter and adds two literals. Each literal's relocation counts
// from the literal itself, so its symbol is displaced by how far back the counter was read.
import { type MachineInstruction, Marker, type Operand, OperandKind, symbolOperand } from '@wavesmith/machine';
import { Opcode } from './generated/opcodes';

export function displaced(operand: Operand, bytes: number): Operand {
  if (operand.kind !== OperandKind.Symbol) return operand;
  return symbolOperand({ ...operand.symbol, offset: operand.symbol.offset + bytes });
}

/** Keeps such addresses right when `after` is `before` with instructions put in, perhaps inside a bundle. */
export function allowForInsertions(before: readonly MachineInstruction[], after: readonly MachineInstruction[]): void {
  let next = 0;
  let inserted: number | undefined;
  for (const instruction of after) {
    const isOriginal = instruction === before[next];
    if (isOriginal) next++;
    if (!(instruction.markers & Marker.InsideBundle)) inserted = undefined;
    else if (instruction.opcode === Opcode.S_GETPC_B64) inserted = 0;
    else if (inserted === undefined) continue;
    else if (!isOriginal) inserted += instruction.descriptor.size;
    else instruction.operands.forEach((operand, index, all) => (all[index] = displaced(operand, inserted!)));
  }
}
