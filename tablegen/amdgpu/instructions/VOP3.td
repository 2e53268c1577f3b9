// Vector operations that have only the 64-bit form.

//===-- Floating point ----------------------------------------------------===//

//                                                        GFX6   GFX7   GFX8   GFX9   GFX10  GFX11
defm V_MAD_LEGACY_F32 : Row<VOP3<F32_F32_F32_F32>,       [0x140, 0x140, 0x1c0, 0x1c0, 0x140],
                            [HasMadMacF32Insts]>, Commutes, NoExceptions;
defm V_FMA_LEGACY_F32 : Row<VOP3<F32_F32_F32_F32_NoDpp>, [_____, _____, _____, _____, 0x140, 0x209],
                            [isGFX10_3Plus]>, Commutes, NoExceptions;
defm V_MAD_F32        : Row<VOP3<F32_F32_F32_F32>,       [0x141, 0x141, 0x1c1, 0x1c1, 0x141],
                            [HasMadMacF32Insts]>, Commutes, NoExceptions;
defm V_CUBEID_F32     : Row<VOP3<F32_F32_F32_F32>,       [0x144, 0x144, 0x1c4, 0x1c4, 0x144, 0x20c]>, NoExceptions;
defm V_CUBESC_F32     : Row<VOP3<F32_F32_F32_F32>,       [0x145, 0x145, 0x1c5, 0x1c5, 0x145, 0x20d]>, NoExceptions;
defm V_CUBETC_F32     : Row<VOP3<F32_F32_F32_F32>,       [0x146, 0x146, 0x1c6, 0x1c6, 0x146, 0x20e]>, NoExceptions;
defm V_CUBEMA_F32     : Row<VOP3<F32_F32_F32_F32>,       [0x147, 0x147, 0x1c7, 0x1c7, 0x147, 0x20f]>, NoExceptions;
defm V_FMA_F32        : Row<VOP3<F32_F32_F32_F32>,       [0x14b, 0x14b, 0x1cb, 0x1cb, 0x14b, 0x213]>, Commutes;
defm V_MULLIT_F32     : Row<VOP3<F32_F32_F32_F32>,       [0x150, 0x150, _____, _____, 0x150, 0x218]>;
defm V_MIN3_F32       : Row<VOP3<F32_F32_F32_F32>,       [0x151, 0x151, 0x1d0, 0x1d0, 0x151, 0x219]>, NoExceptions;
defm V_MAX3_F32       : Row<VOP3<F32_F32_F32_F32>,       [0x154, 0x154, 0x1d3, 0x1d3, 0x154, 0x21c]>, NoExceptions;
defm V_MED3_F32       : Row<VOP3<F32_F32_F32_F32>,       [0x157, 0x157, 0x1d6, 0x1d6, 0x157, 0x21f]>, NoExceptions;
defm V_CVT_PK_U8_F32  : Row<VOP3<I32_F32_I32_I32>,       [0x15e, 0x15e, 0x1dd, 0x1dd, 0x15e, 0x226]>;
defm V_DIV_FIXUP_F32  : Row<VOP3<F32_F32_F32_F32_NoDpp>, [0x15f, 0x15f, 0x1de, 0x1de, 0x15f, 0x227]>;
defm V_DIV_SCALE_F32  : Row<VOP3<DivScaleF32>,           [0x16d, 0x16d, 0x1e0, 0x1e0, 0x16d, 0x2fc]>,
                            Costs<WriteFloatFMA>, NoExceptions;
defm V_DIV_FMAS_F32   : Row<VOP3<F32_F32_F32_F32_NoDpp>, [0x16f, 0x16f, 0x1e2, 0x1e2, 0x16f, 0x237]>,
                            Costs<WriteFloatFMA>, ScalesByVcc;
defm V_MAXMIN_F32     : Row<VOP3<F32_F32_F32_F32>,       [_____, _____, _____, _____, _____, 0x25e]>;
defm V_MINMAX_F32     : Row<VOP3<F32_F32_F32_F32>,       [_____, _____, _____, _____, _____, 0x25f]>;
defm V_CVT_PK_I16_F32 : Row<VOP3<I32_F32_F32>,           [_____, _____, _____, _____, _____, 0x306]>;
defm V_CVT_PK_U16_F32 : Row<VOP3<I32_F32_F32>,           [_____, _____, _____, _____, _____, 0x307]>;

