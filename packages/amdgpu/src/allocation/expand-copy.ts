import { def, immediate, type Operand, OperandFlag, type PhysicalRegister, use } from '@wavesmith/machine';
import { Opcode } from '../generated/opcodes';
import { Bank, Reg, registers } from '../generated/registers';
import { type Sequence, wordsOf } from './sequence';

/** The moves for a copy between physical registers. Gives false if the hardware cannot do it. */
export function expandCopy(code: Sequence, destination: PhysicalRegister, source: Operand): boolean {
  const isWide = registers.sizeInBits(destination === Reg.SCC ? source.value : destination) === 64;
  if (destination === Reg.SCC) return setScc(code, source.value, isWide);
  const bank = registers.bank(destination);
  if (source.value === Reg.SCC) {
    if (bank !== Bank.SGPR) return false;
    code.add(isWide ? Opcode.S_CSELECT_B64 : Opcode.S_CSELECT_B32, def(destination), immediate(-1), immediate(0));
    return true;
  }
  const opcode = moveBetween(bank, registers.bank(source.value));
  const [to, from] = [wordsOf(destination), wordsOf(source.value)];
  if (opcode === undefined || to.length !== from.length) return false;
  const moves: [Opcode, PhysicalRegister, PhysicalRegister][] = [];
  if (bank === Bank.SGPR && isWide) moves.push([Opcode.S_MOV_B64, destination, source.value]);
  else {
    for (let word = 0; word < to.length; word++) {
      // Wider scalar tuples are aligned, so they go by pairs.
      if (bank !== Bank.SGPR || word + 1 === to.length) moves.push([opcode, to[word], from[word]]);
      else moves.push([Opcode.S_MOV_B64, registers.tupleFrom(to[word], 64), registers.tupleFrom(from[word++], 64)]);
    }
  }
  // Where the two overlap, each word is read before it is overwritten.
  if (to[0] > from[0]) moves.reverse();
  for (const [move, result, input] of moves)
    code.add(move, def(result), use(input, 0, source.flags & OperandFlag.Undef));
  return true;
}

function moveBetween(to: Bank, from: Bank): Opcode | undefined {
  if (to === Bank.SGPR) return from === Bank.SGPR ? Opcode.S_MOV_B32 : undefined;
  return to === Bank.VGPR && from !== Bank.AGPR ? Opcode.V_MOV_B32_e32 : undefined;
}

function setScc(code: Sequence, source: PhysicalRegister, isWide: boolean): boolean {
  if (registers.bank(source) !== Bank.SGPR) return false;
  if (!isWide) code.add(Opcode.S_CMP_LG_U32, use(source), immediate(0));
  else if (code.gpu.generation >= 8) code.add(Opcode.S_CMP_LG_U64, use(source), immediate(0));
  else code.add(Opcode.S_OR_B64, def(source), use(source), use(source));
  return true;
}
