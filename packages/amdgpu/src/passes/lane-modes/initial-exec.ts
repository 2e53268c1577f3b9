// Where two stages share a wave, the hardware does not set EXEC, and the shader has to before anything else.
import {
  def,
  immediate,
  isPhysical,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  use,
} from '@wavesmith/machine';
import { fail } from '@wavesmith/support';
import { Opcode } from '../../generated/opcodes';
import { setsInitialExec } from '../../generated/queries';
import { RegClass } from '../../generated/registers';
import type { Gpu } from '../../gpu';
import { laneMaskOf } from '../../lane-mask';
import { Code } from '../exec-mask/code';

/** The field that counts lanes has seven bits. S_BFE takes its width from bit 16 up. */
const COUNT_FIELD = 7 << 16;

function setsExec({ opcode }: MachineInstruction): boolean {
  return setsInitialExec(opcode);
}

/** Takes the pseudos out of the function, and gives the code that is to start it. */
export function hoistInitialExec(fn: MachineFunction<Gpu>): Code {
  const { exec, mov } = laneMaskOf(fn.target);
  const isWide = fn.target.waveSize === 64;
  const code = new Code(fn);
  for (const block of fn.blocks) {
    for (const pseudo of block.instructions.filter(setsExec)) {
      const [source, shift] = pseudo.operands;
      if (pseudo.opcode === Opcode.SI_INIT_EXEC) {
        const lanes = immediate(BigInt.asIntN(fn.target.waveSize, source.exactValue));
        code.add(isWide ? Opcode.S_MOV_B64_IMM_PSEUDO : mov, def(exec), lanes);
        continue;
      }
      const field = immediate(COUNT_FIELD | (shift.value & 31));
      const count = code.value(RegClass.SReg_32, Opcode.S_BFE_U32, asOnEntry(fn, pseudo, source), field);
      // S_BFM counts modulo the size of the wave, so a full one is a case of its own.
      code.add(isWide ? Opcode.S_BFM_B64 : Opcode.S_BFM_B32, def(exec), count, immediate(0));
      code.add(Opcode.S_CMP_EQ_U32, count, immediate(fn.target.waveSize));
      code.add(laneMaskOf(fn.target).cselect, def(exec), immediate(-1), use(exec));
    }
    block.instructions = block.instructions.filter((instruction) => !setsExec(instruction));
  }
  return code;
}

/** The register in which an argument arrives. */
function asOnEntry(fn: MachineFunction, pseudo: MachineInstruction, argument: Operand): Operand {
  if (argument.isImmediate) return argument;
  const copy = fn.blocks[0].instructions.find(
    ({ opcode, operands }) => opcode === Opcode.COPY && operands[0].value === argument.value,
  );
  if (copy !== undefined && isPhysical(copy.operands[1].value)) return use(copy.operands[1].value);
  return fail("the input of llvm.amdgcn.init.exec.from.input must be an 'inreg' argument", fn.locate(pseudo));
}
