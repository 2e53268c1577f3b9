// Instructions of later processors. MIR may name them whatever its processor, so they can be read and printed.

def isLaterProcessor : Predicate<(not (any_of isGFX6GFX7GFX8GFX9, isGFX10Plus)), "a later processor">;

multiclass Unencoded<Signature signature> {
  foreach form = signature.Forms in
    def NAME#form.Suffix : RowInstruction<form, !tolower(NAME), [isLaterProcessor]>;
}

// Only a part of a dual instruction on GFX11.
defm V_DOT2C_F32_BF16 : Unencoded<Signature<[E32Form<VOP2Family, DotBF16>]>>;

// GFX12.
defm S_LOAD_DWORDX3 : Unencoded<ScalarLoad<PointerBase, 96, hasLiteral = false>>;
defm S_BUFFER_LOAD_DWORDX3 : Unencoded<ScalarLoad<BufferBase, 96, hasLiteral = false>>;

// CDNA2.
defm V_PK_FMA_F32 : Unencoded<Packed<[Float64, Float64, Float64], VReg_64>>, Commutes;
defm V_PK_MUL_F32 : Unencoded<Packed<[Float64, Float64], VReg_64>>, Commutes;
defm V_PK_ADD_F32 : Unencoded<Packed<[Float64, Float64], VReg_64>>, Commutes;
defm V_PK_MOV_B32 : Unencoded<Packed<[Int64, Int64], VReg_64>>, Cheap;

// CDNA3.
def I64_I64 : Profile<Int64, [Int64]>;
def WideMove : Signature<[E32Form<VOP1Family, I64_I64>, E64Form<I64_I64, VOP1Family.Bases>]>;
defm V_MOV_B64 : Unencoded<WideMove>, Moves, Costs<Write64Bit>;
