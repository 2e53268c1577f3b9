// Scalar arithmetic and control flow.

include "amdgpu/instructions/forms/ScalarALU.td"

//===-- SOP2 --------------------------------------------------------------===//

//                                              GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm S_ADD_U32         : Row<SOP2<32, 32, 32>, [0x00, 0x00, 0x00, 0x00, 0x00]>, SetsSCC, Commutes;
defm S_SUB_U32         : Row<SOP2<32, 32, 32>, [0x01, 0x01, 0x01, 0x01, 0x01]>, SetsSCC;
defm S_ADD_I32         : Row<SOP2<32, 32, 32>, [0x02, 0x02, 0x02, 0x02, 0x02]>, SetsSCC, Commutes;
defm S_SUB_I32         : Row<SOP2<32, 32, 32>, [0x03, 0x03, 0x03, 0x03, 0x03]>, SetsSCC;
defm S_ADDC_U32        : Row<SOP2<32, 32, 32>, [0x04, 0x04, 0x04, 0x04, 0x04]>, Updates<[SCC]>, Commutes;
defm S_SUBB_U32        : Row<SOP2<32, 32, 32>, [0x05, 0x05, 0x05, 0x05, 0x05]>, Updates<[SCC]>;
defm S_MIN_I32         : Row<SOP2<32, 32, 32>, [0x06, 0x06, 0x06, 0x06, 0x06, 0x12]>, SetsSCC, Commutes;
defm S_MIN_U32         : Row<SOP2<32, 32, 32>, [0x07, 0x07, 0x07, 0x07, 0x07, 0x13]>, SetsSCC, Commutes;
defm S_MAX_I32         : Row<SOP2<32, 32, 32>, [0x08, 0x08, 0x08, 0x08, 0x08, 0x14]>, SetsSCC, Commutes;
defm S_MAX_U32         : Row<SOP2<32, 32, 32>, [0x09, 0x09, 0x09, 0x09, 0x09, 0x15]>, SetsSCC, Commutes;
defm S_CSELECT_B32     : Row<SOP2<32, 32, 32>, [0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x30]>, Reads<[SCC]>;
defm S_CSELECT_B64     : Row<SOP2<64, 64, 64>, [0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x31]>, Reads<[SCC]>;
defm S_AND_B32         : Row<SOP2<32, 32, 32>, [0x0e, 0x0e, 0x0c, 0x0c, 0x0e, 0x16]>, SetsSCC, Commutes;
defm S_AND_B64         : Row<SOP2<64, 64, 64>, [0x0f, 0x0f, 0x0d, 0x0d, 0x0f, 0x17]>, SetsSCC, Commutes;
defm S_OR_B32          : Row<SOP2<32, 32, 32>, [0x10, 0x10, 0x0e, 0x0e, 0x10, 0x18]>, SetsSCC, Commutes;
defm S_OR_B64          : Row<SOP2<64, 64, 64>, [0x11, 0x11, 0x0f, 0x0f, 0x11, 0x19]>, SetsSCC, Commutes;
defm S_XOR_B32         : Row<SOP2<32, 32, 32>, [0x12, 0x12, 0x10, 0x10, 0x12, 0x1a]>, SetsSCC, Commutes;
defm S_XOR_B64         : Row<SOP2<64, 64, 64>, [0x13, 0x13, 0x11, 0x11, 0x13, 0x1b]>, SetsSCC, Commutes;
defm S_ANDN2_B32       : Row<SOP2<32, 32, 32>, [0x14, 0x14, 0x12, 0x12, 0x14, 0x22]>, SetsSCC;
defm S_ANDN2_B64       : Row<SOP2<64, 64, 64>, [0x15, 0x15, 0x13, 0x13, 0x15, 0x23]>, SetsSCC;
defm S_ORN2_B32        : Row<SOP2<32, 32, 32>, [0x16, 0x16, 0x14, 0x14, 0x16, 0x24]>, SetsSCC;
defm S_ORN2_B64        : Row<SOP2<64, 64, 64>, [0x17, 0x17, 0x15, 0x15, 0x17, 0x25]>, SetsSCC;
defm S_NAND_B32        : Row<SOP2<32, 32, 32>, [0x18, 0x18, 0x16, 0x16, 0x18, 0x1c]>, SetsSCC, Commutes;
defm S_NAND_B64        : Row<SOP2<64, 64, 64>, [0x19, 0x19, 0x17, 0x17, 0x19, 0x1d]>, SetsSCC, Commutes;
defm S_NOR_B32         : Row<SOP2<32, 32, 32>, [0x1a, 0x1a, 0x18, 0x18, 0x1a, 0x1e]>, SetsSCC, Commutes;
defm S_NOR_B64         : Row<SOP2<64, 64, 64>, [0x1b, 0x1b, 0x19, 0x19, 0x1b, 0x1f]>, SetsSCC, Commutes;
defm S_XNOR_B32        : Row<SOP2<32, 32, 32>, [0x1c, 0x1c, 0x1a, 0x1a, 0x1c, 0x20]>, SetsSCC, Commutes;
defm S_XNOR_B64        : Row<SOP2<64, 64, 64>, [0x1d, 0x1d, 0x1b, 0x1b, 0x1d, 0x21]>, SetsSCC, Commutes;
defm S_LSHL_B32        : Row<SOP2<32, 32, 32>, [0x1e, 0x1e, 0x1c, 0x1c, 0x1e, 0x08]>, SetsSCC;
defm S_LSHL_B64        : Row<SOP2<64, 64, 32>, [0x1f, 0x1f, 0x1d, 0x1d, 0x1f, 0x09]>, SetsSCC;
defm S_LSHR_B32        : Row<SOP2<32, 32, 32>, [0x20, 0x20, 0x1e, 0x1e, 0x20, 0x0a]>, SetsSCC;
defm S_LSHR_B64        : Row<SOP2<64, 64, 32>, [0x21, 0x21, 0x1f, 0x1f, 0x21, 0x0b]>, SetsSCC;
defm S_ASHR_I32        : Row<SOP2<32, 32, 32>, [0x22, 0x22, 0x20, 0x20, 0x22, 0x0c]>, SetsSCC;
defm S_ASHR_I64        : Row<SOP2<64, 64, 32>, [0x23, 0x23, 0x21, 0x21, 0x23, 0x0d]>, SetsSCC;
defm S_BFM_B32         : Row<SOP2<32, 32, 32>, [0x24, 0x24, 0x22, 0x22, 0x24, 0x2a]>, Repeatable;
defm S_BFM_B64         : Row<SOP2<64, 32, 32>, [0x25, 0x25, 0x23, 0x23, 0x25, 0x2b]>, Repeatable;
defm S_MUL_I32         : Row<SOP2<32, 32, 32>, [0x26, 0x26, 0x24, 0x24, 0x26, 0x2c]>, Repeatable, Commutes;
defm S_BFE_U32         : Row<SOP2<32, 32, 32>, [0x27, 0x27, 0x25, 0x25, 0x27, 0x26]>, SetsSCC;
defm S_BFE_I32         : Row<SOP2<32, 32, 32>, [0x28, 0x28, 0x26, 0x26, 0x28, 0x27]>, SetsSCC;
defm S_BFE_U64         : Row<SOP2<64, 64, 32>, [0x29, 0x29, 0x27, 0x27, 0x29, 0x28]>, SetsSCC;
defm S_BFE_I64         : Row<SOP2<64, 64, 32>, [0x2a, 0x2a, 0x28, 0x28, 0x2a, 0x29]>, SetsSCC;
defm S_ABSDIFF_I32     : Row<SOP2<32, 32, 32>, [0x2c, 0x2c, 0x2a, 0x2a, 0x2c, 0x06]>, SetsSCC, Commutes;
defm S_LSHL1_ADD_U32   : Row<SOP2<32, 32, 32>, [____, ____, ____, 0x2e, 0x2e, 0x0e]>, SetsSCC;
defm S_LSHL2_ADD_U32   : Row<SOP2<32, 32, 32>, [____, ____, ____, 0x2f, 0x2f, 0x0f]>, SetsSCC;
defm S_LSHL3_ADD_U32   : Row<SOP2<32, 32, 32>, [____, ____, ____, 0x30, 0x30, 0x10]>, SetsSCC;
defm S_LSHL4_ADD_U32   : Row<SOP2<32, 32, 32>, [____, ____, ____, 0x31, 0x31, 0x11]>, SetsSCC;
defm S_PACK_LL_B32_B16 : Row<SOP2<32, 32, 32>, [____, ____, ____, 0x32, 0x32]>, Repeatable;
defm S_PACK_LH_B32_B16 : Row<SOP2<32, 32, 32>, [____, ____, ____, 0x33, 0x33]>, Repeatable;
defm S_PACK_HH_B32_B16 : Row<SOP2<32, 32, 32>, [____, ____, ____, 0x34, 0x34]>, Repeatable;
defm S_PACK_HL_B32_B16 : Row<SOP2<32, 32, 32>, [____, ____, ____, ____, ____, 0x35]>, Repeatable;
defm S_MUL_HI_U32      : Row<SOP2<32, 32, 32>, [____, ____, ____, 0x2c, 0x35, 0x2d]>, Repeatable, Commutes;
defm S_MUL_HI_I32      : Row<SOP2<32, 32, 32>, [____, ____, ____, 0x2d, 0x36, 0x2e]>, Repeatable, Commutes;

