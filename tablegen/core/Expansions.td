// Operations in terms of simpler ones. A target takes the groups that it needs, as in `defm : ExpandSignedDivision;`.

//===-- Division, on every target -----------------------------------------===//

def unsignedQuotient : Transform<T>;
def signedQuotient : Transform<T>;

def : Rewrite<(udiv $x, power_of_two:$c), (srl $x, (logarithm $c))>;
def : Rewrite<(urem $x, power_of_two:$c), (and $x, (add $c, -1))>;
def : Rewrite<(udiv $x, imm:$c), (unsignedQuotient $x, $c)>;
def : Rewrite<(sdiv $x, imm:$c), (signedQuotient $x, $c)>;
def : Rewrite<(urem $x, imm:$c), (sub $x, (mul (udiv $x, $c), $c))>;
def : Rewrite<(srem $x, imm:$c), (sub $x, (mul (sdiv $x, $c), $c))>;

let AddedComplexity = 10 in {
  def : Rewrite<(sdiv (non_negative i32:$a), (non_negative $b)), (udiv $a, $b)>;
  def : Rewrite<(srem (non_negative i32:$a), (non_negative $b)), (urem $a, $b)>;
}

// The value as it is where the sign is 0, and negated where that is -1.
def with_sign : PatFrag<(ops $x, $sign), (sub (xor $x, $sign), $sign)>;
// A shift count is taken modulo the width, so this is right for any.
def sign_of : PatFrag<(ops $x), (sra $x, 63)>;
def magnitude : PatFrag<(ops $x), (with_sign $x, (sign_of $x))>;

multiclass ExpandSignedDivision {
  def : Rewrite<(sdiv $a, $b), (with_sign (udiv (magnitude $a), (magnitude $b)), (xor (sign_of $a), (sign_of $b)))>;
  def : Rewrite<(srem $a, $b), (with_sign (urem (magnitude $a), (magnitude $b)), (sign_of $a))>;
}

//===-- 64-bit integers on a 32-bit machine -------------------------------===//

def narrow_shl : PatFrag<(ops $x, $count), (shl (zext $x), $count), "shiftsWithinLowWord">;
def narrow_product : PatFrag<(ops $a, $b), (mul_wide $a, $b), "multipliesWithinLowWord">;

