import { aliases } from '../analysis/effects';
import { LiveUnits } from '../analysis/live-units';
import type { MachineBlock } from '../code/block';
import type { MachineFunction } from '../code/function';
import { type MachineInstruction, Marker } from '../code/instruction';
import { type Operand, OperandFlag, OperandKind } from '../code/operand';
import { GenericOpcode } from '../description/instructions';
import { isPhysical, isVirtual, type PhysicalRegister, type Register } from '../description/registers';
import type { Problem } from './rules';

/** Checks, block by block, that nothing is read before it is written or live in, or after a flag has ended its life. */
export function checkLiveness(
  fn: MachineFunction,
  isAlwaysLive: (register: PhysicalRegister) => boolean,
): Problem | undefined {
  if (!fn.properties.has('tracks-liveness')) return undefined;
  const { registers } = fn.target;
  const live = new LiveUnits(registers);
  const killed = new Set<Register>();

  const checkRead = (operand: Operand, position: number, operands: Operand[]): string | undefined => {
    if (!operand.readsRegister || operand.has(OperandFlag.Internal)) return undefined;
    const register = operand.value;
    if (killed.has(register)) return `the register of operand ${position} is read after it was killed`;
    if (!isPhysical(register) || live.has(register) || isAlwaysLive(register)) return undefined;
    // Where a copy of a tuple was split into words, the implicit operand answers for them all.
    const isWhole = (other: Operand): boolean =>
      other.isUse &&
      other.has(OperandFlag.Implicit) &&
      other.value !== register &&
      aliases(registers, other.value, register);
    if (operands.some(isWhole)) return undefined;
    return `$${registers.name(register).toLowerCase()} is read, but is not live here`;
  };

  const step = (operands: readonly Operand[]): void => {
    for (const operand of operands) {
      if (operand.kind === OperandKind.RegisterMask) live.clobber(operand.mask);
      else if (operand.has(OperandFlag.Kill) && isVirtual(operand.value)) killed.add(operand.value);
      else if (operand.has(OperandFlag.Kill | OperandFlag.Dead) && isPhysical(operand.value))
        live.delete(operand.value);
    }
    for (const operand of operands) {
      if (operand.isDef && isVirtual(operand.value)) killed.delete(operand.value);
      else if (operand.isDef && isPhysical(operand.value) && !operand.has(OperandFlag.Dead)) live.add(operand.value);
    }
  };

  for (const block of fn.blocks) {
    live.resetToEntry(block);
    killed.clear();
    for (const bundle of bundlesOf(block)) {
      if (bundle[0].opcode === GenericOpcode.PHI) continue;
      for (const instruction of bundle) {
        const message = instruction.operands.map(checkRead).find((fault) => fault !== undefined);
        if (message !== undefined) return { message, block, instruction };
      }
      step(bundle.flatMap(({ operands }) => operands));
    }
  }
  return undefined;
}

/** The instructions of a bundle act at once. Any other is a bundle of its own. */
function bundlesOf(block: MachineBlock): MachineInstruction[][] {
  const bundles: MachineInstruction[][] = [];
  for (const instruction of block.instructions) {
    if (instruction.markers & Marker.InsideBundle) bundles.at(-1)!.push(instruction);
    else bundles.push([instruction]);
  }
  return bundles;
}
