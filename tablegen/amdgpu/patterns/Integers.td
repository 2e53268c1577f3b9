// Integer arithmetic.

defm : FormExtremes;
defm : SplitInto32Bits;

//===-- 32 bits -----------------------------------------------------------===//

multiclass Integer32<Operation op, Instruction scalarForm, Instruction vectorForm>
    : OnBothUnits<(op i32:$a, $b), (scalarForm $a, $b), (vectorForm $a, $b)>;

defm : Integer32<add,   S_ADD_I32,    V_ADD_U32_e64>;
defm : Integer32<sub,   S_SUB_I32,    V_SUB_U32_e64>;
defm : Integer32<mul,   S_MUL_I32,    V_MUL_LO_U32_e64>;
defm : Integer32<mulhu, S_MUL_HI_U32, V_MUL_HI_U32_e64>;
defm : Integer32<mulhs, S_MUL_HI_I32, V_MUL_HI_I32_e64>;
defm : Integer32<and,   S_AND_B32,    V_AND_B32_e64>;
defm : Integer32<or,    S_OR_B32,     V_OR_B32_e64>;
defm : Integer32<xor,   S_XOR_B32,    V_XOR_B32_e64>;
defm : Integer32<smin,  S_MIN_I32,    V_MIN_I32_e64>;
defm : Integer32<smax,  S_MAX_I32,    V_MAX_I32_e64>;
defm : Integer32<umin,  S_MIN_U32,    V_MIN_U32_e64>;
defm : Integer32<umax,  S_MAX_U32,    V_MAX_U32_e64>;

// Before GFX9 every addition writes a carry.
def : Pat<(add i32:$a, $b), (V_ADD_CO_U32_e64 $a, $b)>;
def : Pat<(sub i32:$a, $b), (V_SUB_CO_U32_e64 $a, $b)>;

defm : OnBothUnits<(shl i32:$x, $n), (S_LSHL_B32 $x, $n), (V_LSHLREV_B32_e64 $n, $x)>;
defm : OnBothUnits<(srl i32:$x, $n), (S_LSHR_B32 $x, $n), (V_LSHRREV_B32_e64 $n, $x)>;
defm : OnBothUnits<(sra i32:$x, $n), (S_ASHR_I32 $x, $n), (V_ASHRREV_I32_e64 $n, $x)>;
def : Pat<(fshr $high, $low, imm:$n), (V_ALIGNBIT_B32_opsel_e64 $high, $low, (and $n, 31))>;
def : Pat<(fshr $high, $low, imm:$n), (V_ALIGNBIT_B32_e64 $high, $low, (and $n, 31))>;
def : Pat<(fshr $high, $low, $n), (V_ALIGNBIT_B32_opsel_e64 $high, $low, $n)>;
def : Pat<(fshr $high, $low, $n), (V_ALIGNBIT_B32_e64 $high, $low, $n)>;

def : ScalarPat<(select $c, i32:$a, $b), (steps (test $c), (S_CSELECT_B32 $a, $b))>;
def : Pat<(select $c, i32:$a, $b), (V_CNDMASK_B32_e64 $b, $a, $c)>;
def : Rewrite<(select $c, f16:$a, $b), (trunc (select $c, (anyext $a), (anyext $b)))>;

//===-- Saturation --------------------------------------------------------===//

def HasIntegerClamp : Has<FeatureIntClamp>;

def uadd_sat : Intrinsic<"uadd.sat", i32, [i32, i32], [Commutative]>;
def usub_sat : Intrinsic<"usub.sat", i32, [i32, i32]>;
def sadd_sat : Intrinsic<"sadd.sat", i32, [i32, i32], [Commutative]>;
def ssub_sat : Intrinsic<"ssub.sat", i32, [i32, i32]>;

multiclass Saturate<Operation op, Instruction clamped, Instruction withCarry, dag expansion> {
  def : Pat<(op $a, $b), (clamped $a, $b, 1:$clamp)>;
  def : Pat<(op $a, $b), (withCarry $a, $b, 1:$clamp)>, Requires<[HasIntegerClamp]>;
  defm : OnBothUnits<(op $a, $b), expansion, expansion>;
}
defm : Saturate<uadd_sat, V_ADD_U32_e64, V_ADD_CO_U32_e64, (add (umin $a, (invert $b)), $b)>;
defm : Saturate<usub_sat, V_SUB_U32_e64, V_SUB_CO_U32_e64, (sub (umax $a, $b), $b)>;
def : Pat<(sadd_sat $a, $b), (V_ADD_I32_e64 $a, $b, 1:$clamp)>;
def : Pat<(ssub_sat $a, $b), (V_SUB_I32_e64 $a, $b, 1:$clamp)>;

