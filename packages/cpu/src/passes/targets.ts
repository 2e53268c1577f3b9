// What the shared allocator and scheduler ask about a described machine.
import { build, frameIndex, GenericOpcode, immediate, type MachineFunction } from '@wavesmith/machine';
import { RegisterFile } from '@wavesmith/passes/allocation/register-file';
import type { AllocationTarget } from '@wavesmith/passes/allocation/target';
import { hasVariableSizedObjects } from '@wavesmith/passes/frames/layout';
import type { SchedulingTarget } from '@wavesmith/passes/scheduling/target';
import type { Cpu } from '../cpu';
import { single } from '../sequences';

const NO_BANK = -2;
const ALL_MEMORY = 0xff;

export function allocationTarget(cpu: Cpu): AllocationTarget<Cpu> {
  return {
    wordBits: cpu.wordBits,
    isMode: (register) => register === cpu.description.stackPointer,
    banks: [cpu.registerClass.bank],
    registerFile(fn) {
      const framePointer = hasVariableSizedObjects(fn.frame) ? cpu.description.framePointer : undefined;
      const order = cpu.registerClass.members.filter(
        (register) => !cpu.reserved.has(register) && register !== framePointer,
      );
      return new RegisterFile(cpu.registers, order, order.length);
    },
    suggestRegisters() {},
    isTemporary: (register) => !cpu.reserved.has(register),
    isBlockPrologue: () => false,
    terminatorCopy: (_, destination, source) => build(cpu, GenericOpcode.COPY, [destination, source]),
    isTerminatorCopy: () => false,
    invalidatesReloads: () => false,
    createSpillSlot: ({ frame }) => frame.allocate('spill-slot', cpu.wordBytes, cpu.wordBytes),
    storeToSlot: (_fn, _bank, word, slot) => single(cpu, 'store', word, frameIndex(slot), immediate(0)),
    loadFromSlot: (_fn, _bank, word, slot) => single(cpu, 'load', word, frameIndex(slot), immediate(0)),
  };
}

/** Latency is hidden only with the registers that the function needs anyway, or that it need not save. */
export function schedulingTarget({ target: cpu }: MachineFunction<Cpu>): SchedulingTarget {
  const { costsFor, stackPointer, convention } = cpu.description;
  const costOf = costsFor(cpu);
  const { members, bank } = cpu.registerClass;
  const freeWords = members.filter(
    (register) => !cpu.reserved.has(register) && !convention.preserved.includes(register),
  ).length;
  return {
    registers: allocationTarget(cpu),
    scarceBank: bank,
    ampleBank: NO_BANK,
    issueInterval: 1,
    freeWords,
    ceiling: (_, fewest) => Math.max(fewest, freeWords),
    costOf: ({ opcode }) => costOf(opcode),
    isPinned: (register) => register === stackPointer || !cpu.reserved.has(register),
    memoriesOf: () => ALL_MEMORY,
  };
}
