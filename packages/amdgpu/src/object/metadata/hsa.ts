// What an HSA runtime is told about the kernels of a code object. The keys are those of the format.
import type { CodeObjectVersion } from '../identity';
import { type Document, type DocumentMap, isList, isMap } from './document';

/** A kind with `!` is required. A schema in brackets is a list. */
type Kind = 'string' | 'string!' | 'integer' | 'integer!' | 'boolean' | 'strings' | 'integers' | 'integers!';
type Schema = { readonly [key: string]: Kind | readonly [Schema] };

const ARGUMENT = {
  '.name': 'string',
  '.type_name': 'string',
  '.offset': 'integer!',
  '.size': 'integer!',
  '.value_kind': 'string!',
  '.pointee_align': 'integer',
  '.address_space': 'string',
  '.access': 'string',
  '.actual_access': 'string',
  '.is_const': 'boolean',
  '.is_restrict': 'boolean',
  '.is_volatile': 'boolean',
  '.is_pipe': 'boolean',
} as const satisfies Schema;

const KERNEL = {
  '.name': 'string!',
  '.symbol': 'string!',
  '.args': [ARGUMENT],
  '.kernarg_segment_size': 'integer!',
  '.kernarg_segment_align': 'integer!',
  '.group_segment_fixed_size': 'integer!',
  '.private_segment_fixed_size': 'integer!',
  '.wavefront_size': 'integer!',
  '.sgpr_count': 'integer!',
  '.vgpr_count': 'integer!',
  '.max_flat_workgroup_size': 'integer!',
  '.agpr_count': 'integer',
  '.sgpr_spill_count': 'integer',
  '.vgpr_spill_count': 'integer',
  '.uses_dynamic_stack': 'boolean',
  '.workgroup_processor_mode': 'integer',
  '.uniform_work_group_size': 'integer',
  '.reqd_workgroup_size': 'integers',
  '.workgroup_size_hint': 'integers',
  '.vec_type_hint': 'string',
  '.language': 'string',
  '.language_version': 'integers',
  '.device_enqueue_symbol': 'string',
  '.kind': 'string',
} as const satisfies Schema;

const METADATA = {
  'amdhsa.version': 'integers!',
  'amdhsa.target': 'string',
  'amdhsa.printf': 'strings',
  'amdhsa.kernels': [KERNEL],
} as const satisfies Schema;

type Types = {
  string: string;
  integer: number;
  boolean: boolean;
  strings: readonly string[];
  integers: readonly number[];
};
type TypeOf<Entry> = Entry extends readonly [infer Item]
  ? readonly Shape<Item>[]
  : Types[(Entry extends `${infer Name}!` ? Name : Entry) & keyof Types];
type Shape<Of> = { [Key in keyof Of as Of[Key] extends `${string}!` ? Key : never]: TypeOf<Of[Key]> } & {
  [Key in keyof Of as Of[Key] extends `${string}!` ? never : Key]?: TypeOf<Of[Key]>;
};

export type ArgumentMetadata = Shape<typeof ARGUMENT>;
export type KernelMetadata = Shape<typeof KERNEL>;
export type HsaMetadata = Shape<typeof METADATA>;

export function hsaMetadata(
  target: string,
  version: CodeObjectVersion,
  kernels: readonly KernelMetadata[],
): HsaMetadata {
  return { 'amdhsa.version': [1, version < 5 ? 1 : 2], 'amdhsa.target': target, 'amdhsa.kernels': kernels };
}

/** The keys whose value is text, whatever it looks like. */
export const HSA_STRING_KEYS: ReadonlySet<string> = new Set(
  [ARGUMENT, KERNEL, METADATA].flatMap((schema) =>
    Object.entries(schema).flatMap(([key, kind]) =>
      typeof kind === 'string' && kind.startsWith('string') ? [key] : [],
    ),
  ),
);

export type DocumentPath = readonly (string | number)[];

/** Other keys are let through, since a vendor may add its own. */
export function checkHsaMetadata(
  document: Document,
  reject: (problem: string, path: DocumentPath) => never,
): HsaMetadata {
  const check = (map: Document | undefined, schema: Schema, path: DocumentPath): void => {
    if (!isMap(map)) reject('expected a map of keys to values', path);
    for (const [key, kind] of Object.entries(schema)) {
      const value = map[key];
      if (value === undefined) {
        if (typeof kind === 'string' && kind.endsWith('!')) reject(`the key '${key}' is missing`, path);
      } else if (typeof kind !== 'string') {
        if (!isList(value)) reject(`'${key}' must be a list`, [...path, key]);
        value.forEach((item, index) => check(item, kind[0], [...path, key, index]));
      } else if (!isOfKind(value, kind.replace('!', ''))) {
        reject(`'${key}' must be of the type ${kind.replace('!', '')}`, [...path, key]);
      }
    }
  };
  check(document, METADATA, []);
  return document as DocumentMap as HsaMetadata;
}

function isOfKind(value: Document, kind: string): boolean {
  if (kind.endsWith('s')) return isList(value) && value.every((item) => isOfKind(item, kind.slice(0, -1)));
  return kind === 'integer' ? Number.isInteger(value) || typeof value === 'bigint' : typeof value === kind;
}
