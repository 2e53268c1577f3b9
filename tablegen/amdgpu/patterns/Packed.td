// Two 16-bit elements in one register. An operation named packed.NAME stands in for NAME on vectors of them.

// Each source gives its low half to the low result, and its high half to the high one.
defvar Straight = 8;

class PackedOperation<Operation op> : Intrinsic<"packed."#!cast<string>(op), i32, !listsplat(i32, !size(op.Inputs))>;

multiclass Packed<Operation op, Instruction instruction, dag operands = (ops $a, $b)> {
  def NAME : PackedOperation<op>;
  defvar isTernary = !eq(!size(op.Inputs), 3);
  defvar third = !if(isTernary, (ops $c), (ops));
  defvar halves = !con((ops Straight:$src0_modifiers, Straight:$src1_modifiers),
                       !if(isTernary, (ops Straight:$src2_modifiers), (ops)));
  def : Pat<!setdagop(!con((ops $a, $b), third), !cast<Operation>(NAME)),
            !setdagop(!con(operands, third, halves), instruction)>;
}

defm packed_fadd    : Packed<fadd,    V_PK_ADD_F16>;
defm packed_fmul    : Packed<fmul,    V_PK_MUL_F16>;
defm packed_fma     : Packed<fma,     V_PK_FMA_F16>;
defm packed_fmuladd : Packed<fmuladd, V_PK_FMA_F16>;
defm packed_fminnum : Packed<fminnum, V_PK_MIN_F16>;
defm packed_fmaxnum : Packed<fmaxnum, V_PK_MAX_F16>;
defm packed_add     : Packed<add,     V_PK_ADD_U16>;
defm packed_sub     : Packed<sub,     V_PK_SUB_U16>;
defm packed_mul     : Packed<mul,     V_PK_MUL_LO_U16>;
defm packed_smin    : Packed<smin,    V_PK_MIN_I16>;
defm packed_smax    : Packed<smax,    V_PK_MAX_I16>;
defm packed_umin    : Packed<umin,    V_PK_MIN_U16>;
defm packed_umax    : Packed<umax,    V_PK_MAX_U16>;
defm packed_shl     : Packed<shl,     V_PK_LSHLREV_B16, (ops $b, $a)>;
defm packed_srl     : Packed<srl,     V_PK_LSHRREV_B16, (ops $b, $a)>;
defm packed_sra     : Packed<sra,     V_PK_ASHRREV_I16, (ops $b, $a)>;

// The low two bits of a source's modifiers negate its two halves.
def packed_fsub : PackedOperation<fsub>;
def : Pat<(packed_fsub $a, $b), (V_PK_ADD_F16 $a, $b, Straight:$src0_modifiers, !or(Straight, 3):$src1_modifiers)>;

// Putting two halves together.
def halves_of : PatFrag<(ops $low, $high), (or (and (i32 $low), 0xffff), (shl $high, 16))>;
def : ScalarPat<(halves_of $low, $high), (S_PACK_LL_B32_B16 $low, $high)>;
def : Pat<(halves_of $low, $high), (V_PERM_B32_e64 $high, $low, 0x05040100)>;
