// Division and square roots, from the hardware's estimates.

// These are within one unit in the last place, and take a single-precision denormal for zero.
def rcp : Intrinsic<"llvm.amdgcn.rcp", T, [T], [Elementwise]>;
def rsq : Intrinsic<"llvm.amdgcn.rsq", T, [T], [Elementwise]>;
def sqrt_estimate : Intrinsic<"llvm.amdgcn.sqrt", T, [T], [Elementwise]>;
// Puts right a quotient for zeros, infinities and NaNs. It takes the quotient, the divisor and the dividend.
def div_fixup : Intrinsic<"llvm.amdgcn.div.fixup", T, [T, T, T], [Elementwise]>;

defm : ForEachFormat<(rcp $x), "RCP">;
defm : ForEachFormat<(rsq $x), "RSQ">;
defm : ForEachFormat<(sqrt_estimate $x), "SQRT">;
def : Pat<(div_fixup f16:$q, $d, $n), (V_DIV_FIXUP_F16_gfx9_e64 $q, $d, $n)>;
defm : ForEachFormat<(div_fixup $q, $d, $n), "DIV_FIXUP">;

//===-- Integers ----------------------------------------------------------===//
// Long division with digits of 19 bits, each estimated from what is left of the dividend and from a single-precision
// inverse. The roundings of one estimate add up to 2^-21 either way, and the inverse is made smaller by a little more
// than that, so no digit is too large. After the last, the divisor fits at most once more.

def less : PatFrag<(ops $rest, $q, $d), (sub $rest, (mul $q, $d))>;
def one_if_fits : PatFrag<(ops $rest, $d), (i32 (select (setule $d, $rest), 1, 0))>;
def one_digit : Where<"fitsIn19Bits">;

// `digits` leaves the quotient so far in $q, and the rest in $r.
multiclass DivideWords<dag quotient, dag remainder, dag digits> {
  def : Rewrite<quotient, (steps digits, (prefer_scalar (add $q, (one_if_fits $r, $d))))>;
  // The difference wraps round, and so is the greater, unless the divisor still fits.
  def : Rewrite<remainder, (steps digits, (prefer_scalar (umin $r, (sub $r, $d))))>;
}
multiclass DivideUnsigned<dag dividend, dag divisor, dag digits>
    : DivideWords<(udiv dividend, divisor), (urem dividend, divisor), digits>;

// A digit of a word is the high half of a product with 2^32 / d, rounded down.
def whole_inverse : Operation<i32, [i32]>;
def scaled_inverse : PatFrag<(ops $d), (i32 (fp_to_uint (fmul (rcp (f32 (uint_to_fp $d))), 0x4f7ffff7)))>;
def : Rewrite<(whole_inverse $d), (prefer_scalar (scaled_inverse $d))>, Requires<[isGFX9Plus]>;
def : Rewrite<(whole_inverse $d), (scaled_inverse $d)>;

// The second digit has at most 14 bits.
class TwoProducts<dag inverse> {
  dag Digits = (steps inverse:$inverse, (mulhu $n, $inverse):$q1, (less $n, $q1, $d):$r1,
                      (assumeBelow (i32 (mulhu $r1, $inverse)), (i32 0x4000)):$q2, (less $r1, $q2, $d):$r,
                      (add $q1, $q2):$q);
}
defvar PlainProducts = TwoProducts<(whole_inverse $d)>.Digits;

let AddedComplexity = 2 in
defm : DivideUnsigned<(one_digit i32:$n), (the $d), (steps (mulhu $n, (whole_inverse $d)):$q, (less $n, $q, $d):$r)>;
defm : DivideUnsigned<(non_negative i32:$n), (the $d), PlainProducts>;
defm : DivideUnsigned<(the i32:$n), (within_30_bits $d), PlainProducts>;

// Just below 2^31 the inverse comes out as 1 rather than 2, which would leave too much of a dividend above 2^31.
defm : DivideUnsigned<(the i32:$n), (the $d), TwoProducts<(umax (whole_inverse $d), (add (sra $d, 31), 2))>.Digits>;

// Of a dividend of at most 2^31.
def magnitude_quotient : Operation<i32, [i32, i32]>;
def magnitude_remainder : Operation<i32, [i32, i32]>;
defm : DivideWords<(magnitude_quotient $n, $d), (magnitude_remainder $n, $d), PlainProducts>;

def absolute_value : Operation<i32, [i32]>;
def : Rewrite<(absolute_value (non_negative $x)), (the $x)>;
def : Rewrite<(absolute_value $x), (smax $x, (negate $x))>;
def sign_of_quotient : Operation<i32, [i32, i32]>;
def : Rewrite<(sign_of_quotient $a, (non_negative $b)), (sra $a, 31)>;
def : Rewrite<(sign_of_quotient $a, $b), (sra (xor $a, $b), 31)>;
def : Rewrite<(sdiv i32:$a, $b),
              (with_sign (magnitude_quotient (absolute_value $a), (absolute_value $b)), (sign_of_quotient $a, $b))>;
