import { HALF, type Instruction, type Type, TypeKind, type Value, ValueKind } from '@wavesmith/ir';
import { flatMap } from '@wavesmith/support';
import type { Node } from '../../dataflow/node';
import { Op, type Operation, Property } from '../../dataflow/operations';
import type { IntrinsicLowering, Lowering, Parts } from '../context';
import { compute, toOperand } from '../floats';
import { extend } from '../integers';
import { lowerPacked } from '../packed';
import { fromWords, leavesOf, toWords } from '../parts';
import { elementwise } from '../vectors';
import { CONSTRAINED_PREFIX, lowerConstrained } from './constrained';
import { FIXED_POINT_INTRINSICS } from './fixed-point';
import { FLOAT_INTRINSICS } from './floats';
import { HINT_INTRINSICS, nothing } from './hints';
import { INTEGER_INTRINSICS } from './integers';
import { MASKED_INTRINSICS } from './masked';
import { MEMORY_INTRINSICS } from './memory';
import { VECTOR_INTRINSICS } from './vectors';

const GENERIC: Readonly<Record<string, IntrinsicLowering | undefined>> = {
  ...FLOAT_INTRINSICS,
  ...FIXED_POINT_INTRINSICS,
  ...HINT_INTRINSICS,
  ...MASKED_INTRINSICS,
  ...INTEGER_INTRINSICS,
  ...MEMORY_INTRINSICS,
  ...VECTOR_INTRINSICS,
};

const TYPE_SUFFIX = /\.(?:[av]\d+)*(?:[ifp]\d+|bf16|s_\w+|sl_\w+)$/;

/** Looks for code of the target's, then for shared code, then for a declared operation. */
export function lowerIntrinsic(lowering: Lowering, call: Instruction, fullName: string): Parts | void {
  if (fullName.startsWith(CONSTRAINED_PREFIX)) return lowerConstrained(lowering, call, fullName);
  // A name may itself end like a type, as `llvm.amdgcn.mul.i24` does, so suffixes go one at a time.
  for (let name = fullName; ; name = name.replace(TYPE_SUFFIX, '')) {
    const lower = lowering.hooks.intrinsic(name) ?? GENERIC[name];
    if (lower !== undefined) return lower(lowering, call);
    const op = lowering.graph.operations.fromIr(name);
    if (op !== undefined) return lowerDeclared(lowering, call, op);
    if (TYPE_SUFFIX.test(name)) continue;
    // LLVM mends a suffix that is misspelt, which is safe to do for a hint.
    const hint = GENERIC[name.slice(0, name.lastIndexOf('.'))];
    return hint === nothing ? hint(lowering, call) : lowering.unsupported(`the intrinsic ${name}`);
  }
}

/** A call as one operation with an input for each argument, or as one for each element. */
function lowerDeclared(lowering: Lowering, { type, operands }: Instruction, op: Operation): Parts {
  const { builder, graph } = lowering;
  const values = operands.filter((value) => value.kind !== ValueKind.Metadata);
  if (!(graph.operations.properties(op) & Property.Elementwise)) {
    const inputs = values.map((value) => packValue(lowering, value));
    return unpackValue(lowering, builder.build(op, packedWidth(lowering, type), inputs), type);
  }
  return (
    lowerPacked(lowering, op, type, values) ??
    elementwise(lowering, values, (...elements) => {
      const inputs = elements.map((element, index) => {
        const { scalar } = values[index].type;
        return scalar.kind === TypeKind.Float
          ? toOperand(lowering, element, scalar)
          : extend(builder, element, scalar.bits, true)[0];
      });
      return compute(lowering, op, type.scalar, inputs);
    })
  );
}

/** A whole value as one node. */
export function packValue(lowering: Lowering, value: Value): Node {
  const parts = lowering.partsOf(value);
  if (value.type === HALF) return toOperand(lowering, parts, HALF);
  return parts.length === 1 ? parts[0] : lowering.builder.concat(toWords(lowering, parts, value.type));
}

/** The fields of a struct each start a new word. */
function packedWidth(lowering: Lowering, type: Type): number {
  if (type === HALF || type.bits === 1) return type.bits;
  return leavesOf(lowering, type).reduce((sum, leaf) => sum + 32 * wordCount(lowering, leaf.type), 0);
}

function unpackValue(lowering: Lowering, node: Node, type: Type): Parts {
  if (node.width < 32)
    return node.width === 0 ? [] : [node.width === 16 ? lowering.builder.build(Op.anyext, 32, [node]) : node];
  const words = lowering.builder.words(node);
  return flatMap(leavesOf(lowering, type), (leaf) =>
    fromWords(lowering, words.splice(0, wordCount(lowering, leaf.type)), leaf.type),
  );
}

export function wordCount({ layout }: Lowering, type: Type): number {
  return Math.ceil(layout.sizeInBits(type) / 32);
}
