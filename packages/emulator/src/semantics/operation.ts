// How the tables in this folder say what an operation computes. They know nothing of encodings, operands or lanes, and
// share nothing with the compiler's selection patterns, so that a mistake in one cannot hide the same mistake in the other.
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import type { Terms } from '../arithmetic/fused';

export type FloatType = 'f16' | 'f32' | 'f64';

/**
 * How `compute` takes and gives a value. Floats and integers are the numbers that they stand for. `b32` is a signed
 * word that never saturates, and a 64-bit integer is two of those, low first. `bit` is the lane's bit of a mask, or SCC.
 */
export type ValueType = FloatType | `${'b' | 'i' | 'u'}${16 | 32 | 64}` | 'bit';

/** A source may also be both halves of a register, given as two values, or the number of the lane. */
export type SourceType = ValueType | 'f16x2' | 'i16x2' | 'u16x2' | 'lane';

/** An integer result may be out of range: it wraps, or saturates under `clamp`. A float is rounded afterwards. */
export type Compute = (...values: number[]) => number | boolean;

export interface Traits {
  /** The exact result, for the directed roundings, where the double from `compute` may be rounded already. */
  readonly terms?: (...values: number[]) => Terms;
  /** The types whose denormals count as zero in every mode. */
  readonly flushes?: readonly FloatType[];
  /** Reads denormals as they are in every mode. */
  readonly keepsDenormalSources?: boolean;
  /** Gives one of its sources. Before GFX9 it flushes nothing, and in IEEE mode a signalling NaN wins. */
  readonly selects?: boolean;
  /** Works on each half of its operands separately. */
  readonly isPacked?: boolean;
  /** Each source is a single or a half, as its op_sel_hi says. */
  readonly mixesPrecisions?: boolean;
  /** Where in its register a 16-bit result goes, keeping the other half. */
  readonly resultOffset?: 0 | 16;
}

export interface Operation extends Traits {
  /**
   * Such as `T T bit -> T flag`, where `T` is the type that ends the operation's name, and `flag` says that `compute`
   * returns through `withFlag`. A source that the instruction has no operand for is VCC or SCC for a `bit`, and
   * otherwise the destination's old value.
   */
  readonly signature: string;
  readonly compute: Compute;
}

/** Keyed by `Operation` fields. A key may hold several, apart by spaces, and `{a,b}` expands as in a shell. */
export type Table<Entry> = Readonly<Record<string, Entry>>;

export type OperationTable = Table<Operation | ((gpu: Gpu) => Operation)>;

export function operation(signature: string, compute: Compute, traits?: Traits): Operation {
  return { signature, compute, ...traits };
}

/** A table made of the rows that each entry of another gives. */
export function forEachOf<Given, Entry>(
  given: Table<Given>,
  rows: (name: string, value: Given) => Table<Entry>,
): Table<Entry> {
  return Object.assign({}, ...Object.entries(given).map(([name, value]) => rows(name, value)));
}

export function expandNames(key: string): string[] {
  if (key.includes(' ')) return key.split(' ').flatMap(expandNames);
  const open = key.indexOf('{');
  if (open < 0) return [key];
  const close = key.indexOf('}');
  const endings = expandNames(key.slice(close + 1));
  const choices = key.slice(open + 1, close).split(',');
  return choices.flatMap((choice) => endings.map((ending) => key.slice(0, open) + choice + ending));
}

export interface Signature {
  readonly sources: readonly SourceType[];
  readonly result: ValueType;
  readonly setsFlag: boolean;
}

export function parseSignature(signature: string, name: string): Signature {
  const types = signature.replaceAll('T', name.slice(name.lastIndexOf('_') + 1)).split(' ');
  const arrow = types.indexOf('->');
  return {
    sources: types.slice(0, arrow) as SourceType[],
    result: types[arrow + 1] as ValueType,
    setsFlag: types[arrow + 2] === 'flag',
  };
}
