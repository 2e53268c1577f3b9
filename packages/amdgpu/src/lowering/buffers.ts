// The intrinsics that reach memory through a buffer descriptor.
import { type Type, TypeKind, type Value } from '@wavesmith/ir';
import { AccessFlag, type MemoryAccess } from '@wavesmith/machine';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op, type Operation } from '@wavesmith/passes/dataflow/operations';
import type { Lowering } from '@wavesmith/passes/lowering/context';
import { packValue } from '@wavesmith/passes/lowering/intrinsics/intrinsics';
import { elementBits, extractBits, fromWords, packFields, toWords } from '@wavesmith/passes/lowering/parts';
import { AddressSpace } from '../address-spaces';
import { Feature } from '../generated/features';
import { TargetOp } from '../generated/operations';
import type { Gpu } from '../gpu';
import type { GpuIntrinsic } from './intrinsics';

/** The top bit of an intrinsic's last argument. */
const VOLATILE = 1 << 31;
/** Among the inputs of a buffer operation, after any data. */
const [OFFSET, FLAGS, FORMAT] = [2, 4, 5];
const FORMAT_MASK = 0x7f;

/** Where an access goes: the five inputs that every buffer operation has, and then any format. */
class BufferAddress {
  constructor(
    private readonly lowering: Lowering,
    private readonly inputs: readonly Node[],
  ) {}

  /** From an intrinsic's arguments, which have the format before the flags. */
  static of(lowering: Lowering, operands: readonly Value[], hasIndex: boolean): BufferAddress {
    const { graph } = lowering;
    const inputs = operands.map((value) => packValue(lowering, value));
    if (!hasIndex) inputs.splice(1, 0, graph.undef(32));
    else if (inputs[1].op === Op.undef) inputs[1] = graph.word(0);
    inputs.splice(FLAGS, 0, inputs.pop()!);
    if (inputs.length > FORMAT) inputs[FORMAT] = lowering.builder.binary(Op.and, inputs[FORMAT], FORMAT_MASK);
    return new BufferAddress(lowering, inputs);
  }

  /** An access of `size` bytes, `offset` further on. With data it writes, and with a width it reads. */
  access(op: Operation, size: number, offset: number, width: number, data?: Node): Node {
    const { builder } = this.lowering;
    const inputs = this.inputs.with(OFFSET, builder.binary(Op.add, this.inputs[OFFSET], offset));
    const flags =
      (width > 0 ? AccessFlag.Load : 0) |
      (data ? AccessFlag.Store : 0) |
      (inputs[FLAGS].value & VOLATILE ? AccessFlag.Volatile : 0);
    const access: MemoryAccess = { flags, size, alignment: 1, addressSpace: AddressSpace.BufferResource };
    return builder.build(op, width, data ? [data, ...inputs] : inputs, access);
  }

  loadWords(gpu: Gpu, size: number): Node[] {
    const { builder } = this.lowering;
    const fields = piecesOf(gpu, size).flatMap(([offset, bytes]) =>
      builder
        .words(this.access(TargetOp.buffer_load, bytes, offset, widthOf(bytes)))
        .map((value) => ({ value, bits: Math.min(32, bytes * 8) })),
    );
    return packFields(builder, fields);
  }

  storeWords(gpu: Gpu, size: number, words: readonly Node[]): void {
    const { builder } = this.lowering;
    for (const [offset, bytes] of piecesOf(gpu, size)) {
      const data =
        bytes < 4
          ? extractBits(builder, words, offset * 8, bytes * 8)
          : builder.concat(words.slice(offset / 4, (offset + bytes) / 4));
      this.access(TargetOp.buffer_store, bytes, offset, 0, data);
    }
  }
}

function widthOf(bytes: number): number {
  return Math.ceil(bytes / 4) * 32;
}

function piecesOf(gpu: Gpu, size: number): [offset: number, bytes: number][] {
  const sizes = gpu.generation >= 7 ? [16, 12, 8, 4, 2, 1] : [16, 8, 4, 2, 1];
  const pieces: [number, number][] = [];
  for (let offset = 0; offset < size; offset += pieces.at(-1)![1])
    pieces.push([offset, sizes.find((bytes) => bytes <= size - offset)!]);
  return pieces;
}

/** Makes the lowering of an intrinsic for a raw buffer, or for a structured one, which has an index. */
type BufferIntrinsic = (hasIndex: boolean) => GpuIntrinsic;

const load: BufferIntrinsic =
  (hasIndex) =>
  (lowering, { type, operands }, { gpu }) => {
    const address = BufferAddress.of(lowering, operands, hasIndex);
    const data = dataIn(type);
    const size = lowering.layout.storeSize(data);
    if (data === type) return fromWords(lowering, address.loadWords(gpu, size), type);
    const words = lowering.builder.words(address.access(TargetOp.buffer_load_tfe, size, 0, widthOf(size) + 32));
    return [...fromWords(lowering, words, data), words.at(-1)!];
  };

/** A load whose result is a struct also gives a status. */
function dataIn(result: Type): Type {
  return result.kind === TypeKind.Struct ? result.fields[0] : result;
}

const store: BufferIntrinsic =
  (hasIndex) =>
  (lowering, { operands: [value, ...operands] }, { gpu }) => {
    const words = toWords(lowering, lowering.partsOf(value), value.type);
    BufferAddress.of(lowering, operands, hasIndex).storeWords(gpu, lowering.layout.storeSize(value.type), words);
  };

