import { isPhysical, type MachineFunction, type PhysicalRegister, type RegisterMask } from '@wavesmith/machine';
import { RegisterFile } from '@wavesmith/passes/allocation/register-file';
import { functionInfo } from '../function-info';
import { Opcode } from '../generated/opcodes';
import { Bank, Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { registerLimits } from './limits';
import { LANE_SLOT, preservedBy, reservedScalars, survivesCalls } from './stack-registers';

/** No convention has a function preserve more scalar registers than this. */
const MOST_SAVED_SCALARS = 74;

/** A kernel that calls a function will hardly have fewer vector registers than this. */
export const FREE_IN_A_FUNCTION = 8;

/** Most functions of a module have the same files, and each file remembers where its tuples fit. */
const files = new Map<string, RegisterFile>();

export function registerFileOf(fn: MachineFunction<Gpu>, bank: Bank): RegisterFile {
  const { sgprs, vgprs } = registerLimits(fn);
  const preserved = preservedBy(fn);
  const isScalar = bank === Bank.SGPR;
  const count = isScalar ? sgprs : vgprs;
  const reserved = isScalar ? reservedScalars(fn) : bank === Bank.VGPR ? reservedVectors(fn, vgprs) : [];
  const freeVectors = functionInfo(fn).isEntryFunction ? 0 : FREE_IN_A_FUNCTION;
  const key = `${bank} ${count} ${preserved.name} ${isScalar ? fn.target.waveSize : ''} ${freeVectors} ${reserved.join()}`;
  let file = files.get(key);
  if (!file) {
    const order = freeFirst(
      isScalar ? Reg.SGPR0 : bank === Bank.VGPR ? Reg.VGPR0 : Reg.AGPR0,
      count,
      reserved,
      preserved,
    );
    // VCC comes last, so that it is free for the instructions that are shorter with it.
    if (isScalar) order.push(...(fn.target.waveSize === 32 ? [Reg.VCC_LO] : [Reg.VCC_LO, Reg.VCC_HI]));
    files.set(key, (file = new RegisterFile(registers, order, isScalar ? order.length : freeVectors)));
  }
  return file;
}

/** Those that need no saving come first. */
function freeFirst(
  first: PhysicalRegister,
  count: number,
  reserved: readonly PhysicalRegister[],
  preserved: RegisterMask,
): PhysicalRegister[] {
  const usable = Array.from({ length: count }, (_, index) => first + index).filter(
    (register) => !reserved.some((other) => registers.overlap(register, other)),
  );
  return usable.sort((one, other) => Number(preserved.preserves(one)) - Number(preserved.preserves(other)));
}

/** Those of whole-wave values, and enough of the highest for the lanes that scalar registers will be kept in. */
function reservedVectors(fn: MachineFunction<Gpu>, limit: number): PhysicalRegister[] {
  const { isEntryFunction, wwmReservedRegs } = functionInfo(fn);
  const slots = fn.frame.objects.filter(({ stackId }) => stackId === LANE_SLOT).length;
  const wanted =
    wwmReservedRegs.length + Math.ceil((slots + (isEntryFunction ? 0 : MOST_SAVED_SCALARS)) / fn.target.waveSize);
  const reserved = [...wwmReservedRegs];
  if (reserved.length === wanted) return reserved;
  const taken = [...wwmReservedRegs, ...fn.blocks[0].liveIns, ...writtenByAssembly(fn)];
  for (let register = Reg.VGPR0 + limit - 1; reserved.length < wanted && register >= Reg.VGPR0; register--) {
    if (survivesCalls(fn, register) && !taken.some((other) => registers.overlap(register, other)))
      reserved.push(register);
  }
  return reserved;
}

function writtenByAssembly({ blocks }: MachineFunction<Gpu>): Set<PhysicalRegister> {
  const written = new Set<PhysicalRegister>();
  for (const { instructions } of blocks) {
    for (const { opcode, operands } of instructions) {
      if (opcode !== Opcode.INLINEASM) continue;
      for (const { isDef, value } of operands) if (isDef && isPhysical(value)) written.add(value);
    }
  }
  return written;
}