//                                                                GFX6  GFX7  GFX8  GFX9  GFX10
defm S_CBRANCH_G_FORK  : Row<SOP2NoResult<SCSrc_b64, SCSrc_b64>, [0x2b, 0x2b, 0x29, 0x29, ____]>;
defm S_RFE_RESTORE_B64 : Row<SOP2NoResult<SSrc_b64, SSrc_b32>,   [____, ____, 0x2b, 0x2b, ____]>, SideEffects;

//===-- SOP1 --------------------------------------------------------------===//

//                                               GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm S_MOV_B32              : Row<SOP1<32, 32>, [0x03, 0x03, 0x00, 0x00, 0x03, 0x00]>, MovesImmediate, Cheap;
defm S_MOV_B64              : Row<SOP1<64, 64>, [0x04, 0x04, 0x01, 0x01, 0x04, 0x01]>, MovesImmediate, Cheap;
defm S_CMOV_B32             : Row<SOP1<32, 32>, [0x05, 0x05, 0x02, 0x02, 0x05, 0x02]>, Reads<[SCC]>;
defm S_CMOV_B64             : Row<SOP1<64, 64>, [0x06, 0x06, 0x03, 0x03, 0x06, 0x03]>, Reads<[SCC]>;
defm S_NOT_B32              : Row<SOP1<32, 32>, [0x07, 0x07, 0x04, 0x04, 0x07, 0x1e]>, SetsSCC;
defm S_NOT_B64              : Row<SOP1<64, 64>, [0x08, 0x08, 0x05, 0x05, 0x08, 0x1f]>, SetsSCC;
defm S_WQM_B32              : Row<SOP1<32, 32>, [0x09, 0x09, 0x06, 0x06, 0x09, 0x1c]>, SetsSCC;
defm S_WQM_B64              : Row<SOP1<64, 64>, [0x0a, 0x0a, 0x07, 0x07, 0x0a, 0x1d]>, SetsSCC;
defm S_BREV_B32             : Row<SOP1<32, 32>, [0x0b, 0x0b, 0x08, 0x08, 0x0b, 0x04]>, Cheap;
defm S_BREV_B64             : Row<SOP1<64, 64>, [0x0c, 0x0c, 0x09, 0x09, 0x0c, 0x05]>, Cheap;
defm S_BCNT0_I32_B32        : Row<SOP1<32, 32>, [0x0d, 0x0d, 0x0a, 0x0a, 0x0d, 0x16]>, SetsSCC;
defm S_BCNT0_I32_B64        : Row<SOP1<32, 64>, [0x0e, 0x0e, 0x0b, 0x0b, 0x0e, 0x17]>, SetsSCC;
defm S_BCNT1_I32_B32        : Row<SOP1<32, 32>, [0x0f, 0x0f, 0x0c, 0x0c, 0x0f, 0x18]>, SetsSCC;
defm S_BCNT1_I32_B64        : Row<SOP1<32, 64>, [0x10, 0x10, 0x0d, 0x0d, 0x10, 0x19]>, SetsSCC;
defm S_FF0_I32_B32          : Row<SOP1<32, 32>, [0x11, 0x11, 0x0e, 0x0e, 0x11, ____]>, Repeatable;
defm S_FF0_I32_B64          : Row<SOP1<32, 64>, [0x12, 0x12, 0x0f, 0x0f, 0x12, ____]>, Repeatable;
defm S_FF1_I32_B32          : Row<SOP1<32, 32>, [0x13, 0x13, 0x10, 0x10, 0x13, 0x08]>, Repeatable;
defm S_FF1_I32_B64          : Row<SOP1<32, 64>, [0x14, 0x14, 0x11, 0x11, 0x14, 0x09]>, Repeatable;
defm S_FLBIT_I32_B32        : Row<SOP1<32, 32>, [0x15, 0x15, 0x12, 0x12, 0x15, 0x0a]>, Repeatable;
defm S_FLBIT_I32_B64        : Row<SOP1<32, 64>, [0x16, 0x16, 0x13, 0x13, 0x16, 0x0b]>, Repeatable;
defm S_FLBIT_I32            : Row<SOP1<32, 32>, [0x17, 0x17, 0x14, 0x14, 0x17, 0x0c]>, Repeatable;
defm S_FLBIT_I32_I64        : Row<SOP1<32, 64>, [0x18, 0x18, 0x15, 0x15, 0x18, 0x0d]>, Repeatable;
defm S_SEXT_I32_I8          : Row<SOP1<32, 32>, [0x19, 0x19, 0x16, 0x16, 0x19, 0x0e]>, Repeatable;
defm S_SEXT_I32_I16         : Row<SOP1<32, 32>, [0x1a, 0x1a, 0x17, 0x17, 0x1a, 0x0f]>, Repeatable;
defm S_QUADMASK_B32         : Row<SOP1<32, 32>, [0x2c, 0x2c, 0x28, 0x28, 0x2c, 0x1a]>, SetsSCC;
defm S_QUADMASK_B64         : Row<SOP1<64, 64>, [0x2d, 0x2d, 0x29, 0x29, 0x2d, 0x1b]>, SetsSCC;
defm S_ABS_I32              : Row<SOP1<32, 32>, [0x34, 0x34, 0x30, 0x30, 0x34, 0x15]>, SetsSCC;
defm S_BITREPLICATE_B64_B32 : Row<SOP1<64, 32>, [____, ____, ____, 0x37, 0x3b, 0x14]>, Repeatable;

