import {
  GenericOpcode,
  InstructionFlag,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type Operand,
} from '@wavesmith/machine';
import { AddressSpace } from '../../address-spaces';
import { isEXP, isFLAT, isFlatScratch, isVMEM, takesDerivatives } from '../../generated/queries';
import { Bank } from '../../generated/registers';
import type { Gpu } from '../../gpu';
import { Code } from '../exec-mask/code';
import { bankOf, dependsOnExec, sccLiveness, writesExec } from '../exec-mask/effects';

/** How to run some instructions with other lanes than the rest. */
export interface Bracket<Mode> {
  modeOf(instruction: MachineInstruction): Mode | undefined;
  /** Changes EXEC, and may change SCC. Gives the old EXEC. */
  open(code: Code, mode: Mode): Operand;
  close(code: Code, saved: Operand, mode: Mode, run: readonly MachineInstruction[]): void;
}

/** Brackets each run of instructions of one mode. Scalar instructions between them do not end a run. */
export function bracketRuns<Mode>(fn: MachineFunction<Gpu>, block: MachineBlock, bracket: Bracket<Mode>): void {
  const { instructions } = block;
  if (!instructions.some((instruction) => bracket.modeOf(instruction) !== undefined)) return;
  const isSccLive = sccLiveness(block);
  const code = new Code(fn);
  for (let index = 0; index < instructions.length;) {
    const mode = minds(fn, instructions[index]) ? bracket.modeOf(instructions[index]) : undefined;
    if (mode === undefined) {
      code.instructions.push(instructions[index++]);
      continue;
    }
    let end = index + 1;
    for (let next = end; next < instructions.length; next++) {
      if (!minds(fn, instructions[next])) continue;
      if (bracket.modeOf(instructions[next]) !== mode) break;
      end = next + 1;
    }
    const run = instructions.slice(index, end);
    const saved = code.keepingScc(isSccLive[index] === 1, () => bracket.open(code, mode));
    for (const instruction of run) code.instructions.push(instruction);
    bracket.close(code, saved, mode, run);
    index = end;
  }
  block.instructions = code.instructions;
}

/** Whether it matters to an instruction which lanes are on, or it changes them. */
function minds(fn: MachineFunction, instruction: MachineInstruction): boolean {
  const { opcode, operands } = instruction;
  const joinsScalars = opcode === GenericOpcode.REG_SEQUENCE && bankOf(fn, operands[0].value) === Bank.SGPR;
  return !joinsScalars && (dependsOnExec(fn, instruction) || writesExec(instruction));
}

/** Whether anything outside the wave can tell that a lane ran it. Even a helper has a stack of its own. */
export function hasEffect(instruction: MachineInstruction): boolean {
  const { opcode, accesses } = instruction;
  if (isEXP(opcode)) return true;
  const stores =
    instruction.is(InstructionFlag.mayStore) && (isVMEM(opcode) || isFLAT(opcode)) && !takesDerivatives(opcode);
  return stores && !isFlatScratch(opcode) && accesses.at(0)?.addressSpace !== AddressSpace.Private;
}
