// What a kernel or a shader does first if it has a stack: it makes a buffer descriptor for this wave's scratch memory.
import {
  def,
  immediate,
  type MachineInstruction,
  Marker,
  type PhysicalRegister,
  symbolOperand,
  use,
} from '@wavesmith/machine';
import { functionInfo } from '../../function-info';
import { Feature } from '../../generated/features';
import { Opcode } from '../../generated/opcodes';
import { Reg, registers } from '../../generated/registers';
import type { Gpu } from '../../gpu';
import { packHardwareRegister } from '../../syntax/hardware-register';
import { Sequence, wordsOf } from '../sequence';
import { globalTableRegister, STACK_POINTER, stackScale, usesStackAbove } from '../stack-registers';
import type { FramePlan } from './plan';

const FLAT_SCRATCH_LOW_ID = 20;
/** In the descriptor's last word, the bit that tells a stride of 64 lanes from one of 32. */
const WIDE_STRIDE_BIT = 21;

export function entryPrologue(plan: FramePlan): MachineInstruction[] {
  const code = new Sequence(plan.fn.target);
  code.markers = Marker.FrameSetup;
  if (!code.gpu.has(Feature.ArchitectedFlatScratch)) findScratch(code, plan);
  if (usesStackAbove(plan.fn))
    code.add(Opcode.S_MOV_B32, def(STACK_POINTER), immediate(plan.fn.frame.size * stackScale(code.gpu)));
  return code.instructions;
}

function findScratch(code: Sequence, plan: FramePlan): void {
  const { fn, descriptor } = plan;
  const hasStack = fn.frame.size > 0 || usesStackAbove(fn);
  if (!hasStack && !plan.usage.namesDescriptorStandIn) return;
  const { privateSegmentBuffer, privateSegmentWaveByteOffset, flatScratchInit } = functionInfo(fn).argumentInfo;
  const waveOffset = hasStack ? privateSegmentWaveByteOffset?.register : undefined;
  if (flatScratchInit && waveOffset !== undefined) setUpFlatScratch(code, flatScratchInit.register, waveOffset);

  if (privateSegmentBuffer) {
    if (privateSegmentBuffer.register !== descriptor)
      code.add(Opcode.COPY, def(descriptor), use(privateSegmentBuffer.register));
  } else if (fn.target.os === 'amdpal') loadDescriptor(code, plan);
  else composeDescriptor(code, plan);
  if (waveOffset !== undefined) addOffset(code, wordsOf(descriptor), wordsOf(descriptor), waveOffset);
}

function addOffset(
  code: Sequence,
  sum: PhysicalRegister[],
  address: PhysicalRegister[],
  offset: PhysicalRegister,
): void {
  code.add(Opcode.S_ADD_U32, def(sum[0]), use(address[0]), use(offset));
  code.add(Opcode.S_ADDC_U32, def(sum[1]), use(address[1]), immediate(0));
}

function setUpFlatScratch(code: Sequence, initial: PhysicalRegister, waveOffset: PhysicalRegister): void {
  const words = wordsOf(initial);
  const [low, high] = words;
  if (code.gpu.generation >= 10) {
    addOffset(code, words, words, waveOffset);
    words.forEach((word, half) => {
      const field = packHardwareRegister({ id: FLAT_SCRATCH_LOW_ID + half, offset: 0, size: 32 });
      code.add(Opcode.S_SETREG_B32, use(word), immediate((field << 16) >> 16));
    });
  } else if (code.gpu.generation === 9) {
    addOffset(code, wordsOf(Reg.FLAT_SCR), words, waveOffset);
  } else {
    // These take a lane's size in bytes, and the wave's offset in units of 256.
    code.add(Opcode.S_MOV_B32, def(Reg.FLAT_SCR_LO), use(high));
    code.add(Opcode.S_ADD_I32, def(low), use(low), use(waveOffset));
    code.add(Opcode.S_LSHR_B32, def(Reg.FLAT_SCR_HI), use(low), immediate(8));
  }
}

/** Mesa may pass the address, or for a graphics stage where to find it. Otherwise the loader fills it in. */
function composeDescriptor(code: Sequence, { fn, descriptor }: FramePlan): void {
  const [low, high, size, format] = wordsOf(descriptor);
  const address = registers.tupleFrom(low, 64);
  const given = functionInfo(fn).argumentInfo.implicitBufferPtr?.register;
  if (given === undefined) {
    [low, high].forEach((word, half) => {
      const name = `SCRATCH_RSRC_DWORD${half}`;
      code.add(Opcode.S_MOV_B32, def(word), symbolOperand({ scope: 'external', name, offset: 0, specifier: '' }));
    });
  } else if (fn.callingConvention === 'amdgpu_cs') code.add(Opcode.S_MOV_B64, def(address), use(given));
  else code.add(Opcode.S_LOAD_DWORDX2_IMM, def(address), use(given), immediate(0), immediate(0));
  code.add(Opcode.S_MOV_B32, def(size), immediate(-1));
  code.add(Opcode.S_MOV_B32, def(format), immediate(formatWord(code.gpu)));
}

/** Words of 32 bits, interleaved across the lanes of a wave. */
function formatWord({ generation, waveSize }: Gpu): number {
  const addsLaneIndex = 1 << 23;
  const stride = (waveSize === 64 ? 3 : 2) << WIDE_STRIDE_BIT;
  const wordElements = 1 << 19;
  const format =
    generation >= 10 ? 0x31016000 : generation === 9 ? 0 : generation === 8 ? wordElements : wordElements | 0xf000;
  return addsLaneIndex | stride | format;
}

/** PAL keeps the descriptor in a table. A shader gets the low half of its address, and shares the high half with it. */
function loadDescriptor(code: Sequence, { fn, descriptor }: FramePlan): void {
  const { generation, waveSize } = code.gpu;
  const [low, high, , format] = wordsOf(descriptor);
  const table = registers.tupleFrom(low, 64);
  const givenHigh = Number(fn.attributes.get('amdgpu-git-ptr-high'));
  if (Number.isInteger(givenHigh)) code.add(Opcode.S_MOV_B32, def(high), immediate(givenHigh | 0));
  else code.add(Opcode.S_GETPC_B64, def(table));
  code.add(Opcode.S_MOV_B32, def(low), use(globalTableRegister(fn)));
  const bytes = fn.callingConvention === 'amdgpu_cs' ? 16 : 0;
  code.add(
    Opcode.S_LOAD_DWORDX4_IMM,
    def(descriptor),
    use(table),
    immediate(generation < 8 ? bytes / 4 : bytes),
    immediate(0),
  );
  if (waveSize === 32) code.add(Opcode.S_BITSET0_B32, def(format), immediate(WIDE_STRIDE_BIT), use(format));
}