//                                             GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm S_AND_SAVEEXEC_B64   : Row<SOP1<64, 64>, [0x24, 0x24, 0x20, 0x20, 0x24, 0x21]>, SetsExec;
defm S_OR_SAVEEXEC_B64    : Row<SOP1<64, 64>, [0x25, 0x25, 0x21, 0x21, 0x25, 0x23]>, SetsExec;
defm S_XOR_SAVEEXEC_B64   : Row<SOP1<64, 64>, [0x26, 0x26, 0x22, 0x22, 0x26, 0x25]>, SetsExec;
defm S_ANDN2_SAVEEXEC_B64 : Row<SOP1<64, 64>, [0x27, 0x27, 0x23, 0x23, 0x27, 0x31]>, SetsExec;
defm S_ORN2_SAVEEXEC_B64  : Row<SOP1<64, 64>, [0x28, 0x28, 0x24, 0x24, 0x28, 0x33]>, SetsExec;
defm S_NAND_SAVEEXEC_B64  : Row<SOP1<64, 64>, [0x29, 0x29, 0x25, 0x25, 0x29, 0x27]>, SetsExec;
defm S_NOR_SAVEEXEC_B64   : Row<SOP1<64, 64>, [0x2a, 0x2a, 0x26, 0x26, 0x2a, 0x29]>, SetsExec;
defm S_XNOR_SAVEEXEC_B64  : Row<SOP1<64, 64>, [0x2b, 0x2b, 0x27, 0x27, 0x2b]>, SetsExec;
defm S_ANDN1_SAVEEXEC_B64 : Row<SOP1<64, 64>, [____, ____, ____, 0x33, 0x37, 0x2d]>, SetsExec;
defm S_ORN1_SAVEEXEC_B64  : Row<SOP1<64, 64>, [____, ____, ____, 0x34, 0x38, 0x2f]>, SetsExec;
defm S_ANDN1_WREXEC_B64   : Row<SOP1<64, 64>, [____, ____, ____, 0x35, 0x39, 0x35]>, SetsExec;
defm S_ANDN2_WREXEC_B64   : Row<SOP1<64, 64>, [____, ____, ____, 0x36, 0x3a, 0x37]>, SetsExec;
defm S_AND_SAVEEXEC_B32   : Row<SOP1<32, 32>, [____, ____, ____, ____, 0x3c, 0x20]>, SetsExec;
defm S_OR_SAVEEXEC_B32    : Row<SOP1<32, 32>, [____, ____, ____, ____, 0x3d, 0x22]>, SetsExec;
defm S_XOR_SAVEEXEC_B32   : Row<SOP1<32, 32>, [____, ____, ____, ____, 0x3e, 0x24]>, SetsExec;
defm S_ANDN2_SAVEEXEC_B32 : Row<SOP1<32, 32>, [____, ____, ____, ____, 0x3f, 0x30]>, SetsExec;
defm S_ORN2_SAVEEXEC_B32  : Row<SOP1<32, 32>, [____, ____, ____, ____, 0x40, 0x32]>, SetsExec;
defm S_NAND_SAVEEXEC_B32  : Row<SOP1<32, 32>, [____, ____, ____, ____, 0x41, 0x26]>, SetsExec;
defm S_NOR_SAVEEXEC_B32   : Row<SOP1<32, 32>, [____, ____, ____, ____, 0x42, 0x28]>, SetsExec;
defm S_XNOR_SAVEEXEC_B32  : Row<SOP1<32, 32>, [____, ____, ____, ____, 0x43, 0x2a]>, SetsExec;
defm S_ANDN1_SAVEEXEC_B32 : Row<SOP1<32, 32>, [____, ____, ____, ____, 0x44, 0x2c]>, SetsExec;
defm S_ORN1_SAVEEXEC_B32  : Row<SOP1<32, 32>, [____, ____, ____, ____, 0x45, 0x2e]>, SetsExec;
defm S_ANDN1_WREXEC_B32   : Row<SOP1<32, 32>, [____, ____, ____, ____, 0x46, 0x34]>, SetsExec;
defm S_ANDN2_WREXEC_B32   : Row<SOP1<32, 32>, [____, ____, ____, ____, 0x47, 0x36]>, SetsExec;

