// Two 16-bit elements in one register. An operation named packed.NAME stands in for NAME on vectors of them.

// Each gives a register, and the modifiers that take the two halves from it.
def PackedSource : ComplexPattern<[i32, i32]>;
def PackedFloatSource : ComplexPattern<[i32, i32]>;

class PackedOperation<Operation op> : Intrinsic<"packed."#!cast<string>(op), i32, !listsplat(i32, !size(op.Inputs))>;

class PackedInputs<ComplexPattern source, int count> {
  dag Match = !con((ops (source $a, $src0_modifiers), (source $b, $src1_modifiers)),
                   !if(!eq(count, 3), (ops (source $c, $src2_modifiers)), (ops)));
  dag Operands = !con((ops $src0_modifiers, $a, $src1_modifiers, $b),
                      !if(!eq(count, 3), (ops $src2_modifiers, $c), (ops)));
}

multiclass Packed<Operation op, Instruction instruction, ComplexPattern source = PackedSource, dag options = (ops)> {
  def NAME : PackedOperation<op>;
  defvar inputs = PackedInputs<source, !size(op.Inputs)>;
  def : Pat<!setdagop(inputs.Match, !cast<Operation>(NAME)), !setdagop(!con(inputs.Operands, options), instruction)>;
}

multiclass PackedShift<Operation op, Instruction instruction> {
  def NAME : PackedOperation<op>;
  def : Pat<(!cast<Operation>(NAME) (PackedSource $b, $src1_modifiers), (PackedSource $a, $src0_modifiers)),
            !setdagop(PackedInputs<PackedSource, 2>.Operands, instruction)>;
}

defm packed_fadd     : Packed<fadd,     V_PK_ADD_F16, PackedFloatSource>;
defm packed_fmul     : Packed<fmul,     V_PK_MUL_F16, PackedFloatSource>;
defm packed_fma      : Packed<fma,      V_PK_FMA_F16, PackedFloatSource>;
defm packed_fmuladd  : Packed<fmuladd,  V_PK_FMA_F16, PackedFloatSource>;
defm packed_fminnum  : Packed<fminnum,  V_PK_MIN_F16, PackedFloatSource>;
defm packed_fmaxnum  : Packed<fmaxnum,  V_PK_MAX_F16, PackedFloatSource>;
defm packed_add      : Packed<add,      V_PK_ADD_U16>;
defm packed_sub      : Packed<sub,      V_PK_SUB_U16>;
defm packed_mul      : Packed<mul,      V_PK_MUL_LO_U16>;
defm packed_smin     : Packed<smin,     V_PK_MIN_I16>;
defm packed_smax     : Packed<smax,     V_PK_MAX_I16>;
defm packed_umin     : Packed<umin,     V_PK_MIN_U16>;
defm packed_umax     : Packed<umax,     V_PK_MAX_U16>;
defm packed_uadd_sat : Packed<uadd_sat, V_PK_ADD_U16, PackedSource, (ops 1:$clamp)>;
defm packed_usub_sat : Packed<usub_sat, V_PK_SUB_U16, PackedSource, (ops 1:$clamp)>;
defm packed_sadd_sat : Packed<sadd_sat, V_PK_ADD_I16, PackedSource, (ops 1:$clamp)>;
defm packed_ssub_sat : Packed<ssub_sat, V_PK_SUB_I16, PackedSource, (ops 1:$clamp)>;
defm packed_shl      : PackedShift<shl, V_PK_LSHLREV_B16>;
defm packed_srl      : PackedShift<srl, V_PK_LSHRREV_B16>;
defm packed_sra      : PackedShift<sra, V_PK_ASHRREV_I16>;

def HasPackedMath : Has<FeatureVOP3P>;
foreach op = [fsub, fcanonicalize, fminimumnum, fmaximumnum] in
  def packed_#op : PackedOperation<op>;

def both_negated : PatFrag<(ops $x), (xor $x, 0x80008000)>;
def both_canonical : PatFrag<(ops $x), (packed_fmaxnum $x, $x)>;

let Predicates = [HasPackedMath] in {
  def : Pat<(packed_fsub $a, $b), (packed_fadd $a, (both_negated $b))>;
  def : Pat<(packed_fcanonicalize $x), (both_canonical $x)>;
  def : Pat<(packed_fminimumnum $a, $b), (packed_fminnum (both_canonical $a), (both_canonical $b))>;
  def : Pat<(packed_fmaximumnum $a, $b), (packed_fmaxnum (both_canonical $a), (both_canonical $b))>;
  let AddedComplexity = 4 in {
    def : Pat<(contractable (packed_fadd (contractable (packed_fmul $a, $b)), $c)), (packed_fma $a, $b, $c)>;
    def : Pat<(contractable (packed_fadd $c, (contractable (packed_fmul $a, $b)))), (packed_fma $a, $b, $c)>;
  }
}

// Putting two halves together.
def halves_of : PatFrag<(ops $low, $high), (or (and (i32 $low), 0xffff), (shl $high, 16))>;
def : ScalarPat<(halves_of $low, $high), (S_PACK_LL_B32_B16 $low, $high)>;
def : Pat<(halves_of $low, $high), (V_PERM_B32_e64 $high, $low, 0x05040100)>;
def : Pat<(or (srl i32:$low, 16), (shl $high, 16)), (fshr $high, $low, 16)>;
def : Pat<(or (srl i32:$low, 16), (and $high, 0xffff0000)), (V_PERM_B32_e64 $high, $low, 0x07060302)>;
