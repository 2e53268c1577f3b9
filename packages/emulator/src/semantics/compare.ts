// Comparisons, vector and scalar. Whether one writes EXEC is for its descriptor to say.
import { DOUBLE, HALF, SINGLE } from '../arithmetic/floats';
import { classOf } from '../arithmetic/nan';
import { forEachOf, operation, type OperationTable, type Table } from './operation';

type Relation = (a: number, b: number) => boolean;

const ORDERINGS: Table<Relation> = {
  f: () => false,
  lt: (a, b) => a < b,
  eq: (a, b) => a === b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
};

const INTEGER_RELATIONS: Table<Relation> = { ...ORDERINGS, '{ne,lg}': (a, b) => a !== b, t: () => true };

const FLOAT_RELATIONS: Table<Relation> = {
  ...ORDERINGS,
  lg: (a, b) => a < b || a > b,
  o: (a, b) => a === a && b === b,
  u: (a, b) => a !== a || b !== b,
  nge: (a, b) => !(a >= b),
  nlg: (a, b) => !(a < b || a > b),
  ngt: (a, b) => !(a > b),
  nle: (a, b) => !(a <= b),
  neq: (a, b) => a !== b,
  nlt: (a, b) => !(a < b),
  tru: () => true,
};

export const vectorComparisons: OperationTable = {
  ...forEachOf(FLOAT_RELATIONS, (name, holds) => ({
    [`v_{cmp,cmpx,cmps,cmpsx}_${name}_{f16,f32,f64}`]: operation('T T -> bit', holds),
  })),
  ...forEachOf(INTEGER_RELATIONS, (name, holds) => ({
    [`v_{cmp,cmpx}_${name}_{i16,u16,i32,u32}`]: operation('T T -> bit', holds),
    [`v_{cmp,cmpx}_${name}_i64`]: operation('T T -> bit', (aLow, aHigh, bLow, bHigh) =>
      aHigh === bHigh ? holds(aLow >>> 0, bLow >>> 0) : holds(aHigh, bHigh),
    ),
    [`v_{cmp,cmpx}_${name}_u64`]: operation('T T -> bit', (aLow, aHigh, bLow, bHigh) =>
      aHigh === bHigh ? holds(aLow >>> 0, bLow >>> 0) : holds(aHigh >>> 0, bHigh >>> 0),
    ),
  })),
  'v_{cmp,cmpx}_class_f16': operation('b16 b16 -> bit', (a, classes) => (classes >> classOf(HALF, a << 16)) & 1),
  'v_{cmp,cmpx}_class_f32': operation('b32 b32 -> bit', (a, classes) => (classes >> classOf(SINGLE, a)) & 1),
  'v_{cmp,cmpx}_class_f64': operation(
    'b64 b32 -> bit',
    (low, high, classes) => (classes >> classOf(DOUBLE, high, low)) & 1,
  ),
};

const bitOfPair = (low: number, high: number, index: number): number => ((index & 32 ? high : low) >>> index) & 1;

export const scalarComparisons: OperationTable = {
  ...forEachOf(INTEGER_RELATIONS, (name, holds) => ({
    [`s_cmp_${name}_{i32,u32}`]: operation('T T -> bit', holds),
    [`s_cmpk_${name}_i32`]: operation('T i16 -> bit', holds),
    [`s_cmpk_${name}_u32`]: operation('T u16 -> bit', holds),
  })),
  s_cmp_eq_u64: operation('T T -> bit', (aLow, aHigh, bLow, bHigh) => aLow === bLow && aHigh === bHigh),
  s_cmp_lg_u64: operation('T T -> bit', (aLow, aHigh, bLow, bHigh) => aLow !== bLow || aHigh !== bHigh),
  s_bitcmp0_b32: operation('T b32 -> bit', (a, index) => (~a >>> index) & 1),
  s_bitcmp1_b32: operation('T b32 -> bit', (a, index) => (a >>> index) & 1),
  s_bitcmp0_b64: operation('T b32 -> bit', (low, high, index) => bitOfPair(~low, ~high, index)),
  s_bitcmp1_b64: operation('T b32 -> bit', bitOfPair),
};
