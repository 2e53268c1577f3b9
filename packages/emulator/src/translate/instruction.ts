// One instruction to one `Step`: its action, with the checks and the bookkeeping that it needs around it.
import { isVALU } from '@wavesmith/amdgpu/generated/queries';
import { InstructionFlag } from '@wavesmith/machine';
import { eventsStartedBy, startingEvents } from '../checks/events';
import { Fault, unimplemented } from '../checks/fault';
import { Cell, cellName, isNull } from '../state/cells';
import { translatorFor } from './catalog';
import { touchedLanes } from './cross-lane';
import type { Decoded } from './decoded';
import { displacementsOf } from './relative';
import { type Action, Step, type Touched } from './step';
import { afterRequiredWaits } from './waits';

/** How many registers the code declares. */
export interface RegisterCounts {
  readonly scalar: number;
  readonly vector: number;
}

/** Throws a `Fault` for an instruction that cannot run. */
export function translateInstruction(decoded: Decoded, counts: RegisterCounts): Step {
  const displacements = displacementsOf(decoded);
  return displacements ? translateRelative(decoded, counts, displacements) : translateFixed(decoded, counts);
}

function translateFixed(decoded: Decoded, counts: RegisterCounts): Step {
  const translate = translatorFor(decoded.opcode) ?? unimplemented(decoded.operation);
  checkRegisterCounts(decoded, counts);
  const action = afterRequiredWaits(decoded, refreshingConditions(decoded, translate(decoded)));
  const { reads, writes } = touchedBy(decoded);
  const events = eventsStartedBy(decoded);
  // The results of an event are checked as it starts, when it is known which memory it reaches.
  if (events.length > 0)
    return new Step(decoded.address, startingEvents(decoded, events, action), { reads, writes: [] });
  return new Step(decoded.address, action, { reads, writes }, touchedLanes(decoded));
}

/** Translates again for each value of M0, so that the checks see the registers that are really touched. */
function translateRelative(decoded: Decoded, counts: RegisterCounts, displacementsFor: (m0: number) => number[]): Step {
  const steps = new Map<number, Step>();
  const needsLanes = isVALU(decoded.opcode) && !decoded.cellsAt(0).some((cell) => cell < Cell.FirstVector);
  const run: Action = (wave) => {
    if (needsLanes && wave.isEmpty(Cell.EXEC)) return;
    const m0 = wave.scalars[Cell.M0];
    if (!steps.has(m0)) {
      const displacements = displacementsFor(m0);
      checkRegisterCounts(decoded, counts, displacements);
      steps.set(m0, translateFixed(decoded.displaced(displacements), counts));
    }
    const step = steps.get(m0)!;
    wave.inFlight.check(step);
    step.run(wave, step);
  };
  return new Step(decoded.address, run, { reads: [Cell.M0], writes: [] });
}

function touchedBy(decoded: Decoded): Touched {
  const { instruction } = decoded;
  const { operands, outputCount, implicitUses, implicitDefs } = instruction.descriptor;
  // A load of half a register does not read the other half, though the compiler ties the two.
  const skipsTied = instruction.is(InstructionFlag.mayLoad) && !instruction.is(InstructionFlag.mayStore);
  const reads = implicitUses.flatMap((register) => decoded.cellsOf(decoded.gpu.implicitRegister(register)));
  const writes = implicitDefs.flatMap((register) => decoded.cellsOf(decoded.gpu.implicitRegister(register)));
  operands.forEach(({ tiedTo }, index) => {
    if (index < outputCount) writes.push(...decoded.cellsAt(index).filter((cell) => !isNull(cell)));
    else if (tiedTo < 0 || !skipsTied) reads.push(...decoded.cellsAt(index));
  });
  return { reads, writes };
}

function checkRegisterCounts(decoded: Decoded, counts: RegisterCounts, displacements: readonly number[] = []): void {
  decoded.instruction.descriptor.operands.forEach((_, index) => {
    const last = decoded.cellsAt(index).at(-1);
    if (last === undefined || (last >= Cell.SgprEnd && last < Cell.FirstVector)) return;
    const [count, kind] = last < Cell.SgprEnd ? [counts.scalar, 'SGPRs'] : [counts.vector, 'VGPRs'];
    const number = (last % Cell.FirstVector) + (displacements[index] ?? 0);
    if (number >= count)
      throw new Fault('beyond-declared', `${cellName(last)![0]}${number} is used, but the wave has ${count} ${kind}`);
  });
}

/** vccz and execz are worked out only for an instruction that has one as a source. */
function refreshingConditions(decoded: Decoded, action: Action): Action {
  const isCondition = (index: number): boolean => [Cell.VCCZ, Cell.EXECZ].includes(decoded.cellsAt(index)[0]);
  if (!decoded.instruction.operands.some((_, index) => isCondition(index))) return action;
  return (wave, step) => {
    wave.scalars[Cell.VCCZ] = +wave.isEmpty(Cell.VCC);
    wave.scalars[Cell.EXECZ] = +wave.isEmpty(Cell.EXEC);
    return action(wave, step);
  };
}
