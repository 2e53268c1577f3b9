// Constants, addresses, and moves between the two units.

defm : OnBothUnits<(i32 imm:$c), (S_MOV_B32 $c), (V_MOV_B32_e32 $c)>;
defm : OnBothUnits<(f16 imm:$c), (S_MOV_B32 (anyext $c)), (V_MOV_B32_e32 (anyext $c))>;
defm : OnBothUnits<(i64 imm:$c), (S_MOV_B64_IMM_PSEUDO $c), (V_MOV_B64_PSEUDO $c)>;

// The address of a stack object. All lanes have the same, since each has a stack of its own.
def frame_address : Operation<i32, [i32]>;
defm : OnBothUnits<(frame_address $object), (S_MOV_B32 $object), (V_MOV_B32_e32 $object)>;

// An address from the two halves of its distance to this code.
def pc_relative : Operation<i64, [i32, i32]>;
def : ScalarPat<(pc_relative $low, $high), (SI_PC_ADD_REL_OFFSET $low, $high)>;

// A word that the linker or the driver fills in.
def absolute : Operation<i32, [i32]>;
def : ScalarPat<(absolute $symbol), (S_MOV_B32 $symbol)>;

// The value itself, in a vector register.
def in_vector : PatFrag<(ops $x), (escape $x)>;

// The value itself. Where lanes agree on it, what follows goes back to the scalar unit.
def prefer_scalar : Operation<i32, [i32], [ScalarWhenUniform]>;
def first_lane : Intrinsic<"llvm.amdgcn.readfirstlane", T, [T], [AlwaysUniform, Convergent, Elementwise]>;

def : Rewrite<(prefer_scalar imm:$x), (the $x)>;
def : ScalarPat<(prefer_scalar $x), (first_lane $x)>;
def : Pat<(prefer_scalar $x), (the $x)>;

def : Rewrite<(first_lane imm:$x), (the $x)>;
def : Rewrite<(first_lane i1:$x), (setne (first_lane (i32 (select $x, 1, 0))), 0)>;
def : Rewrite<(first_lane f16:$x), (trunc (first_lane (anyext $x)))>;
def : Rewrite<(first_lane i64:$x), (concat (first_lane (lo $x)), (first_lane (hi $x)))>;
def : ScalarPat<(first_lane (scalar i32:$x)), (the $x)>;
def : ScalarPat<(first_lane i32:$x), (V_READFIRSTLANE_B32 $x)>;
