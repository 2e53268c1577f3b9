// postrapseudos: turns copies and the other pseudos that only allocation cares about into real instructions.
//
//   $vgpr0_vgpr1 = COPY $sgpr4_sgpr5          $vgpr0 = V_MOV_B32_e32 $sgpr4
//                                             $vgpr1 = V_MOV_B32_e32 $sgpr5
import {
  def,
  immediate,
  InstructionFlag,
  type MachineFunction,
  type MachineInstruction,
  Marker,
  type Operand,
  OperandFlag,
  use,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { fail } from '@wavesmith/support';
import { Opcode } from '../generated/opcodes';
import { nonTerminatorForm } from '../generated/queries';
import { Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { laneMaskOf } from '../lane-mask';
import { displaced } from '../relative-address';
import { isInlineConstant } from '../syntax/inline-constants';
import { expandCopy } from './expand-copy';
import { Sequence, wordsOf } from './sequence';
import { RETURN_ADDRESS } from './stack-registers';

export function expandPseudos(fn: MachineFunction<Gpu>): void {
  for (const block of fn.blocks) {
    const code = new Sequence(fn.target);
    for (const instruction of block.instructions) {
      code.sourceOffset = instruction.sourceOffset;
      if (!instruction.is(InstructionFlag.isPseudo) || !expand(fn, instruction, code))
        code.instructions.push(instruction);
    }
    block.instructions = code.instructions;
  }
}

/** Gives false if the instruction is to stay, changed or not. */
function expand(fn: MachineFunction<Gpu>, instruction: MachineInstruction, code: Sequence): boolean {
  const gpu = fn.target;
  const { opcode, operands } = instruction;
  const [result, source] = operands;
  switch (opcode) {
    case Opcode.COPY:
    case Opcode.WWM_COPY:
      if (result.value === source.value || expandCopy(code, result.value, source)) return true;
      return fail(`cannot copy ${describe(source)} to ${describe(result)}`, fn.locate(instruction));
    case Opcode.V_MOV_B64_PSEUDO:
      if (source.isRegister) expandCopy(code, result.value, source);
      else moveHalves(code, Opcode.V_MOV_B32_e32, result, source);
      return true;
    case Opcode.S_MOV_B64_IMM_PSEUDO:
      if (fitsScalarMove(gpu, source)) code.add(Opcode.S_MOV_B64, result, source);
      else moveHalves(code, Opcode.S_MOV_B32, result, source);
      return true;
    case Opcode.SI_PC_ADD_REL_OFFSET:
      addToProgramCounter(code, operands);
      return true;
    case Opcode.SI_RETURN:
      code
        .add(Opcode.S_SETPC_B64_return, use(RETURN_ADDRESS, WHOLE_REGISTER, OperandFlag.Undef))
        .operands.push(...operands);
      return true;
    case Opcode.ENTER_STRICT_WWM:
      code.add(laneMaskOf(gpu).orSaveExec, result, source);
      return true;
    case Opcode.ENTER_STRICT_WQM: {
      const { mov, wqm, exec } = laneMaskOf(gpu);
      code.add(mov, result, use(exec));
      code.add(wqm, def(exec), use(exec));
      return true;
    }
    case Opcode.EXIT_STRICT_WWM:
    case Opcode.EXIT_STRICT_WQM:
      code.add(laneMaskOf(gpu).mov, result, source);
      return true;
    case Opcode.V_SET_INACTIVE_B32:
      code.add(Opcode.V_CNDMASK_B32_e64, result, operands[3], operands[4], operands[1], operands[2], operands[5]);
      return true;
    default: {
      const plain = opcode === Opcode.S_GETPC_B64_pseudo ? Opcode.S_GETPC_B64 : nonTerminatorForm(opcode);
      if (plain !== undefined) instruction.become(gpu.instructions.get(plain));
      return false;
    }
  }
}

function addToProgramCounter(code: Sequence, [result, ...distances]: readonly Operand[]): void {
  const written = [result.value, Reg.SCC].map((register) => def(register, WHOLE_REGISTER, OperandFlag.Implicit));
  code.add(Opcode.BUNDLE, ...written);
  code.markers = Marker.InsideBundle;
  code.add(Opcode.S_GETPC_B64, result);
  wordsOf(result.value).forEach((word, half) => {
    const distance = displaced(distances[half], 4 + 8 * half);
    const { operands } = code.add(half === 0 ? Opcode.S_ADD_U32 : Opcode.S_ADDC_U32, def(word), use(word), distance);
    for (const operand of operands) if (operand.isUse) operand.flags |= OperandFlag.Internal;
  });
  code.markers = 0;
}

function describe({ value }: Operand): string {
  return registers.assemblyName(value);
}

/** A literal has 32 bits, and processors differ on how they extend a negative one. */
export function fitsScalarMove(gpu: Gpu, constant: Operand): boolean {
  const { type } = gpu.instructions.get(Opcode.S_MOV_B64).operands[1];
  return (constant.value >= 0 && constant.value < 2 ** 31) || isInlineConstant(gpu, constant, type);
}

function moveHalves(code: Sequence, move: Opcode, result: Operand, { exactValue }: Operand): void {
  wordsOf(result.value).forEach((word, half) => {
    code.add(move, def(word), immediate(BigInt.asIntN(32, exactValue >> BigInt(32 * half))));
  });
}
