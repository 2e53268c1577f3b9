import type { MachineFunction, MachineInstruction, Operand, PhysicalRegister } from '@wavesmith/machine';
import type { Cost, CostModel } from '@wavesmith/machine/description/costs';
import type { SchedulingTarget } from '@wavesmith/passes/scheduling/target';
import { AddressSpace } from '../address-spaces';
import { functionInfo } from '../function-info';
import { instructions } from '../generated/instructions';
import { OperandName } from '../generated/operands';
import { isDS, isFLAT, isLdsTransfer, isMUBUF } from '../generated/queries';
import { Bank, Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { registerModel } from './allocation-target';
import { limitsForWaves, occupancyOf, registerLimits } from './limits';
import { FREE_IN_A_FUNCTION } from './register-files';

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
const VECTOR_MARGIN = 1;
/** Beyond these, a function would have to save registers before it could use them. */
const [UNSAVED_VGPRS, UNSAVED_SGPRS] = [40, 26];

const ADDRESS_OPERANDS = [
  OperandName.vaddr,
  OperandName.saddr,
  OperandName.addr,
  OperandName.srsrc,
  OperandName.soffset,
];

export class GpuScheduling implements SchedulingTarget {
  readonly registers = registerModel;
  readonly scarceBank = Bank.VGPR;
  readonly ampleBank = Bank.SGPR;
  readonly issueInterval: number;
  readonly freeWords: number;
  private readonly costs: CostModel;

  constructor(private readonly fn: MachineFunction<Gpu>) {
    const gpu = fn.target;
    this.costs = gpu.costOf;
    this.issueInterval = gpu.generation < 10 ? 4 : 1;
    this.freeWords = functionInfo(fn).isEntryFunction ? 0 : FREE_IN_A_FUNCTION;
  }

  /** Registers may be spent up to the point where they would cost a wave. */
  ceiling(bank: Bank, fewest: number): number {
    const { fn } = this;
    const isVector = bank === Bank.VGPR;
    const margin = isVector ? VECTOR_MARGIN : SCALAR_MARGIN;
    const waves = isVector ? occupancyOf(fn.target, fewest, 0) : occupancyOf(fn.target, 0, fewest + margin);
    const name = isVector ? 'vgprs' : 'sgprs';
    const limit = registerLimits(fn)[name] - margin;
    const unsaved = functionInfo(fn).isEntryFunction ? limit : isVector ? UNSAVED_VGPRS : UNSAVED_SGPRS;
    return Math.min(limit, Math.max(fewest, Math.min(unsaved, limitsForWaves(fn.target, waves)[name] - margin)));
  }

  costOf({ opcode }: MachineInstruction): Cost | undefined {
    return this.costs(opcode);
  }

  isPinned(register: PhysicalRegister): boolean {
    const first = registers.unitRegister(registers.units(register)[0]);
    return registers.bank(register) === Bank.VGPR || (first >= Reg.SGPR0 && first <= Reg.SGPR105);
  }

  memoriesOf(addressSpace: number): number {
    return MEMORIES[addressSpace] ?? Memory.Any;
  }

  /** Only within a lane: lanes that touch each other's bytes need a fence or an atomic to see them in order. */
  areDisjoint(first: MachineInstruction, second: MachineInstruction): boolean {
    const [one, other] = [extentOf(first), extentOf(second)];
    if (!one || !other || (one.end > other.start && other.end > one.start)) return false;
    return ADDRESS_OPERANDS.every((name) => isSame(operandNamed(first, name), operandNamed(second, name)));
  }
}

/** The bytes that an access touches, counted from what its registers add up to. */
function extentOf(instruction: MachineInstruction): { start: number; end: number } | undefined {
  const { opcode, accesses } = instruction;
  const offset = operandNamed(instruction, OperandName.offset);
  if (!offset || accesses.length !== 1 || accesses[0].size === 0 || isLdsTransfer(opcode)) return undefined;
  const isLinear =
    isFLAT(opcode) || isDS(opcode) || (isMUBUF(opcode) && accesses[0].addressSpace === AddressSpace.Private);
  return isLinear ? { start: offset.value, end: offset.value + accesses[0].size } : undefined;
}

function operandNamed({ opcode, operands }: MachineInstruction, name: OperandName): Operand | undefined {
  const index = instructions.operandIndex(opcode, name);
  return index < 0 ? undefined : operands[index];
}

function isSame(first: Operand | undefined, second: Operand | undefined): boolean {
  return first?.kind === second?.kind && first?.value === second?.value && first?.subRegister === second?.subRegister;
}
