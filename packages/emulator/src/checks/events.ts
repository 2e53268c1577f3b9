// What the wait counters count, as Waits.td declares it, in the emulator's terms.
import {
  Counter,
  Event as Kind,
  isSegmentAccess,
  tracesRay,
  transfersLds,
  usesSampler,
} from '@wavesmith/amdgpu/generated/hazards';
import { isFLAT, isSMRD } from '@wavesmith/amdgpu/generated/queries';
import { counterLimits } from '@wavesmith/amdgpu/waits/counts';
import { eventsOf } from '@wavesmith/amdgpu/waits/outstanding';
import type { RegisterSelection } from '@wavesmith/machine/description/hazards';
import { isNull, summarizeCells } from '../state/cells';
import type { Decoded } from '../translate/decoded';
import type { Action } from '../translate/step';
import { checkRaces } from './races';

/** Something that an instruction starts, and that a counter counts until it is done. */
export interface Event {
  /** Events of one kind finish in the order in which they started, if `isOrdered`. */
  readonly kind: Kind;
  readonly isOrdered: boolean;
  readonly counter: Counter;
  /** The most that the counter can hold. */
  readonly limit: number;
  /** The cells that it writes when it finishes. */
  readonly results: readonly number[];
  /** Within a kind, only results that come by one path are written in order. */
  readonly path: 'plain' | 'sampler' | 'ray tracer';
  /** The cells that it may read until it finishes. */
  readonly sources: readonly number[];
  /** A summary of both. */
  readonly cellBits: number;
  /** Whether a later access of the same wave to the same memory may get there first. */
  readonly canBeOvertaken: boolean;
}

export function eventsStartedBy(decoded: Decoded): Event[] {
  const { gpu, opcode, instruction } = decoded;
  const cellsOf = (selection: RegisterSelection | undefined): number[] =>
    (selection?.(instruction) ?? []).flatMap((register) => decoded.cellsOf(register)).filter((cell) => !isNull(cell));
  return eventsOf(gpu, instruction).map(({ id, counter, isOrdered, results, sources }) => ({
    kind: id,
    isOrdered,
    counter,
    limit: counterLimits(gpu)[counter],
    results: cellsOf(results),
    path: tracesRay(opcode) ? 'ray tracer' : usesSampler(opcode) ? 'sampler' : 'plain',
    sources: cellsOf(sources),
    cellBits: summarizeCells([...cellsOf(results), ...cellsOf(sources)]),
    canBeOvertaken: isSMRD(opcode) || transfersLds(opcode),
  }));
}

/** Follows an action with the checks of its access, and with the start of its events. */
export function startingEvents({ gpu, opcode }: Decoded, events: readonly Event[], action: Action): Action {
  const mayReachEither = isFLAT(opcode) && !isSegmentAccess(opcode);
  // Before GFX10, a FLAT access leaves at once the counter of a memory that it does not reach.
  const countsWhereUnused = gpu.generation >= 10;
  return (wave, step) => {
    const { lds, isChecked } = wave.environment;
    const whole = action(wave, step) ?? undefined;
    if (whole && isChecked) checkRaces(wave, whole);
    for (const event of events) {
      const isLds = event.kind === Kind.LdsAccess;
      const part = mayReachEither ? whole!.part(lds, isLds) : whole;
      const isUnused = mayReachEither && part!.lanes.length === 0 && (isLds || whole!.lanes.length > 0);
      if (isUnused && !countsWhereUnused) continue;
      wave.inFlight.start(
        event,
        step,
        part?.lanes ?? wave.activeLanes(),
        event.counter === Counter.ExportCounter ? undefined : part,
      );
    }
  };
}