//                                                  GFX6   GFX7   GFX8   GFX9   GFX10  GFX11
defm V_FMA_F64        : Row<VOP3<F64_F64_F64_F64>, [0x14c, 0x14c, 0x1cc, 0x1cc, 0x14c, 0x214]>, DoubleRate, Commutes;
defm V_DIV_FIXUP_F64  : Row<VOP3<F64_F64_F64_F64>, [0x160, 0x160, 0x1df, 0x1df, 0x160, 0x228]>, DoubleRate;
defm V_ADD_F64        : Row<VOP3<F64_F64_F64>,     [0x164, 0x164, 0x280, 0x280, 0x164, 0x327]>, DoubleRate, Commutes;
defm V_MUL_F64        : Row<VOP3<F64_F64_F64>,     [0x165, 0x165, 0x281, 0x281, 0x165, 0x328]>, DoubleRate, Commutes;
defm V_MIN_F64        : Row<VOP3<F64_F64_F64>,     [0x166, 0x166, 0x282, 0x282, 0x166, 0x329]>, DoubleRate, Commutes;
defm V_MAX_F64        : Row<VOP3<F64_F64_F64>,     [0x167, 0x167, 0x283, 0x283, 0x167, 0x32a]>, DoubleRate, Commutes;
defm V_LDEXP_F64      : Row<VOP3<F64_F64_I32>,     [0x168, 0x168, 0x284, 0x284, 0x168, 0x32b]>, DoubleRate;
defm V_DIV_SCALE_F64  : Row<VOP3<DivScaleF64>,     [0x16e, 0x16e, 0x1e1, 0x1e1, 0x16e, 0x2fd]>,
                            Costs<WriteDouble>, NoExceptions;
defm V_DIV_FMAS_F64   : Row<VOP3<F64_F64_F64_F64>, [0x170, 0x170, 0x1e3, 0x1e3, 0x170, 0x238]>,
                            Costs<WriteDouble>, ScalesByVcc;
defm V_TRIG_PREOP_F64 : Row<VOP3<F64_F64_I32>,     [0x174, 0x174, 0x292, 0x292, 0x174, 0x32f]>, Costs<WriteDouble>;

//===-- 32-bit integers ---------------------------------------------------===//

//                                                             GFX6   GFX7   GFX8   GFX9   GFX10  GFX11
defm V_MAD_I32_I24         : Row<VOP3<I32_I32_I32_I32_Clamp>, [0x142, 0x142, 0x1c2, 0x1c2, 0x142, 0x20a]>, Commutes;
defm V_MAD_U32_U24         : Row<VOP3<I32_I32_I32_I32_Clamp>, [0x143, 0x143, 0x1c3, 0x1c3, 0x143, 0x20b]>, Commutes;
defm V_BFE_U32             : Row<VOP3<I32_I32_I32_I32>,       [0x148, 0x148, 0x1c8, 0x1c8, 0x148, 0x210]>;
defm V_BFE_I32             : Row<VOP3<I32_I32_I32_I32>,       [0x149, 0x149, 0x1c9, 0x1c9, 0x149, 0x211]>;
defm V_BFI_B32             : Row<VOP3<I32_I32_I32_I32>,       [0x14a, 0x14a, 0x1ca, 0x1ca, 0x14a, 0x212]>;
defm V_LERP_U8             : Row<VOP3<I32_I32_I32_I32>,       [0x14d, 0x14d, 0x1cd, 0x1cd, 0x14d, 0x215]>, Commutes;
defm V_ALIGNBIT_B32        : Row<VOP3<Align>,                 [0x14e, 0x14e, 0x1ce, _____, _____, 0x216]>;
defm V_ALIGNBIT_B32_opsel  : Row<VOP3<I32_I32_I32_I32_OpSel>, [_____, _____, _____, 0x1ce, 0x14e, _____]>;
defm V_ALIGNBYTE_B32       : Row<VOP3<Align>,                 [0x14f, 0x14f, 0x1cf, _____, _____, 0x217]>;
defm V_ALIGNBYTE_B32_opsel : Row<VOP3<I32_I32_I32_I32_OpSel>, [_____, _____, _____, 0x1cf, 0x14f, _____]>;
defm V_MIN3_I32            : Row<VOP3<I32_I32_I32_I32>,       [0x152, 0x152, 0x1d1, 0x1d1, 0x152, 0x21a]>, Commutes;
defm V_MIN3_U32            : Row<VOP3<I32_I32_I32_I32>,       [0x153, 0x153, 0x1d2, 0x1d2, 0x153, 0x21b]>, Commutes;
defm V_MAX3_I32            : Row<VOP3<I32_I32_I32_I32>,       [0x155, 0x155, 0x1d4, 0x1d4, 0x155, 0x21d]>, Commutes;
defm V_MAX3_U32            : Row<VOP3<I32_I32_I32_I32>,       [0x156, 0x156, 0x1d5, 0x1d5, 0x156, 0x21e]>, Commutes;
defm V_MED3_I32            : Row<VOP3<I32_I32_I32_I32>,       [0x158, 0x158, 0x1d7, 0x1d7, 0x158, 0x220]>, Commutes;
defm V_MED3_U32            : Row<VOP3<I32_I32_I32_I32>,       [0x159, 0x159, 0x1d8, 0x1d8, 0x159, 0x221]>, Commutes;
defm V_SAD_U8              : Row<VOP3<I32_I32_I32_I32_Clamp>, [0x15a, 0x15a, 0x1d9, 0x1d9, 0x15a, 0x222]>, Commutes;
defm V_SAD_HI_U8           : Row<VOP3<I32_I32_I32_I32_Clamp>, [0x15b, 0x15b, 0x1da, 0x1da, 0x15b, 0x223]>, Commutes;
defm V_SAD_U16             : Row<VOP3<I32_I32_I32_I32_Clamp>, [0x15c, 0x15c, 0x1db, 0x1db, 0x15c, 0x224]>, Commutes;
defm V_SAD_U32             : Row<VOP3<I32_I32_I32_I32_Clamp>, [0x15d, 0x15d, 0x1dc, 0x1dc, 0x15d, 0x225]>, Commutes;
defm V_MUL_LO_U32          : Row<VOP3<I32_I32_I32_NoDpp>,     [0x169, 0x169, 0x285, 0x285, 0x169, 0x32c]>, Multiplies;
defm V_MUL_HI_U32          : Row<VOP3<I32_I32_I32_NoDpp>,     [0x16a, 0x16a, 0x286, 0x286, 0x16a, 0x32d]>, Multiplies;
defm V_MUL_LO_I32          : Row<VOP3<I32_I32_I32_NoDpp>,     [0x16b, 0x16b, _____, _____, 0x16b],
                                 [isBeforeGFX10_3]>, Multiplies;
