// The intrinsics that reach memory through a buffer descriptor.
import type { Type, Value } from '@wavesmith/ir';
import { AccessFlag, type MemoryAccess } from '@wavesmith/machine';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { Lowering } from '@wavesmith/passes/lowering/context';
import { packValue } from '@wavesmith/passes/lowering/intrinsics/intrinsics';
import { fromWords, toWords } from '@wavesmith/passes/lowering/parts';
import { AddressSpace } from '../address-spaces';
import { TargetOp } from '../generated/operations';
import type { GpuIntrinsic } from './intrinsics';

/** The top bit of an intrinsic's last argument. */
const VOLATILE = 1 << 31;

/** The five inputs that every buffer operation ends with. */
function addressOf(lowering: Lowering, operands: readonly Value[], hasIndex: boolean): Node[] {
  const { graph } = lowering;
  const inputs = operands.map((value) => packValue(lowering, value));
  if (!hasIndex) return inputs.toSpliced(1, 0, graph.undef(32));
  return inputs[1].op === Op.undef ? inputs.with(1, graph.word(0)) : inputs;
}

function accessOf(lowering: Lowering, type: Type, direction: AccessFlag, address: readonly Node[]): MemoryAccess {
  const flags = direction | (address[address.length - 1].value & VOLATILE ? AccessFlag.Volatile : 0);
  return { flags, size: lowering.layout.storeSize(type), alignment: 1, addressSpace: AddressSpace.BufferResource };
}

const load =
  (hasIndex: boolean): GpuIntrinsic =>
  (lowering, { type, operands }) => {
    const { builder } = lowering;
    const address = addressOf(lowering, operands, hasIndex);
    const access = accessOf(lowering, type, AccessFlag.Load, address);
    const loaded = builder.build(TargetOp.buffer_load, Math.ceil(access.size / 4) * 32, address, access);
    return fromWords(lowering, builder.words(loaded), type);
  };

const store =
  (hasIndex: boolean): GpuIntrinsic =>
  (lowering, { operands: [value, ...operands] }) => {
    const { builder } = lowering;
    const address = addressOf(lowering, operands, hasIndex);
    const data = builder.concat(toWords(lowering, lowering.partsOf(value), value.type));
    builder.build(
      TargetOp.buffer_store,
      0,
      [data, ...address],
      accessOf(lowering, value.type, AccessFlag.Store, address),
    );
  };

/** The base has 48 bits, and the stride lies above it. */
const makeDescriptor: GpuIntrinsic = (lowering, { operands }) => {
  const { builder } = lowering;
  const [base, stride, records, flags] = operands.map((value) => lowering.scalarOf(value));
  const high = builder.binary(
    Op.or,
    builder.binary(Op.and, builder.word(base, 1), 0xffff),
    builder.shift(Op.shl, stride, 16),
  );
  return [builder.concat([builder.word(base, 0), high]), builder.concat([builder.word(records, 0), flags])];
};

export const BUFFER_INTRINSICS: Readonly<Record<string, GpuIntrinsic>> = {
  'make.buffer.rsrc': makeDescriptor,
  'raw.buffer.load': load(false),
  'raw.ptr.buffer.load': load(false),
  'struct.buffer.load': load(true),
  'struct.ptr.buffer.load': load(true),
  'raw.buffer.store': store(false),
  'raw.ptr.buffer.store': store(false),
  'struct.buffer.store': store(true),
  'struct.ptr.buffer.store': store(true),
};
