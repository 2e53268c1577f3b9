import type { MachineFunction } from '@wavesmith/machine';
import type { PressureBudget, SchedulingTarget } from '@wavesmith/passes/scheduling/target';
import { Bank, Reg, registers } from '../generated/registers';
import { costsFor } from '../generated/schedule';
import type { Gpu } from '../gpu';
import { limitsForWaves, occupancyOf, registerLimits } from './limits';

enum Memory {
  Global = 1 << 0,
  Shared = 1 << 1,
  Stack = 1 << 2,
  Region = 1 << 3,
  Any = 0xff,
}

/** By address space: flat, global, region, local, constant, private, 32-bit constant, and three for buffers. */
const MEMORIES = [
  Memory.Global | Memory.Shared | Memory.Stack,
  Memory.Global,
  Memory.Region,
  Memory.Shared,
  Memory.Global,
  Memory.Stack,
  Memory.Global,
  Memory.Global,
  Memory.Global,
  Memory.Global,
];

/** Registers kept in hand, as tuples and reserved registers keep the allocator from using every one. */
const SCALAR_MARGIN = 20;
const VECTOR_MARGIN = 2;

export function schedulingTarget(fn: MachineFunction<Gpu>): SchedulingTarget {
  const gpu = fn.target;
  const costOf = costsFor(gpu);
  return {
    wordBits: 32,
    banks: [Bank.SGPR, Bank.VGPR],
    issueInterval: gpu.generation < 10 ? 4 : 1,
    budget: (bank, peak) => (bank === Bank.SGPR ? scalarBudget(fn, peak) : vectorBudget(fn, peak)),
    costOf: ({ opcode }) => costOf(opcode),
    isMode: (register) =>
      register === Reg.EXEC ||
      register === Reg.MODE ||
      register === Reg.EXEC_LO ||
      register === Reg.EXEC_HI ||
      register === Reg.SGPR32,
    isPinned: (register) => {
      const first = registers.unitRegister(registers.units(register)[0]);
      return registers.bank(register) === Bank.VGPR || (first >= Reg.SGPR0 && first <= Reg.SGPR105);
    },
    memoriesOf: (addressSpace) => MEMORIES[addressSpace] ?? Memory.Any,
  };
}

/** Scalar registers are free until they would cost a wave. */
function scalarBudget(fn: MachineFunction<Gpu>, peak: number): PressureBudget {
  const { sgprs } = limitsForWaves(fn.target, occupancyOf(fn.target, 0, peak + SCALAR_MARGIN));
  const limit = Math.max(peak, Math.min(sgprs, registerLimits(fn).sgprs) - SCALAR_MARGIN);
  return { forStalls: limit, forLoads: limit };
}

/** Vector registers up to the function's peak cost nothing. Loads may take a few more, but never a wave's worth. */
function vectorBudget(fn: MachineFunction<Gpu>, peak: number): PressureBudget {
  const limit = registerLimits(fn).vgprs - VECTOR_MARGIN;
  const sameOccupancy = limitsForWaves(fn.target, occupancyOf(fn.target, peak, 0)).vgprs - VECTOR_MARGIN;
  const forLoads = Math.max(peak, Math.min(sameOccupancy, peak + 4 + (peak >> 1)));
  return { forStalls: Math.min(peak, limit), forLoads: Math.min(forLoads, limit) };
}