//                                                            GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm S_BITSET0_B32     : Row<SOP1InPlace<SReg_32>,           [0x1b, 0x1b, 0x18, 0x18, 0x1b, 0x10]>;
defm S_BITSET0_B64     : Row<SOP1InPlace<SReg_64>,           [0x1c, 0x1c, 0x19, 0x19, 0x1c, 0x11]>;
defm S_BITSET1_B32     : Row<SOP1InPlace<SReg_32>,           [0x1d, 0x1d, 0x1a, 0x1a, 0x1d, 0x12]>;
defm S_BITSET1_B64     : Row<SOP1InPlace<SReg_64>,           [0x1e, 0x1e, 0x1b, 0x1b, 0x1e, 0x13]>;
defm S_GETPC_B64       : Row<SOP1NoSource<SReg_64>,          [0x1f, 0x1f, 0x1c, 0x1c, 0x1f, 0x47]>;
defm S_SETPC_B64       : Row<SOP1NoResult<SReg_64>,          [0x20, 0x20, 0x1d, 0x1d, 0x20, 0x48]>, JumpsIndirectly;
defm S_SWAPPC_B64      : Row<SOP1<64, 64>,                   [0x21, 0x21, 0x1e, 0x1e, 0x21, 0x49]>, Calls;
defm S_RFE_B64         : Row<SOP1NoResult<SReg_64>,          [0x22, 0x22, 0x1f, 0x1f, 0x22, 0x4a]>;
defm S_MOVRELS_B32     : Row<SOP1Of<SReg_32, SReg_32>,       [0x2e, 0x2e, 0x2a, 0x2a, 0x2e, 0x40]>, Reads<[M0]>;
defm S_MOVRELS_B64     : Row<SOP1Of<SReg_64, SReg_64>,       [0x2f, 0x2f, 0x2b, 0x2b, 0x2f, 0x41]>, Reads<[M0]>;
defm S_MOVRELD_B32     : Row<SOP1Indexed<SReg_32, SSrc_b32>, [0x30, 0x30, 0x2c, 0x2c, 0x30, 0x42]>, Reads<[M0]>;
defm S_MOVRELD_B64     : Row<SOP1Indexed<SReg_64, SSrc_b64>, [0x31, 0x31, 0x2d, 0x2d, 0x31, 0x43]>, Reads<[M0]>;
defm S_MOVRELSD_2_B32  : Row<SOP1<32, 32>,                   [____, ____, ____, ____, 0x49, 0x44]>, Reads<[M0]>;
defm S_CBRANCH_JOIN    : Row<SOP1NoResult<SReg_32>,          [0x32, 0x32, 0x2e, 0x2e, ____]>;
defm S_SET_GPR_IDX_IDX : Row<SOP1NoResult<SSrc_b32>,         [____, ____, 0x32, 0x32, ____]>, Updates<[M0, MODE]>;
defm S_SENDMSG_RTN_B32 : Row<SOP1Of<SReg_32, SendMsg>,       [____, ____, ____, ____, ____, 0x4c]>, SideEffects;
defm S_SENDMSG_RTN_B64 : Row<SOP1Of<SReg_64, SendMsg>,       [____, ____, ____, ____, ____, 0x4d]>, SideEffects;