//===-- Bits --------------------------------------------------------------===//

// These two give -1 for 0.
def first_bit_from_top : Intrinsic<"ctlz.nonzero", i32, [i32]>;
def first_bit_from_bottom : Intrinsic<"cttz.nonzero", i32, [i32]>;
def : Rewrite<(ctlz $x), (umin (first_bit_from_top $x), 32)>;
def : Rewrite<(cttz $x), (umin (first_bit_from_bottom $x), 32)>;

defm : OnBothUnits<(first_bit_from_top $x), (S_FLBIT_I32_B32 $x), (V_FFBH_U32_e64 $x)>;
defm : OnBothUnits<(first_bit_from_bottom $x), (S_FF1_I32_B32 $x), (V_FFBL_B32_e64 $x)>;
defm : OnBothUnits<(ctpop $x), (S_BCNT1_I32_B32 $x), (V_BCNT_U32_B32_e64 $x, 0)>;
defm : OnBothUnits<(bitreverse $x), (S_BREV_B32 $x), (V_BFREV_B32_e64 $x)>;
defm : OnBothUnits<(invert i32:$x), (S_NOT_B32 $x), (V_NOT_B32_e64 $x)>;
def : Pat<(add (ctpop $x), $y), (V_BCNT_U32_B32_e64 $x, $y)>;

def : Pat<(bswap $x), (V_PERM_B32_e64 0, $x, 0x00010203)>;
def : Pat<(bswap $x), (V_BFI_B32_e64 0x00ff00ff, (fshr $x, $x, 24), (fshr $x, $x, 8))>;

// The scalar unit takes a field's offset and width in one word.
def field_word : PatFrag<(ops $start, $width), (or $start, (shl $width, 16))>;
def : ScalarPat<(sext_inreg i32:$x, 8), (S_SEXT_I32_I8 $x)>;
def : ScalarPat<(sext_inreg i32:$x, 16), (S_SEXT_I32_I16 $x)>;
defm : OnBothUnits<(sext_inreg i32:$x, $width), (S_BFE_I32 $x, (field_word 0, $width)), (V_BFE_I32_e64 $x, 0, $width)>;
defm : OnBothUnits<(and (srl i32:$x, below_32:$start), low_mask:$mask),
                   (S_BFE_U32 $x, (field_word $start, (maskWidth $mask))), (V_BFE_U32_e64 $x, $start, (maskWidth $mask))>;

defm : OnBothUnits<(sext_inreg (srl i32:$x, ImmRange<0, 16>:$start), ImmRange<1, 16>:$width),
                   (S_BFE_I32 $x, (field_word $start, $width)), (V_BFE_I32_e64 $x, $start, $width)>;

def : ScalarPat<(invert (and i32:$a, $b)), (S_NAND_B32 $a, $b)>;
def : ScalarPat<(invert (or i32:$a, $b)), (S_NOR_B32 $a, $b)>;
defm : OnBothUnits<(invert (xor i32:$a, $b)), (S_XNOR_B32 $a, $b), (V_XNOR_B32_e64 $a, $b)>;
def : ScalarPat<(and i32:$a, (invert $b)), (S_ANDN2_B32 $a, $b)>;
def : ScalarPat<(or i32:$a, (invert $b)), (S_ORN2_B32 $a, $b)>;
def : Pat<(and i32:$a, (invert $b)), (V_BFI_B32_e64 $b, 0, $a)>;
def : Pat<(or (and i32:$mask, $a), (and (invert $mask), $b)), (V_BFI_B32_e64 $mask, $a, $b)>;
def : Pat<(xor (and (xor i32:$a, $b), $mask), $b), (V_BFI_B32_e64 $mask, $a, $b)>;
def opposite_masks : Where<"masksAreOpposite">;
def : Pat<(opposite_masks (or (and i32:$a, imm:$mask), (and $b, imm))), (V_BFI_B32_e64 $mask, $a, $b)>;

//===-- Two operations in one instruction ---------------------------------===//

def mul24 : PatFrag<(ops $a, $b), (mul (within_24_bits (i32 $a)), (within_24_bits $b))>;
def : Pat<(mul24 $a, $b), (V_MUL_U32_U24_e64 $a, $b)>;
def : Pat<(add (mul24 $a, $b), $c), (V_MAD_U32_U24_e64 $a, $b, $c)>;

