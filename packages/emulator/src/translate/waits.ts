// The instructions that wait, and those that Waits.td says need a wait whatever their registers.
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { rulesFor } from '@wavesmith/amdgpu/hazards/rules';
import {
  ANY_COUNT,
  COUNTERS,
  countOf,
  soleCounterOf,
  type Wait,
  WAIT_FOR_ALL,
  waitOf,
} from '@wavesmith/amdgpu/waits/counts';
import type { Table } from '../semantics/operation';
import { type Decoded, readScalar } from './decoded';
import type { Action, Translator } from './step';

function waitFor(wait: Wait): Action {
  const counters = COUNTERS.filter((counter) => countOf(wait, counter) !== ANY_COUNT);
  return (wave, step) => {
    for (const counter of counters) wave.inFlight.wait(counter, countOf(wait, counter), step);
  };
}

export const waitInstructions: Table<Translator> = {
  s_waitcnt: ({ gpu, instruction }) => waitFor(waitOf(gpu, instruction)!),
  s_wait_idle: () => waitFor(WAIT_FOR_ALL),
  's_waitcnt_{vmcnt,vscnt,lgkmcnt,expcnt}': (decoded) => {
    const counter = soleCounterOf(decoded.opcode)!;
    const register = decoded.source(OperandName.sdst);
    const count = decoded.immediate(OperandName.simm16) & 0xffff;
    return (wave, step) => wave.inFlight.wait(counter, (readScalar(wave.scalars, register) & 63) + count, step);
  },
};

/** These are a compiler's precautions. The emulator reports only what goes wrong without them. */
const CONVENTIONS = ['BeforeBarrier', 'BeforeReturn', 'BeforeInvalidation'];

export function afterRequiredWaits({ gpu, opcode, instruction }: Decoded, action: Action): Action {
  const kinds = rulesFor(gpu)
    .waitRulesByOpcode.get(opcode)
    .filter(({ name, consumer }) => !CONVENTIONS.includes(name) && consumer.holds(instruction))
    .reduce((set, { events }) => events.reduce((more, kind) => more | (1 << kind), set), 0);
  if (kinds === 0) return action;
  return (wave, step) => {
    wave.inFlight.checkFinished(kinds);
    return action(wave, step);
  };
}
