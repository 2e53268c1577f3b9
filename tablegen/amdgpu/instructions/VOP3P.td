// Vector operations on pairs of 16-bit values, on a mix of precisions, and dot products.

//===-- Forms -------------------------------------------------------------===//

def VOP3PFamily : FormatFamily<"VALU", "VOP3P", 8, Write32Bit, E64>;

// `shape` is "", "_Binary" or "_Whole".
class PackedForm<bit isFloat, SourceList sources, dag modifiers, string shape, dag kept = (ins),
                 RegisterClass result = VGPR_32>
    : Form<VOP3PFamily, "", (outs result:$vdst), !con(sources.Inputs, ClampOperand, kept, modifiers),
           " $vdst, " # sources.Text # ModifierList<modifiers>.Text # "$clamp",
           [On<GFX9, !cast<Format>("VOP3P_GFX9"#shape)>, On<GFX10_11, !cast<Format>("VOP3P_GFX10"#shape)>],
           constraints = !if(!empty(kept), "", "$vdst_in = $vdst"), uses = !if(isFloat, [MODE, EXEC], [EXEC])> {
  let mayRaiseFPException = isFloat;
  let isReMaterializable = !empty(kept);
}

defvar HalfSelects = (ins op_sel0:$op_sel, op_sel_hi0:$op_sel_hi);
defvar HalfSigns = (ins neg_lo0:$neg_lo, neg_hi0:$neg_hi);

// With DPP, only the third source may be scalar.
class PackedDppForm<SourceList sources, dag modifiers, DppKind dpp, dag kept = (ins)>
    : Form<LongDPPFamily<"VOP3P">, dpp.Suffix, (outs VGPR_32:$vdst),
           !con(!if(!empty(kept), (ins VGPR_32:$old), (ins)), sources.Inputs, ClampOperand, kept, modifiers,
                dpp.Operands),
           " $vdst, " # sources.Text # ModifierList<!con(modifiers, ClampOperand, dpp.Operands)>.Text,
           [On<GFX11, !cast<Format>("VOP3P_GFX11"#dpp.Layout), dpp.LongFields>],
           constraints = !if(!empty(kept), "$old = $vdst", "$vdst_in = $vdst"), uses = [MODE, EXEC]> {
  let PrintedSuffix = LongDPPVariant.Suffix;
  let UndecodedIn = dpp.UndecodedIn;
  let mayRaiseFPException = true;
}

class PackedSources<list<VectorType> types>
    : SourceList<!foreach(type, types, type.Source), !listsplat(OpSelMods, !size(types))>;

class Packed<list<VectorType> types, RegisterClass result = VGPR_32>
    : Signature<[PackedForm<!head(types).isFloat, PackedSources<types>, !con(HalfSelects, HalfSigns),
                            !if(!eq(!size(types), 2), "_Binary", ""), result = result>]>;
def PackedI16 : Packed<[Int16Pair, Int16Pair]>;
def PackedF16 : Packed<[Float16Pair, Float16Pair]>;
def PackedMadI16 : Packed<[Int16Pair, Int16Pair, Int16Pair]>;
def PackedMadF16 : Packed<[Float16Pair, Float16Pair, Float16Pair]>;
def Dot2I16 : Packed<[Int16Pair, Int16Pair, Int32]>;
class Dot2Float<VectorType pair>
    : Signature<Packed<[pair, pair, Float32]>.Forms
                # !foreach(dpp, DppKinds,
                           PackedDppForm<SourceList<[VGPR_32, VGPR_32, VCSrc_f32], !listsplat(OpSelMods, 3)>,
                                         !con(HalfSelects, HalfSigns), dpp>)>;
def Dot2F16 : Dot2Float<Float16Pair>;
def Dot2BF16 : Dot2Float<BrainFloat16Pair>;
def DotOfWords : Signature<[PackedForm<false, PackedSources<[Int32, Int32, Int32]>, HalfSigns, "_Whole">]>;

// op_sel_hi says whether a source has 16 bits, and op_sel which.
defvar MixedSources = SourceList<!listsplat(VSrc_f16, 3), !listsplat(FPInputMods, 3)>;
defvar MixedDppSources = SourceList<[VGPR_32, VGPR_32, VCSrc_f16], !listsplat(FPInputMods, 3)>;
class MixedKeeping<dag kept>
    : Signature<[PackedForm<true, MixedSources, HalfSelects, "", kept>]
                # !foreach(dpp, DppKinds, PackedDppForm<MixedDppSources, HalfSelects, dpp, kept>)>;
def Mixed : MixedKeeping<(ins)>;
def MixedToHalf : MixedKeeping<(ins VGPR_32:$vdst_in)>;

//===-- Pairs -------------------------------------------------------------===//

//                                         GFX6  GFX7  GFX8  GFX9  GFX10
defm V_PK_MAD_I16     : Row<PackedMadI16, [____, ____, ____, 0x00, 0x00]>, Commutes;
defm V_PK_MUL_LO_U16  : Row<PackedI16,    [____, ____, ____, 0x01, 0x01]>, Commutes;
defm V_PK_ADD_I16     : Row<PackedI16,    [____, ____, ____, 0x02, 0x02]>, Commutes;
defm V_PK_SUB_I16     : Row<PackedI16,    [____, ____, ____, 0x03, 0x03]>;
defm V_PK_LSHLREV_B16 : Row<PackedI16,    [____, ____, ____, 0x04, 0x04]>;
defm V_PK_LSHRREV_B16 : Row<PackedI16,    [____, ____, ____, 0x05, 0x05]>;
defm V_PK_ASHRREV_I16 : Row<PackedI16,    [____, ____, ____, 0x06, 0x06]>;
defm V_PK_MAX_I16     : Row<PackedI16,    [____, ____, ____, 0x07, 0x07]>, Commutes;
defm V_PK_MIN_I16     : Row<PackedI16,    [____, ____, ____, 0x08, 0x08]>, Commutes;
defm V_PK_MAD_U16     : Row<PackedMadI16, [____, ____, ____, 0x09, 0x09]>, Commutes;
defm V_PK_ADD_U16     : Row<PackedI16,    [____, ____, ____, 0x0a, 0x0a]>, Commutes;
defm V_PK_SUB_U16     : Row<PackedI16,    [____, ____, ____, 0x0b, 0x0b]>;
defm V_PK_MAX_U16     : Row<PackedI16,    [____, ____, ____, 0x0c, 0x0c]>, Commutes;
defm V_PK_MIN_U16     : Row<PackedI16,    [____, ____, ____, 0x0d, 0x0d]>, Commutes;
defm V_PK_FMA_F16     : Row<PackedMadF16, [____, ____, ____, 0x0e, 0x0e]>, Commutes;
defm V_PK_ADD_F16     : Row<PackedF16,    [____, ____, ____, 0x0f, 0x0f]>, Commutes;
defm V_PK_MUL_F16     : Row<PackedF16,    [____, ____, ____, 0x10, 0x10]>, Commutes;
defm V_PK_MIN_F16     : Row<PackedF16,    [____, ____, ____, 0x11, 0x11]>, Commutes;
defm V_PK_MAX_F16     : Row<PackedF16,    [____, ____, ____, 0x12, 0x12]>, Commutes;

//===-- Dot products ------------------------------------------------------===//

//                                      GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm V_DOT2_F32_F16  : Row<Dot2F16,    [____, ____, ____, 0x23, 0x13], [HasDot10Insts]>;
defm V_DOT2_I32_I16  : Row<Dot2I16,    [____, ____, ____, 0x26, 0x14], [HasDot2Insts]>;
defm V_DOT2_U32_U16  : Row<Dot2I16,    [____, ____, ____, 0x27, 0x15], [HasDot2Insts]>;
defm V_DOT4_I32_I8   : Row<DotOfWords, [____, ____, ____, 0x28, 0x16], [HasDot1Insts]>;
defm V_DOT4_U32_U8   : Row<DotOfWords, [____, ____, ____, 0x29, 0x17], [HasDot7Insts]>;
defm V_DOT8_I32_I4   : Row<DotOfWords, [____, ____, ____, 0x2a, 0x18], [HasDot1Insts]>;
defm V_DOT8_U32_U4   : Row<DotOfWords, [____, ____, ____, 0x2b, 0x19], [HasDot7Insts]>;
defm V_DOT4_I32_IU8  : Row<DotOfWords, [____, ____, ____, ____, ____, 0x16], [HasDot8Insts], [], [["v_dot4_i32_i8"]]>;
defm V_DOT8_I32_IU4  : Row<DotOfWords, [____, ____, ____, ____, ____, 0x18], [HasDot8Insts], [], [["v_dot8_i32_i4"]]>;
defm V_DOT2_F32_BF16 : Row<Dot2BF16,   [____, ____, ____, ____, ____, 0x1a], [HasDot12Insts]>;

//===-- Mixed precision ---------------------------------------------------===//

//                                       GFX6  GFX7  GFX8  GFX9  GFX10
defm V_MAD_MIX_F32   : Row<Mixed,       [____, ____, ____, 0x20, ____], [HasMadMixInsts]>, Commutes, NoExceptions;
defm V_MAD_MIXLO_F16 : Row<MixedToHalf, [____, ____, ____, 0x21, ____], [HasMadMixInsts]>, Commutes, NoExceptions;
defm V_MAD_MIXHI_F16 : Row<MixedToHalf, [____, ____, ____, 0x22, ____], [HasMadMixInsts]>, Commutes, NoExceptions;
defm V_FMA_MIX_F32   : Row<Mixed,       [____, ____, ____, 0x20, 0x20], [HasFmaMixInsts]>, Commutes;
defm V_FMA_MIXLO_F16 : Row<MixedToHalf, [____, ____, ____, 0x21, 0x21], [HasFmaMixInsts]>, Commutes;
defm V_FMA_MIXHI_F16 : Row<MixedToHalf, [____, ____, ____, 0x22, 0x22], [HasFmaMixInsts]>, Commutes;