// Leaves addition, subtraction, comparison and shifts by a variable count.
multiclass SplitInto32Bits {
  foreach op = [and, or, xor] in
    def : Rewrite<(op i64:$a, $b), (concat (op (lo $a), (lo $b)), (op (hi $a), (hi $b)))>;
  def : Rewrite<(select $c, i64:$a, $b), (concat (select $c, (lo $a), (lo $b)), (select $c, (hi $a), (hi $b)))>;

  def : Rewrite<(smin i64:$a, $b), (select (setlt $a, $b), $a, $b)>;
  def : Rewrite<(smax i64:$a, $b), (select (setlt $a, $b), $b, $a)>;
  def : Rewrite<(umin i64:$a, $b), (select (setult $a, $b), $a, $b)>;
  def : Rewrite<(umax i64:$a, $b), (select (setult $a, $b), $b, $a)>;

  def : Rewrite<(shl i64:$x, from_32_to_63:$c), (concat 0, (shl (lo $x), (and $c, 31)))>;
  def : Rewrite<(srl i64:$x, from_32_to_63:$c), (zext (srl (hi $x), (and $c, 31)))>;
  def : Rewrite<(sra i64:$x, from_32_to_63:$c), (concat (sra (hi $x), (and $c, 31)), (sra (hi $x), 31))>;
  def : Rewrite<(narrow_shl $x, below_32:$c), (zext (shl $x, $c))>;
  def : Rewrite<(srl (zext $x), below_32:$c), (zext (srl $x, $c))>;
  def : Rewrite<(sext_inreg i64:$x, 32), (sext (lo $x))>;
  def : Rewrite<(sext_inreg i64:$x, below_32:$c), (sext (sext_inreg (lo $x), $c))>;
  def : Rewrite<(sext_inreg i64:$x, from_32_to_63:$c), (concat (lo $x), (sext_inreg (hi $x), (and $c, 31)))>;

  foreach op = [seteq, setne, setult, setule] in {
    def : Rewrite<(op (zext $a), (zext $b)), (op $a, $b)>;
    def : Rewrite<(op (zext $a), word_constant:$c), (op $a, (lo $c))>;
  }
  def : Rewrite<(setlt i64:$x, 0), (setlt (hi $x), 0)>;
  def : Rewrite<(setlt -1, i64:$x), (setlt -1, (hi $x))>;
  def : Rewrite<(setult i64:$x, 0x100000000), (seteq (hi $x), 0)>;
  def : Rewrite<(setult 0xffffffff, i64:$x), (setne (hi $x), 0)>;
  foreach op = [udiv, urem] in {
    def : Rewrite<(op (zext $a), (zext $b)), (zext (op $a, $b))>;
    def : Rewrite<(op (zext $a), word_constant:$c), (zext (op $a, (lo $c)))>;
  }

  def : Rewrite<(mul (sext $a), (sext $b)), (concat (mul $a, $b), (mulhs $a, $b))>;
  def : Rewrite<(mul i64:$a, $b),
                (add (mul_wide (lo $a), (lo $b)), (concat 0, (add (mul (lo $a), (hi $b)), (mul (hi $a), (lo $b)))))>;
  def : Rewrite<(mul_wide $a, 0), (the 0)>;
  def : Rewrite<(narrow_product $a, $b), (zext (mul $a, $b))>;
  def : Rewrite<(add $x, (concat 0, $high)), (concat (lo $x), (add (hi $x), $high))> { let AddedComplexity = 30; }
  // Any other sum goes into the product of the low words, where one instruction may do both.
  def : Rewrite<(add (concat (lo (mul_wide $a, $b):$product), (add (hi $product), $cross)), $c),
                (add (add $product, $c), (concat 0, $cross))>;
  def : Rewrite<(mulhu i64:$a, $b),
                (steps (add (mul_wide (hi $a), (lo $b)), (zext (mulhu (lo $a), (lo $b)))):$first,
                       (add (mul_wide (lo $a), (hi $b)), (zext (lo $first))):$second,
                       (add (add (mul_wide (hi $a), (hi $b)), (zext (hi $first))), (zext (hi $second))))>;
  def : Rewrite<(mulhs i64:$a, $b), (sub (sub (mulhu $a, $b), (and (sign_of $a), $b)), (and (sign_of $b), $a))>;
}

//===-- Floats ------------------------------------------------------------===//

// The constants of one floating-point format.
class FloatFormat<ValueType type, int fractionBits> {
  ValueType Type = type;
  defvar exponentBits = !sub(!sub(type.Size, 1), fractionBits);
  int Infinity = !shl(!sub(!shl(1, exponentBits), 1), fractionBits);
  int NaN = !or(Infinity, !shl(1, !sub(fractionBits, 1)));
  int One = !shl(!sub(!shl(1, !sub(exponentBits, 1)), 1), fractionBits);
  int Half = !sub(One, !shl(1, fractionBits));
  int SignBit = !shl(1, !sub(type.Size, 1));
}
def F16 : FloatFormat<f16, 10>;
def F32 : FloatFormat<f32, 23>;
def F64 : FloatFormat<f64, 52>;

// Bits of the mask of is_fpclass.
defvar ClassZero = 0x60;
defvar ClassPlusInfinity = 0x200;
defvar ClassFinite = 0x1f8;

foreach format = [F32, F64] in {
  defvar type = format.Type;
  def : Rewrite<(type (fround $x)),
                (steps (ftrunc $x):$whole,
                       (select (fcmp_ole format.Half, (fabs (fsub $x, $whole))), format.One, 0):$step,
                       (fadd $whole, (or $step, (and $x, format.SignBit))))>;
  def : Rewrite<(type (fminimum $a, $b)), (select (fcmp_uno $a, $b), format.NaN, (fminnum $a, $b))>;
  def : Rewrite<(type (fmaximum $a, $b)), (select (fcmp_uno $a, $b), format.NaN, (fmaxnum $a, $b))>;
}
def : Rewrite<(fminimumnum $a, $b), (fminnum (fcanonicalize $a), (fcanonicalize $b))>;
def : Rewrite<(fmaximumnum $a, $b), (fmaxnum (fcanonicalize $a), (fcanonicalize $b))>;

