// The `InstructionTest`s of Waits.td and Hazards.td.
import type { MachineInstruction, Register } from '@wavesmith/machine';
import { Counter, type InstructionTests, type RegisterSelections } from '../generated/hazards';
import { OperandName } from '../generated/operands';
import { Reg } from '../generated/registers';
import type { Gpu } from '../gpu';
import { packHardwareRegister, unpackHardwareRegister } from '../syntax/hardware-register';
import { AddressSpace } from '../address-spaces';
import { countOf, NO_WAIT, waitOf } from '../waits/counts';
import { namedOperand } from './selections';

/** Fields of the operand of s_waitcnt_depctr. */
export const DEPCTR_SA_SDST = 0x01;
export const DEPCTR_VM_VSRC = 0x1c;
export const DEPCTR_VA_VDST = 0xf000;

enum HardwareRegister {
  Mode = 1,
  TrapStatus = 3,
}

const MODE_VSKIP = { id: HardwareRegister.Mode, offset: 28, size: 1 };
const MESSAGE_ID_MASK = 0xf;
const MESSAGE_GS_DONE = 3;
const POSITION_TARGETS = { first: 12, last: 16 };
const PARAMETER_TARGETS = { first: 32, last: 63 };

export function instructionTests(gpu: Gpu, selections: RegisterSelections): InstructionTests {
  const { registers } = gpu;
  const { allReads, allWrites, scalarWrites } = selections;
  const field = (instruction: MachineInstruction, name: OperandName): number =>
    namedOperand(gpu, instruction, name)?.value ?? 0;
  const simm16 = (instruction: MachineInstruction): number => field(instruction, OperandName.simm16);
  const touches = (selected: readonly Register[], register: Register): boolean =>
    selected.some((each) => registers.overlap(each, register));
  const exportsTo =
    ({ first, last }: typeof POSITION_TARGETS) =>
    (instruction: MachineInstruction): boolean =>
      field(instruction, OperandName.tgt) >= first && field(instruction, OperandName.tgt) <= last;
  const drains =
    (counter: Counter) =>
    (instruction: MachineInstruction): boolean =>
      countOf(waitOf(gpu, instruction) ?? NO_WAIT, counter) === 0;

  return {
    hasGdsBit: (instruction) => field(instruction, OperandName.gds) !== 0,
    mayReachLds: (instruction) =>
      mayReach(instruction, (space) => space === AddressSpace.Local || space === AddressSpace.Flat),
    mayReachMemory: (instruction) => mayReach(instruction, (space) => space !== AddressSpace.Local),
    exportsPosition: exportsTo(POSITION_TARGETS),
    exportsParameter: exportsTo(PARAMETER_TARGETS),
    sendsGeometryDone: (instruction) => (simm16(instruction) & MESSAGE_ID_MASK) === MESSAGE_GS_DONE,

    readsExec: (instruction) => accesses(instruction, false, isExec),
    writesExec: (instruction) => accesses(instruction, true, isExec),
    readsLdsDirect: (instruction) => accesses(instruction, false, (register) => register === Reg.LDS_DIRECT),
    writesScalar: (instruction) =>
      scalarWrites(instruction).length > 0 || namedOperand(gpu, instruction, OperandName.sdst) !== undefined,
    hasResult: (instruction) => allWrites(instruction).length > 0,
    overwritesOwnSource: (instruction) =>
      allWrites(instruction).some((written) => touches(allReads(instruction), written)),
    mayBeReplayed: () => gpu.xnack !== 'off',

    namesMode: (instruction) => unpackHardwareRegister(simm16(instruction)).id === HardwareRegister.Mode,
    namesTrapStatus: (instruction) => unpackHardwareRegister(simm16(instruction)).id === HardwareRegister.TrapStatus,
    namesVskip: (instruction) => simm16(instruction) === packHardwareRegister(MODE_VSKIP),

    takesFourWords: ({ descriptor }) => descriptor.size >= 16,
    hasUnalignedOffset: (instruction) => (field(instruction, OperandName.offset) & 6) !== 0,

    waitsForAll: (instruction) => simm16(instruction) === 0,
    waitsForMemorySources: (instruction) => (simm16(instruction) & DEPCTR_VM_VSRC) === 0,
    waitsForVectorResults: (instruction) => (simm16(instruction) & DEPCTR_VA_VDST) === 0,
    waitsForScalarResults: (instruction) => (simm16(instruction) & DEPCTR_SA_SDST) === 0,
    waitsForScalarAccesses: drains(Counter.SharedCounter),
    waitsForStores: drains(Counter.StoreCounter),
  };
}

/** An instruction that says nothing of its memory may reach any. */
export function mayReach({ accesses }: MachineInstruction, accepts: (addressSpace: number) => boolean): boolean {
  return accesses.length === 0 || accesses.some(({ addressSpace }) => accepts(addressSpace));
}

function isExec(register: Register): boolean {
  return register === Reg.EXEC || register === Reg.EXEC_LO || register === Reg.EXEC_HI;
}

/** As a search of `allReads` or `allWrites`, but without making the list: nearly every instruction is asked. */
function accesses(
  { operands, descriptor }: MachineInstruction,
  isDef: boolean,
  accepts: (register: Register) => boolean,
): boolean {
  for (const operand of operands)
    if (operand.isRegister && operand.isDef === isDef && accepts(operand.value)) return true;
  return (
    operands.length <= descriptor.operands.length &&
    (isDef ? descriptor.implicitDefs : descriptor.implicitUses).some(accepts)
  );
}
