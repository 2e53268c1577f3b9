// The prologue and epilogue of a function that is called. VCC is free at both ends, so it keeps EXEC meanwhile.
import { alignTo } from '@wavesmith/ir/model/data-layout';
import {
  def,
  immediate,
  type MachineInstruction,
  Marker,
  type Operand,
  type PhysicalRegister,
  use,
} from '@wavesmith/machine';
import { largestAlignment } from '@wavesmith/passes/frames/layout';
import { Opcode } from '../../generated/opcodes';
import { laneMaskOf } from '../../lane-mask';
import { BASE_POINTER, FRAME_POINTER, STACK_ALIGNMENT, STACK_POINTER, stackScale } from '../stack-registers';
import type { FramePlan } from './plan';
import { StackCode } from './stack-access';

export function prologue(plan: FramePlan): MachineInstruction[] {
  const code = new StackCode(plan);
  const scale = stackScale(code.gpu);
  code.markers = Marker.FrameSetup;
  transferVectors(plan, code, use);
  for (const [register, lane] of plan.savedScalars) code.writeLane(register, lane);
  if (!plan.hasFramePointer) return code.instructions;
  if (plan.isRealigned) {
    const alignment = largestAlignment(plan.fn.frame);
    const gap = alignTo(plan.savedEnd, STACK_ALIGNMENT) + alignment - 1;
    code.add(Opcode.S_MOV_B32, def(BASE_POINTER), use(STACK_POINTER));
    code.add(Opcode.S_ADD_I32, def(FRAME_POINTER), use(STACK_POINTER), immediate(gap * scale));
    code.add(Opcode.S_AND_B32, def(FRAME_POINTER), use(FRAME_POINTER), immediate(-alignment * scale));
  } else code.add(Opcode.S_MOV_B32, def(FRAME_POINTER), use(STACK_POINTER));
  code.add(Opcode.S_ADD_I32, def(STACK_POINTER), use(FRAME_POINTER), immediate(plan.objectsEnd * scale));
  return code.instructions;
}

export function epilogue(plan: FramePlan): MachineInstruction[] {
  const code = new StackCode(plan);
  code.markers = Marker.FrameDestroy;
  if (plan.hasFramePointer) {
    code.add(Opcode.S_MOV_B32, def(STACK_POINTER), use(plan.isRealigned ? BASE_POINTER : FRAME_POINTER));
  }
  for (const [register, lane] of plan.savedScalars) code.readLane(register, lane);
  transferVectors(plan, code, def);
  return code.instructions;
}

function transferVectors(plan: FramePlan, code: StackCode, operandFor: (register: PhysicalRegister) => Operand): void {
  const transfer = (wholeWave: boolean): void => {
    for (const { register, offset, isWholeWave } of plan.savedVectors) {
      if (isWholeWave === wholeWave) code.transfer(operandFor(register), STACK_POINTER, offset);
    }
  };
  transfer(false);
  if (!plan.savedVectors.some(({ isWholeWave }) => isWholeWave)) return;
  const { orSaveExec, mov, exec, vcc } = laneMaskOf(code.gpu);
  code.add(orSaveExec, def(vcc), immediate(-1));
  transfer(true);
  code.add(mov, def(exec), use(vcc));
}
