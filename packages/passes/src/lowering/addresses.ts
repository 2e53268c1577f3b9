import { type Instruction, IrFlag, IrOpcode, type Type, TypeKind, type Value, ValueKind } from '@wavesmith/ir';
import { tabulate } from '@wavesmith/support';
import { maximum } from '../dataflow/known-bits';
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

/** An index as `variable + constant` at the width of the address. The sum may be inside an extension if it cannot wrap. */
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
  const extended = (value: Value): Node => resize(builder, inLane(value), bits, width, isSigned)[0];
  if (bits >= width || narrow.kind !== ValueKind.Instruction) return splitConstant(extended(narrow));

  const [variable, constant] = narrow.operands;
  const isDisjoint = narrow.opcode === IrOpcode.Or && narrow.has(IrFlag.Disjoint);
  if (!(isDisjoint || narrow.opcode === IrOpcode.Add) || constant.kind !== ValueKind.Scalar)
    return [extended(narrow), 0n];
  const isSmall = bits === 32 && maximum(inLane(variable)[0]) + Number(constant.bits) < 2 ** (isSigned ? 31 : 32);
  const staysInRange = isDisjoint || isSmall || narrow.has(isSigned ? IrFlag.NoSignedWrap : IrFlag.NoUnsignedWrap);
  return staysInRange
    ? [extended(variable), isSigned ? BigInt(constant.signed) : constant.bits]
    : [extended(narrow), 0n];
}

/** A value as `variable + constant`, the constant signed. */
export function splitConstant(value: Node): [variable: Node | undefined, constant: bigint] {
  if (value.isConstant) return [undefined, BigInt.asIntN(value.width, value.bits)];
  if (value.op !== Op.add || !value.inputs[1].isConstant) return [value, 0n];
  return [value.inputs[0], BigInt.asIntN(value.width, value.inputs[1].bits)];
}
