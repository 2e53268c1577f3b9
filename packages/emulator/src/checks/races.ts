// Missing waits that show in memory rather than in a register.
import { Counter } from '@wavesmith/amdgpu/generated/hazards';
import type { Environment, Wave } from '../state/wave';
import { Fault } from './fault';
import { AccessKind, type Footprint } from './footprint';
import { type Pending, waitText } from './in-flight';

/** The writes that the waves at a barrier have not waited for, and that others could therefore miss. */
export function unsettledWrites(waves: readonly Wave[], { isInCuMode }: Environment): Pending[] {
  return waves
    .flatMap((wave) => wave.inFlight.all())
    .filter(({ footprint }) => footprint !== undefined && footprint.kind !== AccessKind.Load)
    .filter(({ event }) => event.counter === Counter.SharedCounter || !isInCuMode);
}

export function checkRaces(wave: Wave, access: Footprint): void {
  if (access.kind !== AccessKind.Store) checkAgainstOtherWaves(wave, access);
  const { overtakableLoads, overtakableWrites } = wave.inFlight;
  if ((access.kind === AccessKind.Load ? overtakableWrites : overtakableLoads) > 0)
    checkAgainstOwnAccesses(wave, access);
}

function checkAgainstOtherWaves(reader: Wave, access: Footprint): void {
  const { unsettled, memory } = reader.environment;
  for (const { wave, footprint, event, address } of unsettled) {
    // Atomics are right in any order.
    const clash = wave !== reader && footprint!.kind !== access.kind && access.overlap(footprint!);
    if (!clash) continue;
    const wait = `missing ${waitText(event.counter, 0)} before a barrier`;
    const message = `${wait}: ${memory.describe(clash.address)} is read while a write by wave ${wave.index} is pending`;
    throw new Fault('race', message, clash.lane, { role: 'the write is', address });
  }
}

/** A store may overtake a scalar load, and a load may overtake a scalar store or a transfer into LDS. */
function checkAgainstOwnAccesses(wave: Wave, access: Footprint): void {
  const isLoad = access.kind === AccessKind.Load;
  for (const { footprint, event, address } of wave.inFlight.all()) {
    const clash =
      event.canBeOvertaken && footprint && (footprint.kind === AccessKind.Load) !== isLoad && access.overlap(footprint);
    if (!clash) continue;
    const problem = isLoad ? 'read while a write to it is pending' : 'written while a scalar load of it is pending';
    const message = `missing ${waitText(event.counter, 0)}: ${wave.environment.memory.describe(clash.address)} is ${problem}`;
    throw new Fault('race', message, clash.lane, { role: 'it has to wait for', address });
  }
}