defm V_MUL_HI_I32          : Row<VOP3<I32_I32_I32_NoDpp>,     [0x16c, 0x16c, 0x287, 0x287, 0x16c, 0x32e]>, Multiplies;
defm V_MSAD_U8             : Row<VOP3<I32_I32_I32_I32_Clamp>, [0x171, 0x171, 0x1e4, 0x1e4, 0x171, 0x239]>;
defm V_XOR3_B32            : Row<VOP3<I32_I32_I32_I32>,       [_____, _____, _____, _____, 0x178, 0x240]>, Commutes;
defm V_PERM_B32            : Row<VOP3<I32_I32_I32_I32>,       [_____, _____, 0x1ed, 0x1ed, 0x344, 0x244]>;
defm V_XAD_U32             : Row<VOP3<I32_I32_I32_I32>,       [_____, _____, _____, 0x1f3, 0x345, 0x245]>, Commutes;
defm V_LSHL_ADD_U32        : Row<VOP3<I32_I32_I32_I32>,       [_____, _____, _____, 0x1fd, 0x346, 0x246]>;
defm V_ADD_LSHL_U32        : Row<VOP3<I32_I32_I32_I32>,       [_____, _____, _____, 0x1fe, 0x347, 0x247]>, Commutes;
defm V_ADD3_U32            : Row<VOP3<I32_I32_I32_I32>,       [_____, _____, _____, 0x1ff, 0x36d, 0x255]>, Commutes;
defm V_LSHL_OR_B32         : Row<VOP3<I32_I32_I32_I32>,       [_____, _____, _____, 0x200, 0x36f, 0x256]>;
defm V_AND_OR_B32          : Row<VOP3<I32_I32_I32_I32>,       [_____, _____, _____, 0x201, 0x371, 0x257]>, Commutes;
defm V_OR3_B32             : Row<VOP3<I32_I32_I32_I32>,       [_____, _____, _____, 0x202, 0x372, 0x258]>, Commutes;
defm V_PERMLANE16_B32      : Row<PermuteLanes,                [_____, _____, _____, _____, 0x377, 0x25b]>, CrossLane;
defm V_PERMLANEX16_B32     : Row<PermuteLanes,                [_____, _____, _____, _____, 0x378, 0x25c]>, CrossLane;
defm V_MAXMIN_U32          : Row<VOP3<I32_I32_I32_I32>,       [_____, _____, _____, _____, _____, 0x262]>;
defm V_MINMAX_U32          : Row<VOP3<I32_I32_I32_I32>,       [_____, _____, _____, _____, _____, 0x263]>;
defm V_MAXMIN_I32          : Row<VOP3<I32_I32_I32_I32>,       [_____, _____, _____, _____, _____, 0x264]>;
defm V_MINMAX_I32          : Row<VOP3<I32_I32_I32_I32>,       [_____, _____, _____, _____, _____, 0x265]>;

