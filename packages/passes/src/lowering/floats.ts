// Floating-point values. A half or bfloat lives in the low bits of a word; bfloat arithmetic is done in single precision.
import { BFLOAT, FLOAT, HALF, type Instruction, IrFlag, type Type, TypeKind, ValueKind } from '@wavesmith/ir';
import { type Node, NodeFlag } from '../dataflow/node';
import { Op, type Operation } from '../dataflow/operations';
import type { Lowering, Parts } from './context';
import { extend, resize } from './integers';
import { floatToWideInteger, wideIntegerToFloat } from './wide-conversions';

/** A scalar as operations take it. */
export function toOperand(lowering: Lowering, [value]: Parts, type: Type): Node {
  const { builder } = lowering;
  if (type.bits > 64) lowering.unsupported(`arithmetic on ${type.name}`);
  if (type === HALF) return builder.build(Op.trunc, 16, [value]);
  return type === BFLOAT ? builder.shift(Op.shl, value, 16) : value;
}

/** Applies an operation to scalars that are operands already, for a result of some type. */
export function compute(lowering: Lowering, op: Operation, type: Type, inputs: Node[]): Parts {
  const { builder } = lowering;
  if (type.bits > 64) lowering.unsupported(`arithmetic on ${type.name}`);
  if (type === HALF) return [builder.build(Op.anyext, 32, [builder.build(op, 16, inputs)])];
  const result = builder.build(op, type.bits === 1 ? 1 : Math.max(32, type.bits), inputs);
  return [type === BFLOAT ? builder.unary(Op.round_to_bfloat, result) : result];
}

/** For each `fcmp` condition, the operation and whether its inputs change places. */
const COMPARISONS: Readonly<Record<string, readonly [Op, boolean]>> = {
  oeq: [Op.fcmp_oeq, false],
  one: [Op.fcmp_one, false],
  olt: [Op.fcmp_olt, false],
  ole: [Op.fcmp_ole, false],
  ogt: [Op.fcmp_olt, true],
  oge: [Op.fcmp_ole, true],
  ord: [Op.fcmp_ord, false],
  ueq: [Op.fcmp_ueq, false],
  une: [Op.fcmp_une, false],
  ult: [Op.fcmp_ult, false],
  ule: [Op.fcmp_ule, false],
  ugt: [Op.fcmp_ult, true],
  uge: [Op.fcmp_ule, true],
  uno: [Op.fcmp_uno, false],
};

export function floatCompare(lowering: Lowering, condition: string, left: Parts, right: Parts, type: Type): Node {
  if (condition === 'true' || condition === 'false') return lowering.graph.truth(condition === 'true');
  const [op, isSwapped] = COMPARISONS[condition];
  const inputs = (isSwapped ? [right, left] : [left, right]).map((value) => toOperand(lowering, value, type));
  return lowering.builder.build(op, 1, inputs);
}

export function convertFloat(lowering: Lowering, value: Parts, from: Type, to: Type): Parts {
  const { builder } = lowering;
  const input = toOperand(lowering, value, from);
  if (to === BFLOAT)
    return [builder.unary(Op.round_to_bfloat, from === FLOAT ? input : builder.build(Op.round_to_odd, 32, [input]))];
  if (input.width === to.bits) return [input];
  return compute(lowering, input.width < to.bits ? Op.fpextend : Op.fpround, to, [input]);
}

export function floatToInteger(lowering: Lowering, value: Parts, from: Type, bits: number, isSigned: boolean): Parts {
  const { builder } = lowering;
  if (bits > 64) return floatToWideInteger(lowering, value, from, bits);
  const width = bits <= 32 ? 32 : 64;
  const whole = builder.build(isSigned ? Op.fp_to_sint : Op.fp_to_uint, width, [toOperand(lowering, value, from)]);
  return resize(builder, [whole], width, bits, isSigned);
}

export function integerToFloat(lowering: Lowering, value: Parts, bits: number, to: Type, isSigned: boolean): Parts {
  const { builder } = lowering;
  if (bits > 64) return wideIntegerToFloat(lowering, value, bits, to, isSigned);
  const input = bits === 1 ? resize(builder, value, 1, 32, isSigned) : extend(builder, value, bits, isSigned);
  return compute(lowering, isSigned ? Op.sint_to_fp : Op.uint_to_fp, to, input);
}

/** Changes the sign without rounding, so that a NaN keeps its other bits. */
export function changeSign(lowering: Lowering, op: Op.fneg | Op.fabs, value: Parts, type: Type): Parts {
  if (type !== BFLOAT) return compute(lowering, op, type, [toOperand(lowering, value, type)]);
  const { builder } = lowering;
  return [op === Op.fneg ? builder.binary(Op.xor, value[0], 0x8000) : builder.binary(Op.and, value[0], 0x7fff)];
}

/** The `NodeFlag`s that an instruction's flags and metadata allow. */
export function flagsOf(instruction: Instruction): number {
  let flags = 0;
  if (instruction.has(IrFlag.AllowContraction)) flags |= NodeFlag.AllowContract;
  if (instruction.has(IrFlag.AllowReciprocal)) flags |= NodeFlag.AllowReciprocal;
  if (instruction.has(IrFlag.ApproximateFunctions)) flags |= NodeFlag.Approximate;
  if (instruction.type.scalar.kind === TypeKind.Float && allowedError(instruction) >= 2.5) flags |= NodeFlag.Relaxed;
  return flags;
}

/** In units in the last place. */
function allowedError({ attachments }: Instruction): number {
  const error = attachments.get('fpmath')?.operands[0];
  if (typeof error !== 'object' || error === null || !('kind' in error) || error.kind !== ValueKind.Scalar) return 0;
  return new Float32Array(Uint32Array.of(Number(error.bits)).buffer)[0];
}