multiclass Fuse<Operation outer, Operation inner, Instruction both> {
  def : Pat<(outer (vector (inner i32:$a, $b)), $c), (both $a, $b, $c)>;
}
defm : Fuse<add,  add,  V_ADD3_U32_e64>;
defm : Fuse<add,  shl,  V_LSHL_ADD_U32_e64>;
defm : Fuse<shl,  add,  V_ADD_LSHL_U32_e64>;
defm : Fuse<add,  xor,  V_XAD_U32_e64>;
defm : Fuse<or,   or,   V_OR3_B32_e64>;
defm : Fuse<or,   shl,  V_LSHL_OR_B32_e64>;
defm : Fuse<or,   and,  V_AND_OR_B32_e64>;
defm : Fuse<xor,  xor,  V_XOR3_B32_e64>;
defm : Fuse<smin, smin, V_MIN3_I32_e64>;
defm : Fuse<smax, smax, V_MAX3_I32_e64>;
defm : Fuse<umin, umin, V_MIN3_U32_e64>;
defm : Fuse<umax, umax, V_MAX3_U32_e64>;
def ordered_bounds : Where<"isInOrder">;
multiclass Median<Operation least, Operation greatest, Instruction median> {
  def : Pat<(ordered_bounds (least (greatest i32:$x, imm:$low), imm:$high)), (median $x, $low, $high)>;
  def : Pat<(ordered_bounds (greatest (least i32:$x, imm:$high), imm:$low)), (median $x, $low, $high)>;
  def : Pat<(greatest (least i32:$a, $b), (least (greatest $a, $b), $c)), (median $a, $b, $c)>;
}
defm : Median<smin, smax, V_MED3_I32_e64>;
defm : Median<umin, umax, V_MED3_U32_e64>;

def : Pat<(ordered_bounds (umin (smax i32:$x, (non_negative imm):$low), (non_negative imm):$high)),
          (V_MED3_I32_e64 $x, $low, $high)>;

def : ScalarPat<(smax i32:$x, (negate $x)), (S_ABS_I32 $x)>;
def : Pat<(add (select $c, 1, 0), i32:$x), (V_ADDC_U32_e64 $x, 0, $c)>;
def : Pat<(sub i32:$x, (select $c, 1, 0)), (V_SUBB_U32_e64 $x, 0, $c)>;
def : Pat<(add (select $c, -1, 0), i32:$x), (V_SUBB_U32_e64 $x, 0, $c)>;

// The instructions extend the sign of 24 bits themselves.
def Signed24 : ComplexPattern<[i32]>;
def signed_mul24 : PatFrag<(ops $a, $b), (i32 (mul (Signed24 $a), (Signed24 $b)))>;
def : Pat<(signed_mul24 $a, $b), (V_MUL_I32_I24_e64 $a, $b)>;
def : Pat<(add (signed_mul24 $a, $b), $c), (V_MAD_I32_I24_e64 $a, $b, $c)>;

def one_past_power : ImmLeaf<"isOnePastPower">;
def : Pat<(mul i32:$x, one_past_power:$c), (V_LSHL_ADD_U32_e64 $x, (logarithm $c), $x)>;
def : Pat<(add (shl (scalar i32:$a), imm:$n), $c), (V_LSHL_ADD_U32_e64 $a, $n, $c)>;

//===-- 64 bits -----------------------------------------------------------===//

multiclass WithCarry<Operation op, Instruction scalarLow, Instruction scalarHigh, Instruction vectorLow,
                     Instruction vectorHigh> {
  defm : OnBothUnits<(op i64:$a, $b),
                     (concat (scalarLow (lo $a), (lo $b)), (scalarHigh (hi $a), (hi $b))),
                     (concat (vectorLow (lo $a), (lo $b)):$low, (vectorHigh (hi $a), (hi $b), (second_output $low)))>;
  defm : OnBothUnits<(used (lo (op $a, $b))), (op (lo $a), (lo $b)), (op (lo $a), (lo $b))>;
}
defm : WithCarry<add, S_ADD_U32, S_ADDC_U32, V_ADD_CO_U32_e64, V_ADDC_U32_e64>;
defm : WithCarry<sub, S_SUB_U32, S_SUBB_U32, V_SUB_CO_U32_e64, V_SUBB_U32_e64>;

