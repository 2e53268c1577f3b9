// The addresses of globals, and casts between address spaces.
import { type GlobalValue, type Type, ValueKind } from '@wavesmith/ir';
import { AccessFlag, type MemoryAccess, type SymbolReference } from '@wavesmith/machine';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { Lowering, Parts } from '@wavesmith/passes/lowering/context';
import { fromWords, toWords } from '@wavesmith/passes/lowering/parts';
import { alignUp } from '@wavesmith/mc/elf/bytes';
import { symbolName } from '@wavesmith/mc/emit/symbols';
import { AddressSpace } from '../address-spaces';
import { TargetOp } from '../generated/operations';
import { apertureTable } from './code-object-version';
import type { GpuLowering } from './hooks';

/** Address 0 is real in LDS and on the stack, so there a null pointer that was cast has all bits set. */
const SEGMENT_NULL = -1;

export const constantBytes = (size: number): MemoryAccess => ({
  flags: AccessFlag.Load | AccessFlag.Invariant | AccessFlag.Dereferenceable,
  size,
  alignment: size,
  addressSpace: AddressSpace.Constant,
});

/**
 * Relative to the code, by way of the global offset table if another module may define it. `distances` keeps the
 * function's symbols, so that uses can share one computation.
 */
export function globalAddress(lowering: Lowering, global: GlobalValue, distances: Map<GlobalValue, Node[]>): Node {
  const { builder, graph } = lowering;
  const { addressSpace } = global.type;
  if (addressSpace === AddressSpace.Region) return graph.word(regionAddress(lowering, global));
  if (isSegment(addressSpace)) lowering.unsupported(`a global in ${global.type.name}`);
  if (global.kind === ValueKind.Variable && global.isThreadLocal) lowering.unsupported('a thread-local variable');
  const halves = distances.get(global) ?? distanceTo(lowering, global);
  distances.set(global, halves);
  const near = builder.build(TargetOp.pc_relative, 64, halves.slice());
  const address = global.isDsoLocal ? near : builder.load(64, near, constantBytes(8));
  return addressSpace === AddressSpace.Constant32Bit ? builder.word(address, 0) : address;
}

function distanceTo({ graph }: Lowering, global: GlobalValue): Node[] {
  return ['lo', 'hi'].map((half) => {
    const specifier = `amdgpu-${global.isDsoLocal ? 'rel32' : 'gotpcrel32'}-${half}`;
    const scope = symbolName(global) === global.name ? 'global' : 'external';
    const symbol: SymbolReference = { scope, name: symbolName(global), offset: 0, specifier };
    return graph.leaf(Op.symbol, 32, 0, symbol);
  });
}

/** The variables of the global data share lie in the module's order, after what the function reserves for itself. */
function regionAddress({ module, fn, layout }: Lowering, global: GlobalValue): number {
  let address = Number(fn.attributes.get('amdgpu-gds-size') ?? 0);
  for (const variable of module.variables) {
    if (variable.type.addressSpace !== AddressSpace.Region) continue;
    address = alignUp(address, variable.alignment || layout.alignment(variable.valueType));
    if (variable === global) break;
    address += layout.allocationSize(variable.valueType);
  }
  return address;
}

export function isSegment(addressSpace: number): boolean {
  return addressSpace === AddressSpace.Local || addressSpace === AddressSpace.Private;
}

/** The high word of the flat addresses at which LDS or the stack appears. */
export function apertureOf(lowering: Lowering, target: GpuLowering, segment: number): Node {
  const { builder, graph } = lowering;
  const isPrivate = segment === AddressSpace.Private;
  if (target.gpu.generation >= 9) return builder.build(TargetOp.aperture, 32, [graph.word(Number(isPrivate))]);
  const table = apertureTable(lowering.module);
  return builder.load(
    32,
    builder.binary(Op.add, target.preloaded(lowering, table.pointer), isPrivate ? table.private : table.local),
    constantBytes(4),
  );
}

export function castAddress(lowering: Lowering, target: GpuLowering, pointer: Parts, from: Type, to: Type): Parts {
  const { builder, graph, layout } = lowering;
  const [address] = pointer;
  if (from.addressSpace === AddressSpace.BufferResource && to.addressSpace === AddressSpace.BufferFatPointer) {
    return fromWords(lowering, [graph.word(0), ...toWords(lowering, pointer, from)], to);
  }
  const [fromBits, toBits] = [from, to].map(({ addressSpace }) => layout.pointerBits(addressSpace));
  if (fromBits === 64 && toBits === 64) return [address];
  if (from.addressSpace === AddressSpace.Flat && isSegment(to.addressSpace)) {
    return [builder.select(builder.compare(Op.setne, address, 0), builder.word(address, 0), graph.word(SEGMENT_NULL))];
  }
  if (isSegment(from.addressSpace) && to.addressSpace === AddressSpace.Flat) {
    const flat = builder.concat([address, apertureOf(lowering, target, from.addressSpace)]);
    if (address.op === TargetOp.frame_address) return [flat];
    return [builder.select(builder.compare(Op.setne, address, SEGMENT_NULL), flat, graph.constant(64, 0n))];
  }
  if (fromBits === 64 && to.addressSpace === AddressSpace.Constant32Bit) return [builder.word(address, 0)];
  if (from.addressSpace === AddressSpace.Constant32Bit && toBits === 64)
    return [widenConstantAddress(lowering, address)];
  // No address is in both of two separate memories, so the result is poison.
  if (fromBits <= 64 && toBits <= 64) return [graph.undef(toBits)];
  return lowering.unsupported(`casting ${from.name} to ${to.name}`);
}

/** A fat pointer is an offset, and above it the descriptor of a buffer. */
export function fatAddress(lowering: Lowering, pointer: Parts, type: Type): Node {
  const { builder } = lowering;
  if (type.addressSpace !== AddressSpace.BufferFatPointer) lowering.unsupported(`an access through ${type.name}`);
  const [offset, ...descriptor] = toWords(lowering, pointer, type);
  return builder.build(TargetOp.in_buffer, 32, [offset, builder.concat(descriptor)]);
}

export function widenConstantAddress({ builder, graph, fn }: Lowering, address: Node): Node {
  return builder.concat([address, graph.word(Number(fn.attributes.get('amdgpu-32bit-address-high-bits') ?? 0))]);
}
