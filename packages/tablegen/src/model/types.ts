import type { Name } from './names';
import type { Class } from './templates';

export enum TypeKind {
  /** The type of `?`, which relates to no other. */
  Unknown,
  Bit,
  Bits,
  Int,
  String,
  List,
  Dag,
  Record,
}

/** Types are interned: equal types are one object. */
export class Type {
  private listType: Type | undefined = undefined;
  /** Record types with one more class, by that class. */
  private extensions: Map<Class, Type> | undefined = undefined;
  /** The last record type that this one was found to satisfy. Classes gain parents but never lose them. */
  private knownSupertype: Type | undefined = undefined;

  constructor(
    readonly kind: TypeKind,
    readonly name: string,
    readonly width = 0,
    readonly element: Type | undefined = undefined,
    /** A record of this type derives from all of these. In order of name. */
    readonly classes: readonly Class[] = [],
  ) {}

  get list(): Type {
    return (this.listType ??= new Type(TypeKind.List, `list<${this.name}>`, 0, this));
  }

  /** Whether a value of this type is also one of the other, as it stands. */
  isA(other: Type): boolean {
    if (this === other || this.knownSupertype === other) return true;
    if (this.kind !== other.kind) return false;
    if (this.kind === TypeKind.List) return this.element!.isA(other.element!);
    if (this.kind !== TypeKind.Record) return false;
    for (let index = 0; index < other.classes.length; index++)
      if (!this.derivesFrom(other.classes[index])) return false;
    this.knownSupertype = other;
    return true;
  }

  /** Whether some values of this type can be converted to the other. */
  convertsTo(other: Type): boolean {
    if (this === other) return true;
    switch (this.kind) {
      case TypeKind.Bit:
        return other === INT || other.width === 1;
      case TypeKind.Bits:
        return other === INT || (other === BIT && this.width === 1);
      case TypeKind.Int:
        return other === BIT || other.kind === TypeKind.Bits;
      case TypeKind.List:
        return other.kind === TypeKind.List && this.element!.convertsTo(other.element!);
      default:
        return this.isA(other);
    }
  }

  derivesFrom(wanted: Class): boolean {
    for (let index = 0; index < this.classes.length; index++) {
      const given = this.classes[index];
      if (given === wanted || given.body.lineage.includes(wanted)) return true;
    }
    return false;
  }

  fieldType(name: Name): Type | undefined {
    for (const { body } of this.classes) {
      const field = body.shape.find(name);
      if (field !== undefined) return field.type;
    }
    return undefined;
  }

  extendedBy(extra: Class): Type {
    let type = this.extensions?.get(extra);
    if (type === undefined) {
      const classes = [...this.classes, extra];
      type = new Type(TypeKind.Record, `{${classes.map(({ name }) => name).join(', ')}}`, 0, undefined, classes);
      (this.extensions ??= new Map()).set(extra, type);
    }
    return type;
  }
}

export const UNKNOWN = new Type(TypeKind.Unknown, '?');
export const BIT = new Type(TypeKind.Bit, 'bit');
export const INT = new Type(TypeKind.Int, 'int');
export const STRING = new Type(TypeKind.String, 'string');
export const DAG = new Type(TypeKind.Dag, 'dag');
export const ANY_RECORD = new Type(TypeKind.Record, '{}');

const bitsTypes = new Map<number, Type>();

export function bitsType(width: number): Type {
  let type = bitsTypes.get(width);
  if (type === undefined) bitsTypes.set(width, (type = new Type(TypeKind.Bits, `bits<${width}>`, width)));
  return type;
}

export function recordType(classes: readonly Class[]): Type {
  if (classes.length <= 1) return classes.length === 0 ? ANY_RECORD : classes[0].type;
  const [first, ...rest] = classes.toSorted((left, right) => (left.name < right.name ? -1 : 1));
  return rest.reduce((type, extra) => type.extendedBy(extra), first.type);
}

/** A type that values of both can take, if there is one. */
export function commonType(left: Type, right: Type): Type | undefined {
  if (left === right) return left;
  if (left.kind === TypeKind.Record && right.kind === TypeKind.Record) return commonRecordType(left, right);
  if (left.convertsTo(right)) return right;
  if (right.convertsTo(left)) return left;
  if (left.kind !== TypeKind.List || right.kind !== TypeKind.List) return undefined;
  return commonType(left.element!, right.element!)?.list;
}

function commonRecordType(left: Type, right: Type): Type {
  const shared: Class[] = [];
  const candidates = [...left.classes];
  for (let candidate = candidates.pop(); candidate !== undefined; candidate = candidates.pop()) {
    if (right.derivesFrom(candidate)) shared.push(candidate);
    else candidates.push(...candidate.body.lineage.parents);
  }
  return recordType(shared);
}
