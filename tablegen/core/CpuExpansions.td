// Operations in terms of those that every load/store machine has. A target takes the groups that it needs.

multiclass ExpandMinimumAndMaximum<ValueType type> {
  def : Rewrite<(type (smin $a, $b)), (select (setlt $a, $b), $a, $b)>;
  def : Rewrite<(type (smax $a, $b)), (select (setlt $a, $b), $b, $a)>;
  def : Rewrite<(type (umin $a, $b)), (select (setult $a, $b), $a, $b)>;
  def : Rewrite<(type (umax $a, $b)), (select (setult $a, $b), $b, $a)>;
}

multiclass ExpandFunnelShift {
  def : Rewrite<(fshr $high, $low, 0), (the $low)>;
  def : Rewrite<(fshr $high, $low, ImmRange<1, 31>:$count), (or (srl $low, $count), (shl $high, (sub 32, $count)))>;
  def : Rewrite<(fshr $x, $x, $count), (or (srl $x, $count), (shl $x, (negate $count)))>;
  // In two steps, since a shift by 32 would be one by 0.
  def : Rewrite<(fshr $high, $low, $count), (or (srl $low, $count), (shl (shl $high, 1), (invert $count)))>;
}

multiclass ExpandBitCounts {
  def : Rewrite<(ctpop $x),
                (steps (sub $x, (and (srl $x, 1), 0x55555555)):$pairs,
                       (add (and $pairs, 0x33333333), (and (srl $pairs, 2), 0x33333333)):$nibbles,
                       (srl (mul (and (add $nibbles, (srl $nibbles, 4)), 0x0f0f0f0f), 0x01010101), 24))>;
  def : Rewrite<(cttz $x), (ctpop (and (invert $x), (add $x, -1)))>;
  def : Rewrite<(ctlz $x),
                (steps (or $x, (srl $x, 1)):$by2, (or $by2, (srl $by2, 2)):$by4, (or $by4, (srl $by4, 4)):$by8,
                       (or $by8, (srl $by8, 8)):$by16, (ctpop (invert (or $by16, (srl $by16, 16)))))>;
}

// Swaps the runs of bits under a mask with the runs above them.
class SwapRuns<int length, int mask>
    : PatFrag<(ops $x), (or (and (srl $x, length), mask), (shl (and $x, mask), length))>;

multiclass ExpandReversals {
  def : Rewrite<(bswap $x), (steps (SwapRuns<8, 0x00ff00ff> $x):$halves, (fshr $halves, $halves, 16))>;
  def : Rewrite<(bitreverse $x),
                (steps (SwapRuns<1, 0x55555555> $x):$pairs, (SwapRuns<2, 0x33333333> $pairs):$nibbles,
                       (bswap (SwapRuns<4, 0x0f0f0f0f> $nibbles)))>;
}

//===-- 64-bit integers on a 32-bit machine -------------------------------===//

def as_word : PatFrag<(ops $truth), (i32 (select $truth, 1, 0))>;
def shifts_a_whole_word : PatFrag<(ops $count), (setne (and $count, 32), 0)>;

// With SplitInto32Bits, leaves only division.
multiclass Expand64BitIntegers {
  defm : SplitInto32Bits;
  def : Rewrite<(mul_wide $a, $b), (concat (mul $a, $b), (mulhu $a, $b))>;
  def : Rewrite<(add i64:$a, $b),
                (steps (add (lo $a), (lo $b)):$low,
                       (concat $low, (add (add (hi $a), (hi $b)), (as_word (setult $low, (lo $a))))))>;
  def : Rewrite<(sub i64:$a, $b),
                (concat (sub (lo $a), (lo $b)), (sub (sub (hi $a), (hi $b)), (as_word (setult (lo $a), (lo $b)))))>;

  foreach op = [seteq, setne] in
    def : Rewrite<(op i64:$a, $b), (op (or (xor (lo $a), (lo $b)), (xor (hi $a), (hi $b))), 0)>;
  foreach pair = [[setlt, setult], [setle, setule], [setult, setult], [setule, setule]] in
    def : Rewrite<(pair[0] i64:$a, $b),
                  (select (seteq (hi $a), (hi $b)), (pair[1] (lo $a), (lo $b)), (pair[0] (hi $a), (hi $b)))>;

  def : Rewrite<(shl i64:$x, $count),
                (steps (shl (lo $x), $count):$low,
                       (or (shl (hi $x), $count), (srl (srl (lo $x), 1), (invert $count))):$high,
                       (select (shifts_a_whole_word $count), (concat 0, $low), (concat $low, $high)))>;
  def : Rewrite<(srl i64:$x, $count),
                (steps (srl (hi $x), $count):$high,
                       (select (shifts_a_whole_word $count), (zext $high),
                               (concat (fshr (hi $x), (lo $x), $count), $high)))>;
  def : Rewrite<(sra i64:$x, $count),
                (steps (sra (hi $x), $count):$high,
                       (select (shifts_a_whole_word $count), (sext $high),
                               (concat (fshr (hi $x), (lo $x), $count), $high)))>;
}

