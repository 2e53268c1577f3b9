import { findProblem, type MachineFunction, type Target, type VerifierRules } from '@wavesmith/machine';
import { fail, note } from '@wavesmith/support';
import { printInstruction } from './print/instruction';

/** Fails at the first thing that is ill-formed. `when` says how the code came to be, such as `after si-wqm`. */
export function verify<T extends Target>(fn: MachineFunction<T>, rules: VerifierRules<T>, when = ''): void {
  const problem = findProblem(fn, rules);
  if (problem === undefined || fn.unread?.failsVerification === 'true') return;
  const { message, block, instruction } = problem;
  const location =
    (instruction && fn.locate(instruction)) ?? (block.sourceOffset < 0 ? undefined : fn.source?.at(block.sourceOffset));
  const place = `in bb.${block.id} of '${fn.name}'${when && ` ${when}`}`;
  fail(`bad machine code: ${message}`, location, [
    note(instruction ? `${place}: ${printInstruction(fn, instruction)}` : place),
  ]);
}