def : Rewrite<(srem i32:$a, $b),
              (with_sign (magnitude_remainder (absolute_value $a), (absolute_value $b)), (sra $a, 31))>;
defm : ExpandSignedDivision;

// A digit of 64 bits is a product in single precision.
def rough_float : Operation<f32, [i64]>;
def : Rewrite<(rough_float (zext $x)), (uint_to_fp $x)>;
def : Rewrite<(rough_float $x), (fma (uint_to_fp (hi $x)), 0x4f800000, (uint_to_fp (lo $x)))>;

def low_inverse : PatFrag<(ops $d), (fmul (rcp (rough_float $d)), 0x3f7ffff7)>;
def digit : PatFrag<(ops $rest, $d), (fp_to_uint (fmul (rough_float $rest), (low_inverse $d)))>;
def both_prefer_scalar : PatFrag<(ops $x), (concat (prefer_scalar (lo $x)), (prefer_scalar (hi $x)))>;
defvar FourDigits = (steps (digit $n, $d):$q1, (less $n, $q1, $d):$r1,
                           (digit $r1, $d):$q2, (less $r1, $q2, $d):$r2,
                           (digit $r2, $d):$q3, (less $r2, (zext $q3), $d):$r3,
                           (digit $r3, $d):$q4, (less $r3, (zext $q4), $d):$r);
def : Rewrite<(udiv i64:$n, $d),
              (steps FourDigits, (add (add $q1, $q2), (zext (add (add $q3, $q4), (one_if_fits $r, $d)))):$q,
                     (both_prefer_scalar $q))>;
def : Rewrite<(urem i64:$n, $d), (steps FourDigits, (umin $r, (sub $r, $d)):$rest, (both_prefer_scalar $rest))>;

//===-- Floats ------------------------------------------------------------===//

// What is left of n when q times d is taken away, with no rounding in between.
def residual : PatFrag<(ops $n, $q, $d), (fma (fneg $d), $q, $n)>;
// A better n / d, given an estimate of that and of 1 / d.
def refine : PatFrag<(ops $q, $n, $d, $inverse), (fma (residual $n, $q, $d), $inverse, $q)>;

let AddedComplexity = 10 in {
  def : Rewrite<(approximate (fdiv f32:$n, $d)), (fmul $n, (rcp $d))>;
  def : Rewrite<(approximate (fdiv F32.One, f32:$d)), (rcp $d)>;
  def : Rewrite<(approximate (fsqrt f32:$x)), (sqrt_estimate $x)>;
  def : Rewrite<(approximate (fdiv F32.One, (sqrt_estimate f32:$x))), (rsq $x)>;
  def : Rewrite<(approximate (fdiv f64:$n, $d)),
                (steps (rcp $d):$rough, (refine $rough, F64.One, $d, $rough):$finer,
                       (refine $finer, F64.One, $d, $finer):$inverse, (refine (fmul $n, $inverse), $n, $d, $inverse))>;
  let Predicates = [HasHalves] in {
    def : Rewrite<(approximate (fdiv f16:$n, $d)), (fmul $n, (rcp $d))>;
    def : Rewrite<(approximate (fsqrt f16:$x)), (sqrt_estimate $x)>;
    def : Rewrite<(approximate (fdiv F16.One, (sqrt_estimate f16:$x))), (rsq $x)>;
    def : Rewrite<(reciprocal_allowed (fdiv f16:$n, $d)), (fmul $n, (rcp $d))>;
  }
}
def : Rewrite<(relaxed (flushing (fdiv F32.One, f32:$d))), (rcp $d)> { let AddedComplexity = 6; }

// Mantissas keep every step clear of denormals and overflow.
def exponent_gap : PatFrag<(ops $n, $d), (sub (frexp_exponent $n), (frexp_exponent $d))>;
let AddedComplexity = 5 in
def : Rewrite<(relaxed (fdiv f32:$n, $d)),
              (fldexp (fmul (frexp_mantissa $n), (rcp (frexp_mantissa $d))), (exponent_gap $n, $d))>;
let AddedComplexity = 5 in
def : Rewrite<(relaxed (fdiv F32.One, f32:$d)), (fldexp (rcp (frexp_mantissa $d)), (negate (frexp_exponent $d)))>;
def : Rewrite<(flushing (fdiv f32:$dividend, $divisor)),
              (steps (frexp_mant $dividend):$n, (frexp_mant $divisor):$d, (rcp $d):$rough,
                     (refine $rough, F32.One, $d, $rough):$inverse,
                     (refine (fmul $n, $inverse), $n, $d, $inverse):$q,
                     (div_fixup (fldexp (refine $q, $n, $d, $inverse), (sub (frexp_exp $dividend), (frexp_exp $divisor))),
                                $divisor, $dividend))>;

