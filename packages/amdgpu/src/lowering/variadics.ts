// Variable arguments, as LLVM passes them: the caller lays them out on its stack, each at a multiple of four bytes, and
// adds their flat address as a last argument. A `va_list` is such an address.
import { alignTo, type Instruction, pointerType, type Type, type ValueAttributes } from '@wavesmith/ir';
import { AccessFlag, type MemoryAccess } from '@wavesmith/machine';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { Lowering, Parts } from '@wavesmith/passes/lowering/context';
import { loadValue, loadWords, storeValue, storeWords } from '@wavesmith/passes/lowering/memory';
import { AddressSpace } from '../address-spaces';
import type { GpuLowering } from './hooks';

const SLOT = 4;

export const LIST = pointerType(AddressSpace.Flat);

function accessTo(addressSpace: number, flags: number, size = 0, alignment = SLOT): MemoryAccess {
  return { flags, size, alignment, addressSpace };
}

/** Gives the list. An argument that is `byval` is copied into it. */
export function packVariableArguments(lowering: Lowering, { operands, call }: Instruction): Parts {
  const { builder, layout, hooks } = lowering;
  const { fixedCount, argumentAttributes } = call!;
  const copiedType = ({ named, pointee }: ValueAttributes): Type | undefined =>
    named.has('byval') ? pointee : undefined;
  const sizes = operands.map(({ type }, index) =>
    index < fixedCount ? 0 : layout.allocationSize(copiedType(argumentAttributes[index]) ?? type),
  );
  const start = hooks.allocate(
    lowering,
    sizes.reduce((sum, size) => sum + alignTo(size, SLOT), 0),
    SLOT,
  );
  let address = start;
  for (let index = fixedCount; index < operands.length; index++) {
    const { type } = operands[index];
    const parts = lowering.partsOf(operands[index]);
    const slot = accessTo(AddressSpace.Private, AccessFlag.Store, sizes[index]);
    if (copiedType(argumentAttributes[index]) === undefined) storeValue(lowering, address, parts, type, slot);
    else
      storeWords(
        lowering,
        address,
        loadWords(lowering, parts[0], accessTo(type.addressSpace, AccessFlag.Load, sizes[index], 1)),
        slot,
      );
    address = builder.binary(Op.add, address, alignTo(sizes[index], SLOT));
  }
  return hooks.castAddress(lowering, [start], pointerType(AddressSpace.Private), LIST);
}

function readList(lowering: Lowering, { operands }: Instruction, index: number): Node {
  const access = accessTo(operands[index].type.addressSpace, AccessFlag.Load);
  return loadValue(lowering, lowering.scalarOf(operands[index]), LIST, access)[0];
}

function writeList(lowering: Lowering, { operands: [pointer] }: Instruction, list: Node): void {
  storeValue(lowering, lowering.scalarOf(pointer), [list], LIST, accessTo(pointer.type.addressSpace, AccessFlag.Store));
}

export function nextVariableArgument(lowering: Lowering, instruction: Instruction): Parts {
  const { type } = instruction;
  const list = readList(lowering, instruction, 0);
  writeList(
    lowering,
    instruction,
    lowering.builder.binary(Op.add, list, alignTo(lowering.layout.allocationSize(type), SLOT)),
  );
  return loadValue(lowering, list, type, accessTo(AddressSpace.Flat, AccessFlag.Load));
}

/** By name after `llvm.`. */
export const VARIADIC_INTRINSICS = {
  va_start: (lowering: Lowering, call: Instruction, { variableArguments }: GpuLowering): void =>
    writeList(lowering, call, variableArguments ?? lowering.unsupported("'va_start' with no '...'")),
  va_copy: (lowering: Lowering, call: Instruction): void => writeList(lowering, call, readList(lowering, call, 1)),
  va_end: (): void => {},
};
