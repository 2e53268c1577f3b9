// Vector accesses under a mask, as one access for each element, each behind its own branch.
import { type Instruction, type Type, TypeKind, type Value } from '@wavesmith/ir';
import { AccessFlag, type MemoryAccess } from '@wavesmith/machine';
import type { Node } from '../../dataflow/node';
import { Op } from '../../dataflow/operations';
import type { IntrinsicLowering, Lowering } from '../context';
import { when } from '../loops';
import { loadValue, storeValue } from '../memory';
import { elementsOf } from '../parts';

/** `position` is that of the pointer, or of the vector of them. Before LLVM 22 the alignment is the next argument. */
function elementAccesses(
  lowering: Lowering,
  call: Instruction,
  position: number,
  type: Type,
  flags: AccessFlag,
): [Node, MemoryAccess][] {
  const { builder, layout } = lowering;
  const [pointer, next]: Value[] = call.operands.slice(position);
  const stated =
    next.type.kind === TypeKind.Vector
      ? Number(call.call!.argumentAttributes[position].named.get('align') ?? 1)
      : lowering.scalarOf(next).value;
  const size = layout.storeSize(type.scalar);
  if (layout.sizeInBits(type.scalar) % 8 !== 0) lowering.unsupported(`a masked access of ${type.name}`);
  const access = {
    flags,
    size,
    alignment: Math.min(stated || 1, size & -size),
    addressSpace: pointer.type.scalar.addressSpace,
  };
  return Array.from({ length: type.length }, (_, index) => [
    pointer.type.kind === TypeKind.Vector
      ? lowering.partsOf(pointer)[index]
      : builder.binary(Op.add, lowering.scalarOf(pointer), index * size),
    access,
  ]);
}

const load: IntrinsicLowering = (lowering, call) => {
  const { builder, graph } = lowering;
  const { type, operands } = call;
  const [mask, others] = operands.slice(-2).map((value) => lowering.partsOf(value));
  const defaults = elementsOf(others, type);
  return elementAccesses(lowering, call, 0, type, AccessFlag.Load).flatMap(([address, access], index) => {
    let loaded = defaults[index];
    when(builder, mask[index], () => (loaded = loadValue(lowering, address, type.scalar, access)));
    return loaded.map((part, limb) => graph.append(builder.block, Op.phi, part.width, [defaults[index][limb], part]));
  });
};

const store: IntrinsicLowering = (lowering, call) => {
  const [value] = call.operands;
  const elements = elementsOf(lowering.partsOf(value), value.type);
  const mask = lowering.partsOf(call.operands.at(-1)!);
  elementAccesses(lowering, call, 1, value.type, AccessFlag.Store).forEach(([address, access], index) =>
    when(lowering.builder, mask[index], () =>
      storeValue(lowering, address, elements[index], value.type.scalar, access),
    ),
  );
};

export const MASKED_INTRINSICS: Readonly<Record<string, IntrinsicLowering>> = {
  'llvm.masked.load': load,
  'llvm.masked.gather': load,
  'llvm.masked.store': store,
  'llvm.masked.scatter': store,
};
