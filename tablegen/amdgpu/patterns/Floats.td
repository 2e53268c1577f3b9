// Floating-point arithmetic, all of which the vector unit does.

def HasHalves : Has<FeatureInsts16Bit>;
def LacksHalves : Lacks<FeatureInsts16Bit>;
def HasFastFma : Has<FeatureFastFMAF32>;

def fract : Intrinsic<"llvm.amdgcn.fract", T, [T], [Elementwise]>;
def fp_class : Intrinsic<"llvm.amdgcn.class", i1, [T, i32], [Elementwise]>;
// An infinity or a NaN is its own mantissa, and has the exponent 0.
def frexp_mant : Intrinsic<"llvm.amdgcn.frexp.mant", T, [T], [Elementwise]>;
def frexp_exp : Intrinsic<"llvm.amdgcn.frexp.exp", i32, [T], [Elementwise]>;

def : Rewrite<(is_fpclass $x, $mask), (fp_class $x, $mask)>;
def : Rewrite<(frexp_mantissa $x), (frexp_mant $x)>;
def : Rewrite<(frexp_exponent $x), (frexp_exp $x)>;
let Predicates = [isGFX6], AddedComplexity = 1 in {
  def : Rewrite<(frexp_mantissa $x), (select (fp_class $x, ClassFinite), (frexp_mant $x), $x)>;
  def : Rewrite<(frexp_exponent $x), (select (fp_class $x, ClassFinite), (frexp_exp $x), 0)>;
}

//===-- One instruction for each width ------------------------------------===//

