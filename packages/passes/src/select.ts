import type { IrFunction, IrModule } from '@wavesmith/ir';
import type { MachineFunction } from '@wavesmith/machine';
import { analyzeControlFlow, structureControlFlow } from './control-flow/prepare';
import { Builder } from './dataflow/builder';
import { FlowGraph } from './dataflow/flow-graph';
import type { LoweringHooks } from './lowering/context';
import { lowerFunction } from './lowering/function';
import type { OptimizationHooks } from './optimize/hooks';
import { optimize } from './optimize/optimize';
import type { PatternSet } from './patterns/pattern-set';
import { Rewriter } from './patterns/rewriter';
import { type SelectionRules, Selector } from './selection/selector';

export interface TargetRules extends SelectionRules {
  readonly rewrites: PatternSet;
  readonly optimization: OptimizationHooks;
}

/** Fills an empty machine function with the SSA code of an IR function. */
export function selectFunction(
  module: IrModule,
  source: IrFunction,
  fn: MachineFunction,
  rules: TargetRules,
  lowering: LoweringHooks,
): void {
  fn.source = module.source;
  fn.callingConvention = source.callingConvention;
  fn.attributes = source.attributes;

  const graph = new FlowGraph(rules.operations);
  const builder = new Builder(graph, new Rewriter(graph, rules.rewrites));
  lowerFunction(module, source, builder, lowering);
  const layout = optimize(builder, analyzeControlFlow(builder), rules.optimization);
  structureControlFlow(builder, layout);
  new Selector(builder, fn, rules).run();
  fn.blocks[0].liveIns = fn.liveIns.map(({ register }) => register);
}
