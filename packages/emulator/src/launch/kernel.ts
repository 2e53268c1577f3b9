import { Feature } from '@wavesmith/amdgpu/generated/features';
import type { KernelDescriptor } from '@wavesmith/amdgpu/object/descriptors/kernel-descriptor';
import { fail } from '@wavesmith/support';
import type { Triple } from '../execute/error';
import { Program } from '../execute/program';
import { type RunOptions, Scheduler, type Statistics } from '../execute/scheduler';
import { Cell, rowOf } from '../state/cells';
import { highWord, Memory } from '../state/memory';
import { Mode } from '../state/mode';
import { SCRATCH_BASE } from '../state/scratch';
import type { Wave } from '../state/wave';
import { scratchDescriptor } from '../translate/buffer-addressing';
import { type KernelArgument, placeArguments } from './arguments';
import { type Dispatch, type DispatchAddresses, groupCounts, writeDispatch } from './dispatch';
import { choose, type Code, type KernelEntry, kernelsOf, openCode } from './entry';
import type { ImageHandler } from './graphics';
import { alignUp, withWaves } from './waves';

export interface KernelLaunch extends RunOptions {
  /** May be left out when there is only one. */
  readonly kernel?: string;
  /** In work-items, in one to three dimensions. It need not be a multiple of the block. */
  readonly grid: number | readonly number[];
  readonly block: number | readonly number[];
  readonly args?: readonly KernelArgument[];
  /** Bytes of dynamic LDS. */
  readonly lds?: number;
  /** Bytes for each lane's stack, when the kernel's is dynamic. */
  readonly stack?: number;
  /** Buffers that the kernel reaches through pointers of the caller's own making. */
  readonly memory?: Memory;
  /** For GFX10 code that has no kernel descriptor to say. */
  readonly waveSize?: 32 | 64;
  readonly onImage?: ImageHandler;
}

export const DEFAULT_STACK_SIZE = 16384;

const MAX_BLOCK_SIZE = 1024;
const MAX_LDS_SIZE = 65536;
/** A wave's scratch memory is counted in KiB, in 13 bits. */
const MAX_WAVE_SCRATCH_SIZE = 8191 * 1024;

/** Runs a kernel to its end. A failed check throws an `EmulationError`, and a bad launch a `DiagnosticError`. */
export function runKernel(code: Code, launch: KernelLaunch): Statistics {
  const codeObject = openCode(code);
  const kernel = choose(kernelsOf(codeObject, launch.waveSize), launch.kernel, 'kernel');
  const { gpu, descriptor } = kernel;
  const memory = launch.memory?.extend() ?? new Memory();
  const counts = { scalar: descriptor.nextFreeSgpr, vector: descriptor.nextFreeVgpr };
  const program = new Program(codeObject, memory, { gpu, counts });
  const own = placeArguments(kernel, launch.args ?? [], memory);
  const dispatch = describeDispatch(kernel, launch, program.base, own.lds);
  const addresses = writeDispatch(dispatch, own, memory);
  const resources = {
    waveCount: Math.ceil(volume(dispatch.block) / gpu.waveSize),
    lds: dispatch.lds,
    scratchPerLane: dispatch.scratchPerLane,
    isChecked: !launch.unchecked,
    isInCuMode: gpu.generation >= 10 && !descriptor.workgroupProcessorMode,
    graphics: launch.onImage && { onImage: launch.onImage, exports: [], messages: [] },
  };
  const scheduler = new Scheduler(program, launch, volume(groupCounts(dispatch)));
  withWaves(program, memory, resources, (waves) => runWorkgroups(dispatch, addresses, waves, scheduler));
  return scheduler.statistics;
}

function runWorkgroups(
  dispatch: Dispatch,
  addresses: DispatchAddresses,
  waves: readonly Wave[],
  scheduler: Scheduler,
): void {
  const { gpu, descriptor, entry } = dispatch.kernel;
  const userSgprs = userSgprsOf(dispatch, addresses);
  for (const id of workgroupsOf(dispatch)) {
    const shape = dispatch.block.map((size, axis) => Math.min(size, dispatch.grid[axis] - id[axis] * size));
    const running = waves.slice(0, Math.ceil(volume(shape) / gpu.waveSize));
    waves[0].environment.lds.forget();
    for (const wave of running) {
      wave.reset(entry, initialMode(descriptor), descriptor.nextFreeVgpr);
      wave.scalars.set(userSgprs);
      wave.scalars.set(systemSgprsOf(descriptor, wave, id, running.length), descriptor.userSgprCount);
      setWorkItems(wave, shape, descriptor.systemVgprWorkitemId + 1);
    }
    scheduler.run(running, id);
  }
}

function volume([x, y, z]: readonly number[]): number {
  return x * y * z;
}

function toTriple(sizes: number | readonly number[], name: string): Triple {
  const given = [sizes].flat();
  const isValid =
    given.length >= 1 &&
    given.length <= 3 &&
    given.every((size) => Number.isInteger(size) && size >= 1 && size < 2 ** 32);
  return isValid
    ? [given[0], given[1] ?? 1, given[2] ?? 1]
    : fail(`the ${name} must be one to three sizes from 1 to 4294967295, not '${given}'`);
}

