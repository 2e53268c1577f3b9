// A function's frame, from the stack pointer that it was called with, upwards:
//
//   incoming arguments | saved vector registers | padding, if realigned | spill slots and objects | callees' frames
//
// Offsets count the bytes of one lane. The registers that point into the stack count those of the whole wave.
import { alignTo } from '@wavesmith/ir/model/data-layout';
import { type MachineFunction, NO_REGISTER, type PhysicalRegister } from '@wavesmith/machine';
import { endOfFixedObjects, largestAlignment, layOutObjects } from '@wavesmith/passes/frames/layout';
import { fail } from '@wavesmith/support';
import { functionInfo } from '../../function-info';
import { Bank, Reg, registers } from '../../generated/registers';
import type { Gpu } from '../../gpu';
import { registerLimits } from '../limits';
import {
  BASE_POINTER,
  descriptorPlaces,
  FRAME_POINTER,
  givenDescriptor,
  globalTableRegister,
  LANE_SLOT,
  preservedBy,
  realignsFrame,
  STACK_ALIGNMENT,
  STACK_POINTER,
  usesStackAbove,
} from '../stack-registers';
import { RegisterUsage } from './register-usage';

export interface Lane {
  readonly register: PhysicalRegister;
  readonly lane: number;
}

export interface SavedVector {
  readonly register: PhysicalRegister;
  /** From the stack pointer of the entry. */
  readonly offset: number;
  /** Whether the function changes lanes that are off. */
  readonly isWholeWave: boolean;
}

export class FramePlan {
  readonly usage: RegisterUsage;
  readonly isEntry: boolean;
  readonly isRealigned: boolean;
  readonly hasFramePointer: boolean;
  readonly descriptor: PhysicalRegister;
  /** By frame index. */
  readonly slotLanes = new Map<number, Lane[]>();
  readonly savedScalars = new Map<PhysicalRegister, Lane>();
  savedVectors: readonly SavedVector[] = [];
  /** Where the saved registers end, from the stack pointer of the entry. */
  savedEnd = 0;
  /** Where the objects end, from the register that they are reached by. */
  readonly objectsEnd: number;
  private readonly laneRegisters: PhysicalRegister[] = [];
  private lanesTaken = 0;

  constructor(readonly fn: MachineFunction<Gpu>) {
    const { frame } = fn;
    const info = functionInfo(fn);
    this.usage = new RegisterUsage(fn);
    this.isEntry = info.isEntryFunction;
    this.isRealigned = realignsFrame(fn);
    this.hasFramePointer = !this.isEntry && (this.isRealigned || usesStackAbove(fn));
    for (const { register } of Object.values(info.argumentInfo))
      if (register !== NO_REGISTER) this.usage.claim(register);
    for (const { register } of fn.liveIns) this.usage.claim(register);
    for (const register of info.wwmReservedRegs) this.usage.claim(register);
    if (this.isEntry && fn.target.os === 'amdpal') this.usage.claim(globalTableRegister(fn));
    if (usesStackAbove(fn)) this.usage.claim(STACK_POINTER);
    this.descriptor = givenDescriptor(fn) ?? this.placeDescriptor();
    this.usage.claim(this.descriptor);

    frame.objects.forEach(({ stackId, size }, index) => {
      if (stackId === LANE_SLOT)
        this.slotLanes.set(
          index,
          Array.from({ length: size / 4 }, () => this.takeLane()),
        );
    });
    if (!this.isEntry) this.planSaves();
    info.spillPhysVGPRs = this.laneRegisters;

    const end = layOutObjects(frame, this.usage.frameIndices, this.isRealigned ? 0 : this.savedEnd);
    this.objectsEnd = alignTo(end, this.hasFramePointer || usesStackAbove(fn) ? STACK_ALIGNMENT : 4);
    frame.size =
      this.objectsEnd + (this.isRealigned ? alignTo(this.savedEnd, STACK_ALIGNMENT) + largestAlignment(frame) : 0);
  }

  /** The register from which an object's offset counts; none in an entry function, whose frame starts at 0. */
  baseOf(frameIndex: number): PhysicalRegister {
    if (this.isEntry) return NO_REGISTER;
    if (frameIndex < 0 && this.isRealigned) return BASE_POINTER;
    return this.hasFramePointer ? FRAME_POINTER : STACK_POINTER;
  }

  /** In an entry function, a scalar register that nothing else uses. */
  spareScalar(): PhysicalRegister {
    let register = Reg.SGPR0;
    while (!this.usage.isUnused(register)) register++;
    return register;
  }

  private placeDescriptor(): PhysicalRegister {
    const { namesDescriptorStandIn, frameIndices } = this.usage;
    if (!namesDescriptorStandIn && frameIndices.size === 0 && !usesStackAbove(this.fn)) return Reg.PRIVATE_RSRC_REG;
    return (
      descriptorPlaces(this.fn).find((quad) => this.usage.isUnused(quad)) ??
      fail(`'${this.fn.name}' leaves no scalar registers for its scratch descriptor`)
    );
  }

  private planSaves(): void {
    const { fn } = this;
    const info = functionInfo(fn);
    const own = preservedBy(fn);
    const clobbered = this.usage
      .clobbered(own)
      .filter((register) => register < STACK_POINTER || register > (this.isRealigned ? BASE_POINTER : FRAME_POINTER));
    const scalars = clobbered.filter((register) => registers.bank(register) === Bank.SGPR);
    if (this.hasFramePointer) scalars.push(FRAME_POINTER);
    if (this.isRealigned) scalars.push(BASE_POINTER);
    for (const register of scalars) this.savedScalars.set(register, this.takeLane());

    const wholeWave = [...this.laneRegisters, ...info.wwmReservedRegs];
    const vectors = clobbered.filter(
      (register) => registers.bank(register) === Bank.VGPR && !wholeWave.includes(register),
    );
    const start = alignTo(Math.max(endOfFixedObjects(fn.frame), info.bytesInStackArgArea), 4);
    this.savedVectors = [...wholeWave, ...vectors].map((register, index) => ({
      register,
      offset: start + 4 * index,
      isWholeWave: index < wholeWave.length,
    }));
    this.savedEnd = start + 4 * this.savedVectors.length;
  }

  private takeLane(): Lane {
    const lane = this.lanesTaken++ % this.fn.target.waveSize;
    if (lane === 0) this.laneRegisters.push(this.takeLaneRegister());
    return { register: this.laneRegisters.at(-1)!, lane };
  }

  private takeLaneRegister(): PhysicalRegister {
    const { fn, usage } = this;
    const end = Reg.VGPR0 + registerLimits(fn).vgprs;
    for (let register = Reg.VGPR0; register < end; register++) {
      if (!usage.isUnused(register) || !usage.survivesCalls(register)) continue;
      usage.claim(register);
      return register;
    }
    return fail(`'${fn.name}' leaves no vector register to keep scalar registers in`);
  }
}
