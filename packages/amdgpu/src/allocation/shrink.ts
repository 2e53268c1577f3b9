// si-shrink-instructions: picks shorter encodings, now that registers are known.
//
//   $vgpr0 = V_SUB_F32_e64 0, $vgpr1, 0, $sgpr0, 0, 0        $vgpr0 = V_SUBREV_F32_e32 $sgpr0, $vgpr1
//   $sgpr0 = S_MOV_B32 1000                                  $sgpr0 = S_MOVK_I32 1000
import {
  buildFor,
  type InstructionDescriptor,
  isPhysical,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
  OperandFlag,
} from '@wavesmith/machine';
import { codecFor } from '../codec';
import { Feature } from '../generated/features';
import type { Opcode } from '../generated/opcodes';
import {
  accumulatingForm,
  commutedForm,
  e32Form,
  isLaneMaskOperand,
  shortConstantForm,
  zeroExtendsConstant,
} from '../generated/queries';
import { Bank, Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { inlineWordCode } from '../syntax/inline-constants';
import { foldLiterals } from './cleanup/literals';

/** How the operands of a long form become those of a short one. */
interface Shrinking {
  readonly short: InstructionDescriptor;
  /** For each operand of the short form, its index in the long one. */
  readonly kept: readonly number[];
  /** The modifiers, which have to be zero. */
  readonly zeros: readonly number[];
  /** The masks, which have to be VCC. */
  readonly masks: readonly number[];
}

const shrinkings = new WeakMap<Gpu, (readonly Shrinking[] | undefined)[]>();

export function shrinkInstructions(fn: MachineFunction<Gpu>): void {
  const gpu = fn.target;
  const foldsLiterals = !gpu.has(Feature.VOP3Literal) && fn.properties.has('tracks-liveness');
  const known = shrinkings.get(gpu) ?? new Array<Shrinking[] | undefined>(gpu.instructions.count).fill(undefined);
  shrinkings.set(gpu, known);
  for (const block of fn.blocks) {
    const { instructions } = block;
    for (let index = 0; index < instructions.length; index++) {
      const instruction = instructions[index];
      if (shortConstantForm(instruction.opcode) !== undefined) instructions[index] = shrinkConstant(gpu, instruction);
      for (const shrinking of (known[instruction.opcode] ??= findShrinkings(gpu, instruction.descriptor))) {
        if (!allows(instruction, shrinking)) continue;
        apply(instruction, shrinking);
        break;
      }
    }
    if (foldsLiterals) foldLiterals(gpu, block);
  }
}

/** The plain short form, and then the one with its sources swapped. */
function findShrinkings(gpu: Gpu, long: InstructionDescriptor): Shrinking[] {
  const commuted = commutedForm(long.opcode);
  const shortOf = (opcode: Opcode): Opcode | undefined => e32Form(opcode) ?? accumulatingForm(opcode);
  return [shortOf(long.opcode), commuted === undefined ? undefined : shortOf(commuted)].flatMap((opcode, isSwapped) => {
    if (opcode === undefined || !codecFor(gpu).canEncode(opcode)) return [];
    const short = gpu.instructions.get(opcode);
    const names = long.operands.map(({ name }) => name);
    const sourceOf = (name: string): string =>
      !isSwapped ? name : name === 'src0' ? 'src1' : name === 'src1' ? 'src0' : name;
    const kept = short.operands.map(({ name }) => names.indexOf(sourceOf(name)));
    const dropped = [...names.keys()].filter((index) => !kept.includes(index));
    const masks = dropped.filter((index) => isLaneMaskOperand(long.operands[index].type));
    return kept.includes(-1) ? [] : [{ short, kept, masks, zeros: dropped.filter((index) => !masks.includes(index)) }];
  });
}

function allows({ operands }: MachineInstruction, { short, kept, zeros, masks }: Shrinking): boolean {
  for (const index of zeros) if (!operands[index].isImmediate || operands[index].value !== 0) return false;
  for (const index of masks) {
    const { isRegister, value } = operands[index];
    if (!isRegister || (value !== Reg.VCC && value !== Reg.VCC_LO)) return false;
  }
  for (let index = short.outputCount; index < kept.length; index++) {
    const operand = operands[kept[index]];
    const { registerClass, tiedTo } = short.operands[index];
    if (registerClass?.bank === Bank.VGPR && !isVectorRegister(operand)) return false;
    if (tiedTo >= 0 && operand.value !== operands[kept[tiedTo]].value) return false;
  }
  return true;
}

function isVectorRegister({ isRegister, value }: Operand): boolean {
  return isRegister && isPhysical(value) && registers.bank(value) === Bank.VGPR;
}

function apply(instruction: MachineInstruction, { short, kept, masks }: Shrinking): void {
  const old = instruction.operands;
  const firstImplicit = instruction.descriptor.operands.length;
  const operands = new Array<Operand>(kept.length + masks.length + old.length - firstImplicit);
  let count = 0;
  for (const index of kept) operands[count++] = old[index];
  for (let index = 0; index < kept.length; index++) {
    const { tiedTo } = short.operands[index];
    operands[index].tiedTo = tiedTo;
    if (tiedTo >= 0) operands[tiedTo].tiedTo = index;
  }
  for (const index of masks) {
    old[index].flags |= OperandFlag.Implicit;
    operands[count++] = old[index];
  }
  for (let index = firstImplicit; index < old.length; index++) operands[count++] = old[index];
  instruction.operands = operands;
  instruction.become(short);
}

function shrinkConstant(gpu: Gpu, instruction: MachineInstruction): MachineInstruction {
  const { opcode, descriptor } = instruction;
  const short = shortConstantForm(opcode)!;
  const operands = instruction.operands.slice(0, descriptor.operands.length);
  const constant = operands.at(-1)!;
  if (!constant.isImmediate || inlineWordCode(gpu, constant.value) >= 0) return instruction;
  const fits = constant.value === (zeroExtendsConstant(short) ? constant.value & 0xffff : (constant.value << 16) >> 16);
  if (!fits || !operands.slice(0, -1).every((operand) => operand.isRegister)) return instruction;
  if (operands.length === 3 && operands[0].value !== operands[1].value) return instruction;
  return codecFor(gpu).canEncode(short) ? buildFor(instruction, gpu, short, operands) : instruction;
}
