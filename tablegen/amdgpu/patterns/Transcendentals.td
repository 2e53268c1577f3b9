// Exponentials, logarithms and sines in single precision.

// These take a denormal for zero, and give none.
def exp2_estimate : Intrinsic<"llvm.amdgcn.exp2", T, [T], [Elementwise]>;
def log2_estimate : Intrinsic<"llvm.amdgcn.log", T, [T], [Elementwise]>;
// These take the angle in turns.
def sin_turns : Intrinsic<"llvm.amdgcn.sin", T, [T], [Elementwise]>;
def cos_turns : Intrinsic<"llvm.amdgcn.cos", T, [T], [Elementwise]>;

defm : ForEachFormat<(exp2_estimate $x), "EXP", [F16, F32]>;
defm : ForEachFormat<(log2_estimate $x), "LOG", [F16, F32]>;
defm : ForEachFormat<(sin_turns $x),     "SIN", [F16, F32]>;
defm : ForEachFormat<(cos_turns $x),     "COS", [F16, F32]>;

def HasNarrowAngles : Has<FeatureTrigReducedRange>;
def turns : PatFrag<(ops $radians), (fmul (f32 $radians), 0x3e22f983)>;
multiclass Periodic<Operation op, Operation inTurns> {
  def : Rewrite<(op f32:$x), (inTurns (fract (turns $x)))>, Requires<[HasNarrowAngles]>;
  def : Rewrite<(op f32:$x), (inTurns (turns $x))>;
}
defm : Periodic<fsin, sin_turns>;
defm : Periodic<fcos, cos_turns>;

def : Rewrite<(flushing (fexp2 f32:$x)), (exp2_estimate $x)>;
def : Rewrite<(flushing (flog2 f32:$x)), (log2_estimate $x)>;
def : Rewrite<(fexp2 f32:$x),
              (steps (fcmp_olt $x, 0xc2fc0000):$isSmall, // -126
                     (fldexp (exp2_estimate (fadd $x, (select $isSmall, 0x42800000, 0))), (select $isSmall, -64, 0)))>;
def : Rewrite<(flog2 f32:$x),
              (steps (fcmp_olt $x, 0x00800000):$isSmall,
                     (fsub (log2_estimate (fldexp $x, (select $isSmall, 32, 0))), (select $isSmall, 0x42000000, 0)))>;
def : Rewrite<(fexp2 f16:$x), (narrow (exp2_estimate (widen $x)))>;
def : Rewrite<(flog2 f16:$x), (narrow (log2_estimate (widen $x)))>;
def : Rewrite<(fpow f32:$x, $y), (fexp2 (fmul (flog2 $x), $y))>;

// What rounding loses when x is multiplied by a constant that is given as the sum of two floats.
def product_error : PatFrag<(ops $x, $high, $low), (fma $x, $low, (fma $x, $high, (fneg (fmul $x, $high))))>;

// `high` and `low` add up to the logarithm of 2 in this base.
multiclass Logarithm<Operation op, int high, int low> {
  def : Rewrite<(op f16:$x), (narrow (fmul (log2_estimate (widen $x)), high))>;
  def : Rewrite<(approximate (op f32:$x)), (fmul (flog2 $x), high)>;
  def : Rewrite<(op f32:$x),
                (steps (flog2 $x):$y,
                       (select (fp_class $y, ClassFinite), (fadd (fmul $y, high), (product_error $y, high, low)), $y))>;
}
defm : Logarithm<flog,   0x3f317217, 0x3377d1cf>;
defm : Logarithm<flog10, 0x3e9a209a, 0x3284fbcf>;

// `high` and `low` add up to the binary logarithm of the base. Beyond 128 either way, all bases give 0 or infinity.
multiclass Exponential<Operation op, int high, int low> {
  def : Rewrite<(op f16:$x), (narrow (exp2_estimate (fmul (widen $x), high)))>;
  def : Rewrite<(approximate (op f32:$x)), (fexp2 (fmul $x, high))>;
  def : Rewrite<(op f32:$value),
                (steps (select (fcmp_olt 0x43000000, (fabs $value)), (or (and $value, F32.SignBit), 0x43000000), $value):$x,
                       (frint (fmul $x, high)):$whole,
                       (fadd (fsub (fmul $x, high), $whole), (product_error $x, high, low)):$fraction,
                       (fldexp (exp2_estimate $fraction), (fp_to_sint $whole)))>;
}
defm : Exponential<fexp,   0x3fb8aa3b, 0x32a5705f>;
defm : Exponential<fexp10, 0x40549a78, 0x33979a37>;
