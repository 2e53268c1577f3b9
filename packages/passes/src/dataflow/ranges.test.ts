import fc from 'fast-check';
import { Builder } from './builder';
import { foldConstants } from './constant-folding';
import { FlowGraph } from './flow-graph';
import { Op, OperationTable } from './operations';
import { fitsSigned, unsignedBound } from './ranges';

const OPERATIONS = [Op.add, Op.sub, Op.and, Op.smin, Op.smax, Op.umin, Op.mulhu, Op.mul];
const SHIFTS = [Op.srl, Op.sra, Op.sext_inreg];

const words = fc.oneof(fc.integer({ min: -300, max: 300 }), fc.integer(), fc.constantFrom(-(2 ** 31), 2 ** 31 - 1));
const { formula } = fc.letrec((again) => ({
  formula: fc.oneof(
    { maxDepth: 4 },
    fc.record({ unknown: words }),
    fc.record({ constant: words }),
    fc.record({ op: fc.constantFrom(...OPERATIONS), inputs: fc.tuple(again('formula'), again('formula')) }),
    fc.record({
      op: fc.constantFrom(...SHIFTS),
      inputs: fc.tuple(again('formula'), fc.record({ constant: fc.integer({ min: 1, max: 31 }) })),
    }),
  ),
}));

it('gives bounds that the value keeps to', () => {
  const check = (tree) => {
    const graph = new FlowGraph(new OperationTable([]));
    const builder = new Builder(graph, { rewrite: () => undefined }).moveTo(graph.createBlock());
    const build = ({ unknown, constant, op, inputs }) => {
      if (constant !== undefined) return [graph.word(constant), graph.word(constant)];
      if (unknown !== undefined) return [graph.append(builder.block, Op.read_register, 32, []), graph.word(unknown)];
      const [[left, leftValue], [right, rightValue]] = inputs.map(build);
      const value = foldConstants({ op, width: 32, inputs: [leftValue, rightValue] });
      return [builder.binary(op, left, right), graph.constant(32, value)];
    };
    const [node, { value }] = build(tree);
    expect(value >>> 0).toBeLessThanOrEqual(unsignedBound(node));
    for (const bits of [4, 8, 12, 16, 24, 31])
      if (fitsSigned(node, bits)) expect((value << (32 - bits)) >> (32 - bits)).toBe(value);
  };
  fc.assert(fc.property(formula, check), { seed: 1, numRuns: 3000 });
});
