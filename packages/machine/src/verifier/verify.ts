import type { MachineFunction } from '../code/function';
import type { Target } from '../description/target';
import { checkControlFlow } from './control-flow';
import { checkLiveness } from './liveness';
import { checkOperands } from './operands';
import type { Problem, VerifierRules } from './rules';
import { checkVirtualRegisters } from './values';

/** The first thing that is ill-formed in a function, if anything is. Each check relies on those before it. */
export function findProblem<T extends Target>(fn: MachineFunction<T>, rules: VerifierRules<T>): Problem | undefined {
  for (const block of fn.blocks) {
    for (const instruction of block.instructions) {
      const message = checkOperands(fn, instruction) ?? rules.checkInstruction(fn, instruction);
      if (message !== undefined) return { message, block, instruction };
    }
  }
  return (
    checkControlFlow(fn) ??
    checkVirtualRegisters(fn) ??
    checkLiveness(fn, (register) => rules.isAlwaysLive(fn, register))
  );
}