def : Rewrite<(f16 (fpround (f32 (fpextend f16:$x)))), (the $x)>;

def : Rewrite<(round_to_odd $x),
              (steps (f32 (fpround $x)):$near,
                     (f64 (fpextend $near)):$back,
                     (add $near, (select (fcmp_olt (fabs $x), (fabs $back)), -1, 0)):$inwards,
                     (or $inwards, (select (fcmp_one $x, $back), 1, 0)))>;
def : Rewrite<(round_to_bfloat $x),
              (srl (select (fcmp_uno $x, $x), (or $x, 0x400000), (add (add $x, (and (srl $x, 16), 1)), 0x7fff)), 16)>;

def widen : PatFrag<(ops $x), (f32 (fpextend (f16 $x)))>;
def narrow : PatFrag<(ops $x), (f16 (fpround (f32 $x)))>;

// A half holds every integer up to 2048.
def : Rewrite<(widen (narrow (sint_to_fp (within_12_signed_bits i32:$x)):$exact)), (the $exact)>;
def : Rewrite<(widen (narrow (uint_to_fp (non_negative (within_12_signed_bits i32:$x))):$exact)), (the $exact)>;

// Single precision has more than twice the digits of half, so rounding twice gives what rounding once would.
multiclass PromoteHalves<list<Operation> operations> {
  foreach op = operations in {
    if !eq(op.Result, i1) then
      def : Rewrite<(op f16:$a, $b), (op (widen $a), (widen $b))>;
    else if !eq(!size(op.Inputs), 1) then
      def : Rewrite<(op f16:$a), (narrow (op (widen $a)))>;
    else
      def : Rewrite<(op f16:$a, $b), (narrow (op (widen $a), (widen $b)))>;
  }
}

// Leaves conversions between f16 and f32, between f32 and f64, and between those two and 32-bit integers.
multiclass ExpandConversions {
  def : Rewrite<(f64 (fpextend f16:$x)), (fpextend (widen $x))>;
  def : Rewrite<(f16 (fpround f64:$x)), (narrow (round_to_odd $x))>;
  foreach op = [sint_to_fp, uint_to_fp] in
    def : Rewrite<(f16 (op $x)), (narrow (op $x))>;
  foreach op = [fp_to_sint, fp_to_uint] in
    def : Rewrite<(i32 (op f16:$x)), (op (widen $x))>;
  def : Rewrite<(i64 (fp_to_sint f16:$x)), (sext (fp_to_sint $x))>;
  def : Rewrite<(i64 (fp_to_uint f16:$x)), (zext (fp_to_uint $x))>;
  def : Rewrite<(sint_to_fp (sext $x)), (sint_to_fp $x)>;

  def : Rewrite<(uint_to_fp (zext $x)), (uint_to_fp $x)>;
  foreach op = [sint_to_fp, uint_to_fp] in
    def : Rewrite<(f64 (op i64:$x)), (fadd (fldexp (op (hi $x)), 32), (uint_to_fp (lo $x)))>;
  // The 32 leading bits, with the last one set if any below it is, round as the whole would.
  def : Rewrite<(f32 (uint_to_fp i64:$x)),
                (steps (ctlz (hi $x)):$zeros,
                       (shl $x, $zeros):$top,
                       (fldexp (uint_to_fp (or (hi $top), (umin (lo $top), 1))), (sub 32, $zeros)))>;
  def : Rewrite<(f32 (sint_to_fp i64:$x)), (or (uint_to_fp (magnitude $x)), (and (hi $x), F32.SignBit))>;

  foreach op = [fp_to_sint, fp_to_uint] in
    def : Rewrite<(i64 (op f64:$x)),
                  (steps (ftrunc $x):$whole,
                         (ffloor (fldexp $whole, -32)):$high,
                         (concat (fp_to_uint (fma $high, 0xc1f0000000000000, $whole)), (op $high)))>;
  def : Rewrite<(i64 (fp_to_uint f32:$x)),
                (steps (ftrunc (fldexp $x, -32)):$high,
                       (concat (fp_to_uint (fma $high, 0xcf800000, $x)), (fp_to_uint $high)))>;
  def : Rewrite<(i64 (fp_to_sint f32:$x)), (with_sign (fp_to_uint (fabs $x)), (sext (sra $x, 31)))>;
}