/** How the components of an access that converts lie in registers. Some GPUs give a word to each, however short. */
function componentsOf(lowering: Lowering, gpu: Gpu, type: Type): { size: number; isShort: boolean; isSpread: boolean } {
  const isShort = elementBits(lowering, type) === 16;
  return { size: lowering.layout.storeSize(type), isShort, isSpread: isShort && gpu.has(Feature.UnpackedD16VMem) };
}

/** Operations for components of 32 bits, and of 16. */
type ByWidth = readonly [long: Operation, short: Operation];

const convertingLoad =
  (plain: ByWidth, withStatus?: ByWidth): BufferIntrinsic =>
  (hasIndex) =>
  (lowering, { type, operands }, { gpu }) => {
    const data = dataIn(type);
    const { size, isShort, isSpread } = componentsOf(lowering, gpu, data);
    const ops = data === type ? plain : (withStatus ?? lowering.unsupported('a typed buffer load that gives a status'));
    const width = widthOf(isSpread ? 2 * size : size);
    const address = BufferAddress.of(lowering, operands, hasIndex);
    const words = lowering.builder.words(
      address.access(ops[Number(isShort)], size, 0, data === type ? width : width + 32),
    );
    const status = words.splice(width / 32);
    return [...(isSpread ? words : fromWords(lowering, words, data)), ...status];
  };

const convertingStore =
  (long: Operation, short: Operation): BufferIntrinsic =>
  (hasIndex) =>
  (lowering, { operands: [value, ...operands] }, { gpu }) => {
    const { size, isShort, isSpread } = componentsOf(lowering, gpu, value.type);
    const parts = lowering.partsOf(value);
    const data = lowering.builder.concat(isSpread ? parts : toWords(lowering, parts, value.type));
    BufferAddress.of(lowering, operands, hasIndex).access(isShort ? short : long, size, 0, 0, data);
  };

const atomic =
  (name: string): BufferIntrinsic =>
  (hasIndex) =>
  (lowering, { type, operands }) => {
    const { builder, graph, layout } = lowering;
    const valueCount = name === 'cmpswap' ? 2 : 1;
    const data = builder.concat(
      operands.slice(0, valueCount).flatMap((value) => toWords(lowering, lowering.partsOf(value), type)),
    );
    const op = graph.operations.fromIr(`buffer.atomic.${name}`)!;
    const size = layout.storeSize(type);
    const old = BufferAddress.of(lowering, operands.slice(valueCount), hasIndex).access(
      op,
      size,
      0,
      widthOf(size),
      data,
    );
    return fromWords(lowering, builder.words(old), type);
  };

/** A scalar load has one, two or four words. What it reads past the end of the buffer is zero, so it may read more. */
const scalarLoad: GpuIntrinsic = (lowering, { type, operands }) => {
  const { builder, layout } = lowering;
  const [descriptor, start, flags] = operands.map((value) => packValue(lowering, value));
  const size = layout.storeSize(type);
  if (size < 4) lowering.unsupported(`a scalar buffer load of ${type.name}`);
  const words: Node[] = [];
  for (let offset = 0; offset < size; offset += 16) {
    const bytes = [4, 8, 16].find((piece) => piece >= size - offset) ?? 16;
    const access = {
      flags: AccessFlag.Load | AccessFlag.Invariant,
      size: bytes,
      alignment: 4,
      addressSpace: AddressSpace.BufferResource,
    };
    const inputs = [descriptor, builder.binary(Op.add, start, offset), flags];
    words.push(...builder.words(builder.build(TargetOp.scalar_buffer_load, bytes * 8, inputs, access)));
  }
  return fromWords(lowering, words, type);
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

const ATOMICS = 'swap cmpswap add sub smin umin smax umax and or xor inc dec fmin fmax'.split(' ');

/** By the name after `raw.`, `struct.`, `raw.ptr.` or `struct.ptr.`. */
const ACCESSES: Readonly<Record<string, BufferIntrinsic>> = {
  'buffer.load': load,
  'atomic.buffer.load': load,
  'buffer.store': store,
  'buffer.load.format': convertingLoad(
    [TargetOp.buffer_load_format, TargetOp.buffer_load_format_d16],
    [TargetOp.buffer_load_format_tfe, TargetOp.buffer_load_format_d16_tfe],
  ),
  'buffer.store.format': convertingStore(TargetOp.buffer_store_format, TargetOp.buffer_store_format_d16),
  'tbuffer.load': convertingLoad([TargetOp.tbuffer_load_format, TargetOp.tbuffer_load_format_d16]),
  'tbuffer.store': convertingStore(TargetOp.tbuffer_store_format, TargetOp.tbuffer_store_format_d16),
  'buffer.atomic.sub.clamp.u32': atomic('csub'),
  ...Object.fromEntries(ATOMICS.map((name) => [`buffer.atomic.${name}`, atomic(name)])),
};

export const BUFFER_INTRINSICS: Readonly<Record<string, GpuIntrinsic>> = {
  'make.buffer.rsrc': makeDescriptor,
  's.buffer.load': scalarLoad,
  ...Object.fromEntries(
    Object.entries(ACCESSES).flatMap(([name, lowering]) =>
      ['raw', 'raw.ptr', 'struct', 'struct.ptr'].map((kind) => [
        `${kind}.${name}`,
        lowering(kind.startsWith('struct')),
      ]),
    ),
  ),
};