defm : OnBothUnits<(shl i64:$x, $n), (S_LSHL_B64 $x, $n), (V_LSHLREV_B64_e64 $n, $x)>;
defm : OnBothUnits<(srl i64:$x, $n), (S_LSHR_B64 $x, $n), (V_LSHRREV_B64_e64 $n, $x)>;
defm : OnBothUnits<(sra i64:$x, $n), (S_ASHR_I64 $x, $n), (V_ASHRREV_I64_e64 $n, $x)>;
def : Pat<(shl i64:$x, $n), (V_LSHL_B64_e64 $x, $n)>;
def : Pat<(srl i64:$x, $n), (V_LSHR_B64_e64 $x, $n)>;
def : Pat<(sra i64:$x, $n), (V_ASHR_I64_e64 $x, $n)>;

def : ScalarPat<(mul_wide $a, $b), (concat (S_MUL_I32 $a, $b), (S_MUL_HI_U32 $a, $b))>;

// The address of an element takes one, in place of a shift and two additions.
def scale_bits : ImmRange<1, 6>;
def lossless_shl : PatFrag<(ops $x, $count), (shl (i32 $x), $count), "shiftsWithinWord">;
multiclass WideMultiplyAdds<Instruction unsigned, Instruction signed> {
  def : Pat<(mul_wide $a, $b), (unsigned $a, $b, 0)>;
  def : Pat<(add (vector (mul_wide $a, $b)), $c), (unsigned $a, $b, $c)>;
  def : Pat<(add (shared (shl (shared (zext (vector $index))), scale_bits:$n)), $base),
            (unsigned $index, (shl (i32 1), $n), $base)>;
  def : Pat<(add (shared (zext (lossless_shl (vector $index), scale_bits:$n))), $base),
            (unsigned $index, (shl (i32 1), $n), $base)>;
  def : Pat<(add (shared (shl (shared (concat (vector $index), (shared (sra $index, 31)))), scale_bits:$n)), $base),
            (signed $index, (shl (i32 1), $n), $base)>;
}
defm : WideMultiplyAdds<V_MAD_U64_U32_e64, V_MAD_I64_I32_e64>;
defm : WideMultiplyAdds<V_MAD_U64_U32_gfx11_e64, V_MAD_I64_I32_gfx11_e64>;

def : Pat<(mul_wide $a, $b), (concat (mul $a, $b), (mulhu $a, $b))>;
defm : OnBothUnits<(used (lo (mul_wide $a, $b))), (mul $a, $b), (mul $a, $b)>;
def : Pat<(used (hi (mul_wide $a, $b))), (mulhu $a, $b)>;

def : Pat<(used (lo (srl $x, below_32:$n))), (fshr (hi $x), (lo $x), $n)>;
defm : OnBothUnits<(used (lo (shl $x, below_32:$n))), (shl (lo $x), $n), (shl (lo $x), $n)>;

//===-- Comparisons -------------------------------------------------------===//

foreach width = [32, 64] in {
  defvar type = !cast<ValueType>("i"#width);
  foreach row = [["seteq", "EQ_U"], ["setne", "NE_U"], ["setlt", "LT_I"], ["setle", "LE_I"], ["setult", "LT_U"],
                 ["setule", "LE_U"]] in
    def : Pat<(!cast<Operation>(row[0]) type:$a, $b), (Named<"V_CMP_"#row[1]#width#"_e64">.instruction $a, $b)>;
}

// Comparing only the low halves saves extending them.
def unsigned_half : PatFrag<(ops $x), (shared (and (i32 $x), 0xffff))>;
def signed_half : PatFrag<(ops $x), (shared (sext_inreg (i32 $x), 16))>;
def small_constant : ImmRange<0, 64>;

multiclass CompareHalves<Operation op, PatFrag extended, Instruction compare> {
  def : Pat<(op (extended $a), (extended $b)), (compare $a, $b)>;
  def : Pat<(op (extended $a), small_constant:$b), (compare $a, $b)>;
}
defm : CompareHalves<seteq,  unsigned_half, V_CMP_EQ_U16_e64>;
defm : CompareHalves<setne,  unsigned_half, V_CMP_NE_U16_e64>;
defm : CompareHalves<setult, unsigned_half, V_CMP_LT_U16_e64>;
defm : CompareHalves<setule, unsigned_half, V_CMP_LE_U16_e64>;
defm : CompareHalves<setlt,  signed_half,   V_CMP_LT_I16_e64>;
defm : CompareHalves<setle,  signed_half,   V_CMP_LE_I16_e64>;
