import { type Instruction, type Type, TypeKind, type Value } from '@wavesmith/ir';
import type { Node } from '../dataflow/node';
import { Op } from '../dataflow/operations';
import type { Lowering, Parts } from './context';
import { resize } from './integers';
import { elementsOf } from './parts';

/** `getelementptr`, as a sum with its constant last, where an addressing mode can take it. */
export function lowerElementAddress(lowering: Lowering, instruction: Instruction): Parts {
  const { type, operands } = instruction;
  if (lowering.layout.sizeInBits(type.scalar) > 64) lowering.unsupported(`address arithmetic on ${type.scalar.name}`);
  return Array.from({ length: type.length }, (_, lane) => {
    const inLane = (value: Value): Parts =>
      elementsOf(lowering.partsOf(value), value.type)[value.type.kind === TypeKind.Vector ? lane : 0];
    return elementAddress(lowering, instruction, inLane(operands[0])[0], inLane);
  });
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
    const [index] = resize(builder, inLane(operand), operand.type.scalar.bits, width, true);
    if (position > 0 && type.kind === TypeKind.Struct) {
      offset += BigInt(layout.memberOffset(type, index.value));
      type = type.fields[index.value];
      return;
    }
    if (position > 0) type = type.element;
    const stride = BigInt(layout.allocationSize(type));
    const [variable, constant] = splitConstant(index);
    offset += constant * stride;
    if (variable === undefined) return;
    const [rest, earlier] = splitConstant(address);
    const scaled = builder.binary(Op.mul, variable, graph.constant(width, stride));
    address = rest === undefined ? scaled : builder.binary(Op.add, rest, scaled);
    offset += earlier;
  });
  return builder.binary(Op.add, address, graph.constant(width, offset));
}

/** A value as `variable + constant`, the constant signed. */
export function splitConstant(value: Node): [variable: Node | undefined, constant: bigint] {
  if (value.isConstant) return [undefined, BigInt.asIntN(value.width, value.bits)];
  if (value.op !== Op.add || !value.inputs[1].isConstant) return [value, 0n];
  return [value.inputs[0], BigInt.asIntN(value.width, value.inputs[1].bits)];
}
