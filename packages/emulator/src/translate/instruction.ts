// One instruction to one `Step`: its action, with the checks and the bookkeeping that it needs around it.
import { isAtomicRet, isVALU } from '@wavesmith/amdgpu/generated/queries';
import { InstructionFlag } from '@wavesmith/machine';
import { type Event, eventsOf } from '../checks/events';
import { Fault, unimplemented } from '../checks/fault';
import { checkRaces } from '../checks/races';
import { Cell, cellName } from '../state/cells';
import { translatorFor } from './catalog';
import { touchedLanes } from './cross-lane';
import type { Decoded } from './decoded';
import { displacementsOf } from './relative';
import { type Action, Step, type Touched } from './step';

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
  const action = refreshingConditions(decoded, translate(decoded));
  const { reads, writes } = touchedBy(decoded);
  const events = eventsOf(decoded, writes);
  // The results of an event are checked as it starts, when it is known which memory it reaches.
  if (events.length > 0) return new Step(decoded.address, starting(decoded, events, action), { reads, writes: [] });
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
  const { instruction, opcode } = decoded;
  const { operands, outputCount, implicitUses, implicitDefs } = instruction.descriptor;
  // A load of half a register does not read the other half, though the compiler ties the two.
  const skipsTied =
    instruction.is(InstructionFlag.mayLoad) && !instruction.is(InstructionFlag.mayStore) && !isAtomicRet(opcode);
  const reads = implicitUses.flatMap((register) => decoded.implicitCells(register));
  const writes = implicitDefs.flatMap((register) => decoded.implicitCells(register));
  operands.forEach(({ tiedTo }, index) => {
    if (index < outputCount)
      writes.push(...decoded.cellsAt(index).filter((cell) => cell < Cell.Zero || cell >= Cell.Discard));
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

function starting({ gpu }: Decoded, events: readonly Event[], action: Action): Action {
  // From GFX10 on, a FLAT access keeps its place in the order of both counters, wherever it goes.
  const countsWhenUnused = gpu.generation >= 10;
  return (wave, step) => {
    const { lds, isChecked } = wave.environment;
    const footprint = action(wave, step) ?? undefined;
    if (footprint && isChecked) checkRaces(wave, footprint);
    for (const event of events) {
      const part = event.reach ? footprint!.part(lds, event.reach === 'lds') : footprint;
      if (
        event.reach &&
        part!.lanes.length === 0 &&
        !countsWhenUnused &&
        (event.reach === 'lds' || footprint!.lanes.length > 0)
      )
        continue;
      wave.inFlight.start(event, step, part?.lanes ?? wave.activeLanes(), event.sources.length > 0 ? undefined : part);
    }
  };
}