// GFX8 and GFX9 take v_mul_lo_i32 as another name for v_mul_lo_u32.
def : RowEncoding<"V_MUL_LO_I32", !head(VOP3<I32_I32_I32_NoDpp>.Forms), OnlyEncodedOn<GFX8_9, VOP3_GFX8>, 0x285,
                  [isGFX8GFX9], "v_mul_lo_i32">;

// GFX10 marks an addition that writes no carry.
class NoCarry<string operation, string type> {
  list<string> Names = ["", "", "", "v_"#operation#"_"#type, "v_"#operation#"_nc_"#type];
}
//                                             GFX6   GFX7   GFX8   GFX9   GFX10  GFX11
defm V_ADD_I32 : Row<VOP3<I32_I32_I32_Clamp>, [_____, _____, _____, 0x29c, 0x37f, 0x326],
                     [], NoCarry<"add", "i32">.Names>, Commutes;
defm V_SUB_I32 : Row<VOP3<I32_I32_I32_Clamp>, [_____, _____, _____, 0x29d, 0x376, 0x325],
                     [], NoCarry<"sub", "i32">.Names>;
defm V_ADD_I16 : Row<VOP3<I16_I16_I16_OpSel>, [_____, _____, _____, 0x29e, 0x30d], [], NoCarry<"add", "i16">.Names>;
defm V_SUB_I16 : Row<VOP3<I16_I16_I16_OpSel>, [_____, _____, _____, 0x29f, 0x30e], [], NoCarry<"sub", "i16">.Names>;

//===-- Wide integers -----------------------------------------------------===//

//                                                       GFX6   GFX7   GFX8   GFX9   GFX10  GFX11
defm V_LSHL_B64          : Row<VOP3<I64_I64_I32>,       [0x161, 0x161, _____, _____, _____]>, Costs<Write64Bit>;
defm V_LSHR_B64          : Row<VOP3<I64_I64_I32>,       [0x162, 0x162, _____, _____, _____]>, Costs<Write64Bit>;
defm V_ASHR_I64          : Row<VOP3<I64_I64_I32>,       [0x163, 0x163, _____, _____, _____]>, Costs<Write64Bit>;
defm V_LSHLREV_B64       : Row<VOP3<I64_I32_I64>,       [_____, _____, 0x28f, 0x28f, 0x2ff, 0x33c]>, Costs<Write64Bit>;
defm V_LSHRREV_B64       : Row<VOP3<I64_I32_I64>,       [_____, _____, 0x290, 0x290, 0x300, 0x33d]>, Costs<Write64Bit>;
defm V_ASHRREV_I64       : Row<VOP3<I64_I32_I64>,       [_____, _____, 0x291, 0x291, 0x301, 0x33e]>, Costs<Write64Bit>;
defm V_QSAD_PK_U16_U8    : Row<VOP3<I64_I64_I32_I64>,   [_____, 0x172, 0x1e5, 0x1e5, 0x172, 0x23a]>,
                               EarlyClobber, QuarterRate;
defm V_MQSAD_PK_U16_U8   : Row<VOP3<I64_I64_I32_I64>,   [0x173, 0x173, 0x1e6, 0x1e6, 0x173, 0x23b]>, EarlyClobber;
defm V_MQSAD_U32_U8      : Row<VOP3<I128_I64_I32_I128>, [_____, 0x175, 0x1e7, 0x1e7, 0x175, 0x23d]>,
                               EarlyClobber, QuarterRate;
defm V_MAD_U64_U32       : Row<VOP3<WideMultiplyAdd>,   [_____, 0x176, 0x1e8, 0x1e8, 0x176, _____]>, Multiplies;
defm V_MAD_I64_I32       : Row<VOP3<WideMultiplyAdd>,   [_____, 0x177, 0x1e9, 0x1e9, 0x177, _____]>, Multiplies;
defm V_MAD_U64_U32_gfx11 : Row<VOP3<WideMultiplyAdd>,   [_____, _____, _____, _____, _____, 0x2fe]>,
                               Multiplies, EarlyClobber;
defm V_MAD_I64_I32_gfx11 : Row<VOP3<WideMultiplyAdd>,   [_____, _____, _____, _____, _____, 0x2ff]>,
                               Multiplies, EarlyClobber;

//===-- 16 bits, clearing the result's high half --------------------------===//

// GFX9 calls these legacy, and gives their mnemonics to the rows below.
class Legacy<string operation, string type> {
  defvar plain = "v_"#operation#"_"#type;
  list<string> Names = ["", "", plain, "v_"#operation#"_legacy_"#type, plain];
}
//                                                       GFX6   GFX7   GFX8   GFX9   GFX10
defm V_MAD_F16       : Row<VOP3<F16_F16_F16_F16>,       [_____, _____, 0x1ea, 0x1ea, _____],
                           [], Legacy<"mad", "f16">.Names>, Commutes;
defm V_MAD_U16       : Row<VOP3<I16_I16_I16_I16_Clamp>, [_____, _____, 0x1eb, 0x1eb, _____],
                           [], Legacy<"mad", "u16">.Names>, Commutes;
defm V_MAD_I16       : Row<VOP3<I16_I16_I16_I16_Clamp>, [_____, _____, 0x1ec, 0x1ec, _____],
                           [], Legacy<"mad", "i16">.Names>, Commutes;
defm V_FMA_F16       : Row<VOP3<F16_F16_F16_F16>,       [_____, _____, 0x1ee, 0x1ee, _____],
                           [], Legacy<"fma", "f16">.Names>, Commutes;
defm V_DIV_FIXUP_F16 : Row<VOP3<F16_F16_F16_F16>,       [_____, _____, 0x1ef, 0x1ef, _____],
                           [], Legacy<"div_fixup", "f16">.Names>;

//===-- 16 bits, in either half -------------------------------------------===//

//                                                            GFX6   GFX7   GFX8   GFX9   GFX10  GFX11
defm V_MAD_F16_gfx9       : Row<VOP3<F16_F16_F16_F16_OpSel>, [_____, _____, _____, 0x203, _____]>, Commutes;
defm V_MAD_U16_gfx9       : Row<VOP3<I16_I16_I16_I16_OpSel>, [_____, _____, _____, 0x204, 0x340, 0x241]>, Commutes;
defm V_MAD_I16_gfx9       : Row<VOP3<I16_I16_I16_I16_OpSel>, [_____, _____, _____, 0x205, 0x35e, 0x253]>, Commutes;
defm V_FMA_F16_gfx9       : Row<VOP3<F16_F16_F16_F16_OpSel>, [_____, _____, _____, 0x206, 0x34b, 0x248]>, Commutes;
defm V_DIV_FIXUP_F16_gfx9 : Row<VOP3<F16_F16_F16_F16_OpSel>, [_____, _____, _____, 0x207, 0x35f, 0x254]>;
defm V_MAD_U32_U16        : Row<VOP3<I32_I16_I16_I32_OpSel>, [_____, _____, _____, 0x1f1, 0x373, 0x259]>, Commutes;
defm V_MAD_I32_I16        : Row<VOP3<I32_I16_I16_I32_OpSel>, [_____, _____, _____, 0x1f2, 0x375, 0x25a]>, Commutes;
defm V_MIN3_F16           : Row<VOP3<F16_F16_F16_F16_OpSel>, [_____, _____, _____, 0x1f4, 0x351, 0x249]>;
defm V_MIN3_I16           : Row<VOP3<I16_I16_I16_I16_OpSel>, [_____, _____, _____, 0x1f5, 0x352, 0x24a]>;
defm V_MIN3_U16           : Row<VOP3<I16_I16_I16_I16_OpSel>, [_____, _____, _____, 0x1f6, 0x353, 0x24b]>;
defm V_MAX3_F16           : Row<VOP3<F16_F16_F16_F16_OpSel>, [_____, _____, _____, 0x1f7, 0x354, 0x24c]>;
defm V_MAX3_I16           : Row<VOP3<I16_I16_I16_I16_OpSel>, [_____, _____, _____, 0x1f8, 0x355, 0x24d]>;
defm V_MAX3_U16           : Row<VOP3<I16_I16_I16_I16_OpSel>, [_____, _____, _____, 0x1f9, 0x356, 0x24e]>;
defm V_MED3_F16           : Row<VOP3<F16_F16_F16_F16_OpSel>, [_____, _____, _____, 0x1fa, 0x357, 0x24f]>;
defm V_MED3_I16           : Row<VOP3<I16_I16_I16_I16_OpSel>, [_____, _____, _____, 0x1fb, 0x358, 0x250]>;
defm V_MED3_U16           : Row<VOP3<I16_I16_I16_I16_OpSel>, [_____, _____, _____, 0x1fc, 0x359, 0x251]>;
defm V_CVT_PKNORM_I16_F16 : Row<VOP3<I32_F16_F16_OpSel>,     [_____, _____, _____, 0x299, 0x312]>;
defm V_CVT_PKNORM_U16_F16 : Row<VOP3<I32_F16_F16_OpSel>,     [_____, _____, _____, 0x29a, 0x313]>;
defm V_PACK_B32_F16       : Row<VOP3<I32_F16_F16_OpSel>,     [_____, _____, _____, 0x2a0, 0x311]>;
defm V_ADD_NC_U16         : Row<VOP3<I16_I16_I16_OpSel>,     [_____, _____, _____, _____, 0x303]>, Commutes;
defm V_SUB_NC_U16         : Row<VOP3<I16_I16_I16_OpSel>,     [_____, _____, _____, _____, 0x304]>;
defm V_MUL_LO_U16_opsel   : Row<VOP3<I16_I16_I16_OpSel>,     [_____, _____, _____, _____, 0x305, _____]>, Commutes;
defm V_LSHRREV_B16_opsel  : Row<VOP3<I16_I16_I16_OpSel>,     [_____, _____, _____, _____, 0x307, _____]>;
defm V_ASHRREV_I16_opsel  : Row<VOP3<I16_I16_I16_OpSel>,     [_____, _____, _____, _____, 0x308, _____]>;
defm V_MAX_U16_opsel      : Row<VOP3<I16_I16_I16_OpSel>,     [_____, _____, _____, _____, 0x309, _____]>, Commutes;
defm V_MAX_I16_opsel      : Row<VOP3<I16_I16_I16_OpSel>,     [_____, _____, _____, _____, 0x30a, _____]>, Commutes;
defm V_MIN_U16_opsel      : Row<VOP3<I16_I16_I16_OpSel>,     [_____, _____, _____, _____, 0x30b, _____]>, Commutes;
defm V_MIN_I16_opsel      : Row<VOP3<I16_I16_I16_OpSel>,     [_____, _____, _____, _____, 0x30c, _____]>, Commutes;
defm V_LSHLREV_B16_opsel  : Row<VOP3<I16_I16_I16_OpSel>,     [_____, _____, _____, _____, 0x314, _____]>;

//===-- Only with the halves of GFX11 -------------------------------------===//

//                                                              GFX6   GFX7   GFX8   GFX9   GFX10  GFX11
defm V_ALIGNBIT_B32   : Row<VOP3<AlignByHalf, true>,           [_____, _____, _____, _____, _____, 0x216]>;
defm V_ALIGNBYTE_B32  : Row<VOP3<AlignByHalf, true>,           [_____, _____, _____, _____, _____, 0x217]>;
defm V_CNDMASK_B16    : Row<VOP3<HalfSelect, true>,            [_____, _____, _____, _____, _____, 0x25d]>;
defm V_MAXMIN_F16     : Row<VOP3<F16_F16_F16_F16_OpSel, true>, [_____, _____, _____, _____, _____, 0x260]>;
defm V_MINMAX_F16     : Row<VOP3<F16_F16_F16_F16_OpSel, true>, [_____, _____, _____, _____, _____, 0x261]>;
defm V_DOT2_F16_F16   : Row<VOP3<HalfDotF16, true>,            [_____, _____, _____, _____, _____, 0x266],
                            [HasDot9Insts]>;
defm V_DOT2_BF16_BF16 : Row<VOP3<HalfDotBF16, true>,           [_____, _____, _____, _____, _____, 0x267],
                            [HasDot9Insts]>;
defm V_AND_B16        : Row<VOP3<I16_I16_I16, true>,           [_____, _____, _____, _____, _____, 0x362]>, Commutes;
defm V_OR_B16         : Row<VOP3<I16_I16_I16, true>,           [_____, _____, _____, _____, _____, 0x363]>, Commutes;
defm V_XOR_B16        : Row<VOP3<I16_I16_I16, true>,           [_____, _____, _____, _____, _____, 0x364]>, Commutes;
