// The structures that a runtime puts into memory for a launch: the argument segment, the dispatch packet and the queue.
import { fail } from '@wavesmith/support';
import type { Triple } from '../execute/error';
import { Aperture, type Memory } from '../state/memory';
import { type Field, integerBytes, type PlacedArguments, structure } from './arguments';
import type { KernelEntry } from './entry';
import { alignUp } from './waves';

export interface Dispatch {
  readonly kernel: KernelEntry;
  readonly codeBase: number;
  /** In work-items. */
  readonly grid: Triple;
  readonly block: Triple;
  readonly dimensions: number;
  /** In bytes. */
  readonly lds: number;
  readonly scratchPerLane: number;
}

export interface DispatchAddresses {
  readonly kernarg: number;
  readonly packet: number;
  readonly queue: number;
}

type IntegerField = readonly [offset: number, size: number, value: number];

function integerFields(fields: readonly IntegerField[]): Field[] {
  return fields.map(([offset, size, value]) => ({ offset, bytes: integerBytes(value, size) }));
}

function threeOf(offset: number, size: number, values: readonly number[]): IntegerField[] {
  return values.map((value, axis) => [offset + axis * size, size, value]);
}

export function groupCounts({ grid, block }: Dispatch): number[] {
  return grid.map((size, axis) => Math.ceil(size / block[axis]));
}

/** By their `.value_kind` less `hidden_`, with their places in code object version 5. All others are zero. */
function hiddenArguments(dispatch: Dispatch, queue: number): Map<string, IntegerField> {
  const { grid, block, dimensions, kernel } = dispatch;
  const perAxis = (name: string, fields: IntegerField[]): [string, IntegerField][] =>
    fields.map((field, axis) => [`${name}_${'xyz'[axis]}`, field]);
  return new Map([
    ...perAxis(
      'block_count',
      threeOf(
        0,
        4,
        grid.map((size, axis) => Math.floor(size / block[axis])),
      ),
    ),
    ...perAxis('group_size', threeOf(12, 2, block)),
    ...perAxis(
      'remainder',
      threeOf(
        18,
        2,
        grid.map((size, axis) => size % block[axis]),
      ),
    ),
    ['grid_dims', [64, 2, dimensions]],
    ['dynamic_lds_size', [120, 4, dispatch.lds - kernel.descriptor.groupSegmentFixedSize]],
    ['private_base', [192, 4, Aperture.Private]],
    ['shared_base', [196, 4, Aperture.Shared]],
    ['queue_ptr', [200, 8, queue]],
  ]);
}

const HIDDEN_ARGUMENTS_SIZE = 256;
const BARE_HEADER_SIZE = 36;
const MAX_KERNARG_SIZE = 1 << 20;

function argumentSegment(dispatch: Dispatch, own: PlacedArguments, queue: number): Uint8Array {
  const { kernel, grid, block } = dispatch;
  const hidden = hiddenArguments(dispatch, queue);
  const start = kernel.isBare ? BARE_HEADER_SIZE : 0;
  const hiddenStart = start + alignUp(own.size, kernel.gpu.os === 'amdhsa' ? 8 : 4);
  const declared = kernel.metadata?.['.args'];
  const hiddenFields = declared
    ? declared.flatMap((argument): IntegerField[] => {
        const known = hidden.get(argument['.value_kind'].slice('hidden_'.length));
        return known ? [[argument['.offset'], known[1], known[2]]] : [];
      })
    : [...hidden.values()].map(([offset, size, value]): IntegerField => [hiddenStart + offset, size, value]);
  const fields = [
    ...integerFields(
      kernel.isBare ? [...threeOf(0, 4, groupCounts(dispatch)), ...threeOf(12, 4, grid), ...threeOf(24, 4, block)] : [],
    ),
    ...own.fields.map(({ offset, bytes }) => ({ offset: start + offset, bytes })),
    ...integerFields(hiddenFields),
  ];
  const least = declared ? kernel.descriptor.kernargSize : hiddenStart + HIDDEN_ARGUMENTS_SIZE;
  const size = fields.reduce((end, { offset, bytes }) => Math.max(end, offset + bytes.length), least);
  if (size > MAX_KERNARG_SIZE || fields.some(({ offset }) => offset < 0))
    fail(`the arguments of '${kernel.name}' do not fit in ${MAX_KERNARG_SIZE} bytes`);
  // Compilers count on the padding when they merge loads.
  return structure(alignUp(size, 64), fields);
}

/** An hsa_kernel_dispatch_packet_t. */
function packet(dispatch: Dispatch, kernarg: number): Uint8Array {
  const kernelDispatchType = 2;
  return structure(
    64,
    integerFields([
      [0, 2, kernelDispatchType],
      [2, 2, dispatch.dimensions],
      ...threeOf(4, 2, dispatch.block),
      ...threeOf(12, 4, dispatch.grid),
      [24, 4, dispatch.scratchPerLane],
      [28, 4, dispatch.lds],
      [32, 8, dispatch.codeBase + dispatch.kernel.descriptorAddress],
      [40, 8, kernarg],
    ]),
  );
}

export function writeDispatch(dispatch: Dispatch, own: PlacedArguments, memory: Memory): DispatchAddresses {
  const place = (name: string, bytes: Uint8Array): number =>
    memory.map(bytes, { name, address: memory.freshAddress(), isWritable: false });
  // Of an amd_queue_t, code reads only the apertures.
  const queue = place(
    'the queue',
    structure(
      256,
      integerFields([
        [64, 4, Aperture.Shared],
        [68, 4, Aperture.Private],
      ]),
    ),
  );
  const kernarg = place("the kernel's arguments", argumentSegment(dispatch, own, queue));
  return { queue, kernarg, packet: place('the dispatch packet', packet(dispatch, kernarg)) };
}
