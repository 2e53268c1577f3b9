// The llvm.amdgcn.image intrinsics. Their arguments are, of those that each has:
//
//   data, data to compare | channel mask, address…, image, sampler, unnormalized, failure control, cache policy
import { type Instruction, type Type, TypeKind, type Value } from '@wavesmith/ir';
import { AccessFlag } from '@wavesmith/machine';
import type { Node } from '@wavesmith/passes/dataflow/node';
import type { Lowering, Parts } from '@wavesmith/passes/lowering/context';
import { packValue } from '@wavesmith/passes/lowering/intrinsics/intrinsics';
import { extractBits, fromWords, partWidths } from '@wavesmith/passes/lowering/parts';
import { AddressSpace } from '../../address-spaces';
import { Feature } from '../../generated/features';
import { TargetOp } from '../../generated/operations';
import type { Gpu } from '../../gpu';
import type { ImageAccess } from '../../selection/images';
import { CachePolicy } from '../../syntax/memory';
import type { GpuIntrinsic } from '../intrinsics';
import { type Dimension, DIMENSIONS, type ImageAddress, imageAddress, rayAddress } from './image-addresses';
import { constantOf, wordsOf } from './intrinsics';
import { isElementRead } from './reads';

const NAME = new RegExp(`^image\\.([a-z\\d.]+?)\\.(${Object.keys(DIMENSIONS).join('|')})(?:\\.|$)`);
const RENAMED: Readonly<Record<string, string | undefined>> = { getlod: 'get.lod', getresinfo: 'get.resinfo' };
/** The top bit of the cache policy. */
const VOLATILE = 2 ** 31;

/** Takes the name after `llvm.amdgcn.`. */
export function imageIntrinsic(name: string): GpuIntrinsic | undefined {
  if (name === 'image.bvh.intersect.ray') return (lowering, call) => testRay(lowering, call);
  const [, operation, dimension] = NAME.exec(name) ?? [];
  if (operation === undefined) return undefined;
  const marks = (RENAMED[operation] ?? operation).split('.').filter((mark) => mark !== 'nortn');
  return (lowering, call, { gpu }) => new ImageCall(lowering, gpu, call, marks, DIMENSIONS[dimension]).lower();
}

class ImageCall {
  private readonly data: Value[];
  private readonly descriptors: Value[];
  private readonly address: ImageAddress;
  /** By the names of the instruction's operands. */
  private readonly modifiers: Record<string, number>;
  private readonly isVolatile: boolean;

  constructor(
    private readonly lowering: Lowering,
    private readonly gpu: Gpu,
    private readonly call: Instruction,
    private readonly marks: readonly string[],
    dimension: Dimension,
  ) {
    const rest = [...call.operands];
    const constant = (value: Value | undefined): number => constantOf(lowering, value, 'a setting of an image access');
    const hasSampler = /^(sample|gather4h?)$/.test(marks[0]) || marks[1] === 'lod';
    const [policy, failure] = [constant(rest.pop()), constant(rest.pop())];
    const unorm = hasSampler ? constant(rest.pop()) : 1;
    this.descriptors = rest.splice(hasSampler ? -2 : -1);
    this.data = rest.splice(
      0,
      marks[0] === 'store' ? 1 : marks[0] !== 'atomic' ? 0 : marks[1].endsWith('cmpswap') ? 2 : 1,
    );
    const dmask = marks[0] === 'atomic' ? 0 : constant(rest.shift()) & 0xf;
    this.address = imageAddress(lowering, marks, dimension, rest);
    const a16 = Number(this.address.hasShortCoordinates);
    const cpol = policy & (CachePolicy.Glc | CachePolicy.Slc | (gpu.generation >= 10 ? CachePolicy.Dlc : 0));
    const [dim, da, r128] = [dimension.code, Number(dimension.isLayered), gpu.has(Feature.R128A16) ? a16 : 0];
    this.modifiers = { dmask, dim, da, unorm, cpol, r128, a16, tfe: failure & 1, lwe: (failure >> 1) & 1 };
    this.isVolatile = policy >= VOLATILE;
    this.checkAddress();
  }

  lower(): Parts {
    if (this.marks[0] === 'atomic') return this.update();
    if (this.marks[0] === 'store') return this.store();
    if (this.call.type.isSized) return this.load();
    this.build(AccessFlag.Load | AccessFlag.Store, 0);
    return [];
  }

  private checkAddress(): void {
    const { lowering, gpu, marks } = this;
    const { hasShortCoordinates, hasShortGradients } = this.address;
    if (hasShortCoordinates && !gpu.has(Feature.A16))
      lowering.unsupported(`16-bit image coordinates on ${gpu.processor}`);
    const hasGradients = marks.includes('d') || marks.includes('cd');
    if (hasGradients && hasShortGradients !== hasShortCoordinates && !gpu.has(Feature.G16)) {
      lowering.unsupported(`gradients of another width than the coordinates on ${gpu.processor}`);
    }
  }