//===-- SOPC --------------------------------------------------------------===//

//                                      GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm S_CMP_EQ_I32  : Row<SOPC<32, 32>, [0x00, 0x00, 0x00, 0x00, 0x00]>, ComparesAs<"S_CMP_EQ_I32">;
defm S_CMP_LG_I32  : Row<SOPC<32, 32>, [0x01, 0x01, 0x01, 0x01, 0x01]>, ComparesAs<"S_CMP_LG_I32">;
defm S_CMP_GT_I32  : Row<SOPC<32, 32>, [0x02, 0x02, 0x02, 0x02, 0x02]>, ComparesAs<"S_CMP_LT_I32">;
defm S_CMP_GE_I32  : Row<SOPC<32, 32>, [0x03, 0x03, 0x03, 0x03, 0x03]>, ComparesAs<"S_CMP_LE_I32">;
defm S_CMP_LT_I32  : Row<SOPC<32, 32>, [0x04, 0x04, 0x04, 0x04, 0x04]>, ComparesAs<"S_CMP_GT_I32">;
defm S_CMP_LE_I32  : Row<SOPC<32, 32>, [0x05, 0x05, 0x05, 0x05, 0x05]>, ComparesAs<"S_CMP_GE_I32">;
defm S_CMP_EQ_U32  : Row<SOPC<32, 32>, [0x06, 0x06, 0x06, 0x06, 0x06]>, ComparesAs<"S_CMP_EQ_U32">;
defm S_CMP_LG_U32  : Row<SOPC<32, 32>, [0x07, 0x07, 0x07, 0x07, 0x07]>, ComparesAs<"S_CMP_LG_U32">;
defm S_CMP_GT_U32  : Row<SOPC<32, 32>, [0x08, 0x08, 0x08, 0x08, 0x08]>, ComparesAs<"S_CMP_LT_U32">;
defm S_CMP_GE_U32  : Row<SOPC<32, 32>, [0x09, 0x09, 0x09, 0x09, 0x09]>, ComparesAs<"S_CMP_LE_U32">;
defm S_CMP_LT_U32  : Row<SOPC<32, 32>, [0x0a, 0x0a, 0x0a, 0x0a, 0x0a]>, ComparesAs<"S_CMP_GT_U32">;
defm S_CMP_LE_U32  : Row<SOPC<32, 32>, [0x0b, 0x0b, 0x0b, 0x0b, 0x0b]>, ComparesAs<"S_CMP_GE_U32">;
defm S_BITCMP0_B32 : Row<SOPC<32, 32>, [0x0c, 0x0c, 0x0c, 0x0c, 0x0c]>, SetsSCC;
defm S_BITCMP1_B32 : Row<SOPC<32, 32>, [0x0d, 0x0d, 0x0d, 0x0d, 0x0d]>, SetsSCC;
defm S_BITCMP0_B64 : Row<SOPC<64, 32>, [0x0e, 0x0e, 0x0e, 0x0e, 0x0e]>, SetsSCC;
defm S_BITCMP1_B64 : Row<SOPC<64, 32>, [0x0f, 0x0f, 0x0f, 0x0f, 0x0f]>, SetsSCC;
defm S_SETVSKIP    : Row<SOPC<32, 32>, [0x10, 0x10, 0x10, 0x10, ____]>, SetsSCC;
defm S_CMP_EQ_U64  : Row<SOPC<64, 64>, [____, ____, 0x12, 0x12, 0x12, 0x10]>, ComparesAs<"S_CMP_EQ_U64">;
defm S_CMP_LG_U64  : Row<SOPC<64, 64>, [____, ____, 0x13, 0x13, 0x13, 0x11]>, ComparesAs<"S_CMP_LG_U64">;

