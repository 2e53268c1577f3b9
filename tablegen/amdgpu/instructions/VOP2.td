// Vector operations with two sources. An opcode of three digits is one of VOP3: that generation has only the e64 form.

//===-- Floating point ----------------------------------------------------===//

//                                              GFX6  GFX7  GFX8  GFX9  GFX10
defm V_ADD_F32        : Row<VOP2<F32_F32_F32>, [0x03, 0x03, 0x01, 0x01, 0x03]>, Commutes;
defm V_SUB_F32        : Row<VOP2<F32_F32_F32>, [0x04, 0x04, 0x02, 0x02, 0x04]>, CommutesTo<"V_SUBREV_F32">;
defm V_SUBREV_F32     : Row<VOP2<F32_F32_F32>, [0x05, 0x05, 0x03, 0x03, 0x05]>, CommutesTo<"V_SUB_F32">;
defm V_MUL_LEGACY_F32 : Row<VOP2<F32_F32_F32>, [0x07, 0x07, 0x04, 0x04, 0x07]>, Commutes;
defm V_MUL_F32        : Row<VOP2<F32_F32_F32>, [0x08, 0x08, 0x05, 0x05, 0x08]>, Commutes;
defm V_MIN_LEGACY_F32 : Row<VOP2<F32_F32_F32>, [0x0d, 0x0d, ____, ____, ____]>;
defm V_MAX_LEGACY_F32 : Row<VOP2<F32_F32_F32>, [0x0e, 0x0e, ____, ____, ____]>;
defm V_MIN_F32        : Row<VOP2<F32_F32_F32>, [0x0f, 0x0f, 0x0a, 0x0a, 0x0f]>, Commutes;
defm V_MAX_F32        : Row<VOP2<F32_F32_F32>, [0x10, 0x10, 0x0b, 0x0b, 0x10]>, Commutes;
defm V_ADD_F16        : Row<VOP2<F16_F16_F16>, [____, ____, 0x1f, 0x1f, 0x32]>, Commutes;
defm V_SUB_F16        : Row<VOP2<F16_F16_F16>, [____, ____, 0x20, 0x20, 0x33]>, CommutesTo<"V_SUBREV_F16">;
defm V_SUBREV_F16     : Row<VOP2<F16_F16_F16>, [____, ____, 0x21, 0x21, 0x34]>, CommutesTo<"V_SUB_F16">;
defm V_MUL_F16        : Row<VOP2<F16_F16_F16>, [____, ____, 0x22, 0x22, 0x35]>, Commutes;
defm V_MAX_F16        : Row<VOP2<F16_F16_F16>, [____, ____, 0x2d, 0x2d, 0x39]>, Commutes;
defm V_MIN_F16        : Row<VOP2<F16_F16_F16>, [____, ____, 0x2e, 0x2e, 0x3a]>, Commutes;
defm V_LDEXP_F16      : Row<VOP2<F16_F16_I16>, [____, ____, 0x33, 0x33, 0x3b]>;

//===-- Multiply and add --------------------------------------------------===//

//                                              GFX6  GFX7  GFX8  GFX9  GFX10
defm V_MAC_LEGACY_F32  : Row<VOP2<MacLegacy>,  [0x06, 0x06, ____, ____, 0x06],
                             [HasMadMacF32Insts]>, Commutes, NoExceptions;
defm V_MAC_F32         : Row<VOP2<MacF32>,     [0x1f, 0x1f, 0x16, 0x16, 0x1f],
                             [HasMadMacF32Insts]>, Commutes, NoExceptions;
defm V_MAC_F16         : Row<VOP2<MacF16>,     [____, ____, 0x23, 0x23, ____]>, Commutes;
defm V_FMAC_LEGACY_F32 : Row<VOP2<MacLegacy>,  [____, ____, ____, ____, 0x06], [isGFX10_3Plus]>, Commutes;
defm V_FMAC_F32        : Row<VOP2<FmacF32>,    [____, ____, ____, 0x3b, 0x2b], [HasDLInsts]>, Commutes;
defm V_FMAC_F16        : Row<VOP2<FmacF16>,    [____, ____, ____, ____, 0x36]>, Commutes;
defm V_PK_FMAC_F16     : Row<VOP2<FmacPair>,   [____, ____, ____, 0x3c, 0x3c], [HasPkFmacF16Inst]>, Unrepeatable;
defm V_DOT2C_F32_F16   : Row<VOP2<DotF16>,     [____, ____, ____, 0x37, 0x02], [HasDot5Insts]>, Commutes;
defm V_DOT2C_I32_I16   : Row<VOP2<DotInteger>, [____, ____, ____, 0x38, ____], [HasDot4Insts]>, Commutes;
defm V_DOT4C_I32_I8    : Row<VOP2<DotInteger>, [____, ____, ____, 0x39, 0x0d], [HasDot6Insts]>, Commutes;
defm V_DOT8C_I32_I4    : Row<VOP2<DotInteger>, [____, ____, ____, 0x3a, ____], [HasDot3Insts]>, Commutes;