  private load(): Parts {
    const { lowering, gpu, modifiers } = this;
    const { builder, graph } = lowering;
    const { type } = this.call;
    const texel = type.kind === TypeKind.Struct ? type.fields[0] : type;
    const hasStatus = modifiers.tfe + modifiers.lwe > 0;
    // On GFX11, image_msaa_load gathers one channel of four samples.
    const isGather = this.marks[0].startsWith('gather4') || (this.marks[0] === 'msaa' && gpu.generation >= 11);
    // Element n of the result is the nth channel of the mask, so one that nothing reads can leave it.
    const enabled = isGather ? [0, 1, 2, 3] : [0, 1, 2, 3].filter((channel) => modifiers.dmask & (1 << channel));
    const isFixed = isGather || hasStatus || this.isVolatile || this.marks[0] === 'msaa';
    const elements = [...enabled.keys()].filter(
      (element) => isFixed || isElementRead(lowering.body, this.call, element),
    );
    if (elements.length === 0 && !hasStatus) return partWidths(lowering, type).map((width) => graph.undef(width));
    // The hardware writes the status after at least one channel.
    if (!isGather) modifiers.dmask = elements.reduce((mask, element) => mask | (1 << enabled[element]), 0) || 1;

    const channels = Math.max(1, elements.length);
    const isPacked = this.packsHalves(texel);
    const count = isPacked && !(isGather && gpu.has(Feature.ImageGather4D16Bug)) ? Math.ceil(channels / 2) : channels;
    const words = builder.words(this.build(AccessFlag.Load, count + Number(hasStatus)));
    const parts = Array.from({ length: texel.length }, (_, element) => {
      const place = elements.indexOf(element);
      return place < 0 ? graph.undef(32) : isPacked ? extractBits(builder, words, 16 * place, 16) : words[place];
    });
    return type === texel ? parts : [...parts, hasStatus ? words[count] : graph.undef(32)];
  }

  private store(): Parts {
    const { lowering, gpu } = this;
    const [value] = this.data;
    const words = this.packsHalves(value.type) ? wordsOf(lowering, value) : [...lowering.partsOf(value)];
    while (gpu.has(Feature.ImageStoreD16Bug) && words.length < value.type.length) words.push(lowering.graph.undef(32));
    this.build(AccessFlag.Store, 0, words);
    return [];
  }

  private update(): Parts {
    const { lowering } = this;
    const words = this.data.flatMap((value) => wordsOf(lowering, value));
    this.modifiers.dmask = 2 ** words.length - 1;
    const old = this.build(AccessFlag.Load | AccessFlag.Store, words.length, words);
    return fromWords(lowering, lowering.builder.words(old), this.call.type);
  }

  /** Sets `d16` for channels of 16 bits, and tells whether two of them share a word. */
  private packsHalves({ scalar }: Type): boolean {
    const { lowering, gpu } = this;
    if (scalar.bits !== 16 && scalar.bits !== 32) lowering.unsupported(`image channels of type ${scalar.name}`);
    if (scalar.bits === 16 && gpu.generation < 8) lowering.unsupported(`16-bit image channels on ${gpu.processor}`);
    this.modifiers.d16 = Number(scalar.bits === 16);
    return scalar.bits === 16 && !gpu.has(Feature.UnpackedD16VMem);
  }

  private build(direction: number, resultWords: number, data: Node[] = []): Node {
    const suffix = this.address.hasShortGradients && this.gpu.has(Feature.G16) ? ['g16'] : [];
    const operation = [...this.marks, ...suffix].join('_').toUpperCase();
    const flags = direction | (this.isVolatile ? AccessFlag.Volatile : 0);
    return buildAccess(
      this.lowering,
      { operation, flags, modifiers: this.modifiers },
      resultWords,
      data,
      this.address,
      this.descriptors,
    );
  }
}

function testRay(lowering: Lowering, { operands }: Instruction): Parts {
  const address = rayAddress(lowering, operands.slice(0, -1));
  const operation = `BVH${operands[0].type.bits === 64 ? 64 : ''}_INTERSECT_RAY`;
  const modifiers = { a16: Number(address.hasShortCoordinates) };
  return lowering.builder.words(
    buildAccess(lowering, { operation, flags: AccessFlag.Load, modifiers }, 4, [], address, operands.slice(-1)),
  );
}

function buildAccess(
  lowering: Lowering,
  request: Pick<ImageAccess, 'operation' | 'flags' | 'modifiers'>,
  resultWords: number,
  data: readonly Node[],
  address: ImageAddress,
  descriptors: readonly Value[],
): Node {
  const size = 4 * Math.max(resultWords, data.length);
  const counts = { dataWords: data.length, addressWords: address.words.length };
  const access: ImageAccess = { ...request, ...counts, size, alignment: 4, addressSpace: AddressSpace.BufferResource };
  const inputs = [...data, ...address.words, ...descriptors.map((value) => packValue(lowering, value))];
  const op = request.flags & AccessFlag.Store ? TargetOp.image_write : TargetOp.image_read;
  return lowering.builder.build(op, resultWords * 32, inputs, access);
}
