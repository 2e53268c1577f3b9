import { flatMap, flatten } from '@wavesmith/support';
import { Op } from '../../dataflow/operations';
import type { IntrinsicLowering, Parts } from '../context';
import { compute, toOperand } from '../floats';
import { integerBinary, integerConstant } from '../integers';
import { elementsOf } from '../parts';

const reduceIntegers =
  (op: Op): IntrinsicLowering =>
  (lowering, { type, operands: [vector] }) =>
    elementsOf(lowering.partsOf(vector), vector.type).reduce((left, right) =>
      integerBinary(lowering.builder, op, left, right, type.bits),
    );

/** In order, from the starting value if there is one, since floating-point operations do not associate. */
const reduceFloats =
  (name: string): IntrinsicLowering =>
  (lowering, { type, operands }) => {
    const op = lowering.graph.operations.fromIr(name)!;
    return flatMap(operands, (value) => elementsOf(lowering.partsOf(value), value.type)).reduce((left, right) =>
      compute(lowering, op, type, [toOperand(lowering, left, type), toOperand(lowering, right, type)]),
    );
  };

const extract: IntrinsicLowering = (lowering, { type, operands: [vector, index] }): Parts => {
  const start = lowering.scalarOf(index).value;
  return flatten(elementsOf(lowering.partsOf(vector), vector.type).slice(start, start + type.length));
};

const insert: IntrinsicLowering = (lowering, { operands: [vector, piece, index] }): Parts => {
  const [whole, inserted] = [vector, piece].map((value) => elementsOf(lowering.partsOf(value), value.type));
  return flatten(whole.toSpliced(lowering.scalarOf(index).value, inserted.length, ...inserted));
};

export const VECTOR_INTRINSICS: Readonly<Record<string, IntrinsicLowering>> = {
  'llvm.vector.reduce.add': reduceIntegers(Op.add),
  'llvm.vector.reduce.mul': reduceIntegers(Op.mul),
  'llvm.vector.reduce.and': reduceIntegers(Op.and),
  'llvm.vector.reduce.or': reduceIntegers(Op.or),
  'llvm.vector.reduce.xor': reduceIntegers(Op.xor),
  'llvm.vector.reduce.smin': reduceIntegers(Op.smin),
  'llvm.vector.reduce.smax': reduceIntegers(Op.smax),
  'llvm.vector.reduce.umin': reduceIntegers(Op.umin),
  'llvm.vector.reduce.umax': reduceIntegers(Op.umax),
  'llvm.vector.reduce.fadd': reduceFloats('fadd'),
  'llvm.vector.reduce.fmul': reduceFloats('fmul'),
  'llvm.vector.reduce.fmin': reduceFloats('llvm.minnum'),
  'llvm.vector.reduce.fmax': reduceFloats('llvm.maxnum'),
  'llvm.vector.reduce.fminimum': reduceFloats('llvm.minimum'),
  'llvm.vector.reduce.fmaximum': reduceFloats('llvm.maximum'),
  'llvm.stepvector': ({ builder }, { type }) =>
    Array.from({ length: type.length }, (_, index) => integerConstant(builder, type.scalar.bits, BigInt(index))).flat(),
  'llvm.vector.extract': extract,
  'llvm.vector.insert': insert,
  'llvm.vector.reverse': (lowering, { type, operands }) =>
    flatten(elementsOf(lowering.partsOf(operands[0]), type).reverse()),
};