def : Rewrite<(fdiv f16:$dividend, $divisor),
              (steps (widen $dividend):$n, (widen $divisor):$d, (rcp $d):$inverse,
                     (narrow (div_fixup (refine (fmul $n, $inverse), $n, $d, $inverse), $d, $n)))>;

// v_div_scale moves both inputs to where no step overflows, and v_div_fmas takes the last step and moves back.
class ScaledInputs<Instruction scale> {
  dag start = (steps (in_vector $dividend):$top, (in_vector $divisor):$bottom,
                     (scale $bottom, $bottom, $top):$d, (scale $top, $bottom, $top):$n, (rcp $d):$rough);
}
def : Pat<(fdiv f32:$dividend, $divisor),
          (steps ScaledInputs<V_DIV_SCALE_F32_e64>.start,
                 (refine $rough, F32.One, $d, $rough):$inverse,
                 (refine (fmul $n, $inverse), $n, $d, $inverse):$q,
                 (residual $n, $q, $d):$rest,
                 (assign VCC, (second_output $n)),
                 (div_fixup (V_DIV_FMAS_F32_e64 $rest, $inverse, $q), $divisor, $dividend))>;

class DivideDoubles<dag wasScaled>
    : Pat<(fdiv f64:$dividend, $divisor),
          (steps ScaledInputs<V_DIV_SCALE_F64_e64>.start,
                 (refine $rough, F64.One, $d, $rough):$finer,
                 (refine $finer, F64.One, $d, $finer):$inverse,
                 (fmul $n, $inverse):$q,
                 (residual $n, $q, $d):$rest,
                 (assign VCC, wasScaled),
                 (div_fixup (V_DIV_FMAS_F64_e64 $rest, $inverse, $q), $divisor, $dividend))>;
def : DivideDoubles<(second_output $n)>, Requires<[isGFX7Plus]>;
// The flag that GFX6 gives is wrong: it should say that just one of the two was scaled.
def : DivideDoubles<(xor (seteq (hi $n), (hi $top)), (seteq (hi $d), (hi $bottom)))>;

//===-- Square roots ------------------------------------------------------===//

def zero_or_infinity : PatFrag<(ops $x), (fp_class $x, !or(ClassZero, ClassPlusInfinity))>;

// Small values are scaled up, so that the residuals are normal. Those tell which neighbour of the estimate is nearest.
def : Rewrite<(fsqrt f32:$value),
              (steps (fcmp_olt $value, 0x1f800000):$isSmall,
                     (fldexp $value, (select $isSmall, 64, 0)):$x,
                     (sqrt_estimate $x):$near, (add $near, -1):$below, (add $near, 1):$above,
                     (select (fcmp_ole (residual $x, $near, $below), 0), $below, $near):$notTooHigh,
                     (select (fcmp_olt 0, (residual $x, $near, $above)), $above, $notTooHigh):$best,
                     (select (zero_or_infinity $x), $x, (fldexp $best, (select $isSmall, -32, 0))))>;
def : Rewrite<(relaxed (fsqrt f32:$x)),
              (steps (fcmp_olt $x, 0x00800000):$isSmall,
                     (fldexp (sqrt_estimate (fldexp $x, (select $isSmall, 32, 0))), (select $isSmall, -16, 0)))>;

def : Rewrite<(relaxed (flushing (fsqrt f32:$x))), (sqrt_estimate $x)>;

// The estimate's error hurts only some halves whose roots lie just below a tie, and a nudge down mends those.
def : Rewrite<(fsqrt f16:$x), (narrow (fmul (sqrt_estimate (widen $x)), 0x3f7ffffe))>;

// One step of Goldschmidt's method for the root and half its inverse, then two of Newton's for the root.
def : Rewrite<(fsqrt f64:$value),
              (steps (fcmp_olt $value, 0x1000000000000000):$isSmall,
                     (fldexp $value, (select $isSmall, 256, 0)):$x,
                     (fmul $x, (rsq $x)):$rough, (fmul (rsq $x), F64.Half):$roughHalf,
                     (residual F64.Half, $rough, $roughHalf):$error,
                     (fma $rough, $error, $rough):$first, (fma $roughHalf, $error, $roughHalf):$half,
                     (refine $first, $x, $first, $half):$second,
                     (refine $second, $x, $second, $half):$third,
                     (select (zero_or_infinity $x), $x, (fldexp $third, (select $isSmall, -128, 0))))>;
