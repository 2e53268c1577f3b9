// Code between ENTER_STRICT_* and EXIT_STRICT_* writes lanes that are off, in which any register that the allocator
// thinks free may hold another path's values. So what it writes gets registers that nothing else will, before the rest
// are allocated. A function that is called saves all lanes of those.
import {
  isVirtual,
  type MachineFunction,
  type MachinePass,
  OperandFlag,
  type PhysicalRegister,
  type Register,
  virtualIndex,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { LiveIntervals } from '@wavesmith/passes/allocation/live-intervals';
import { fail, flatMap, tabulate } from '@wavesmith/support';
import { registerModel } from '../allocation/allocation-target';
import { registerLimits } from '../allocation/limits';
import { wordsOf } from '../allocation/sequence';
import { survivesCalls } from '../allocation/stack-registers';
import { functionInfo } from '../function-info';
import { entersStrictMode, leavesStrictMode } from '../generated/queries';
import { Bank, Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';

/** From the first slot at which any word of a register is live to the last. */
interface Extent {
  readonly register: Register;
  start: number;
  end: number;
}

export const allocateWholeWave: MachinePass<Gpu> = {
  name: 'si-pre-allocate-wwm-regs',
  requires: ['no-phis'],
  run(fn) {
    const written = writtenStrictly(fn);
    if (written.size === 0) return;
    const assigned = assign(fn, extentsOf(fn, written));
    for (const { operands } of flatMap(fn.blocks, (block) => block.instructions)) {
      for (const operand of operands) {
        const whole = operand.isRegister ? assigned.get(operand.value) : undefined;
        if (whole === undefined) continue;
        operand.value =
          operand.subRegister === WHOLE_REGISTER ? whole : registers.subRegister(whole, operand.subRegister);
        operand.subRegister = WHOLE_REGISTER;
        operand.flags &= ~(operand.isDef ? OperandFlag.Undef : OperandFlag.Kill);
      }
    }
    const info = functionInfo(fn);
    info.wwmReservedRegs = [...new Set([...info.wwmReservedRegs, ...flatMap([...assigned.values()], wordsOf)])];
  },
};

function writtenStrictly(fn: MachineFunction): Set<Register> {
  const written = new Set<Register>();
  let isStrict = false;
  for (const { instructions } of fn.blocks) {
    for (const { opcode, operands } of instructions) {
      if (entersStrictMode(opcode)) isStrict = true;
      else if (leavesStrictMode(opcode)) isStrict = false;
      if (!isStrict) continue;
      for (const { isDef, value } of operands)
        if (isDef && isVirtual(value) && fn.classOf(value).bank === Bank.VGPR) written.add(value);
    }
  }
  return written;
}

function extentsOf(fn: MachineFunction, written: Set<Register>): Extent[] {
  const { words, word, start, end, segmentCount } = new LiveIntervals(fn, registerModel);
  const extents = new Map(
    [...written].map((register) => [virtualIndex(register), { register, start: Infinity, end: 0 }]),
  );
  word.subarray(0, segmentCount).forEach((liveWord, segment) => {
    const extent = extents.get(words.owner[liveWord]);
    if (extent === undefined) return;
    extent.start = Math.min(extent.start, start[segment]);
    extent.end = Math.max(extent.end, end[segment]);
  });
  return [...extents.values()].sort((first, second) => first.start - second.start);
}

/** A linear scan, over the registers that no argument or result is passed in. */
function assign(fn: MachineFunction<Gpu>, extents: Extent[]): Map<Register, PhysicalRegister> {
  const freeFrom = tabulate(registerLimits(fn).vgprs, (index) => (survivesCalls(fn, Reg.VGPR0 + index) ? 0 : Infinity));
  for (const { operands } of flatMap(fn.blocks, (block) => block.instructions)) {
    for (const { isRegister, value } of operands) {
      if (isRegister && !isVirtual(value) && registers.bank(value) === Bank.VGPR)
        for (const word of wordsOf(value)) freeFrom[word - Reg.VGPR0] = Infinity;
    }
  }
  const assigned = new Map<Register, PhysicalRegister>();
  for (const { register, start, end } of extents) {
    const { sizeInBits } = fn.classOf(register);
    const count = sizeInBits / 32;
    const first = freeFrom.findIndex(
      (_, index) =>
        index + count <= freeFrom.length && freeFrom.slice(index, index + count).every((slot) => slot <= start),
    );
    if (first < 0) fail(`'${fn.name}' has more whole-wave values at once than registers for them`);
    freeFrom.fill(end, first, first + count);
    assigned.set(register, count === 1 ? Reg.VGPR0 + first : registers.tupleFrom(Reg.VGPR0 + first, sizeInBits));
  }
  return assigned;
}
