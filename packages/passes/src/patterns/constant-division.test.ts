import fc from 'fast-check';
import { Builder } from '../dataflow/builder';
import { FlowGraph } from '../dataflow/flow-graph';
import { foldConstants } from '../dataflow/constant-folding';
import { FIRST_DECLARED_OPERATION, Op, OperationTable } from '../dataflow/operations';
import { divideSigned, divideUnsigned, isMultiple } from './constant-division';

const SATURATING_SUM = FIRST_DECLARED_OPERATION;

/** Builds a formula for an unknown dividend, so that nothing is known of its bits, and then evaluates it. */
function evaluate(width: number, dividend: bigint, formula, operations = new OperationTable([])) {
  const graph = new FlowGraph(operations);
  const builder = new Builder(graph, { rewrite: () => undefined }).moveTo(graph.createBlock());
  const unknown = graph.append(builder.block, Op.read_register, width, []);
  const valueOf = (node) => {
    if (node.isConstant) return node;
    if (node.op === SATURATING_SUM) return graph.word(Math.min(2 ** 32 - 1, Number(valueOf(node.inputs[0]).bits + 1n)));
    return graph.constant(
      node.width,
      node === unknown ? dividend : foldConstants({ ...node, inputs: node.inputs.map(valueOf) }),
    );
  };
  return valueOf(formula(builder, unknown)).bits;
}

const options = { seed: 1, numRuns: 1000 };
const unsigned = (width: number) => fc.bigInt(0n, (1n << BigInt(width)) - 1n);
const divisors = (width: number) =>
  fc.oneof(fc.bigInt(3n, 1000n), unsigned(width)).filter((value) => (value & (value - 1n)) !== 0n);

describe.each([32, 64])('in %i bits', (width) => {
  it('divides unsigned values', () => {
    const check = (dividend, divisor) =>
      expect(evaluate(width, dividend, (builder, x) => divideUnsigned(builder, x, divisor))).toBe(dividend / divisor);
    fc.assert(fc.property(unsigned(width), divisors(width), check), options);
  });

  it('divides signed values', () => {
    const check = (bits, divisorBits) => {
      const [dividend, divisor] = [bits, divisorBits].map((value) => BigInt.asIntN(width, value));
      const quotient = evaluate(width, dividend, (builder, x) => divideSigned(builder, x, divisor));
      expect(quotient).toBe(BigInt.asUintN(width, dividend / divisor));
    };
    fc.assert(fc.property(unsigned(width), fc.oneof(divisors(width), fc.constant(16n)), check), options);
  });
});

it('divides the next word where the target has a saturating sum', () => {
  const operations = new OperationTable([[SATURATING_SUM, 'uadd_sat', 0, 'uadd.sat']]);
  const check = (near, divisor, step) => {
    for (const dividend of [BigInt.asUintN(32, near - (near % divisor) + step), 2n ** 32n - 1n]) {
      const quotient = evaluate(32, dividend, (builder, x) => divideUnsigned(builder, x, divisor), operations);
      expect(quotient).toBe(dividend / divisor);
    }
  };
  fc.assert(fc.property(unsigned(32), divisors(32), fc.bigInt(-1n, 1n), check), options);
});

it('tells the multiples of a number', () => {
  const check = (near, divisor, step) => {
    const dividend = BigInt.asUintN(32, near - (near % divisor) + step);
    expect(evaluate(32, dividend, (builder, x) => isMultiple(builder, x, Number(divisor)))).toBe(
      BigInt(dividend % divisor === 0n),
    );
  };
  fc.assert(fc.property(unsigned(32), divisors(32), fc.bigInt(-1n, 1n), check), options);
});
