import { fail, type SourceLocation } from '@wavesmith/support';
import { type Type, TypeKind } from './types';

interface PointerLayout {
  readonly bits: number;
  readonly alignment: number;
  readonly indexBits: number;
}

interface TypeLayout {
  readonly bits: number;
  readonly alignment: number;
  readonly fieldOffsets: readonly number[];
}

const SPECIFICATION = /^(?:[eE]|m:\w|F[in]\d+|ni?(?::?\d+)+|[SAGP]\d+|(?:p[ue]*\d*|a\d*|[ifv]\d+)(?::\d+)+)$/;
/** What LLVM assumes where a data layout is silent. */
const DEFAULTS = 'p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128';

/** Sizes, alignments and offsets, in bytes unless a name says bits. */
export class DataLayout {
  allocaAddressSpace = 0;
  programAddressSpace = 0;
  private readonly pointers = new Map<number, PointerLayout>();
  /** By the specification's head, such as `i64` or `v96`. */
  private readonly alignments = new Map<string, number>();
  private readonly layouts: (TypeLayout | undefined)[] = [];

  constructor(
    readonly text: string,
    location?: SourceLocation,
  ) {
    for (const specification of (text === '' ? DEFAULTS : `${DEFAULTS}-${text}`).split('-')) {
      if (!SPECIFICATION.test(specification)) fail(`malformed data layout specification '${specification}'`, location);
      if (specification === 'E') fail('big-endian data layouts are not supported', location);
      this.apply(specification);
    }
  }

  /** An address space that the layout does not name is like space 0. */
  pointerBits(addressSpace: number): number {
    return this.pointer(addressSpace).bits;
  }

  /** The width in which `getelementptr` computes. */
  indexBits(addressSpace: number): number {
    return this.pointer(addressSpace).indexBits;
  }

  sizeInBits(type: Type): number {
    return this.layoutOf(type).bits;
  }

  /** How many bytes a store may write. */
  storeSize(type: Type): number {
    return Math.ceil(this.layoutOf(type).bits / 8);
  }

  /** The distance between neighbours in an array. */
  allocationSize(type: Type): number {
    return alignTo(this.storeSize(type), this.alignment(type));
  }

  alignment(type: Type): number {
    return this.layoutOf(type).alignment;
  }

  /** Of a struct's field, or an array's or a vector's element. */
  memberOffset(type: Type, index: number): number {
    if (type.kind === TypeKind.Struct) return this.layoutOf(type).fieldOffsets[index];
    return index * this.allocationSize(type.element);
  }

  private apply(specification: string): void {
    const [head, ...rest] = specification.split(':');
    const numbers = rest.map(Number);
    const number = Number(head.replace(/^\D+/, ''));
    if (head[0] === 'A') this.allocaAddressSpace = number;
    else if (head[0] === 'P') this.programAddressSpace = number;
    else if ('ifv'.includes(head[0])) this.alignments.set(head, Math.max(1, numbers[0] >> 3));
    else if (head[0] === 'p') {
      const [bits, alignment = bits, , indexBits = bits] = numbers;
      this.pointers.set(number, { bits, alignment: Math.max(1, alignment >> 3), indexBits });
    }
  }

  private pointer(addressSpace: number): PointerLayout {
    return this.pointers.get(addressSpace) ?? this.pointers.get(0)!;
  }

  private layoutOf(type: Type): TypeLayout {
    return (this.layouts[type.id] ??= this.layOut(type));
  }

  private layOut(type: Type): TypeLayout {
    const plain = (bits: number, alignment: number): TypeLayout => ({ bits, alignment, fieldOffsets: [] });
    const declared = (letter: string, bits: number): TypeLayout =>
      plain(bits, this.alignments.get(`${letter}${bits}`) ?? 2 ** Math.ceil(Math.log2(Math.ceil(bits / 8))));
    switch (type.kind) {
      case TypeKind.Integer:
        return plain(type.bits, this.integerAlignment(type.bits));
      case TypeKind.Float:
        return declared('f', type.bits);
      case TypeKind.Pointer:
        return plain(this.pointerBits(type.addressSpace), this.pointer(type.addressSpace).alignment);
      case TypeKind.Vector:
        return declared('v', type.length * this.sizeInBits(type.element));
      case TypeKind.Array:
        return plain(8 * type.length * this.allocationSize(type.element), this.alignment(type.element));
      case TypeKind.Struct:
        return this.layOutStruct(type);
      default:
        return plain(0, 1);
    }
  }

  /** That of the narrowest declared integer that is wide enough, or else of the widest. */
  private integerAlignment(bits: number): number {
    const widths = [...this.alignments.keys()].filter((head) => head[0] === 'i').map((head) => Number(head.slice(1)));
    const wideEnough = widths.filter((width) => width >= bits);
    return this.alignments.get(`i${wideEnough.length > 0 ? Math.min(...wideEnough) : Math.max(...widths)}`)!;
  }

  private layOutStruct(type: Type): TypeLayout {
    let size = 0;
    let alignment = 1;
    const fieldOffsets = type.fields.map((field) => {
      const fieldAlignment = type.isPacked ? 1 : this.alignment(field);
      const offset = alignTo(size, fieldAlignment);
      alignment = Math.max(alignment, fieldAlignment);
      size = offset + this.allocationSize(field);
      return offset;
    });
    return { bits: 8 * alignTo(size, alignment), alignment, fieldOffsets };
  }
}

export function alignTo(offset: number, alignment: number): number {
  return Math.ceil(offset / alignment) * alignment;
}
