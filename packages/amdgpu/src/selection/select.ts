import type { IrFunction, IrModule } from '@wavesmith/ir';
import { MachineFunction } from '@wavesmith/machine';
import { PatternSet } from '@wavesmith/passes/patterns/pattern-set';
import { selectFunction, type TargetRules } from '@wavesmith/passes/select';
import { KnownCallees } from '../allocation/frames/call-effects';
import { predicates } from '../generated/features';
import { operations } from '../generated/operations';
import { patternTable, rewriteTable } from '../generated/patterns';
import type { Gpu } from '../gpu';
import { GpuLowering } from '../lowering/hooks';
import { LocalMemory } from '../lowering/local-memory';
import { selectionHooks } from './hooks';
import { optimizationHooks } from './optimization';
import { patternHooks } from './pattern-hooks';

const rulesByGpu = new WeakMap<Gpu, TargetRules>();

/** Gives what turns each function of a module into SSA machine code. */
export function createSelector(module: IrModule, gpu: Gpu): (fn: IrFunction) => MachineFunction<Gpu> {
  const localMemory = new LocalMemory(module);
  const callees = new KnownCallees();
  return (source) => {
    const fn = new MachineFunction(source.name, gpu);
    selectFunction(module, source, fn, rulesFor(gpu), new GpuLowering(fn, localMemory, callees));
    callees.add(source, fn);
    return fn;
  };
}

function rulesFor(gpu: Gpu): TargetRules {
  const known = rulesByGpu.get(gpu);
  if (known) return known;
  const hooks = patternHooks(gpu);
  const rules: TargetRules = {
    operations,
    rewrites: new PatternSet(rewriteTable(hooks), gpu),
    patterns: new PatternSet(patternTable(hooks), gpu),
    hooks: selectionHooks(gpu),
    optimization: optimizationHooks(gpu),
    predicateName: (predicate) => predicates[predicate].description,
  };
  rulesByGpu.set(gpu, rules);
  return rules;
}
