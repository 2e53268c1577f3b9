// Vector operations with one source.

//===-- Moves -------------------------------------------------------------===//

//                                                           GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm V_NOP               : Row<VOP1Nop,                     [0x00, 0x00, 0x00, 0x00, 0x00]>;
defm V_MOV_B32           : Row<VOP1<I32_I32>,               [0x01, 0x01, 0x01, 0x01, 0x01]>, Moves;
defm V_READFIRSTLANE_B32 : Row<ReadFirstLane,               [0x02, 0x02, 0x02, 0x02, 0x02]>, CrossLane;
defm V_ILLEGAL           : Row<Illegal,                     [____, ____, ____, ____, 0x00]>, SideEffects;
defm V_PIPEFLUSH         : Row<VOP1Bare,                    [____, ____, ____, ____, 0x1b]>;
defm V_CLREXCP           : Row<VOP1Bare,                    [0x41, 0x41, 0x35, 0x35, 0x41, ____]>;
defm V_MOVRELD_B32       : Row<VOP1<IndexedWrite>,          [0x42, 0x42, 0x36, ____, 0x42]>, Indexes;
defm V_MOVRELS_B32       : Row<VOP1<IndexedRead>,           [0x43, 0x43, 0x37, ____, 0x43]>, Indexes;
defm V_MOVRELSD_B32      : Row<VOP1<IndexedCopy>,           [0x44, 0x44, 0x38, ____, 0x44]>, Indexes;
defm V_MOVRELSD_2_B32    : Row<VOP1<IndexedCopy>,           [____, ____, ____, ____, 0x48]>, Indexes<[M0]>;
defm V_SWAP_B32          : Row<Exchange<VGPR_32>,           [____, ____, ____, 0x51, 0x65]>, Costs<Write64Bit>;
defm V_SWAPREL_B32       : Row<Exchange<VGPR_32>,           [____, ____, ____, ____, 0x68]>,
                               Costs<Write64Bit>, Indexes<[M0]>;
defm V_MOV_B16           : Row<HalfMove,                    [____, ____, ____, ____, ____, 0x1c]>, Cheap;
defm V_SWAP_B16          : Row<Exchange<ShortHalfRegister>, [____, ____, ____, ____, ____, 0x66]>, Costs<Write64Bit>;
defm V_PERMLANE64_B32    : Row<SwapWaveHalves,              [____, ____, ____, ____, ____, 0x67]>, CrossLane;

//===-- Conversions -------------------------------------------------------===//