// The name of the instruction is V_NAME_F16 and so on.
multiclass ForEachFormat<dag match, string name, list<FloatFormat> formats = [F16, F32, F64]> {
  foreach format = formats in
    def : Pat<!setdagarg(match, 0, format.Type),
              !setdagop(match, Named<"V_"#name#"_F"#format.Type.Size#"_e64">.instruction)>;
}

defm : ForEachFormat<(fadd $a, $b),    "ADD">;
defm : ForEachFormat<(fsub $a, $b),    "SUB", [F16, F32]>;
defm : ForEachFormat<(fmul $a, $b),    "MUL">;
defm : ForEachFormat<(fminnum $a, $b), "MIN">;
defm : ForEachFormat<(fmaxnum $a, $b), "MAX">;
defm : ForEachFormat<(ffloor $x),      "FLOOR">;
defm : ForEachFormat<(fceil $x),       "CEIL">;
defm : ForEachFormat<(ftrunc $x),      "TRUNC">;
defm : ForEachFormat<(frint $x),       "RNDNE">;
defm : ForEachFormat<(fract $x),       "FRACT">;
defm : ForEachFormat<(frexp_mant $x),  "FREXP_MANT">;
defm : ForEachFormat<(frexp_exp $x),   "FREXP_EXP_I32", [F32, F64]>;
defm : ForEachFormat<(fldexp $x, $n),  "LDEXP", [F32, F64]>;

defm : ForEachFormat<(fcmp_oeq $a, $b), "CMP_EQ">;
defm : ForEachFormat<(fcmp_one $a, $b), "CMP_LG">;
defm : ForEachFormat<(fcmp_olt $a, $b), "CMP_LT">;
defm : ForEachFormat<(fcmp_ole $a, $b), "CMP_LE">;
defm : ForEachFormat<(fcmp_ord $a, $b), "CMP_O">;
defm : ForEachFormat<(fcmp_ueq $a, $b), "CMP_NLG">;
defm : ForEachFormat<(fcmp_une $a, $b), "CMP_NEQ">;
defm : ForEachFormat<(fcmp_ult $a, $b), "CMP_NGE">;
defm : ForEachFormat<(fcmp_ule $a, $b), "CMP_NGT">;
defm : ForEachFormat<(fcmp_uno $a, $b), "CMP_U">;
defm : ForEachFormat<(fp_class $x, $mask), "CMP_CLASS">;

def : Pat<(fma f16:$a, $b, $c), (V_FMA_F16_gfx9_e64 $a, $b, $c)>;
defm : ForEachFormat<(fma $a, $b, $c), "FMA">;

def : Rewrite<(fsub f64:$a, $b), (fadd $a, (fneg $b))>;
def : Pat<(fcanonicalize f16:$x), (V_MUL_F16_e64 F16.One, $x)>;
def : Pat<(fcanonicalize f32:$x), (V_MUL_F32_e64 F32.One, $x)>;
def : Pat<(fcanonicalize f64:$x), (V_MUL_F64_e64 F64.One, $x)>;

//===-- Signs, where no operand takes them in -----------------------------===//

multiclass ChangeSign<Operation op, Operation bitwise, int flip> {
  defvar half = (trunc (bitwise (anyext $x), !xor(0x8000, flip)));
  defvar single = (bitwise $x, !xor(0x80000000, flip));
  defvar double = (concat (lo $x), (bitwise (hi $x), !xor(0x80000000, flip)));
  defm : OnBothUnits<(op f16:$x), half, half>;
  defm : OnBothUnits<(op f32:$x), single, single>;
  defm : OnBothUnits<(op f64:$x), double, double>;
}
defm : ChangeSign<fneg, xor, 0>;
defm : ChangeSign<fabs, and, -1>;

//===-- Fusing ------------------------------------------------------------===//

def product : PatFrag<(ops $a, $b), (contractable (fmul $a, $b))>;

multiclass Contract<ValueType type> {
  def : Rewrite<(fmuladd type:$a, $b, $c), (fma $a, $b, $c)>;
  def : Pat<(contractable (fadd (product type:$a, $b), $c)), (fma $a, $b, $c)>;
  def : Pat<(contractable (fsub (product type:$a, $b), $c)), (fma $a, $b, (fneg $c))>;
  def : Pat<(contractable (fsub $c, (product type:$a, $b))), (fma (fneg $a), $b, $c)>;
}
defm : Contract<f16>, Requires<[HasHalves]>;
defm : Contract<f32>, Requires<[HasFastFma]>;
defm : Contract<f64>;
def : Rewrite<(fmuladd $a, $b, $c), (fadd (fmul $a, $b), $c)> { let AddedComplexity = -1; }

// v_mad rounds its product, and always flushes denormals.
def : Pat<(flushing (fadd (fmul f32:$a, $b), $c)), (V_MAD_F32_e64 $a, $b, $c)> { let AddedComplexity = -1; }

def ordered_floats : Where<"boundsAreInOrder">;
def : Pat<(ordered_floats (fminnum (fmaxnum f32:$x, plain_float:$low), plain_float:$high)),
          (V_MED3_F32_e64 $x, $low, $high)>;
def : Pat<(fminnum (fminnum f32:$a, $b), $c), (V_MIN3_F32_e64 $a, $b, $c)>;
def : Pat<(fmaxnum (fmaxnum f32:$a, $b), $c), (V_MAX3_F32_e64 $a, $b, $c)>;

//===-- Conversions -------------------------------------------------------===//

defm : ExpandConversions;

class Convert<ValueType to, Operation op, ValueType from, Instruction instruction>
    : Pat<(to (op from:$x)), (instruction $x)>;

def : Convert<f32, fpextend,   f16, V_CVT_F32_F16_e64>;
def : Convert<f64, fpextend,   f32, V_CVT_F64_F32_e64>;
def : Convert<f16, fpround,    f32, V_CVT_F16_F32_e64>;
def : Convert<f32, fpround,    f64, V_CVT_F32_F64_e64>;
def : Convert<i32, fp_to_sint, f32, V_CVT_I32_F32_e64>;
def : Convert<i32, fp_to_sint, f64, V_CVT_I32_F64_e64>;
def : Convert<i32, fp_to_uint, f32, V_CVT_U32_F32_e64>;
def : Convert<i32, fp_to_uint, f64, V_CVT_U32_F64_e64>;
def : Convert<f32, sint_to_fp, i32, V_CVT_F32_I32_e64>;
def : Convert<f64, sint_to_fp, i32, V_CVT_F64_I32_e64>;
def : Convert<f32, uint_to_fp, i32, V_CVT_F32_U32_e64>;
def : Convert<f64, uint_to_fp, i32, V_CVT_F64_U32_e64>;
def : Pat<(f32 (uint_to_fp (and i32:$x, 0xff))), (V_CVT_F32_UBYTE0_e64 $x)>;
def : Pat<(f32 (uint_to_fp (and (srl i32:$x, 8), 0xff))), (V_CVT_F32_UBYTE1_e64 $x)>;
def : Pat<(f32 (uint_to_fp (and (srl i32:$x, 16), 0xff))), (V_CVT_F32_UBYTE2_e64 $x)>;
def : Pat<(f32 (uint_to_fp (srl i32:$x, 24))), (V_CVT_F32_UBYTE3_e64 $x)>;

def : Pat<(narrow (uint_to_fp (within_16_bits i32:$x))), (V_CVT_F16_U16_e64 $x)>;
def : Pat<(narrow (uint_to_fp (shared (and i32:$x, 0xffff)))), (V_CVT_F16_U16_e64 $x)>;
def : Pat<(narrow (sint_to_fp (within_16_signed_bits i32:$x))), (V_CVT_F16_I16_e64 $x)>;
def : Pat<(narrow (sint_to_fp (shared (sext_inreg i32:$x, 16)))), (V_CVT_F16_I16_e64 $x)>;

//===-- Halves that go through single precision ---------------------------===//

defm : PromoteHalves<[fround, fminimum, fmaximum, fsin, fcos, fpow]>;
def : Rewrite<(fldexp f16:$x, $n), (narrow (fldexp (widen $x), $n))>;
def : Rewrite<(frexp_exp f16:$x), (frexp_exp (widen $x))>;

let Predicates = [LacksHalves] in {
  defm : PromoteHalves<[fadd, fsub, fmul, fminnum, fmaxnum, fcanonicalize, ffloor, fceil, ftrunc, frint,
                        frexp_mant, fcmp_oeq, fcmp_one, fcmp_olt, fcmp_ole, fcmp_ord, fcmp_ueq, fcmp_une, fcmp_ult,
                        fcmp_ule, fcmp_uno]>;
  // Conversions run at a quarter of the rate. An integer in the last bits of 1.5 * 2^23 needs none.
  foreach conversion = [(sint_to_fp (within_12_signed_bits i32:$x)),
                        (uint_to_fp (non_negative (within_12_signed_bits i32:$x)))] in
    def : Rewrite<(to_nearest (widen (narrow conversion))), (fadd (add $x, 0x4b400000), 0xcb400000)>;
  // A fused sum needs more digits than single precision has.
  def : Rewrite<(fma f16:$a, $b, $c), (fpround (f64 (fma (fpextend $a), (fpextend $b), (fpextend $c))))>;
  // Widening would make a denormal normal and a signalling NaN quiet, so those move to single precision as bits.
  def : Rewrite<(fp_class f16:$x, $mask),
                (steps (and (anyext $x), 0x7c00):$exponent,
                       (sra (shl (anyext $x), 16), 3):$bits,
                       (select (seteq $exponent, 0x7c00), (or $bits, 0x70000000), (and $bits, 0x8fffffff)):$single,
                       (fp_class $single, $mask))>;
}

//===-- GFX6 cannot round a double to a whole number ----------------------===//

let Predicates = [isGFX6] in {
  // From 2^52 on there is no fraction, so adding and subtracting that rounds.
  def : Rewrite<(frint f64:$x),
                (steps (fsub (fadd (fabs $x), 0x4330000000000000), 0x4330000000000000):$whole,
                       (select (fcmp_olt (fabs $x), 0x4330000000000000), (or $whole, (and $x, F64.SignBit)), $x))>;
  def : Rewrite<(ffloor f64:$x), (select (fcmp_olt $x, (frint $x)), (fsub (frint $x), F64.One), (frint $x))>;
  def : Rewrite<(fceil f64:$x), (fneg (ffloor (fneg $x)))>;
  def : Rewrite<(ftrunc f64:$x), (or (ffloor (fabs $x)), (and $x, F64.SignBit))>;
}
