// On GFX6 and GFX7 a buffer access can take a 64-bit address from each lane. The address in a divergent descriptor
// then moves there, and the access gets a constant descriptor for all of memory, so that it needs no loop.
import { def, immediate, type MachineInstruction, type Operand, use } from '@wavesmith/machine';
import { Opcode } from '../../generated/opcodes';
import { OperandName } from '../../generated/operands';
import { addr64Form, isAddr64 } from '../../generated/queries';
import { Bank, RegClass } from '../../generated/registers';
import type { Gpu } from '../../gpu';
import { laneMaskOf } from '../../lane-mask';
import type { Code } from '../exec-mask/code';

/** Does nothing unless the access has such a form and its descriptor is among the `divergent` operands. */
export function rewriteAsAddr64(code: Code, access: MachineInstruction, divergent: ReadonlySet<Operand>): void {
  const gpu = code.fn.target;
  const { operands } = access;
  const hasAddress = isAddr64(access.opcode);
  const opcode = hasAddress ? access.opcode : gpu.generation <= 7 ? addr64Form(access.opcode) : undefined;
  if (opcode === undefined) return;
  const descriptorIndex = gpu.instructions.operandIndex(access.opcode, OperandName.srsrc);
  const addressIndex = gpu.instructions.operandIndex(opcode, OperandName.vaddr);
  if (!divergent.has(operands[descriptorIndex])) return;

  const base = code.value(RegClass.VReg_64, Opcode.COPY, code.words(operands[descriptorIndex], 0, 2));
  operands[descriptorIndex] = code.join(Bank.SGPR, [
    code.value(RegClass.SReg_64, Opcode.S_MOV_B64, immediate(0)),
    code.value(RegClass.SGPR_32, Opcode.S_MOV_B32, immediate(0)),
    code.value(RegClass.SGPR_32, Opcode.S_MOV_B32, immediate(formatWord(gpu))),
  ]);
  const halves = hasAddress ? add64(code, base, operands[addressIndex]) : [code.words(base, 0), code.words(base, 1)];
  // Only data, which come first, are ever tied, so no tie moves.
  operands.splice(addressIndex, Number(hasAddress), code.join(Bank.VGPR, halves));
  access.become(gpu.instructions.get(opcode));
}

function add64(code: Code, first: Operand, second: Operand): Operand[] {
  const { conditionClass } = laneMaskOf(code.fn.target);
  const [carry, unused] = [code.fn.createRegister(conditionClass), code.fn.createRegister(conditionClass)];
  const word = (index: number): Operand[] => [code.words(first, index), code.words(second, index)];
  const noClamp = immediate(0);
  return [
    code.value(RegClass.VGPR_32, Opcode.V_ADD_CO_U32_e64, def(carry), ...word(0), noClamp),
    code.value(RegClass.VGPR_32, Opcode.V_ADDC_U32_e64, def(unused), ...word(1), use(carry), noClamp),
  ];
}

/** The last word of a descriptor for plain 32-bit data. */
function formatWord({ generation, os }: Gpu): number {
  const [dataFormat32, translated, uncached] = [0xf000, 1 << 24, 2 << 27];
  const [float32, resourceLevel, rawBounds] = [22 << 12, 1 << 24, 3 << 28];
  if (generation >= 10) return float32 | resourceLevel | rawBounds;
  if (os !== 'amdhsa' || generation > 8) return dataFormat32;
  return dataFormat32 | translated | (generation === 8 ? uncached : 0);
}
