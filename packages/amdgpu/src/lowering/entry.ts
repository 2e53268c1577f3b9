// What a function finds when it starts.
import { NO_VALUE_ATTRIBUTES, type ValueAttributes } from '@wavesmith/ir';
import {
  AccessFlag,
  type MachineFunction,
  type MemoryAccess,
  NO_REGISTER,
  type PhysicalRegister,
} from '@wavesmith/machine';
import { atMost, lowBits } from '@wavesmith/passes/dataflow/known-bits';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { Lowering, Parts } from '@wavesmith/passes/lowering/context';
import { loadValue, pieceOf } from '@wavesmith/passes/lowering/memory';
import { extractBits, fromWords } from '@wavesmith/passes/lowering/parts';
import { AddressSpace } from '../address-spaces';
import { functionInfo, type PreloadedValue } from '../function-info';
import { Feature } from '../generated/features';
import { TargetOp } from '../generated/operations';
import { Bank, Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { type Convention, Places, WordCodec } from './conventions';
import { layOutArguments } from './kernel-arguments';
import { type Needs, PRELOADS, WORK_ITEM_ID_BITS, WORK_ITEM_IDS } from './preloads';
import { LIST } from './variadics';
import { largestWorkItemId } from './work-group';

/** In the order in which the hardware fills scalar registers, each with its number of words. */
const KERNEL_SCALARS: readonly (readonly [PreloadedValue, number])[] = [
  ['privateSegmentBuffer', 4],
  ['dispatchPtr', 2],
  ['queuePtr', 2],
  ['kernargSegmentPtr', 2],
  ['dispatchID', 2],
  ['flatScratchInit', 2],
  ['workGroupIDX', 1],
  ['workGroupIDY', 1],
  ['workGroupIDZ', 1],
  ['privateSegmentWaveByteOffset', 1],
];

/** What a wave needs only where the hardware does not find its scratch memory for it. */
const SCRATCH_SET_UP: readonly PreloadedValue[] = [
  'privateSegmentBuffer',
  'flatScratchInit',
  'privateSegmentWaveByteOffset',
];

const ARGUMENT_BLOCK: MemoryAccess = {
  flags: AccessFlag.Load | AccessFlag.Invariant | AccessFlag.Dereferenceable,
  size: 0,
  alignment: 16,
  addressSpace: AddressSpace.Constant,
};

export class Entry {
  readonly preloads = new Map<PreloadedValue, Node>();
  private readonly gpu: Gpu;

  constructor(
    private readonly lowering: Lowering,
    private readonly fn: MachineFunction<Gpu>,
    private readonly needs: Needs,
  ) {
    this.gpu = fn.target;
  }

  kernelParameters(): Parts[] {
    const { lowering, gpu } = this;
    const { builder } = lowering;
    const info = functionInfo(this.fn);
    const block = layOutArguments(gpu, lowering.layout, lowering.fn);
    info.explicitKernArgSize = block.end;
    info.maxKernArgAlign = block.alignment;
    this.readKernelScalars();
    this.readKernelIds();
    const base = this.preloads.get('kernargSegmentPtr')!;
    if (this.needs.preloads.has('implicitArgPtr')) {
      info.argumentInfo.implicitArgPtr = info.argumentInfo.kernargSegmentPtr;
      this.preloads.set('implicitArgPtr', builder.binary(Op.add, base, block.hiddenOffset));
    }

    return block.explicit.map(({ parameter: { type, attributes }, offset, size }) => {
      if (attributes.named.has('byref')) return [builder.binary(Op.add, base, offset)];
      if (size >= 4 || size === 0 || type.isAggregate) {
        return loadValue(lowering, builder.binary(Op.add, base, offset), type, pieceOf(ARGUMENT_BLOCK, offset, size));
      }
      // The scalar unit loads only whole words.
      const word = builder.load(32, builder.binary(Op.add, base, offset & -4), pieceOf(ARGUMENT_BLOCK, offset & -4, 4));
      return fromWords(lowering, [extractBits(builder, [word], (offset & 3) * 8, size * 8)], type);
    });
  }

  /** With `hasResultPointer`, the first argument says where to leave a result that is too large for registers. */
  functionParameters(convention: Convention, hasResultPointer: boolean): { parameters: Parts[]; resultPointer?: Node } {
    const { lowering } = this;
    const places = new Places(convention);
    const codec = new WordCodec(this.gpu, lowering);
    const stacked: (() => void)[] = [];
    const readWord = (words: Node[], index: number, { named }: ValueAttributes): void => {
      const place = places.nextWord(named.has('inreg'));
      if ('register' in place) words[index] = this.readRegister(place.register);
      else
        stacked.push(() => (words[index] = lowering.builder.load(32, this.stackArgument(place.offset, 4), STACK_WORD)));
    };

    if (convention.passesPreloads) this.readPassedPreloads();
    const pointer: Node[] = [];
    if (hasResultPointer) readWord(pointer, 0, NO_VALUE_ATTRIBUTES);
    const { parameters, isVariadic } = lowering.fn;
    const passed = isVariadic ? [...parameters, { type: LIST, attributes: NO_VALUE_ATTRIBUTES }] : parameters;
    const words = passed.map(({ type, attributes }) => {
      const own: Node[] = [];
      if (attributes.named.has('byval')) {
        const size = lowering.layout.allocationSize(attributes.pointee!);
        const offset = places.nextOnStack(size, byValueAlignment(lowering, attributes));
        stacked.push(() => (own[0] = this.stackArgument(offset, size)));
      } else for (let index = 0; index < codec.count(type); index++) readWord(own, index, attributes);
      return own;
    });
    // Registers are copied before anything else runs.
    for (const read of stacked) read();
    this.unpackWorkItemIds();
    functionInfo(this.fn).bytesInStackArgArea = places.stackBytes;
    return {
      parameters: passed.map(({ type, attributes }, index) => codec.decode(words[index], type, attributes)),
      resultPointer: pointer[0],
    };
  }

  readRegister(register: PhysicalRegister): Node {
    const node = this.lowering.builder.build(Op.read_register, registers.sizeInBits(register), [], register);
    node.isDivergent = registers.bank(register) === Bank.VGPR;
    this.fn.liveIns.push({ register, copy: NO_REGISTER });
    return node;
  }

  private readKernelScalars(): void {
    const { os } = this.gpu;
    const wanted = new Set(this.needs.preloads).add('workGroupIDX').add('privateSegmentWaveByteOffset');
    if (this.lowering.fn.parameters.length > 0 || wanted.has('implicitArgPtr')) wanted.add('kernargSegmentPtr');
    if (os === 'amdhsa' || os === 'mesa3d') wanted.add('privateSegmentBuffer');
    if (os === 'unknown' || !this.gpu.has(Feature.FlatAddressSpace)) wanted.delete('flatScratchInit');
    if (this.gpu.has(Feature.ArchitectedFlatScratch)) for (const name of SCRATCH_SET_UP) wanted.delete(name);
    const needsPadding = this.gpu.has(Feature.UserSGPRInit16Bug) && this.gpu.waveSize === 32;
    const groupIds = [...wanted].filter((name) => name.startsWith('workGroupID')).length;
    let next: PhysicalRegister = Reg.SGPR0;
    for (const [name, words] of KERNEL_SCALARS) {
      if (!wanted.has(name)) continue;
      if (needsPadding && name === 'workGroupIDX') next = Math.max(next, Reg.SGPR16 - groupIds);
      const register = words === 1 ? next : registers.tupleFrom(next, words * 32);
      functionInfo(this.fn).argumentInfo[name] = { register };
      // The rest are for the prologue.
      if (PRELOADS.some((preload) => preload.name === name)) this.preloads.set(name, this.readRegister(register));
      next += words;
    }
  }

  private readKernelIds(): void {
    const { builder } = this.lowering;
    const isUsed = (name: PreloadedValue, dimension: number): boolean =>
      this.needs.preloads.has(name) && largestWorkItemId(this.lowering.fn, dimension) > 0;
    // The hardware fills in the coordinates up to the last that is asked for, so the first alone needs no mask.
    const packed =
      this.gpu.has(Feature.PackedTID) && WORK_ITEM_IDS.findLastIndex(isUsed) > 0 && this.readRegister(Reg.VGPR0);
    WORK_ITEM_IDS.forEach((name, dimension) => {
      const largest = largestWorkItemId(this.lowering.fn, dimension);
      if (largest === 0) this.preloads.set(name, this.lowering.graph.word(0));
      if (!isUsed(name, dimension)) return;
      if (packed) {
        const shift = dimension * WORK_ITEM_ID_BITS;
        functionInfo(this.fn).argumentInfo[name] = { register: Reg.VGPR0, mask: lowBits(WORK_ITEM_ID_BITS) << shift };
        this.preloads.set(name, builder.binary(Op.and, builder.shift(Op.srl, packed, shift), ~atMost(largest)));
        return;
      }
      const register = Reg.VGPR0 + dimension;
      functionInfo(this.fn).argumentInfo[name] = { register };
      this.preloads.set(name, Object.assign(this.readRegister(register), { knownZeros: atMost(largest) }));
    });
  }

  private readPassedPreloads(): void {
    const read = new Map<PhysicalRegister, Node>();
    for (const { name, register } of PRELOADS) {
      if (register === undefined || !this.needs.preloads.has(name)) continue;
      if (!read.has(register)) read.set(register, this.readRegister(register));
      this.preloads.set(name, read.get(register)!);
      const dimension = WORK_ITEM_IDS.indexOf(name);
      const mask = dimension < 0 ? undefined : lowBits(WORK_ITEM_ID_BITS) << (dimension * WORK_ITEM_ID_BITS);
      functionInfo(this.fn).argumentInfo[name] = { register, mask };
    }
  }

  private unpackWorkItemIds(): void {
    const { builder } = this.lowering;
    WORK_ITEM_IDS.forEach((name, dimension) => {
      const packed = this.preloads.get(name);
      if (packed === undefined) return;
      const field = builder.shift(Op.srl, packed, dimension * WORK_ITEM_ID_BITS);
      this.preloads.set(name, builder.binary(Op.and, field, lowBits(WORK_ITEM_ID_BITS)));
    });
  }

  private stackArgument(offset: number, size: number): Node {
    const index = -this.fn.frame.fixedObjects.push({ kind: 'default', size, alignment: 4, offset });
    return frameAddress(this.lowering, index);
  }
}

export const STACK_WORD: MemoryAccess = {
  flags: AccessFlag.Load,
  size: 4,
  alignment: 4,
  addressSpace: AddressSpace.Private,
};

export function frameAddress({ builder, graph }: Lowering, index: number): Node {
  return builder.build(TargetOp.frame_address, 32, [graph.leaf(Op.frameindex, 32, index)]);
}

export function byValueAlignment({ layout }: Lowering, { named, pointee }: ValueAttributes): number {
  return Number(named.get('align')) || layout.alignment(pointee!);
}