//                                          GFX6  GFX7  GFX8  GFX9  GFX10
defm V_MADMK_F32 : Row<MultiplyK<Float32>, [0x20, 0x20, 0x17, 0x17, 0x20], [HasMadMacF32Insts]>;
defm V_MADAK_F32 : Row<AddK<Float32>,      [0x21, 0x21, 0x18, 0x18, 0x21], [HasMadMacF32Insts]>, Commutes, NoExceptions;
defm V_MADMK_F16 : Row<MultiplyK<Float16>, [____, ____, 0x24, 0x24, ____]>;
defm V_MADAK_F16 : Row<AddK<Float16>,      [____, ____, 0x25, 0x25, ____]>, Commutes, NoExceptions;
defm V_FMAMK_F32 : Row<MultiplyK<Float32>, [____, ____, ____, ____, 0x2c]>;
defm V_FMAAK_F32 : Row<AddK<Float32>,      [____, ____, ____, ____, 0x2d]>, Commutes;
defm V_FMAMK_F16 : Row<MultiplyK<Float16>, [____, ____, ____, ____, 0x37]>;
defm V_FMAAK_F16 : Row<AddK<Float16>,      [____, ____, ____, ____, 0x38]>, Commutes;

//===-- 32-bit integers ---------------------------------------------------===//

//                                                    GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm V_CNDMASK_B32    : Row<VOP2<MaskSelect>,        [0x00, 0x00, 0x00, 0x00, 0x01]>;
defm V_MUL_I32_I24    : Row<VOP2<I32_I32_I32_Clamp>, [0x09, 0x09, 0x06, 0x06, 0x09]>, Commutes;
defm V_MUL_HI_I32_I24 : Row<VOP2<I32_I32_I32>,       [0x0a, 0x0a, 0x07, 0x07, 0x0a]>, Commutes;
defm V_MUL_U32_U24    : Row<VOP2<I32_I32_I32_Clamp>, [0x0b, 0x0b, 0x08, 0x08, 0x0b]>, Commutes;
defm V_MUL_HI_U32_U24 : Row<VOP2<I32_I32_I32>,       [0x0c, 0x0c, 0x09, 0x09, 0x0c]>, Commutes;
defm V_MIN_I32        : Row<VOP2<I32_I32_I32>,       [0x11, 0x11, 0x0c, 0x0c, 0x11]>, Commutes;
defm V_MAX_I32        : Row<VOP2<I32_I32_I32>,       [0x12, 0x12, 0x0d, 0x0d, 0x12]>, Commutes;
defm V_MIN_U32        : Row<VOP2<I32_I32_I32>,       [0x13, 0x13, 0x0e, 0x0e, 0x13]>, Commutes;
defm V_MAX_U32        : Row<VOP2<I32_I32_I32>,       [0x14, 0x14, 0x0f, 0x0f, 0x14]>, Commutes;
defm V_LSHR_B32       : Row<VOP2<I32_I32_I32>,       [0x15, 0x15, ____, ____, ____]>, CommutesTo<"V_LSHRREV_B32">;
defm V_LSHRREV_B32    : Row<VOP2<I32_I32_I32>,       [0x16, 0x16, 0x10, 0x10, 0x16, 0x19]>, CommutesTo<"V_LSHR_B32">;
defm V_ASHR_I32       : Row<VOP2<I32_I32_I32>,       [0x17, 0x17, ____, ____, ____]>, CommutesTo<"V_ASHRREV_I32">;
defm V_ASHRREV_I32    : Row<VOP2<I32_I32_I32>,       [0x18, 0x18, 0x11, 0x11, 0x18, 0x1a]>, CommutesTo<"V_ASHR_I32">;
defm V_LSHL_B32       : Row<VOP2<I32_I32_I32>,       [0x19, 0x19, ____, ____, ____]>, CommutesTo<"V_LSHLREV_B32">;
defm V_LSHLREV_B32    : Row<VOP2<I32_I32_I32>,       [0x1a, 0x1a, 0x12, 0x12, 0x1a, 0x18]>, CommutesTo<"V_LSHL_B32">;
defm V_AND_B32        : Row<VOP2<I32_I32_I32>,       [0x1b, 0x1b, 0x13, 0x13, 0x1b]>, Commutes;
defm V_OR_B32         : Row<VOP2<I32_I32_I32>,       [0x1c, 0x1c, 0x14, 0x14, 0x1c]>, Commutes;
defm V_XOR_B32        : Row<VOP2<I32_I32_I32>,       [0x1d, 0x1d, 0x15, 0x15, 0x1d]>, Commutes;
defm V_XNOR_B32       : Row<VOP2<I32_I32_I32>,       [____, ____, ____, 0x3d, 0x1e], [HasDLInsts]>, Commutes;

