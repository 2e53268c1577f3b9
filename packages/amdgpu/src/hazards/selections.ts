// The `RegisterSelection`s of Waits.td and Hazards.td. They serve decoded instructions too, which list no implicit
// operands.
import {
  GenericOpcode,
  isPhysical,
  type MachineInstruction,
  type Operand,
  OperandFlag,
  type Register,
} from '@wavesmith/machine';
import type { RegisterSelections } from '../generated/hazards';
import { OperandName } from '../generated/operands';
import { isDS, isFLAT } from '../generated/queries';
import { Bank, Reg } from '../generated/registers';
import type { Gpu } from '../gpu';
import { unpackHardwareRegister } from '../syntax/hardware-register';

export function namedOperand(
  gpu: Gpu,
  { opcode, operands }: MachineInstruction,
  name: OperandName,
): Operand | undefined {
  const index = gpu.instructions.operandIndex(opcode, name);
  return index < 0 ? undefined : operands[index];
}

export function isVectorRegister({ registers }: Gpu, register: Register): boolean {
  const bank = registers.bank(register);
  return bank === Bank.VGPR || bank === Bank.AGPR;
}

function holdsState(register: Register): boolean {
  return isPhysical(register) && register !== Reg.SGPR_NULL && register !== Reg.SGPR_NULL64;
}

export function registerSelections(gpu: Gpu): RegisterSelections {
  const select =
    (isDef: boolean, accepts: (register: Register) => boolean) =>
    ({ operands, descriptor }: MachineInstruction): Register[] => {
      const selected: Register[] = [];
      for (const operand of operands) {
        if (operand.isRegister && operand.isDef === isDef && accepts(operand.value)) selected.push(operand.value);
      }
      if (operands.length > descriptor.operands.length) return selected;
      for (const register of isDef ? descriptor.implicitDefs : descriptor.implicitUses) {
        if (accepts(register)) selected.push(gpu.implicitRegister(register));
      }
      return selected;
    };
  const named = (instruction: MachineInstruction, name: OperandName): Register[] => {
    const operand = namedOperand(gpu, instruction, name);
    return operand?.isRegister ? [operand.value] : [];
  };
  const isVector = (register: Register): boolean => isPhysical(register) && isVectorRegister(gpu, register);
  const isScalar = (register: Register): boolean => holdsState(register) && !isVectorRegister(gpu, register);
  const storedData = (instruction: MachineInstruction): Register[] => named(instruction, OperandName.vdata);
  const scalarReads = select(false, isScalar);
  const ignoresM0 = (instruction: MachineInstruction): boolean =>
    gpu.generation >= 9 &&
    isDS(instruction.opcode) &&
    namedOperand(gpu, instruction, OperandName.addr) !== undefined &&
    namedOperand(gpu, instruction, OperandName.gds)?.value === 0;

  return {
    allReads: select(false, holdsState),
    allWrites: select(true, holdsState),
    scalarReads,
    neededScalars: (instruction) =>
      scalarReads(instruction).filter((register) => register !== Reg.M0 || !ignoresM0(instruction)),
    scalarWrites: select(true, isScalar),
    vectorReads: select(false, isVector),
    vectorWrites: select(true, isVector),
    vectorOperands: ({ operands }) =>
      operands.flatMap(({ isRegister, value }) => (isRegister && isVector(value) ? value : [])),
    factors: (instruction) => [...named(instruction, OperandName.src0), ...named(instruction, OperandName.src1)],
    maskReads: (instruction) =>
      instruction.descriptor.implicitUses.includes(Reg.VCC) ? [Reg.VCC] : named(instruction, OperandName.src2),
    explicitWrites,
    storedData,
    laneSelect: (instruction) => named(instruction, OperandName.src1),
    hardwareRegister: (instruction) => [
      -1 - unpackHardwareRegister(namedOperand(gpu, instruction, OperandName.simm16)!.value).id,
    ],
    testedMasks: ({ operands }) =>
      operands.flatMap(({ isUse, value }) =>
        isUse && value === Reg.SRC_VCCZ ? Reg.VCC : isUse && value === Reg.SRC_EXECZ ? Reg.EXEC : [],
      ),
    wideStoredData(instruction) {
      // Reading an offset from a register takes a buffer store long enough to have its data too.
      if (!isFLAT(instruction.opcode) && namedOperand(gpu, instruction, OperandName.soffset)?.isRegister) return [];
      return storedData(instruction).filter((register) => gpu.registers.sizeInBits(register) > 64);
    },
  };
}

function explicitWrites({ operands, opcode }: MachineInstruction): Register[] {
  const selected: Register[] = [];
  for (const operand of operands) {
    const isExplicit = !operand.has(OperandFlag.Implicit) || opcode === GenericOpcode.INLINEASM;
    if (operand.isDef && isExplicit && holdsState(operand.value)) selected.push(operand.value);
  }
  return selected;
}