//                                                         GFX6  GFX7  GFX8  GFX9  GFX10
defm S_SET_GPR_IDX_ON : Row<SOPCOf<SSrc_b32, GPRIdxMode>, [____, ____, 0x11, 0x11, ____]>,
                            Updates<[M0, MODE]>, SideEffects;

//===-- SOPK --------------------------------------------------------------===//

//                                                   GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm S_MOVK_I32         : Row<SOPK<s16imm>,         [0x00, 0x00, 0x00, 0x00, 0x00]>, MovesImmediate, Repeatable;
defm S_VERSION          : Row<SOPKVersion,          [____, ____, ____, ____, 0x01]>;
defm S_CMOVK_I32        : Row<SOPK<s16imm>,         [0x02, 0x02, 0x01, 0x01, 0x02]>, Reads<[SCC]>;
defm S_CMPK_EQ_I32      : Row<SOPKNoResult<s16imm>, [0x03, 0x03, 0x02, 0x02, 0x03]>, SetsSCC, Compares;
defm S_CMPK_LG_I32      : Row<SOPKNoResult<s16imm>, [0x04, 0x04, 0x03, 0x03, 0x04]>, SetsSCC, Compares;
defm S_CMPK_GT_I32      : Row<SOPKNoResult<s16imm>, [0x05, 0x05, 0x04, 0x04, 0x05]>, SetsSCC, Compares;
defm S_CMPK_GE_I32      : Row<SOPKNoResult<s16imm>, [0x06, 0x06, 0x05, 0x05, 0x06]>, SetsSCC, Compares;
defm S_CMPK_LT_I32      : Row<SOPKNoResult<s16imm>, [0x07, 0x07, 0x06, 0x06, 0x07]>, SetsSCC, Compares;
defm S_CMPK_LE_I32      : Row<SOPKNoResult<s16imm>, [0x08, 0x08, 0x07, 0x07, 0x08]>, SetsSCC, Compares;
defm S_CMPK_EQ_U32      : Row<SOPKNoResult<u16imm>, [0x09, 0x09, 0x08, 0x08, 0x09]>, SetsSCC, Compares;
defm S_CMPK_LG_U32      : Row<SOPKNoResult<u16imm>, [0x0a, 0x0a, 0x09, 0x09, 0x0a]>, SetsSCC, Compares;
defm S_CMPK_GT_U32      : Row<SOPKNoResult<u16imm>, [0x0b, 0x0b, 0x0a, 0x0a, 0x0b]>, SetsSCC, Compares;
defm S_CMPK_GE_U32      : Row<SOPKNoResult<u16imm>, [0x0c, 0x0c, 0x0b, 0x0b, 0x0c]>, SetsSCC, Compares;
defm S_CMPK_LT_U32      : Row<SOPKNoResult<u16imm>, [0x0d, 0x0d, 0x0c, 0x0c, 0x0d]>, SetsSCC, Compares;
defm S_CMPK_LE_U32      : Row<SOPKNoResult<u16imm>, [0x0e, 0x0e, 0x0d, 0x0d, 0x0e]>, SetsSCC, Compares;
defm S_ADDK_I32         : Row<SOPKInPlace,          [0x0f, 0x0f, 0x0e, 0x0e, 0x0f]>, SetsSCC;
defm S_MULK_I32         : Row<SOPKInPlace,          [0x10, 0x10, 0x0f, 0x0f, 0x10]>;
defm S_GETREG_B32       : Row<SOPK<hwreg>,          [0x12, 0x12, 0x11, 0x11, 0x12, 0x11]>, Reads<[MODE]>, SideEffects;
defm S_SETREG_B32       : Row<SOPKSetRegister,      [0x13, 0x13, 0x12, 0x12, 0x13, 0x12]>, Updates<[MODE]>, SideEffects;
defm S_SETREG_IMM32_B32 : Row<SOPKSetWord,          [0x15, 0x15, 0x14, 0x14, 0x15, 0x13]>, Updates<[MODE]>, SideEffects;
defm S_WAITCNT_VSCNT    : Row<SOPKNoResult<s16imm>, [____, ____, ____, ____, 0x17, 0x18]>, OrdersMemory;
defm S_WAITCNT_VMCNT    : Row<SOPKNoResult<s16imm>, [____, ____, ____, ____, 0x18, 0x19]>, OrdersMemory;
defm S_WAITCNT_EXPCNT   : Row<SOPKNoResult<s16imm>, [____, ____, ____, ____, 0x19, 0x1a]>, OrdersMemory;
defm S_WAITCNT_LGKMCNT  : Row<SOPKNoResult<s16imm>, [____, ____, ____, ____, 0x1a, 0x1b]>, OrdersMemory;

