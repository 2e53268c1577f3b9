// prologepilog: lays the frame out, replaces frame indices and spills with real accesses, and adds the code that sets the
// stack up and keeps the caller's registers.
import {
  InstructionFlag,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type PhysicalRegister,
} from '@wavesmith/machine';
import { fail } from '@wavesmith/support';
import { functionInfo } from '../../function-info';
import type { Gpu } from '../../gpu';
import { wordsOf } from '../sequence';
import { BASE_POINTER, FRAME_POINTER, STACK_POINTER, usesStackAbove } from '../stack-registers';
import { recordCallEffects } from './call-effects';
import { entryPrologue } from './entry-frame';
import { resolveFrameReferences } from './frame-indices';
import { epilogue, prologue } from './function-frame';
import { FramePlan } from './plan';
import { settleTailCalls } from './tail-calls';

/** The hardware counts a wave's scratch memory in 13 bits, in units of 1 KiB. */
const LARGEST_WAVE_STACK = 8191 * 1024;

export function insertFrame(fn: MachineFunction<Gpu>): void {
  settleTailCalls(fn);
  const plan = new FramePlan(fn);
  recordCallEffects(plan);
  const limit = LARGEST_WAVE_STACK / fn.target.waveSize;
  if (fn.frame.size > limit)
    fail(`the stack frame of '${fn.name}' has ${fn.frame.size} bytes, and the limit is ${limit}`);
  const info = functionInfo(fn);
  info.scratchRSrcReg = plan.descriptor;
  if (!plan.isEntry || usesStackAbove(fn)) info.stackPtrOffsetReg = STACK_POINTER;
  if (!plan.isEntry) info.frameOffsetReg = FRAME_POINTER;

  const hasReferences = plan.usage.frameIndices.size > 0 || plan.usage.namesDescriptorStandIn;
  for (const block of fn.blocks) {
    if (hasReferences || plan.usage.hasFramePseudos) resolveFrameReferences(block, plan);
    if (plan.isRealigned) addLiveIns(block, [BASE_POINTER]);
    if (plan.isEntry || !block.instructions.at(-1)?.is(InstructionFlag.isReturn)) continue;
    block.instructions.splice(block.firstTerminator(), 0, ...epilogue(plan));
  }
  prepend(fn.blocks[0], plan.isEntry ? entryPrologue(plan) : prologue(plan));
}

/** What the code reads before it writes it becomes live on entry. */
function prepend(entry: MachineBlock, code: MachineInstruction[]): void {
  if (code.length === 0) return;
  const written = new Set<PhysicalRegister>();
  for (const { operands } of code) {
    const inputs = operands.filter((operand) => operand.isUse).flatMap(({ value }) => wordsOf(value));
    addLiveIns(
      entry,
      inputs.filter((word) => !written.has(word)),
    );
    for (const operand of operands) if (operand.isDef) wordsOf(operand.value).forEach((word) => written.add(word));
  }
  entry.instructions = code.concat(entry.instructions);
}

function addLiveIns({ liveIns }: MachineBlock, added: readonly PhysicalRegister[]): void {
  for (const register of added) if (!liveIns.includes(register)) liveIns.push(register);
}