function describeDispatch(kernel: KernelEntry, launch: KernelLaunch, codeBase: number, argumentLds: number): Dispatch {
  const { name, descriptor, metadata, gpu } = kernel;
  const [grid, block] = [toTriple(launch.grid, 'grid'), toTriple(launch.block, 'block')];
  const most = Math.min(MAX_BLOCK_SIZE, metadata?.['.max_flat_workgroup_size'] ?? Infinity);
  if (volume(block) > most) fail(`a block of '${name}' may have ${most} work-items, not ${volume(block)}`);
  const required = metadata?.['.reqd_workgroup_size'];
  if (required && `${required}` !== `${block}`) fail(`a block of '${name}' must be ${required}, not ${block}`);

  const lds = launch.lds ? alignUp(argumentLds, 4) + launch.lds : argumentLds;
  if (!(lds >= 0 && lds <= MAX_LDS_SIZE)) fail(`a work-group may have ${MAX_LDS_SIZE} bytes of LDS, not ${lds}`);
  // Nothing says whether a bare kernel's stack is dynamic, so it gets one when it is asked for.
  const stack = descriptor.usesDynamicStack
    ? (launch.stack ?? DEFAULT_STACK_SIZE)
    : kernel.isBare
      ? (launch.stack ?? 0)
      : 0;
  const scratchPerLane = alignUp(descriptor.privateSegmentFixedSize + stack, 4);
  const mostScratch = MAX_WAVE_SCRATCH_SIZE / gpu.waveSize;
  if (!(scratchPerLane >= 0 && scratchPerLane <= mostScratch))
    fail(`a lane may have ${mostScratch} bytes of scratch memory, not ${scratchPerLane}`);
  const dimensions = Math.max([launch.grid].flat().length, [launch.block].flat().length);
  return { kernel, codeBase, grid, block, dimensions, lds, scratchPerLane };
}

function* workgroupsOf(dispatch: Dispatch): Generator<Triple> {
  const [width, height, depth] = groupCounts(dispatch);
  for (let z = 0; z < depth; z++) for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) yield [x, y, z];
}

function initialMode(descriptor: KernelDescriptor): number {
  return (
    ((descriptor.floatRoundMode32 | (descriptor.floatRoundMode16And64 << 2)) << Mode.RoundingOffset) |
    ((descriptor.floatDenormMode32 | (descriptor.floatDenormMode16And64 << 2)) << Mode.DenormalOffset) |
    (descriptor.dx10Clamp * Mode.ClampsNan) |
    (descriptor.ieeeMode * Mode.IEEE) |
    (descriptor.fp16Overflow * Mode.SaturatesHalves)
  );
}

/** Where all coordinates share the first register. */
const WORK_ITEM_ID_BITS = 10;

/** The words of those that are enabled, with no gaps. */
function enabledWords(...candidates: (readonly [isEnabled: number, ...words: number[]])[]): number[] {
  const words = [];
  for (const candidate of candidates) if (candidate[0]) words.push(...candidate.slice(1));
  return words;
}

function userSgprsOf({ kernel, scratchPerLane }: Dispatch, addresses: DispatchAddresses): number[] {
  const { descriptor, gpu } = kernel;
  const wordsOf = (address: number): number[] => [address | 0, highWord(address)];
  return enabledWords(
    [descriptor.userSgprPrivateSegmentBuffer, ...scratchDescriptor(gpu.waveSize)],
    [descriptor.userSgprDispatchPtr, ...wordsOf(addresses.packet)],
    [descriptor.userSgprQueuePtr, ...wordsOf(addresses.queue)],
    [descriptor.userSgprKernargSegmentPtr, ...wordsOf(addresses.kernarg)],
    [descriptor.userSgprDispatchId, 0, 0],
    [descriptor.userSgprFlatScratchInit, ...(gpu.generation >= 9 ? wordsOf(SCRATCH_BASE) : [0, scratchPerLane])],
    [descriptor.userSgprPrivateSegmentSize, scratchPerLane],
  );
}

function systemSgprsOf(descriptor: KernelDescriptor, wave: Wave, [x, y, z]: Triple, waveCount: number): number[] {
  return enabledWords(
    [descriptor.systemSgprWorkgroupIdX, x],
    [descriptor.systemSgprWorkgroupIdY, y],
    [descriptor.systemSgprWorkgroupIdZ, z],
    [descriptor.systemSgprWorkgroupInfo, (+(wave.index === 0) << 31) | (wave.index << 6) | waveCount],
    [descriptor.systemSgprPrivateSegmentWavefrontOffset, wave.scratch.base - SCRATCH_BASE],
  );
}

/** Turns on the lanes that have a work-item, and gives each its first `idCount` coordinates. */
function setWorkItems(wave: Wave, shape: readonly number[], idCount: number): void {
  const [width, height] = shape;
  const first = wave.index * wave.size;
  const count = Math.min(wave.size, volume(shape) - first);
  wave.exec = (1n << BigInt(count)) - 1n;
  const isPacked = wave.environment.gpu.has(Feature.PackedTID);
  const place = (axis: number, lane: number, id: number): void => {
    if (isPacked) wave.words[lane] |= id << (axis * WORK_ITEM_ID_BITS);
    else wave.words[rowOf(Cell.FirstVector + axis) + lane] = id;
  };
  for (let lane = 0; lane < count; lane++) {
    const item = first + lane;
    wave.words[lane] = item % width;
    if (idCount > 1) place(1, lane, Math.floor(item / width) % height);
    if (idCount > 2) place(2, lane, Math.floor(item / (width * height)));
  }
}