//                                                                GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm S_CBRANCH_I_FORK : Row<SOPKNoResult<SOPPBrTarget, SReg_64>, [0x11, 0x11, 0x10, 0x10, ____]>;
defm S_CALL_B64       : Row<SOPK<SOPPBrTarget, SReg_64>,         [____, ____, ____, 0x15, 0x16, 0x14]>, Calls;

//                                           GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm S_SUBVECTOR_LOOP_BEGIN : Row<SOPKLoop, [____, ____, ____, ____, 0x1b, 0x16]>, Updates<[EXEC]>, Branches;
defm S_SUBVECTOR_LOOP_END   : Row<SOPKLoop, [____, ____, ____, ____, 0x1c, 0x17]>, Updates<[EXEC]>, Branches;

// A write that touches only the floating-point mode has no effect that its operands do not show.
class ModeWrite<InstSI original, Signature signature>
    : RowInstruction<!head(signature.Forms), original.Operation>, Updates<[MODE]> {
  let EncodedAs = original;
}
def S_SETREG_B32_mode : ModeWrite<S_SETREG_B32, SOPKSetRegister>;
def S_SETREG_IMM32_B32_mode : ModeWrite<S_SETREG_IMM32_B32, SOPKSetWord>;

//===-- SOPP --------------------------------------------------------------===//

