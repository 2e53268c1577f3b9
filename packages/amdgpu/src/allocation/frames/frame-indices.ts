import {
  def,
  immediate,
  type MachineBlock,
  type MachineInstruction,
  NO_REGISTER,
  OperandFlag,
  OperandKind,
  type PhysicalRegister,
  reads,
  use,
  WHOLE_REGISTER,
  writes,
} from '@wavesmith/machine';
import { isIdentityCopy } from '@wavesmith/passes/allocation/copies';
import { fail } from '@wavesmith/support';
import { Opcode } from '../../generated/opcodes';
import { OperandName } from '../../generated/operands';
import {
  bracketsCall,
  constantAddressForm,
  isSpill,
  movesVectorWord,
  scalarScratchForm,
} from '../../generated/queries';
import { Reg, registers } from '../../generated/registers';
import { wordsOf } from '../sequence';
import { RETURN_ADDRESS } from '../stack-registers';
import type { FramePlan } from './plan';
import { StackCode } from './stack-access';

/** Replaces a block's frame indices, spills and stand-ins with the places that the plan gives them. */
export function resolveFrameReferences(block: MachineBlock, plan: FramePlan): void {
  const code = new StackCode(plan);
  let isSccLive: boolean[] | undefined;
  block.instructions.forEach((instruction, index) => {
    const { opcode, operands } = instruction;
    if (bracketsCall(opcode)) return;
    if (opcode === Opcode.SI_RETURN_ADDRESS) return readReturnAddress(operands[0].value, plan, code);
    let reference = -1;
    for (let at = 0; at < operands.length; at++) {
      const operand = operands[at];
      if (operand.kind === OperandKind.FrameIndex) reference = at;
      else if (operand.isRegister && operand.value === Reg.PRIVATE_RSRC_REG) operand.value = plan.descriptor;
    }
    if (reference >= 0) {
      code.sourceOffset = instruction.sourceOffset;
      code.keepsScc = !plan.isEntry && (isSccLive ??= sccLiveness(block))[index];
      resolve(instruction, reference, plan, code);
    } else if (!isIdentityCopy(instruction)) code.instructions.push(instruction);
  });
  block.instructions = code.instructions;
}

function readReturnAddress(result: PhysicalRegister, { savedScalars }: FramePlan, code: StackCode): void {
  wordsOf(RETURN_ADDRESS).forEach((word, half) => {
    const lane = savedScalars.get(word);
    if (lane) code.readLane(wordsOf(result)[half], lane);
    else code.add(Opcode.S_MOV_B32, def(wordsOf(result)[half]), use(word, WHOLE_REGISTER, OperandFlag.Undef));
  });
}

/** By index, whether SCC is live just before an instruction. */
function sccLiveness({ instructions, successors }: MachineBlock): boolean[] {
  let isLive = successors.some(({ liveIns }) => liveIns.includes(Reg.SCC));
  const step = (instruction: MachineInstruction): boolean =>
    (isLive = reads(registers, instruction, Reg.SCC) || (isLive && !writes(registers, instruction, Reg.SCC)));
  return instructions.toReversed().map(step).reverse();
}

function resolve(instruction: MachineInstruction, at: number, plan: FramePlan, code: StackCode): void {
  const { opcode, operands } = instruction;
  const { fn } = plan;
  const base = plan.baseOf(operands[at].value);
  const { offset } = fn.frame.object(operands[at].value);
  if (isSpill(opcode)) expandSpill(instruction, plan, code);
  else if (constantAddressForm(opcode) !== undefined) foldIntoOffset(instruction, at, plan, code);
  else if (scalarScratchForm(opcode) !== undefined) foldIntoScratchOffset(instruction, plan, code);
  else if (base === NO_REGISTER) {
    operands[at] = immediate(offset);
    code.instructions.push(instruction);
  } else if (opcode === Opcode.S_MOV_B32) code.scalarAddress(operands[0].value, base, offset);
  else if (movesVectorWord(opcode)) {
    code.vectorAddress(operands[0].value, base, offset);
  } else fail(`a stack object cannot be an operand of ${instruction.descriptor.name}`, fn.locate(instruction));
}

function expandSpill({ operands: [data, slot] }: MachineInstruction, plan: FramePlan, code: StackCode): void {
  const lanes = plan.slotLanes.get(slot.value);
  const { offset } = plan.fn.frame.object(slot.value);
  wordsOf(data.value).forEach((word, index) => {
    if (!lanes) code.transfer(data.isDef ? def(word) : use(word), plan.baseOf(slot.value), offset + 4 * index);
    else if (data.isDef) code.readLane(word, lanes[index]);
    else code.writeLane(word, lanes[index]);
  });
}

function foldIntoScratchOffset(access: MachineInstruction, plan: FramePlan, code: StackCode): void {
  const [data, slot, offset, ...rest] = access.operands.slice(0, access.descriptor.operands.length);
  code.reach(plan.baseOf(slot.value), plan.fn.frame.object(slot.value).offset + offset.value, (scalar, constant) => {
    code.scratchAccess(access.opcode, [data, scalar, constant, ...rest]).accesses = access.accesses;
  });
}

function foldIntoOffset(access: MachineInstruction, at: number, plan: FramePlan, code: StackCode): void {
  const { instructions } = code.gpu;
  const opcode = constantAddressForm(access.opcode)!;
  const slot = access.operands[at].value;
  const operands = access.operands.slice(0, access.descriptor.operands.length).toSpliced(at, 1);
  const offsetAt = instructions.operandIndex(opcode, OperandName.offset);
  code.reach(plan.baseOf(slot), plan.fn.frame.object(slot).offset + operands[offsetAt].value, (scalar, constant) => {
    operands[instructions.operandIndex(opcode, OperandName.soffset)] = scalar;
    operands[offsetAt] = constant;
    code.add(opcode, ...operands).accesses = access.accesses;
  });
}
