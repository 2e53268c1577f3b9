// The intrinsics that move values between lanes, or that gather something from all of them.
import { FLOAT, type Value } from '@wavesmith/ir';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op, type Operation } from '@wavesmith/passes/dataflow/operations';
import type { Lowering, Parts } from '@wavesmith/passes/lowering/context';
import { compute, convertFloat, floatCompare, toOperand } from '@wavesmith/passes/lowering/floats';
import { integerCompare, Integers, resize } from '@wavesmith/passes/lowering/integers';
import { repeat } from '@wavesmith/passes/lowering/loops';
import { elementBits, fromWords, partWidths, toWords } from '@wavesmith/passes/lowering/parts';
import { TargetOp } from '../generated/operations';
import type { Gpu } from '../gpu';
import type { GpuIntrinsic } from './intrinsics';

/** Applies an operation to each word of the arguments at `positions`, with the other arguments as they are. */
function wordByWord(
  lowering: Lowering,
  op: Operation,
  operands: readonly Value[],
  positions: readonly number[],
): Parts {
  const { type } = operands[positions[0]];
  if (type.isAggregate) lowering.unsupported(`moving a ${type.name} between lanes`);
  const inputs = operands.map((value, index) =>
    positions.includes(index) ? toWords(lowering, lowering.partsOf(value), type) : lowering.partsOf(value),
  );
  const words = inputs[positions[0]].map((_, word) =>
    lowering.builder.build(
      op,
      32,
      inputs.map((input, index) => input[positions.includes(index) ? word : 0]),
    ),
  );
  return fromWords(lowering, words, type);
}

const moving =
  (op: Operation, ...positions: number[]): GpuIntrinsic =>
  (lowering, { operands }) =>
    wordByWord(lowering, op, operands, positions);

function ballotOf({ builder }: Lowering, gpu: Gpu, condition: Node, bits: number): Parts {
  return resize(builder, [builder.build(TargetOp.ballot, gpu.waveSize, [condition])], gpu.waveSize, bits, false);
}

// By the numbers that LLVM gives the conditions of `fcmp`, from 0, and of `icmp`.
const FLOAT_CONDITIONS = 'false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true'.split(' ');
const INTEGER_CONDITIONS = 'eq ne ugt uge ult ule sgt sge slt sle'.split(' ');
const FIRST_INTEGER_CONDITION = 32;

const comparing =
  (isFloat: boolean): GpuIntrinsic =>
  (lowering, { type, operands: [left, right, code] }, { gpu }) => {
    const { value } = lowering.scalarOf(code);
    const condition = isFloat ? FLOAT_CONDITIONS[value] : INTEGER_CONDITIONS[value - FIRST_INTEGER_CONDITION];
    if (condition === undefined) return partWidths(lowering, type).map((width) => lowering.graph.undef(width));
    const [first, second] = [lowering.partsOf(left), lowering.partsOf(right)];
    const truth = isFloat
      ? floatCompare(lowering, condition, first, second, left.type)
      : integerCompare(lowering.builder, condition, first, second, elementBits(lowering, left.type));
    return ballotOf(lowering, gpu, truth, type.bits);
  };

/** Visits the active lanes one by one, on the scalar unit, starting from a value that changes nothing. */
function reduce(
  lowering: Lowering,
  gpu: Gpu,
  value: Value,
  neutral: Node,
  combine: (soFar: Parts, own: Parts) => Parts,
): Parts {
  const { builder, graph } = lowering;
  const words = builder.words(lowering.scalarOf(value));
  const [active] = ballotOf(lowering, gpu, graph.truth(true), 64);
  const [result] = repeat(builder, [neutral, active], ([soFar, left]) => {
    const [low, high] = builder.words(left).map((word) => builder.unary(Op.cttz, word));
    const lane = builder.select(builder.compare(Op.seteq, low, 32), builder.binary(Op.add, high, 32), low);
    const own = builder.concat(words.map((word) => builder.binary(TargetOp.read_lane, word, lane)));
    const rest = builder.binary(Op.and, left, builder.binary(Op.sub, left, 1));
    return { next: [...combine([soFar], [own]), rest], isDone: builder.compare(Op.seteq, rest, 0) };
  });
  return [result];
}

const reducing =
  (op: Op, neutral: (signBit: bigint) => bigint): GpuIntrinsic =>
  (lowering, { type, operands: [value] }, { gpu }) => {
    const integers = new Integers(lowering.builder, type.bits);
    const [start] = integers.constant(neutral(1n << BigInt(type.bits - 1)));
    return reduce(lowering, gpu, value, start, (soFar, own) => integers.apply(op, soFar, own));
  };

/** `neutral` is a single. */
const reducingFloats =
  (op: Operation, neutral: number): GpuIntrinsic =>
  (lowering, { type, operands: [value] }, { gpu }) => {
    const [start] = convertFloat(lowering, [lowering.graph.word(neutral)], FLOAT, type);
    return reduce(lowering, gpu, value, start, (...values) =>
      compute(
        lowering,
        op,
        type,
        values.map((each) => toOperand(lowering, each, type)),
      ),
    );
  };

const [MINUS_ZERO, QUIET_NAN] = [1 << 31, 0x7fc00000];

export const LANE_INTRINSICS: Readonly<Record<string, GpuIntrinsic>> = {
  readfirstlane: moving(TargetOp.first_lane, 0),
  readlane: moving(TargetOp.read_lane, 0),
  writelane: moving(TargetOp.write_lane, 0, 2),
  permlane16: moving(TargetOp.permlane16, 0, 1),
  permlanex16: moving(TargetOp.permlanex16, 0, 1),
  'update.dpp': moving(TargetOp.update_dpp, 0, 1),
  'mov.dpp': (lowering, { operands }) => wordByWord(lowering, TargetOp.update_dpp, [operands[0], ...operands], [0, 1]),
  'mov.dpp8': moving(TargetOp.move_dpp8, 0),

  ballot: (lowering, { type, operands }, { gpu }) => ballotOf(lowering, gpu, lowering.scalarOf(operands[0]), type.bits),
  icmp: comparing(false),
  fcmp: comparing(true),

  'wave.reduce.fadd': reducingFloats(Op.fadd, MINUS_ZERO),
  'wave.reduce.fsub': reducingFloats(Op.fsub, 0),
  'wave.reduce.fmin': reducingFloats(TargetOp.fminnum, QUIET_NAN),
  'wave.reduce.fmax': reducingFloats(TargetOp.fmaxnum, QUIET_NAN),
  'wave.reduce.add': reducing(Op.add, () => 0n),
  'wave.reduce.sub': reducing(Op.sub, () => 0n),
  'wave.reduce.and': reducing(Op.and, () => -1n),
  'wave.reduce.or': reducing(Op.or, () => 0n),
  'wave.reduce.xor': reducing(Op.xor, () => 0n),
  'wave.reduce.umin': reducing(Op.umin, () => -1n),
  'wave.reduce.umax': reducing(Op.umax, () => 0n),
  'wave.reduce.min': reducing(Op.smin, (signBit) => signBit - 1n),
  'wave.reduce.max': reducing(Op.smax, (signBit) => signBit),
};
