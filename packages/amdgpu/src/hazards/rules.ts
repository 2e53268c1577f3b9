import { type Hazard, RulesByOpcode, type WaitEvent, type WaitRule } from '@wavesmith/machine/description/hazards';
import { hazards, waitEvents, waitRules } from '../generated/hazards';
import type { Gpu } from '../gpu';
import { registerSelections } from './selections';
import { separators } from './separators';
import { instructionTests } from './tests';

/** What Hazards.td and Waits.td declare, for one GPU. */
export interface GpuRules {
  readonly hazards: readonly Hazard[];
  readonly hazardsByProducer: RulesByOpcode<Hazard>;
  readonly hazardsByConsumer: RulesByOpcode<Hazard>;
  /** By `Event`. */
  readonly events: readonly WaitEvent[];
  readonly eventsByOpcode: RulesByOpcode<WaitEvent>;
  readonly waitRulesByOpcode: RulesByOpcode<WaitRule>;
}

const rulesByGpu = new WeakMap<Gpu, GpuRules>();

export function rulesFor(gpu: Gpu): GpuRules {
  let rules = rulesByGpu.get(gpu);
  if (rules === undefined) rulesByGpu.set(gpu, (rules = createRules(gpu)));
  return rules;
}

function createRules(gpu: Gpu): GpuRules {
  const { count } = gpu.instructions;
  const selections = registerSelections(gpu);
  const tests = instructionTests(gpu, selections);
  const applying = hazards(gpu, tests, selections, separators(gpu)).filter(({ applies }) => applies);
  const events = waitEvents(gpu, tests, selections);
  return {
    hazards: applying,
    hazardsByProducer: new RulesByOpcode(count, applying, ({ producer }) => producer),
    hazardsByConsumer: new RulesByOpcode(count, applying, ({ consumer }) => consumer),
    events,
    eventsByOpcode: new RulesByOpcode(count, events, ({ issuedBy }) => issuedBy),
    waitRulesByOpcode: new RulesByOpcode(count, waitRules(gpu, tests), ({ consumer }) => consumer),
  };
}
