import type { IrFunction, IrModule } from '@wavesmith/ir';
import type { Frame, MachineFunction } from '@wavesmith/machine';
import { analyzeControlFlow, structureControlFlow } from './control-flow/prepare';
import { removeUnreachableCode } from './control-flow/tidy';
import { Builder } from './dataflow/builder';
import { FlowGraph } from './dataflow/flow-graph';
import type { Node } from './dataflow/node';
import { Op } from './dataflow/operations';
import type { LoweringHooks } from './lowering/context';
import { lowerFunction } from './lowering/function';
import type { OptimizationHooks } from './optimize/hooks';
import { optimize } from './optimize/optimize';
import { promoteStack } from './optimize/promote-stack';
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
  const variables = lowerFunction(module, source, builder, lowering, rules.patterns);
  removeUnreachableCode(graph);
  for (const { address } of promoteStack(builder, variables, lowering.registersForIndexing)) release(fn.frame, address);
  const layout = optimize(builder, analyzeControlFlow(builder), rules.optimization);
  structureControlFlow(builder, layout);
  new Selector(builder, fn, rules).run();
  fn.blocks[0].liveIns = fn.liveIns.map(({ register }) => register);
}

/** Other objects keep their numbers, so the object stays and takes no room. */
function release(frame: Frame, address: Node): void {
  const { value: index } = address.op === Op.frameindex ? address : address.inputs[0];
  frame.objects[index] = { ...frame.objects[index], size: 0, alignment: 1 };
}