//                                                 GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm S_NOP              : Row<SOPP<SOPPImm>,      [0x00, 0x00, 0x00, 0x00, 0x00]>, SideEffects;
defm S_ENDPGM           : Row<SOPP<Endpgm>,       [0x01, 0x01, 0x01, 0x01, 0x01, 0x30]>, EndsProgram, SideEffects;
defm S_BRANCH           : Row<SOPP<SOPPBrTarget>, [0x02, 0x02, 0x02, 0x02, 0x02, 0x20]>, Jumps;
defm S_WAKEUP           : Row<SOPPBare,           [____, ____, 0x03, 0x03, 0x03, 0x34]>, OrdersMemory;
defm S_CBRANCH_SCC0     : Row<SOPP<SOPPBrTarget>, [0x04, 0x04, 0x04, 0x04, 0x04, 0x21]>, Branches, Reads<[SCC]>;
defm S_CBRANCH_SCC1     : Row<SOPP<SOPPBrTarget>, [0x05, 0x05, 0x05, 0x05, 0x05, 0x22]>, Branches, Reads<[SCC]>;
defm S_CBRANCH_VCCZ     : Row<SOPP<SOPPBrTarget>, [0x06, 0x06, 0x06, 0x06, 0x06, 0x23]>, Branches, Reads<[VCC]>;
defm S_CBRANCH_VCCNZ    : Row<SOPP<SOPPBrTarget>, [0x07, 0x07, 0x07, 0x07, 0x07, 0x24]>, Branches, Reads<[VCC]>;
defm S_CBRANCH_EXECZ    : Row<SOPP<SOPPBrTarget>, [0x08, 0x08, 0x08, 0x08, 0x08, 0x25]>, Branches, Reads<[EXEC]>;
defm S_CBRANCH_EXECNZ   : Row<SOPP<SOPPBrTarget>, [0x09, 0x09, 0x09, 0x09, 0x09, 0x26]>, Branches, Reads<[EXEC]>;
defm S_BARRIER          : Row<SOPPBare,           [0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x3d]>, Synchronizes;
defm S_SETKILL          : Row<SOPP<SOPPImm>,      [0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x01]>, SideEffects;
defm S_WAITCNT          : Row<SOPP<SWaitCnt>,     [0x0c, 0x0c, 0x0c, 0x0c, 0x0c, 0x09]>, SideEffects;
defm S_SETHALT          : Row<SOPP<SOPPImm>,      [0x0d, 0x0d, 0x0d, 0x0d, 0x0d, 0x02]>, SideEffects;
defm S_SLEEP            : Row<SOPP<SOPPImm>,      [0x0e, 0x0e, 0x0e, 0x0e, 0x0e, 0x03]>, SideEffects;
defm S_SETPRIO          : Row<SOPP<SOPPImm>,      [0x0f, 0x0f, 0x0f, 0x0f, 0x0f, 0x35]>, SideEffects;
defm S_SENDMSG          : Row<SOPP<SendMsg>,      [0x10, 0x10, 0x10, 0x10, 0x10, 0x36]>, Reads<[EXEC, M0]>, SideEffects;
defm S_SENDMSGHALT      : Row<SOPP<SendMsg>,      [0x11, 0x11, 0x11, 0x11, 0x11, 0x37]>, Reads<[EXEC, M0]>, SideEffects;
defm S_TRAP             : Row<SOPP<SOPPImm>,      [0x12, 0x12, 0x12, 0x12, 0x12, 0x10]>, SideEffects;
defm S_ICACHE_INV       : Row<SOPPBare,           [0x13, 0x13, 0x13, 0x13, 0x13, 0x3c]>, SideEffects;
defm S_INCPERFLEVEL     : Row<SOPP<SOPPImm>,      [0x14, 0x14, 0x14, 0x14, 0x14, 0x38]>, SideEffects;
defm S_DECPERFLEVEL     : Row<SOPP<SOPPImm>,      [0x15, 0x15, 0x15, 0x15, 0x15, 0x39]>, SideEffects;
defm S_TTRACEDATA       : Row<SOPPBare,           [0x16, 0x16, 0x16, 0x16, 0x16, 0x3a]>, Reads<[M0]>, SideEffects;
defm S_ENDPGM_SAVED     : Row<SOPPBare,           [____, ____, 0x1b, 0x1b, 0x1b, 0x31]>, EndsProgram;
defm S_SET_GPR_IDX_OFF  : Row<SOPPBare,           [____, ____, 0x1c, 0x1c, ____]>, Updates<[MODE]>, SideEffects;
defm S_SET_GPR_IDX_MODE : Row<SOPP<GPRIdxMode>,   [____, ____, 0x1d, 0x1d, ____]>, Reads<[MODE]>, Writes<[M0, MODE]>;
defm S_CODE_END         : Row<SOPPBare,           [____, ____, ____, ____, 0x1f]>, EndsProgram;
defm S_INST_PREFETCH    : Row<SOPP<s16imm>,       [____, ____, ____, ____, 0x20, 0x04]>;
defm S_CLAUSE           : Row<SOPP<s16imm>,       [____, ____, ____, ____, 0x21, 0x05]>;
defm S_WAIT_IDLE        : Row<SOPPBare,           [____, ____, ____, ____, 0x22, 0x0a]>;
defm S_WAITCNT_DEPCTR   : Row<SOPP<DepCtr>,       [____, ____, ____, ____, 0x23, 0x08]>;
defm S_ROUND_MODE       : Row<SOPP<s16imm>,       [____, ____, ____, ____, 0x24, 0x11]>, Updates<[MODE]>;
defm S_DENORM_MODE      : Row<SOPP<SOPPImm>,      [____, ____, ____, ____, 0x25, 0x12]>, Updates<[MODE]>;
defm S_TTRACEDATA_IMM   : Row<SOPP<s16imm>,       [____, ____, ____, ____, 0x28, 0x3b]>, SideEffects;
defm S_DELAY_ALU        : Row<SOPP<SDelayALU>,    [____, ____, ____, ____, ____, 0x07]>;
defm S_WAIT_EVENT       : Row<SOPP<s16imm>,       [____, ____, ____, ____, ____, 0x0b]>, SideEffects;

//                                                         GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm S_CBRANCH_CDBGSYS          : Row<SOPP<SOPPBrTarget>, [0x17, 0x17, 0x17, 0x17, 0x17, 0x27]>, Branches;
defm S_CBRANCH_CDBGUSER         : Row<SOPP<SOPPBrTarget>, [0x18, 0x18, 0x18, 0x18, 0x18, 0x28]>, Branches;
defm S_CBRANCH_CDBGSYS_OR_USER  : Row<SOPP<SOPPBrTarget>, [0x19, 0x19, 0x19, 0x19, 0x19, 0x29]>, Branches;
defm S_CBRANCH_CDBGSYS_AND_USER : Row<SOPP<SOPPBrTarget>, [0x1a, 0x1a, 0x1a, 0x1a, 0x1a, 0x2a]>, Branches;
defm S_ENDPGM_ORDERED_PS_DONE   : Row<SOPPBare,           [____, ____, ____, 0x1e, 0x1e, 0x32]>, EndsProgram;
