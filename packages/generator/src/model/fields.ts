// Fields whose values TypeScript can hold as they are.
import type { Def } from '@wavesmith/tablegen';

interface Scalars {
  boolean: boolean;
  number: number;
  string: string;
}

export type ScalarType = keyof Scalars;

/** Undefined for a list, a dag or a record. */
export function scalarTypeOf(def: Def, field: string): ScalarType | undefined {
  const type = def.typeOf(field);
  if (type === 'bit') return 'boolean';
  if (type === 'int' || type.startsWith('bits<')) return 'number';
  return type === 'string' || type === 'code' ? 'string' : undefined;
}

/** False, 0 or '' where the field is missing or unset. */
export function readScalar<Type extends ScalarType>(def: Def, field: string, type: Type): Scalars[Type];
export function readScalar(def: Def, field: string, type: ScalarType): boolean | number | string {
  if (type === 'boolean') return def.optionalBit(field) ?? false;
  return type === 'number' ? (def.optionalInt(field) ?? 0) : (def.optionalString(field) ?? '');
}
