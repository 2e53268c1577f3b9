// Floating-point arithmetic. Where hardware approximates to within an ulp or so, as for v_rcp and v_sin, these give
// the nearest value: code that is right for every result within the stated error is right here.
import { Feature } from '@wavesmith/amdgpu/generated/features';
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import { fixUpQuotient, scaleForDivision, unscaledTerms } from '../arithmetic/division';
import {
  cosineOfTurns,
  cubeFace,
  fraction,
  legacyProduct,
  maximum,
  median,
  minimum,
  sineOfTurns,
  splitExponent,
  splitSignificand,
  twoOverPiSegment,
} from '../arithmetic/elementary';
import { DOUBLE, flush, HALF, roundTo, roundToEven, scaleByPowerOfTwo, SINGLE } from '../arithmetic/floats';
import { fuseDoubles, fuseNarrow, roundExactly } from '../arithmetic/fused';
import { saturate } from '../arithmetic/words';
import { forEachOf, type Operation, operation, type OperationTable, type Traits } from './operation';

const SELECTS: Traits = { selects: true };
const FLUSHES_SINGLES: Traits = { flushes: ['f32'] };
const FUSED: Traits = { terms: (a, b, c) => [a, b, c] };

const add = operation('T T -> T', (a, b) => a + b, { terms: (a, b) => [a, 1, b] });
const multiply = operation('T T -> T', (a, b) => a * b, { terms: (a, b) => [a, b] });
const fusedMultiplyAdd = operation('T T T -> T', fuseNarrow, FUSED);
const least = operation('T T -> T', minimum, SELECTS);
const greatest = operation('T T -> T', maximum, SELECTS);

/** The product of a v_mad is rounded before the sum. */
const roundedProduct = (product: number): number => flush(Math.fround(product), SINGLE.smallestNormal);
const multiplyAddSingles = (a: number, b: number, c: number): number => roundedProduct(a * b) + c;
const fuseLegacy = (a: number, b: number, c: number): number => (a === 0 || b === 0 ? 0 + c : fuseNarrow(a, b, c));

const arithmetic: OperationTable = {
  'v_add_{f16,f32,f64}': add,
  'v_sub_{f16,f32}': operation('T T -> T', (a, b) => a - b, { terms: (a, b) => [b, -1, a] }),
  'v_subrev_{f16,f32}': operation('T T -> T', (a, b) => b - a, { terms: (a, b) => [a, -1, b] }),
  'v_mul_{f16,f32,f64}': multiply,
  v_mul_legacy_f32: operation('T T -> T', legacyProduct),
  v_mullit_f32: operation('T T T -> T', (a, b, c) =>
    b > -SINGLE.largest && c > 0 ? legacyProduct(a, b) : -SINGLE.largest,
  ),

  'v_{fma,fmac,fmaak,fmamk}_{f16,f32}': fusedMultiplyAdd,
  'v_{fma,fmac}_f64': operation('T T T -> T', fuseDoubles, FUSED),
  'v_{fma,fmac}_legacy_f32': operation('T T T -> T', fuseLegacy),
  'v_{mad,mac,madak,madmk}_f32': operation('T T T -> T', multiplyAddSingles, FLUSHES_SINGLES),
  'v_{mad,mac}_legacy_f32': operation(
    'T T T -> T',
    (a, b, c) => roundedProduct(legacyProduct(a, b)) + c,
    FLUSHES_SINGLES,
  ),
  'v_{mad,mac,madak,madmk}_f16': operation(
    'T T T -> T',
    (a, b, c) => flush(roundTo(a * b, HALF), HALF.smallestNormal) + c,
    {
      flushes: ['f16'],
    },
  ),

  'v_min_{f16,f32,f64}': least,
  'v_max_{f16,f32,f64}': greatest,
  'v_min3_{f16,f32}': operation('T T T -> T', (a, b, c) => minimum(minimum(a, b), c), SELECTS),
  'v_max3_{f16,f32}': operation('T T T -> T', (a, b, c) => maximum(maximum(a, b), c), SELECTS),
  'v_minmax_{f16,f32}': operation('T T T -> T', (a, b, c) => maximum(minimum(a, b), c), SELECTS),
  'v_maxmin_{f16,f32}': operation('T T T -> T', (a, b, c) => minimum(maximum(a, b), c), SELECTS),
  'v_med3_{f16,f32}': operation('T T T -> T', median, SELECTS),
  v_min_legacy_f32: operation('T T -> T', (a, b) => (a < b ? a : b), { keepsDenormalSources: true }),
  v_max_legacy_f32: operation('T T -> T', (a, b) => (a > b ? a : b), { keepsDenormalSources: true }),

  'v_trunc_{f16,f32,f64}': operation('T -> T', Math.trunc),
  'v_floor_{f16,f32,f64}': operation('T -> T', Math.floor),
  'v_ceil_{f16,f32,f64}': operation('T -> T', Math.ceil),
  'v_rndne_{f16,f32,f64}': operation('T -> T', roundToEven),

  'v_frexp_mant_{f16,f32,f64}': operation('T -> T', splitSignificand),
  'v_frexp_exp_i32_{f32,f64}': operation('T -> i32', splitExponent),
  v_frexp_exp_i16_f16: operation('T -> i16', splitExponent),
  v_ldexp_f16: operation('T i16 -> T', scaleByPowerOfTwo, { terms: (a, scale) => [a, 1, undefined, scale] }),
  'v_ldexp_{f32,f64}': operation('T i32 -> T', scaleByPowerOfTwo, { terms: (a, scale) => [a, 1, undefined, scale] }),

  v_cubeid_f32: operation('T T T -> T', (x, y, z) => cubeFace(x, y, z).id),
  v_cubesc_f32: operation('T T T -> T', (x, y, z) => cubeFace(x, y, z).s),
  v_cubetc_f32: operation('T T T -> T', (x, y, z) => cubeFace(x, y, z).t),
  v_cubema_f32: operation('T T T -> T', (x, y, z) => 2 * cubeFace(x, y, z).majorAxis),
};

