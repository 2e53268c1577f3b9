import type { IrFunction, IrModule } from '@wavesmith/ir';
import { MachineFunction } from '@wavesmith/machine';
import { analyzeControlFlow, structureControlFlow } from '@wavesmith/passes/control-flow/prepare';
import { Builder } from '@wavesmith/passes/dataflow/builder';
import { FlowGraph } from '@wavesmith/passes/dataflow/flow-graph';
import { lowerFunction } from '@wavesmith/passes/lowering/function';
import { hoistInvariants } from '@wavesmith/passes/optimize/hoist';
import { PatternSet } from '@wavesmith/passes/patterns/pattern-set';
import { type SelectionRules, Selector } from '@wavesmith/passes/selection/selector';
import type { Cpu } from '../cpu';
import { Convention } from './convention';
import { selectionHooks } from './hooks';
import { CpuLowering } from './lowering';
import { patternHooks } from './pattern-hooks';
import { CpuRewriter } from './rewriter';
import { splitWidePhis } from './wide-phis';

/** Gives what turns each function of a module into SSA machine code. */
export function createSelector(module: IrModule, cpu: Cpu): (source: IrFunction) => MachineFunction<Cpu> {
  const { operations, rewriteTable, patternTable, predicates } = cpu.description;
  const rewrites = new PatternSet(rewriteTable(patternHooks), cpu);
  const rules: SelectionRules = {
    operations,
    patterns: new PatternSet(patternTable(patternHooks), cpu),
    hooks: selectionHooks(cpu),
    hasOneUnit: true,
    predicateName: (predicate) => predicates[predicate].description,
  };
  return (source) => {
    const fn = new MachineFunction(source.name, cpu);
    Object.assign(fn, {
      source: module.source,
      callingConvention: source.callingConvention,
      attributes: source.attributes,
    });
    const graph = new FlowGraph(operations);
    const builder = new Builder(graph, new CpuRewriter(fn, graph, rewrites));
    lowerFunction(module, source, builder, new CpuLowering(fn, new Convention(fn, builder)), rules.patterns);
    if (cpu.wordBits === 32) splitWidePhis(builder);
    const layout = analyzeControlFlow(builder);
    hoistInvariants(layout);
    structureControlFlow(builder, layout);
    new Selector(builder, fn, rules).run();
    fn.blocks[0].liveIns = fn.liveIns.map(({ register }) => register);
    return fn;
  };
}
