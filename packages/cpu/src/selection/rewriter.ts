import type { MachineFunction } from '@wavesmith/machine';
import type { Builder } from '@wavesmith/passes/dataflow/builder';
import type { FlowGraph } from '@wavesmith/passes/dataflow/flow-graph';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import { pickBySelects } from '@wavesmith/passes/optimize/indexing';
import type { PatternSet } from '@wavesmith/passes/patterns/pattern-set';
import { Rewriter } from '@wavesmith/passes/patterns/rewriter';
import type { Cpu } from '../cpu';
import { Convention } from './convention';

/** Beyond the declared rewrites, turns an operation into a call if a `RuntimeFunction` does it, and indexing into selects. */
export class CpuRewriter extends Rewriter {
  constructor(
    private readonly fn: MachineFunction<Cpu>,
    graph: FlowGraph,
    rewrites: PatternSet,
  ) {
    super(graph, rewrites);
  }

  override rewrite(node: Node, builder: Builder): Node | undefined {
    return super.rewrite(node, builder) ?? expandIndexing(node, builder) ?? this.callRuntime(node, builder);
  }

  private callRuntime(node: Node, builder: Builder): Node | undefined {
    const cpu = this.fn.target;
    const found = cpu.description.runtimeFunctions.find(
      ({ op, widths, requires }) =>
        op === node.op &&
        widths.every((width, index) => width === (index === 0 ? node : node.inputs[index - 1]).width) &&
        requires.every((predicate) => cpu.satisfies(predicate)),
    );
    if (found === undefined) return undefined;
    const [result, ...args] = found.widths.map((bits) => ({ widths: [bits], bits }));
    return new Convention(this.fn, builder).call(
      found.name,
      args,
      node.inputs.map((input) => [input]),
      result,
    )[0];
  }
}

function expandIndexing({ op, inputs: [list, index, replacement] }: Node, builder: Builder): Node | undefined {
  if (op === Op.pick) return pickBySelects(builder, builder.words(list), index);
  if (op !== Op.replace) return undefined;
  const choose = (word: Node, at: number): Node =>
    builder.select(builder.compare(Op.seteq, index, at), replacement, word);
  return builder.concat(builder.words(list).map(choose));
}