const division: OperationTable = {
  ...forEachOf({ f16: HALF, f32: SINGLE, f64: DOUBLE }, (type, format) => ({
    [`v_fract_${type}`]: operation('T -> T', (a) => fraction(a, format)),
    [`v_div_fixup_${type}`]: operation('T T T -> T', (a, b, c) => fixUpQuotient(format, a, b, c)),
  })),
  ...forEachOf({ f32: [SINGLE, fuseNarrow] as const, f64: [DOUBLE, fuseDoubles] as const }, (type, [format, fuse]) => ({
    [`v_div_scale_${type}`]: operation('T T T -> T flag', (a, b, c) => scaleForDivision(format, a, b, c)),
    [`v_div_fmas_${type}`]: operation(
      'T T T bit -> T',
      (a, b, c, isScaled) => (isScaled ? roundExactly(unscaledTerms(format, a, b, c, 1), format) : fuse(a, b, c)),
      { keepsDenormalSources: true, terms: (a, b, c, isScaled) => unscaledTerms(format, a, b, c, isScaled) },
    ),
  })),
};

const approximation = (compute: (value: number) => number): Operation => operation('T -> T', compute, FLUSHES_SINGLES);
const finiteOrZero = (value: number): number => (Math.abs(value) === Infinity ? Math.sign(value) * 0 : value);

/** Some GPUs take at most 256 turns either way, and treat a greater angle as zero. */
function periodic(compute: (turns: number) => number): (gpu: Gpu) => Operation {
  const anyRange = operation('T -> T', compute);
  const reduced = operation('T -> T', (turns) => compute(Math.abs(turns) > 256 ? turns * 0 : turns));
  return (gpu) => (gpu.has(Feature.TrigReducedRange) ? reduced : anyRange);
}

const approximations: OperationTable = {
  'v_rcp_{f16,f32,f64} v_rcp_iflag_f32': approximation((a) => 1 / a),
  'v_rsq_{f16,f32,f64}': approximation((a) => 1 / Math.sqrt(a)),
  'v_sqrt_{f16,f32,f64}': approximation(Math.sqrt),
  'v_exp_{f16,f32} v_exp_legacy_f32': approximation((a) => 2 ** a),
  'v_log_{f16,f32} v_log_legacy_f32': approximation(Math.log2),
  'v_sin_{f16,f32}': periodic(sineOfTurns),
  'v_cos_{f16,f32}': periodic(cosineOfTurns),
  v_trig_preop_f64: operation('T b32 -> T', twoOverPiSegment),

  v_rcp_legacy_f32: approximation((a) => finiteOrZero(1 / a)),
  v_rsq_legacy_f32: approximation((a) => finiteOrZero(1 / Math.sqrt(a))),
  v_log_clamp_f32: approximation((a) => Math.max(Math.log2(a), -SINGLE.largest)),
  ...forEachOf({ f32: SINGLE, f64: DOUBLE }, (type, { largest }) => ({
    [`v_rcp_clamp_${type}`]: approximation((a) => saturate(1 / a, -largest, largest)),
    [`v_rsq_clamp_${type}`]: approximation((a) => saturate(1 / Math.sqrt(a), -largest, largest)),
  })),
};

const packedAndMixed: OperationTable = {
  ...forEachOf(
    { add, mul: multiply, '{fma,fmac}': fusedMultiplyAdd, min: least, max: greatest },
    (name, onOneHalf) => ({ [`v_pk_${name}_f16`]: { ...onOneHalf, isPacked: true } }),
  ),
  ...forEachOf({ mad: multiplyAddSingles, fma: fuseNarrow }, (name, compute) => {
    const traits: Traits = { mixesPrecisions: true, flushes: name === 'mad' ? ['f32'] : [] };
    const toSingle = (a: number, b: number, c: number): number => Math.fround(compute(a, b, c));
    return {
      [`v_${name}_mix_f32`]: operation('f32 f32 f32 -> f32', compute, traits),
      [`v_${name}_mixlo_f16`]: operation('f32 f32 f32 -> f16', toSingle, { ...traits, resultOffset: 0 }),
      [`v_${name}_mixhi_f16`]: operation('f32 f32 f32 -> f16', toSingle, { ...traits, resultOffset: 16 }),
    };
  }),
  v_dot2_f16_f16: operation('f16x2 f16x2 f16 -> f16', (a0, a1, b0, b1, c) => a0 * b0 + a1 * b1 + c),
  'v_{dot2,dot2c}_f32_f16': operation(
    'f16x2 f16x2 f32 -> f32',
    (a0, a1, b0, b1, c) => a0 * b0 + a1 * b1 + c,
    FLUSHES_SINGLES,
  ),
};

export const vectorFloatOperations: OperationTable = {
  ...arithmetic,
  ...division,
  ...approximations,
  ...packedAndMixed,
};
