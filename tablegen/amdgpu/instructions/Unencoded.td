// Instructions of later processors. MIR may name them whatever its processor, so they can be read and printed.

def isLaterProcessor : Predicate<(not (any_of isGFX6GFX7GFX8GFX9, isGFX10Only)), "a later processor">;

multiclass Unencoded<Signature signature> {
  foreach form = signature.Forms in
    def NAME#form.Suffix : RowInstruction<form, !tolower(NAME), [isLaterProcessor]>;
}

// GFX11.
class LaterRayTest<int words>
    : Signature<[RayForm<"_sa_gfx11", SequentialAddress<words>, false>,
                 RayForm<"_a16_sa_gfx11", SequentialAddress<!sub(words, 3)>, true>]>;
defm IMAGE_BVH_INTERSECT_RAY : Unencoded<LaterRayTest<11>>;
defm IMAGE_BVH64_INTERSECT_RAY : Unencoded<LaterRayTest<12>>;

// GFX12.
defm S_LOAD_DWORDX3 : Unencoded<ScalarLoad<PointerBase, 96, hasLiteral = false>>;
defm S_BUFFER_LOAD_DWORDX3 : Unencoded<ScalarLoad<BufferBase, 96, hasLiteral = false>>;

// CDNA2.
defm V_PK_FMA_F32 : Unencoded<Packed<[Float64, Float64, Float64], VReg_64>>, Commutes;
defm V_PK_MUL_F32 : Unencoded<Packed<[Float64, Float64], VReg_64>>, Commutes;
defm V_PK_ADD_F32 : Unencoded<Packed<[Float64, Float64], VReg_64>>, Commutes;
defm V_PK_MOV_B32 : Unencoded<Packed<[Int64, Int64], VReg_64>>, Cheap;

// CDNA3.
defm V_MOV_B64 : Unencoded<Signature<VOP1<Profile<Int64, [Int64]>>.Forms[0...1]>>, Moves, Costs<Write64Bit>;