//                                                   GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm V_CVT_I32_F64      : Row<VOP1<I32_F64>,        [0x03, 0x03, 0x03, 0x03, 0x03]>, ConvertsDouble;
defm V_CVT_F64_I32      : Row<VOP1<F64_I32>,        [0x04, 0x04, 0x04, 0x04, 0x04]>, ConvertsDouble, NoExceptions;
defm V_CVT_F32_I32      : Row<VOP1<F32_I32>,        [0x05, 0x05, 0x05, 0x05, 0x05]>, Converts, NoExceptions;
defm V_CVT_F32_U32      : Row<VOP1<F32_I32>,        [0x06, 0x06, 0x06, 0x06, 0x06]>, Converts, NoExceptions;
defm V_CVT_U32_F32      : Row<VOP1<I32_F32>,        [0x07, 0x07, 0x07, 0x07, 0x07]>, Converts;
defm V_CVT_I32_F32      : Row<VOP1<I32_F32>,        [0x08, 0x08, 0x08, 0x08, 0x08]>, Converts;
defm V_CVT_F16_F32      : Row<VOP1<F16_F32>,        [0x0a, 0x0a, 0x0a, 0x0a, 0x0a]>, Converts;
defm V_CVT_F32_F16      : Row<VOP1<F32_F16>,        [0x0b, 0x0b, 0x0b, 0x0b, 0x0b]>, Converts;
defm V_CVT_RPI_I32_F32  : Row<VOP1<I32_F32_NoOmod>, [0x0c, 0x0c, 0x0c, 0x0c, 0x0c]>, Converts, IgnoresMode;
defm V_CVT_FLR_I32_F32  : Row<VOP1<I32_F32_NoOmod>, [0x0d, 0x0d, 0x0d, 0x0d, 0x0d]>, Converts, IgnoresMode;
defm V_CVT_OFF_F32_I4   : Row<VOP1<F32_I32>,        [0x0e, 0x0e, 0x0e, 0x0e, 0x0e]>, Converts, IgnoresMode;
defm V_CVT_F32_F64      : Row<VOP1<F32_F64>,        [0x0f, 0x0f, 0x0f, 0x0f, 0x0f]>, ConvertsDouble;
defm V_CVT_F64_F32      : Row<VOP1<F64_F32>,        [0x10, 0x10, 0x10, 0x10, 0x10]>, ConvertsDouble;
defm V_CVT_F32_UBYTE0   : Row<VOP1<F32_I32>,        [0x11, 0x11, 0x11, 0x11, 0x11]>, IgnoresMode;
defm V_CVT_F32_UBYTE1   : Row<VOP1<F32_I32>,        [0x12, 0x12, 0x12, 0x12, 0x12]>, IgnoresMode;
defm V_CVT_F32_UBYTE2   : Row<VOP1<F32_I32>,        [0x13, 0x13, 0x13, 0x13, 0x13]>, IgnoresMode;
defm V_CVT_F32_UBYTE3   : Row<VOP1<F32_I32>,        [0x14, 0x14, 0x14, 0x14, 0x14]>, IgnoresMode;
defm V_CVT_U32_F64      : Row<VOP1<I32_F64>,        [0x15, 0x15, 0x15, 0x15, 0x15]>, ConvertsDouble;
defm V_CVT_F64_U32      : Row<VOP1<F64_I32>,        [0x16, 0x16, 0x16, 0x16, 0x16]>, ConvertsDouble, NoExceptions;
defm V_CVT_F16_U16      : Row<VOP1<F16_I16>,        [____, ____, 0x39, 0x39, 0x50]>;
defm V_CVT_F16_I16      : Row<VOP1<F16_I16>,        [____, ____, 0x3a, 0x3a, 0x51]>;
defm V_CVT_U16_F16      : Row<VOP1<I16_F16>,        [____, ____, 0x3b, 0x3b, 0x52]>;
defm V_CVT_I16_F16      : Row<VOP1<I16_F16>,        [____, ____, 0x3c, 0x3c, 0x53]>;
defm V_SAT_PK_U8_I16    : Row<VOP1<I16_I32>,        [____, ____, ____, 0x4f, 0x62]>;
defm V_CVT_NORM_I16_F16 : Row<VOP1<I16_F16>,        [____, ____, ____, 0x4d, 0x63]>, NoExceptions;
defm V_CVT_NORM_U16_F16 : Row<VOP1<I16_F16>,        [____, ____, ____, 0x4e, 0x64]>, NoExceptions;
defm V_CVT_I32_I16      : Row<VOP1<I32_I16, true>,  [____, ____, ____, ____, ____, 0x6a]>;
defm V_CVT_U32_U16      : Row<VOP1<I32_I16, true>,  [____, ____, ____, ____, ____, 0x6b]>;

//===-- Bits --------------------------------------------------------------===//

//                                                          GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm V_NOT_B32                  : Row<VOP1<I32_I32>,       [0x37, 0x37, 0x2b, 0x2b, 0x37]>;
defm V_BFREV_B32                : Row<VOP1<I32_I32>,       [0x38, 0x38, 0x2c, 0x2c, 0x38]>;
defm V_FFBH_U32                 : Row<VOP1<I32_I32>,       [0x39, 0x39, 0x2d, 0x2d, 0x39]>;
defm V_FFBL_B32                 : Row<VOP1<I32_I32>,       [0x3a, 0x3a, 0x2e, 0x2e, 0x3a]>;
defm V_FFBH_I32                 : Row<VOP1<I32_I32>,       [0x3b, 0x3b, 0x2f, 0x2f, 0x3b]>;
defm V_SCREEN_PARTITION_4SE_B32 : Row<VOP1<I32_I32>,       [____, ____, ____, 0x37, ____]>;
defm V_NOT_B16                  : Row<VOP1<I16_I16, true>, [____, ____, ____, ____, ____, 0x69]>;

