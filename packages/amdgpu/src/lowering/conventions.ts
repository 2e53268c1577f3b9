// Where the calling conventions put values. They are LLVM's, so that functions from both compilers call each other.
import { alignTo, HALF, type Type, TypeKind, type ValueAttributes } from '@wavesmith/ir';
import type { PhysicalRegister } from '@wavesmith/machine';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import { assumeExtended } from '@wavesmith/passes/dataflow/ranges';
import type { Lowering, Parts } from '@wavesmith/passes/lowering/context';
import { resize } from '@wavesmith/passes/lowering/integers';
import { elementBits, elementsOf, fromWords, leavesOf, toWords } from '@wavesmith/passes/lowering/parts';
import { flatMap } from '@wavesmith/support';
import { Feature } from '../generated/features';
import { Reg } from '../generated/registers';
import type { Gpu } from '../gpu';

export function isKernel(convention: string): boolean {
  return convention === 'amdgpu_kernel' || convention === 'spir_kernel';
}

export function isShader(convention: string): boolean {
  return /^amdgpu_(vs|ps|cs|gs|hs|es|ls)$/.test(convention);
}

/** Whether the hardware starts it, so that nothing calls it. */
export function isEntryPoint(convention: string): boolean {
  return isKernel(convention) || isShader(convention);
}

interface Range {
  readonly first: PhysicalRegister;
  readonly count: number;
}

export interface Convention {
  /** For arguments marked `inreg`. When these run out, vector registers follow, and then the stack. */
  readonly scalars: Range;
  readonly vectors: Range;
  readonly results: Range;
  /** Whether the callee is also told about its launch, as in `PRELOADS`. */
  readonly passesPreloads: boolean;
  /** The name of the set of registers that a call keeps. */
  readonly preserved: string;
}

const STANDARD: Convention = {
  scalars: { first: Reg.SGPR16, count: 14 },
  vectors: { first: Reg.VGPR0, count: 31 },
  results: { first: Reg.VGPR0, count: 32 },
  passesPreloads: true,
  preserved: 'csr_amdgpu',
};

const GRAPHICS: Convention = {
  scalars: { first: Reg.SGPR4, count: 26 },
  vectors: { first: Reg.VGPR0, count: 32 },
  results: { first: Reg.VGPR0, count: 136 },
  passesPreloads: false,
  preserved: 'csr_amdgpu_si_gfx',
};

export function conventionNamed(lowering: Lowering, name: string): Convention {
  if (name === 'amdgpu_gfx') return GRAPHICS;
  return ['ccc', 'fastcc', 'coldcc'].includes(name)
    ? STANDARD
    : lowering.unsupported(`calling with the convention ${name}`);
}

/** A register, or else an offset among the arguments on the stack. */
export type Place = { readonly register: PhysicalRegister } | { readonly offset: number };

/** Hands out the places of one call's arguments, in order. */
export class Places {
  stackBytes = 0;
  private scalarsUsed = 0;
  private vectorsUsed = 0;

  constructor(private readonly convention: Convention) {}

  nextWord(isScalar: boolean): Place {
    const { scalars, vectors } = this.convention;
    if (isScalar && this.scalarsUsed < scalars.count) return { register: scalars.first + this.scalarsUsed++ };
    if (this.vectorsUsed < vectors.count) return { register: vectors.first + this.vectorsUsed++ };
    return { offset: this.nextOnStack(4, 4) };
  }

  nextOnStack(size: number, alignment: number): number {
    const offset = alignTo(this.stackBytes, Math.max(4, alignment));
    this.stackBytes = offset + alignTo(size, 4);
    return offset;
  }
}

/** Cuts values into the words that registers pass, and puts them back together. */
export class WordCodec {
  private readonly hasHalves: boolean;

  constructor(
    gpu: Gpu,
    private readonly lowering: Lowering,
  ) {
    this.hasHalves = gpu.has(Feature.Insts16Bit);
  }

  count(type: Type): number {
    return leavesOf(this.lowering, type).reduce((sum, leaf) => sum + this.countInLeaf(leaf.type), 0);
  }

  encode(parts: Parts, type: Type, { named }: ValueAttributes): Node[] {
    const { lowering } = this;
    const { builder } = lowering;
    return flatMap(leavesOf(lowering, type), ({ type: leaf, start, end }) => {
      if (this.isPacked(leaf)) return toWords(lowering, parts.slice(start, end), leaf);
      const bits = elementBits(lowering, leaf);
      return flatMap(elementsOf(parts.slice(start, end), leaf), (element) => {
        if (leaf.scalar === HALF && !this.hasHalves)
          return [builder.build(Op.fpextend, 32, [builder.build(Op.trunc, 16, element)])];
        const isExtended = named.has('signext') || named.has('zeroext');
        const wide = isExtended && bits < 32 ? resize(builder, element, bits, 32, named.has('signext')) : undefined;
        return wide ?? toWords(lowering, element, leaf.scalar);
      });
    });
  }

  decode(words: readonly Node[], type: Type, { named }: ValueAttributes): Parts {
    const { lowering } = this;
    const { builder } = lowering;
    if (type.kind === TypeKind.Integer && type.bits < 32 && (named.has('signext') || named.has('zeroext')))
      assumeExtended(words[0], type.bits, named.has('signext'));
    const rest = words.slice();
    return flatMap(leavesOf(lowering, type), ({ type: leaf }) => {
      const own = rest.splice(0, this.countInLeaf(leaf));
      if (this.isPacked(leaf)) return fromWords(lowering, own, leaf);
      if (leaf.scalar === HALF && !this.hasHalves) {
        return own.map((word) => builder.build(Op.anyext, 32, [builder.build(Op.fpround, 16, [word])]));
      }
      return flatMap(elementsOf(own, leaf), (element) => fromWords(lowering, element, leaf.scalar));
    });
  }

  /** Only 16-bit elements share a register, and only on a GPU that can work on them. */
  private isPacked(type: Type): boolean {
    return this.hasHalves && type.kind === TypeKind.Vector && type.element.bits === 16;
  }

  private countInLeaf(type: Type): number {
    if (this.isPacked(type)) return Math.ceil(type.length / 2);
    return type.length * Math.ceil(elementBits(this.lowering, type) / 32);
  }
}
