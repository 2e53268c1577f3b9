import { type Instruction, IrFlag, IrOpcode, type Type, TypeKind, type Value, ValueKind } from '@wavesmith/ir';
import { tabulate } from '@wavesmith/support';
import type { Builder } from '../dataflow/builder';
import { maximum, trailingZeros } from '../dataflow/known-bits';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { Lowering, Parts } from './context';
import { resize } from './integers';
import { elementsOf } from './parts';

/** `getelementptr`, as a sum with its constant last, where an addressing mode can take it. */
export function lowerElementAddress(lowering: Lowering, instruction: Instruction): Parts {
  const { type, operands } = instruction;
  const { builder, layout } = lowering;
  const { addressSpace, name } = type.scalar;
  const isWide = layout.pointerBits(addressSpace) > 64;
  if (isWide && layout.indexBits(addressSpace) !== 32) lowering.unsupported(`address arithmetic on ${name}`);
  return tabulate(type.length, (lane) => {
    const inLane = (value: Value): Parts =>
      elementsOf(lowering.partsOf(value), value.type)[value.type.kind === TypeKind.Vector ? lane : 0];
    const [base, ...rest] = inLane(operands[0]);
    if (!isWide) return elementAddress(lowering, instruction, base, inLane);
    const [offset, above] = builder.words(base);
    return [builder.concat([elementAddress(lowering, instruction, offset, inLane), above]), ...rest];
  }).flat();
}

function elementAddress(
  lowering: Lowering,
  instruction: Instruction,
  base: Node,
  inLane: (value: Value) => Parts,
): Node {
  const { builder, graph, layout } = lowering;
  const { width } = base;
  let offset = 0n;
  let address = base;
  let type: Type = instruction.elementType!;
  instruction.operands.slice(1).forEach((operand, position) => {
    if (position > 0 && type.kind === TypeKind.Struct) {
      const [{ value: field }] = inLane(operand);
      offset += BigInt(layout.memberOffset(type, field));
      type = type.fields[field];
      return;
    }
    if (position > 0) type = type.element;
    const stride = BigInt(layout.allocationSize(type));
    const [variable, constant] = splitIndex(lowering, operand, inLane, width);
    offset += constant * stride;
    if (variable === undefined) return;
    const [rest, earlier] = splitConstant(address);
    const scaled = builder.binary(Op.mul, variable, graph.constant(width, stride));
    address = rest === undefined ? scaled : builder.binary(Op.add, rest, scaled);
    offset += earlier;
  });
  return builder.binary(Op.add, address, graph.constant(width, offset));
}

/** An index as `variable + constant` at the width of the address. */
function splitIndex(
  { builder }: Lowering,
  index: Value,
  inLane: (value: Value) => Parts,
  width: number,
): ReturnType<typeof splitConstant> {
  const isExtension =
    index.kind === ValueKind.Instruction && (index.opcode === IrOpcode.ZExt || index.opcode === IrOpcode.SExt);
  const looksInside = isExtension && index.type.bits >= width;
  const [narrow, isSigned] = looksInside ? [index.operands[0], index.opcode === IrOpcode.SExt] : [index, true];
  const { bits } = narrow.type.scalar;
  const extended = (parts: Parts): Node => resize(builder, parts, bits, width, isSigned)[0];
  if (bits >= width || bits === 1 || bits > 32 || narrow.kind !== ValueKind.Instruction)
    return splitConstant(extended(inLane(narrow)));
  const [variable, constant] = peelConstant(builder, narrow, inLane, isSigned, DEEPEST_PEEL);
  return [extended([variable]), constant];
}

/** How many operations down a constant is looked for. */
const DEEPEST_PEEL = 3;

/** Takes out of an integer a constant that may be added after it has been extended. */
function peelConstant(
  builder: Builder,
  value: Value,
  inLane: (value: Value) => Parts,
  isSigned: boolean,
  depth: number,
): [Node, bigint] {
  const [whole] = inLane(value);
  if (value.kind !== ValueKind.Instruction || value.operands.length !== 2 || depth === 0) return [whole, 0n];
  const {
    opcode,
    operands: [left, right],
  } = value;
  const isDisjoint = opcode === IrOpcode.Or && value.has(IrFlag.Disjoint);
  const isExact = isDisjoint || value.has(isSigned ? IrFlag.NoSignedWrap : IrFlag.NoUnsignedWrap);
  const isSum = isDisjoint || opcode === IrOpcode.Add;
  // Without its constant, a signed sum inside another might overflow.
  const peel = (inner: Value): [Node, bigint] =>
    peelConstant(builder, inner, inLane, isSigned, isSigned ? 0 : depth - 1);

  if (isSum && right.kind === ValueKind.Scalar) {
    const constant = isSigned ? BigInt(right.signed) : right.bits;
    const [base] = inLane(left);
    const isSmall = value.type.bits === 32 && maximum(base) + Number(right.bits) < 2 ** (isSigned ? 31 : 32);
    if (isExact || isSmall) {
      const [variable, inner] = peel(left);
      return [variable, inner + constant];
    }
    // What fits in the zeros at the end of the rest never carries.
    const low = BigInt.asUintN(Math.min(trailingZeros(base), value.type.bits - 1), constant);
    return [builder.binary(Op.add, base, Number(constant - low)), low];
  }
  if (!isExact) return [whole, 0n];
  if (isSum) {
    const [[first, one], [second, other]] = [peel(left), peel(right)];
    return one + other === 0n ? [whole, 0n] : [builder.binary(Op.add, first, second), one + other];
  }
  if (right.kind !== ValueKind.Scalar || (opcode !== IrOpcode.Mul && opcode !== IrOpcode.Shl)) return [whole, 0n];
  const factor = opcode === IrOpcode.Mul ? right.bits : 1n << (right.bits & 31n);
  const [variable, constant] = peel(left);
  return constant === 0n ? [whole, 0n] : [builder.binary(Op.mul, variable, Number(factor)), constant * factor];
}

/** A value as `variable + constant`, the constant signed. */
export function splitConstant(value: Node): [variable: Node | undefined, constant: bigint] {
  if (value.isConstant) return [undefined, BigInt.asIntN(value.width, value.bits)];
  if (value.op !== Op.add || !value.inputs[1].isConstant) return [value, 0n];
  return [value.inputs[0], BigInt.asIntN(value.width, value.inputs[1].bits)];
}
