// Registers that M0 displaces: the movrel instructions, and the vector ALU under s_set_gpr_idx_on.
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { isVALU } from '@wavesmith/amdgpu/generated/queries';
import { bitField } from '../arithmetic/words';
import { Cell } from '../state/cells';
import { Mode } from '../state/mode';
import type { Decoded } from './decoded';

/** From M0, how far the destination and the first source are displaced. */
type Rule = (m0: number) => readonly [destination: number, source: number];

const ofSource: Rule = (m0) => [0, m0 >>> 0];
const ofDestination: Rule = (m0) => [m0 >>> 0, 0];
const ofEach: Rule = (m0) => [bitField(m0, 16, 10), bitField(m0, 0, 10)];

/** Apart from this, these are moves and a swap. */
const RULES: Readonly<Record<string, Rule>> = {
  v_movrels_b32: ofSource,
  v_movreld_b32: ofDestination,
  v_movrelsd_b32: (m0) => [m0 >>> 0, m0 >>> 0],
  v_movrelsd_2_b32: ofEach,
  v_swaprel_b32: ofEach,
  s_movrels_b32: ofSource,
  s_movrels_b64: ofSource,
  s_movreld_b32: ofDestination,
  s_movreld_b64: ofDestination,
  s_movrelsd_2_b32: ofEach,
};

/** In the order of their bits in M0, from bit 12 on. */
export const INDEXED_OPERANDS = [OperandName.src0, OperandName.src1, OperandName.src2, OperandName.vdst];

/** Nothing for an instruction that M0 does not displace. Otherwise a function from M0 to each operand's displacement. */
export function displacementsOf(decoded: Decoded): ((m0: number) => number[]) | undefined {
  const { operands } = decoded.instruction.descriptor;
  const rule = RULES[decoded.operation];
  if (rule) {
    return (m0) => {
      const [destination, source] = rule(m0);
      const own = (index: number): number =>
        index === 0 ? destination : index === decoded.indexOf(OperandName.src0) ? source : 0;
      // A tied operand follows the one that it is tied to, whichever of the two is displaced.
      return operands.map(
        ({ tiedTo }, index) =>
          own(index) || own(tiedTo >= 0 ? tiedTo : operands.findIndex((other) => other.tiedTo === index)),
      );
    };
  }
  if (!(decoded.mode & Mode.IndexesRegisters) || !isVALU(decoded.opcode)) return undefined;
  return (m0) =>
    operands.map((_, index) => {
      const bit = INDEXED_OPERANDS.findIndex((name) => decoded.indexOf(name) === index);
      return bit >= 0 && bitField(m0, 12 + bit, 1) && decoded.cellsAt(index)[0] >= Cell.FirstVector ? m0 & 0xff : 0;
    });
}