//===-- Single precision --------------------------------------------------===//

//                                                    GFX6  GFX7  GFX8  GFX9  GFX10
defm V_FRACT_F32         : Row<VOP1<F32_F32>,        [0x20, 0x20, 0x1b, 0x1b, 0x20]>;
defm V_TRUNC_F32         : Row<VOP1<F32_F32>,        [0x21, 0x21, 0x1c, 0x1c, 0x21]>;
defm V_CEIL_F32          : Row<VOP1<F32_F32>,        [0x22, 0x22, 0x1d, 0x1d, 0x22]>;
defm V_RNDNE_F32         : Row<VOP1<F32_F32>,        [0x23, 0x23, 0x1e, 0x1e, 0x23]>;
defm V_FLOOR_F32         : Row<VOP1<F32_F32>,        [0x24, 0x24, 0x1f, 0x1f, 0x24]>;
defm V_EXP_F32           : Row<VOP1<F32_F32>,        [0x25, 0x25, 0x20, 0x20, 0x25]>, Transcendental;
defm V_LOG_CLAMP_F32     : Row<VOP1<F32_F32>,        [0x26, 0x26, ____, ____, ____]>, Transcendental;
defm V_LOG_F32           : Row<VOP1<F32_F32>,        [0x27, 0x27, 0x21, 0x21, 0x27]>, Transcendental;
defm V_RCP_CLAMP_F32     : Row<VOP1<F32_F32>,        [0x28, 0x28, ____, ____, ____]>, Transcendental;
defm V_RCP_LEGACY_F32    : Row<VOP1<F32_F32>,        [0x29, 0x29, ____, ____, ____]>, Transcendental;
defm V_RCP_F32           : Row<VOP1<F32_F32>,        [0x2a, 0x2a, 0x22, 0x22, 0x2a]>, Transcendental;
defm V_RCP_IFLAG_F32     : Row<VOP1<F32_F32>,        [0x2b, 0x2b, 0x23, 0x23, 0x2b]>, Transcendental;
defm V_RSQ_CLAMP_F32     : Row<VOP1<F32_F32>,        [0x2c, 0x2c, ____, ____, ____]>, Transcendental;
defm V_RSQ_LEGACY_F32    : Row<VOP1<F32_F32>,        [0x2d, 0x2d, ____, ____, ____]>, Transcendental;
defm V_RSQ_F32           : Row<VOP1<F32_F32>,        [0x2e, 0x2e, 0x24, 0x24, 0x2e]>, Transcendental;
defm V_SQRT_F32          : Row<VOP1<F32_F32>,        [0x33, 0x33, 0x27, 0x27, 0x33]>, Transcendental;
defm V_SIN_F32           : Row<VOP1<F32_F32>,        [0x35, 0x35, 0x29, 0x29, 0x35]>, Transcendental;
defm V_COS_F32           : Row<VOP1<F32_F32>,        [0x36, 0x36, 0x2a, 0x2a, 0x36]>, Transcendental;
defm V_FREXP_EXP_I32_F32 : Row<VOP1<I32_F32_NoOmod>, [0x3f, 0x3f, 0x33, 0x33, 0x3f]>;
defm V_FREXP_MANT_F32    : Row<VOP1<F32_F32>,        [0x40, 0x40, 0x34, 0x34, 0x40]>;
defm V_LOG_LEGACY_F32    : Row<VOP1<F32_F32>,        [____, 0x45, 0x4c, 0x4c, ____]>, Transcendental;
defm V_EXP_LEGACY_F32    : Row<VOP1<F32_F32>,        [____, 0x46, 0x4b, 0x4b, ____]>, Transcendental;

//===-- Double precision --------------------------------------------------===//