//===-- The runtime library, under the names of libgcc and compiler-rt ----===//

// `mode` is "si" for i32 and "di" for i64.
multiclass DivisionByRuntime<ValueType type, string mode> {
  def : RuntimeFunction<"__udiv"#mode#"3", udiv, type, [type, type]>;
  def : RuntimeFunction<"__div"#mode#"3", sdiv, type, [type, type]>;
  def : RuntimeFunction<"__umod"#mode#"3", urem, type, [type, type]>;
  def : RuntimeFunction<"__mod"#mode#"3", srem, type, [type, type]>;
}

// Each gives a number below, at or above 0. For a NaN, the first gives one above and the second one below.
def compare_low_first : Operation<i32, [T, T]>;
def compare_high_first : Operation<i32, [T, T]>;
def compare_unordered : Operation<i32, [T, T]>;

multiclass FloatsByRuntime {
  foreach format = [F32, F64] in {
    defvar type = format.Type;
    defvar mode = !if(!eq(type, f32), "sf", "df");
    defvar suffix = !if(!eq(type, f32), "f", "");
    foreach op = [fadd, fsub, fmul, fdiv] in
      def : RuntimeFunction<"__"#!substr(!cast<string>(op), 1)#mode#"3", op, type, [type, type]>;
    foreach op = [fsqrt, ffloor, fceil, ftrunc, frint, fsin, fcos, fexp, fexp2, flog, flog2, flog10] in
      def : RuntimeFunction<!substr(!cast<string>(op), 1)#suffix, op, type, [type]>;
    def : RuntimeFunction<"pow"#suffix, fpow, type, [type, type]>;
    def : RuntimeFunction<"fmin"#suffix, fminnum, type, [type, type]>;
    def : RuntimeFunction<"fmax"#suffix, fmaxnum, type, [type, type]>;
    def : RuntimeFunction<"fma"#suffix, fma, type, [type, type, type]>;
    def : RuntimeFunction<"__le"#mode#"2", compare_low_first, i32, [type, type]>;
    def : RuntimeFunction<"__ge"#mode#"2", compare_high_first, i32, [type, type]>;
    def : RuntimeFunction<"__unord"#mode#"2", compare_unordered, i32, [type, type]>;
    foreach integer = [i32, i64] in {
      defvar size = !if(!eq(integer, i32), "si", "di");
      def : RuntimeFunction<"__fix"#mode#size, fp_to_sint, integer, [type]>;
      def : RuntimeFunction<"__fixuns"#mode#size, fp_to_uint, integer, [type]>;
      def : RuntimeFunction<"__float"#size#mode, sint_to_fp, type, [integer]>;
      def : RuntimeFunction<"__floatun"#size#mode, uint_to_fp, type, [integer]>;
    }
    def : Rewrite<(type (fneg $x)), (xor $x, format.SignBit)>;
    def : Rewrite<(type (fabs $x)), (and $x, (invert format.SignBit))>;
  }
  def : RuntimeFunction<"__extendsfdf2", fpextend, f64, [f32]>;
  def : RuntimeFunction<"__truncdfsf2", fpround, f32, [f64]>;

  def : Rewrite<(fmuladd $a, $b, $c), (fadd (fmul $a, $b), $c)>;
  def : Rewrite<(fcmp_oeq $a, $b), (seteq (compare_low_first $a, $b), 0)>;
  def : Rewrite<(fcmp_une $a, $b), (setne (compare_low_first $a, $b), 0)>;
  def : Rewrite<(fcmp_olt $a, $b), (setlt (compare_low_first $a, $b), 0)>;
  def : Rewrite<(fcmp_ole $a, $b), (setle (compare_low_first $a, $b), 0)>;
  def : Rewrite<(fcmp_ult $a, $b), (setlt (compare_high_first $a, $b), 0)>;
  def : Rewrite<(fcmp_ule $a, $b), (setle (compare_high_first $a, $b), 0)>;
  def : Rewrite<(fcmp_uno $a, $b), (setne (compare_unordered $a, $b), 0)>;
  def : Rewrite<(fcmp_ord $a, $b), (seteq (compare_unordered $a, $b), 0)>;
  def : Rewrite<(fcmp_one $a, $b), (and (fcmp_ord $a, $b), (fcmp_une $a, $b))>;
  def : Rewrite<(fcmp_ueq $a, $b), (or (fcmp_uno $a, $b), (fcmp_oeq $a, $b))>;
}