//===-- Addition, whose mnemonics change with the generation --------------===//

class Spellings<string operation> {
  defvar v = "v_"#operation;
  list<string> Plain = ["", "", "", v#"_u32", v#"_nc_u32"];
  list<list<string>> PlainAliases = [[], [], [], [], [], [v#"_u32"]];
  list<string> Carry = [v#"_i32", v#"_i32", v#"_u32", v#"_co_u32", v#"_co_u32"];
  list<list<string>> Aliases = [[v#"_co_u32"], [v#"_co_u32"], []];
}
class ChainSpellings<string early, string late> {
  list<string> All = !listsplat("v_"#early#"_u32", 3) # ["v_"#early#"_co_u32", "v_"#late#"_co_ci_u32"];
}

//                                                GFX6  GFX7  GFX8  GFX9  GFX10
defm V_ADD_U32    : Row<VOP2<I32_I32_I32_Clamp>, [____, ____, ____, 0x34, 0x25],
                        [], Spellings<"add">.Plain, Spellings<"add">.PlainAliases>, Commutes;
defm V_SUB_U32    : Row<VOP2<I32_I32_I32_Clamp>, [____, ____, ____, 0x35, 0x26],
                        [], Spellings<"sub">.Plain, Spellings<"sub">.PlainAliases>, CommutesTo<"V_SUBREV_U32">;
defm V_SUBREV_U32 : Row<VOP2<I32_I32_I32_Clamp>, [____, ____, ____, 0x36, 0x27],
                        [], Spellings<"subrev">.Plain, Spellings<"subrev">.PlainAliases>, CommutesTo<"V_SUB_U32">;

//                                          GFX6  GFX7  GFX8  GFX9  GFX10  GFX11
defm V_ADD_CO_U32    : Row<VOP2<CarryOut>, [0x25, 0x25, 0x19, 0x19, 0x30f, 0x300],
                           [], Spellings<"add">.Carry, Spellings<"add">.Aliases>, Commutes;
defm V_SUB_CO_U32    : Row<VOP2<CarryOut>, [0x26, 0x26, 0x1a, 0x1a, 0x310, 0x301],
                           [], Spellings<"sub">.Carry, Spellings<"sub">.Aliases>, CommutesTo<"V_SUBREV_CO_U32">;
defm V_SUBREV_CO_U32 : Row<VOP2<CarryOut>, [0x27, 0x27, 0x1b, 0x1b, 0x319, 0x302],
                           [], Spellings<"subrev">.Carry, Spellings<"subrev">.Aliases>, CommutesTo<"V_SUB_CO_U32">;

//                                          GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm V_ADDC_U32    : Row<VOP2<CarryInOut>, [0x28, 0x28, 0x1c, 0x1c, 0x28, 0x20],
                         [], ChainSpellings<"addc", "add">.All>, Commutes;
defm V_SUBB_U32    : Row<VOP2<CarryInOut>, [0x29, 0x29, 0x1d, 0x1d, 0x29, 0x21],
                         [], ChainSpellings<"subb", "sub">.All>, CommutesTo<"V_SUBBREV_U32">;
defm V_SUBBREV_U32 : Row<VOP2<CarryInOut>, [0x2a, 0x2a, 0x1e, 0x1e, 0x2a, 0x22],
                         [], ChainSpellings<"subbrev", "subrev">.All>, CommutesTo<"V_SUBB_U32">;

//===-- 16-bit integers, which GFX10 has in VOP3.td -----------------------===//

//                                                 GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm V_ADD_U16     : Row<VOP2<I16_I16_I16_Clamp>, [____, ____, 0x26, 0x26, ____]>, Commutes;
defm V_SUB_U16     : Row<VOP2<I16_I16_I16_Clamp>, [____, ____, 0x27, 0x27, ____]>, CommutesTo<"V_SUBREV_U16">;
defm V_SUBREV_U16  : Row<VOP2<I16_I16_I16_Clamp>, [____, ____, 0x28, 0x28, ____]>, CommutesTo<"V_SUB_U16">;
defm V_MUL_LO_U16  : Row<VOP2<I16_I16_I16>,       [____, ____, 0x29, 0x29, ____, 0x305]>, Commutes;
defm V_LSHLREV_B16 : Row<VOP2<I16_I16_I16>,       [____, ____, 0x2a, 0x2a, ____, 0x338]>;
defm V_LSHRREV_B16 : Row<VOP2<I16_I16_I16>,       [____, ____, 0x2b, 0x2b, ____, 0x339]>;
defm V_ASHRREV_I16 : Row<VOP2<I16_I16_I16>,       [____, ____, 0x2c, 0x2c, ____, 0x33a]>;
defm V_MAX_U16     : Row<VOP2<I16_I16_I16>,       [____, ____, 0x2f, 0x2f, ____, 0x309]>, Commutes;
defm V_MAX_I16     : Row<VOP2<I16_I16_I16>,       [____, ____, 0x30, 0x30, ____, 0x30a]>, Commutes;
defm V_MIN_U16     : Row<VOP2<I16_I16_I16>,       [____, ____, 0x31, 0x31, ____, 0x30b]>, Commutes;
defm V_MIN_I16     : Row<VOP2<I16_I16_I16>,       [____, ____, 0x32, 0x32, ____, 0x30c]>, Commutes;

//===-- Moved to VOP3 by GFX8 ---------------------------------------------===//

//                                                  GFX6  GFX7  GFX8   GFX9   GFX10  GFX11
defm V_READLANE_B32       : Row<ReadLane,          [0x01, 0x01, 0x289, 0x289, 0x360]>, CrossLane;
defm V_WRITELANE_B32      : Row<WriteLane,         [0x02, 0x02, 0x28a, 0x28a, 0x361]>, CrossLane;
defm V_BFM_B32            : Row<VOP2<I32_I32_I32>, [0x1e, 0x1e, 0x293, 0x293, 0x363, 0x31d]>;
defm V_BCNT_U32_B32       : Row<VOP2<I32_I32_I32>, [0x22, 0x22, 0x28b, 0x28b, 0x364, 0x31e]>;
defm V_MBCNT_LO_U32_B32   : Row<VOP2<I32_I32_I32>, [0x23, 0x23, 0x28c, 0x28c, 0x365, 0x31f]>;
defm V_MBCNT_HI_U32_B32   : Row<VOP2<I32_I32_I32>, [0x24, 0x24, 0x28d, 0x28d, 0x366, 0x320]>;
defm V_LDEXP_F32          : Row<VOP2<F32_F32_I32>, [0x2b, 0x2b, 0x288, 0x288, 0x362, 0x31c]>;
defm V_CVT_PKACCUM_U8_F32 : Row<VOP2<I32_F32_I32>, [0x2c, 0x2c, 0x1f0, 0x1f0, _____]>, Unrepeatable;
defm V_CVT_PKNORM_I16_F32 : Row<VOP2<I32_F32_F32>, [0x2d, 0x2d, 0x294, 0x294, 0x368, 0x321]>, IgnoresMode;
defm V_CVT_PKNORM_U16_F32 : Row<VOP2<I32_F32_F32>, [0x2e, 0x2e, 0x295, 0x295, 0x369, 0x322]>, IgnoresMode;
defm V_CVT_PKRTZ_F16_F32  : Row<VOP2<F32_F32_F32>, [0x2f, 0x2f, 0x296, 0x296, 0x2f]>;
defm V_CVT_PK_U16_U32     : Row<VOP2<I32_I32_I32>, [0x30, 0x30, 0x297, 0x297, 0x36a, 0x323]>;
defm V_CVT_PK_I16_I32     : Row<VOP2<I32_I32_I32>, [0x31, 0x31, 0x298, 0x298, 0x36b, 0x324]>;