//                                             GFX6  GFX7  GFX8  GFX9  GFX10
defm V_TRUNC_F64         : Row<VOP1<F64_F64>, [____, 0x17, 0x17, 0x17, 0x17]>, DoubleRate;
defm V_CEIL_F64          : Row<VOP1<F64_F64>, [____, 0x18, 0x18, 0x18, 0x18]>, DoubleRate;
defm V_RNDNE_F64         : Row<VOP1<F64_F64>, [____, 0x19, 0x19, 0x19, 0x19]>, DoubleRate;
defm V_FLOOR_F64         : Row<VOP1<F64_F64>, [____, 0x1a, 0x1a, 0x1a, 0x1a]>, DoubleRate;
defm V_RCP_F64           : Row<VOP1<F64_F64>, [0x2f, 0x2f, 0x25, 0x25, 0x2f]>, TranscendentalDouble;
defm V_RCP_CLAMP_F64     : Row<VOP1<F64_F64>, [0x30, 0x30, ____, ____, ____]>, TranscendentalDouble;
defm V_RSQ_F64           : Row<VOP1<F64_F64>, [0x31, 0x31, 0x26, 0x26, 0x31]>, TranscendentalDouble;
defm V_RSQ_CLAMP_F64     : Row<VOP1<F64_F64>, [0x32, 0x32, ____, ____, ____]>, TranscendentalDouble;
defm V_SQRT_F64          : Row<VOP1<F64_F64>, [0x34, 0x34, 0x28, 0x28, 0x34]>, TranscendentalDouble;
defm V_FREXP_EXP_I32_F64 : Row<VOP1<I32_F64>, [0x3c, 0x3c, 0x30, 0x30, 0x3c]>, DoubleRate;
defm V_FREXP_MANT_F64    : Row<VOP1<F64_F64>, [0x3d, 0x3d, 0x31, 0x31, 0x3d]>, DoubleRate;
defm V_FRACT_F64         : Row<VOP1<F64_F64>, [0x3e, 0x3e, 0x32, 0x32, 0x3e]>, DoubleRate;

//===-- Half precision ----------------------------------------------------===//

//                                             GFX6  GFX7  GFX8  GFX9  GFX10
defm V_RCP_F16           : Row<VOP1<F16_F16>, [____, ____, 0x3d, 0x3d, 0x54]>, Transcendental;
defm V_SQRT_F16          : Row<VOP1<F16_F16>, [____, ____, 0x3e, 0x3e, 0x55]>, Transcendental;
defm V_RSQ_F16           : Row<VOP1<F16_F16>, [____, ____, 0x3f, 0x3f, 0x56]>, Transcendental;
defm V_LOG_F16           : Row<VOP1<F16_F16>, [____, ____, 0x40, 0x40, 0x57]>, Transcendental;
defm V_EXP_F16           : Row<VOP1<F16_F16>, [____, ____, 0x41, 0x41, 0x58]>, Transcendental;
defm V_FREXP_MANT_F16    : Row<VOP1<F16_F16>, [____, ____, 0x42, 0x42, 0x59]>;
defm V_FREXP_EXP_I16_F16 : Row<VOP1<I16_F16>, [____, ____, 0x43, 0x43, 0x5a]>;
defm V_FLOOR_F16         : Row<VOP1<F16_F16>, [____, ____, 0x44, 0x44, 0x5b]>;
defm V_CEIL_F16          : Row<VOP1<F16_F16>, [____, ____, 0x45, 0x45, 0x5c]>;
defm V_TRUNC_F16         : Row<VOP1<F16_F16>, [____, ____, 0x46, 0x46, 0x5d]>;
defm V_RNDNE_F16         : Row<VOP1<F16_F16>, [____, ____, 0x47, 0x47, 0x5e]>;
defm V_FRACT_F16         : Row<VOP1<F16_F16>, [____, ____, 0x48, 0x48, 0x5f]>;
defm V_SIN_F16           : Row<VOP1<F16_F16>, [____, ____, 0x49, 0x49, 0x60]>, Transcendental;
defm V_COS_F16           : Row<VOP1<F16_F16>, [____, ____, 0x4a, 0x4a, 0x61]>, Transcendental;
