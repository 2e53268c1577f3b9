export enum TypeKind {
  Void,
  Integer,
  Float,
  Pointer,
  Vector,
  Array,
  Struct,
  /** `label`, `metadata`, `token`, `target(…)` and structs with no body: types that have no size. */
  Opaque,
}

const NO_FIELDS: readonly Type[] = [];

/** Types are interned, so `===` compares them. A named struct is the same type as its body. */
export class Type {
  private static count = 0;
  /** Dense, for side tables. */
  readonly id = Type.count++;
  /** Of a vector or an array; any other type is its own element. */
  readonly element: Type;

  constructor(
    readonly kind: TypeKind,
    /** As IR spells it; cut short when it is very long. */
    readonly name: string,
    /** The width of an integer or a float, and otherwise 0: the data layout knows pointers and aggregates. */
    readonly bits = 0,
    readonly addressSpace = 0,
    /** How many elements or fields it has; 1 for a scalar. */
    readonly length = 1,
    element?: Type,
    readonly fields = NO_FIELDS,
    readonly isPacked = false,
  ) {
    this.element = element ?? this;
  }

  /** The element of a vector, and any other type itself. */
  get scalar(): Type {
    return this.kind === TypeKind.Vector ? this.element : this;
  }

  get isAggregate(): boolean {
    return this.kind === TypeKind.Array || this.kind === TypeKind.Struct;
  }

  get isSized(): boolean {
    return this.kind !== TypeKind.Void && this.kind !== TypeKind.Opaque;
  }

  /** The type of a field or an element. */
  member(index: number): Type {
    return this.kind === TypeKind.Struct ? this.fields[index] : this.element;
  }

  toString(): string {
    return this.name;
  }
}

const LONGEST_NAME = 200;
const integers = new Map<number, Type>();
const pointers = new Map<number, Type>();
const vectors = new Map<number, Type>();
const others = new Map<string, Type>();

function remember<Key>(table: Map<Key, Type>, key: Key, type: Type): Type {
  table.set(key, type);
  return type;
}

function shorten(name: string): string {
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name;
}

export function integerType(bits: number): Type {
  return integers.get(bits) ?? remember(integers, bits, new Type(TypeKind.Integer, `i${bits}`, bits));
}

export function pointerType(addressSpace = 0): Type {
  const known = pointers.get(addressSpace);
  if (known) return known;
  const name = addressSpace === 0 ? 'ptr' : `ptr addrspace(${addressSpace})`;
  return remember(pointers, addressSpace, new Type(TypeKind.Pointer, name, 0, addressSpace));
}

export const LONGEST_VECTOR = 1 << 16;

export function vectorType(element: Type, length: number): Type {
  const key = element.id * (LONGEST_VECTOR + 1) + length;
  return (
    vectors.get(key) ??
    remember(vectors, key, new Type(TypeKind.Vector, `<${length} x ${element.name}>`, 0, 0, length, element))
  );
}

export function arrayType(element: Type, length: number): Type {
  const key = `[${length} ${element.id}`;
  return (
    others.get(key) ??
    remember(others, key, new Type(TypeKind.Array, shorten(`[${length} x ${element.name}]`), 0, 0, length, element))
  );
}

export function structType(fields: readonly Type[], isPacked = false): Type {
  const key = `${isPacked ? '<' : '{'}${fields.map((field) => field.id).join()}`;
  const known = others.get(key);
  if (known) return known;
  const body = fields.length === 0 ? '{}' : `{ ${fields.join(', ')} }`;
  const name = shorten(isPacked ? `<${body}>` : body);
  return remember(others, key, new Type(TypeKind.Struct, name, 0, 0, fields.length, undefined, fields, isPacked));
}

export function opaqueType(name: string): Type {
  return others.get(name) ?? remember(others, name, new Type(TypeKind.Opaque, name));
}

/** `scalar`, as a vector of the same length if `shape` is one. */
export function shapedLike(shape: Type, scalar: Type): Type {
  return shape.kind === TypeKind.Vector ? vectorType(scalar, shape.length) : scalar;
}

export const VOID = new Type(TypeKind.Void, 'void');
export const I1 = integerType(1);
export const I8 = integerType(8);
export const I16 = integerType(16);
export const I32 = integerType(32);
export const I64 = integerType(64);
export const HALF = new Type(TypeKind.Float, 'half', 16);
export const BFLOAT = new Type(TypeKind.Float, 'bfloat', 16);
export const FLOAT = new Type(TypeKind.Float, 'float', 32);
export const DOUBLE = new Type(TypeKind.Float, 'double', 64);
export const FP128 = new Type(TypeKind.Float, 'fp128', 128);
export const METADATA = opaqueType('metadata');
export const TOKEN = opaqueType('token');
