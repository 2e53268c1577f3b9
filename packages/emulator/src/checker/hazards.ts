import { OpenHazards } from '@wavesmith/amdgpu/hazards/open-hazards';
import { passSeparators } from '@wavesmith/amdgpu/passes/separate-hazards';
import type { MachineBlock } from '@wavesmith/machine';
import { solveForward } from '@wavesmith/machine/analysis/forward-flow';
import { type Problem, quoted } from './problem';
import type { Routine } from './routines';

/** On every path, as it will be once the waits that `earlier` asks for are there: a wait is a wait state too. */
export function findHazards({ fn }: Routine, earlier: readonly Problem[]): Problem[] {
  const { target: gpu } = fn;
  const waits = new Map(earlier.map(({ instruction, fix }) => [instruction, fix]));
  const problems = new Map<MachineBlock, Problem[]>();
  const visit = (block: MachineBlock, state: OpenHazards): Problem[] =>
    block.instructions.flatMap((instruction): Problem[] => {
      for (const wait of waits.get(instruction) ?? []) state.advance(wait);
      const violation = state.check(instruction);
      const fix = passSeparators(gpu, instruction, state);
      state.advance(instruction);
      if (!violation) return [];
      const message = `hazard: this instruction ${violation.hazard.description}, and needs ${quoted(gpu, fix)} before it`;
      return [{ kind: 'hazard', instruction, message, cause: violation.producer, fix }];
    });
  solveForward(
    fn,
    () => new OpenHazards(gpu),
    (block, state) => problems.set(block, visit(block, state)),
  );
  return [...problems.values()].flat();
}
