// The local and global data shares.

include "amdgpu/instructions/forms/DataShare.td"

//===-- Reads -------------------------------------------------------------===//

//                                           GFX6  GFX7  GFX8  GFX9  GFX10
defm DS_READ_B32        : Row<DSRead<32>,   [0x36, 0x36, 0x36, 0x36, 0x36]>;
defm DS_READ2_B32       : Row<DSRead2<32>,  [0x37, 0x37, 0x37, 0x37, 0x37]>;
defm DS_READ2ST64_B32   : Row<DSRead2<32>,  [0x38, 0x38, 0x38, 0x38, 0x38]>;
defm DS_READ_I8         : Row<DSRead<32>,   [0x39, 0x39, 0x39, 0x39, 0x39]>;
defm DS_READ_U8         : Row<DSRead<32>,   [0x3a, 0x3a, 0x3a, 0x3a, 0x3a]>;
defm DS_READ_I16        : Row<DSRead<32>,   [0x3b, 0x3b, 0x3b, 0x3b, 0x3b]>;
defm DS_READ_U16        : Row<DSRead<32>,   [0x3c, 0x3c, 0x3c, 0x3c, 0x3c]>;
defm DS_READ_B64        : Row<DSRead<64>,   [0x76, 0x76, 0x76, 0x76, 0x76]>;
defm DS_READ2_B64       : Row<DSRead2<64>,  [0x77, 0x77, 0x77, 0x77, 0x77]>;
defm DS_READ2ST64_B64   : Row<DSRead2<64>,  [0x78, 0x78, 0x78, 0x78, 0x78]>;
defm DS_READ_U8_D16     : Row<DSReadHalf,   [____, ____, ____, 0x56, 0xa2]>;
defm DS_READ_U8_D16_HI  : Row<DSReadHalf,   [____, ____, ____, 0x57, 0xa3]>;
defm DS_READ_I8_D16     : Row<DSReadHalf,   [____, ____, ____, 0x58, 0xa4]>;
defm DS_READ_I8_D16_HI  : Row<DSReadHalf,   [____, ____, ____, 0x59, 0xa5]>;
defm DS_READ_U16_D16    : Row<DSReadHalf,   [____, ____, ____, 0x5a, 0xa6]>;
defm DS_READ_U16_D16_HI : Row<DSReadHalf,   [____, ____, ____, 0x5b, 0xa7]>;
defm DS_READ_ADDTID_B32 : Row<DSReadByLane, [____, ____, ____, 0xb6, 0xb1]>;
defm DS_READ_B96        : Row<DSRead<96>,   [____, 0xfe, 0xfe, 0xfe, 0xfe]>;
defm DS_READ_B128       : Row<DSRead<128>,  [____, 0xff, 0xff, 0xff, 0xff]>;

//===-- Writes ------------------------------------------------------------===//

//                                             GFX6  GFX7  GFX8  GFX9  GFX10
defm DS_WRITE_B32        : Row<DSWrite<32>,   [0x0d, 0x0d, 0x0d, 0x0d, 0x0d]>;
defm DS_WRITE2_B32       : Row<DSWrite2<32>,  [0x0e, 0x0e, 0x0e, 0x0e, 0x0e]>;
defm DS_WRITE2ST64_B32   : Row<DSWrite2<32>,  [0x0f, 0x0f, 0x0f, 0x0f, 0x0f]>;
defm DS_WRITE_B8         : Row<DSWrite<32>,   [0x1e, 0x1e, 0x1e, 0x1e, 0x1e]>;
defm DS_WRITE_B16        : Row<DSWrite<32>,   [0x1f, 0x1f, 0x1f, 0x1f, 0x1f]>;
defm DS_WRITE_B64        : Row<DSWrite<64>,   [0x4d, 0x4d, 0x4d, 0x4d, 0x4d]>;
defm DS_WRITE2_B64       : Row<DSWrite2<64>,  [0x4e, 0x4e, 0x4e, 0x4e, 0x4e]>;
defm DS_WRITE2ST64_B64   : Row<DSWrite2<64>,  [0x4f, 0x4f, 0x4f, 0x4f, 0x4f]>;
defm DS_WRITE_B8_D16_HI  : Row<DSWriteHalf,   [____, ____, ____, 0x54, 0xa0]>;
defm DS_WRITE_B16_D16_HI : Row<DSWriteHalf,   [____, ____, ____, 0x55, 0xa1]>;
defm DS_WRITE_ADDTID_B32 : Row<DSWriteByLane, [____, ____, ____, 0x1d, 0xb0]>;
defm DS_WRITE_B96        : Row<DSWrite<96>,   [____, 0xde, 0xde, 0xde, 0xde]>;
defm DS_WRITE_B128       : Row<DSWrite<128>,  [____, 0xdf, 0xdf, 0xdf, 0xdf]>;

//===-- Regular atomics ---------------------------------------------------===//

class Confined<int opcode, int within> {
  list<int> Opcodes = !foreach(at, Columns, !if(!and(at.Mask, within), opcode, ____));
}

// One opcode, the same in all generations, gives up to six. It gains 0x20 to return the old value, 0x40 for 64 bits,
// and 0x80 to take its operand from memory, which only those with one operand can.
multiclass DSAtomicRows<string type, int first, int count = 1, int within = AllGenerations> {
  foreach size = [32, 64] in {
    defvar opcode = !add(first, !if(!eq(size, 64), 0x40, 0));
    defm _#type#size : Row<DSAtomic<size, count>, Confined<opcode, within>.Opcodes>;
    defm _RTN_#type#size : Row<DSReturning<size, count>, Confined<!add(opcode, 0x20), within>.Opcodes>;
    if !eq(count, 1) then
      defm _SRC2_#type#size : Row<DSInMemory, [!add(opcode, 0x80)], [HasDsSrc2Insts]>;
  }
}

defm DS_ADD   : DSAtomicRows<"U", 0x00>;
defm DS_SUB   : DSAtomicRows<"U", 0x01>;
defm DS_RSUB  : DSAtomicRows<"U", 0x02>;
defm DS_INC   : DSAtomicRows<"U", 0x03>;
defm DS_DEC   : DSAtomicRows<"U", 0x04>;
defm DS_MIN   : DSAtomicRows<"I", 0x05>;
defm DS_MAX   : DSAtomicRows<"I", 0x06>;
defm DS_MIN   : DSAtomicRows<"U", 0x07>;
defm DS_MAX   : DSAtomicRows<"U", 0x08>;
defm DS_AND   : DSAtomicRows<"B", 0x09>;
defm DS_OR    : DSAtomicRows<"B", 0x0a>;
defm DS_XOR   : DSAtomicRows<"B", 0x0b>;
defm DS_MSKOR : DSAtomicRows<"B", 0x0c, count = 2>;
defm DS_CMPST : DSAtomicRows<"B", 0x10, count = 2, within = BeforeGFX11>;
defm DS_CMPST : DSAtomicRows<"F", 0x11, count = 2, within = BeforeGFX11>;
defm DS_MIN   : DSAtomicRows<"F", 0x12>;
defm DS_MAX   : DSAtomicRows<"F", 0x13>;

// GFX11 takes the new value first, and the one to compare with second.
defm DS_CMPSTORE : DSAtomicRows<"B", 0x10, count = 2, within = GFX11.Mask>;
defm DS_CMPSTORE : DSAtomicRows<"F", 0x11, count = 2, within = GFX11.Mask>;

//===-- Other atomics -----------------------------------------------------===//

//                                                     GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm DS_ADD_F32             : Row<DSAtomic<32>,       [____, ____, 0x15, 0x15, 0x15]>;
defm DS_WRXCHG_RTN_B32      : Row<DSReturning<32>,    [0x2d, 0x2d, 0x2d, 0x2d, 0x2d]>;
defm DS_WRXCHG2_RTN_B32     : Row<DSExchange2<32>,    [0x2e, 0x2e, 0x2e, 0x2e, 0x2e]>;
defm DS_WRXCHG2ST64_RTN_B32 : Row<DSExchange2<32>,    [0x2f, 0x2f, 0x2f, 0x2f, 0x2f]>;
defm DS_WRAP_RTN_B32        : Row<DSReturning<32, 2>, [____, 0x34, 0x34, 0x34, 0x34]>;
defm DS_ADD_RTN_F32         : Row<DSReturning<32>,    [____, ____, 0x35, 0x35, 0x55, 0x79]>;
defm DS_WRXCHG_RTN_B64      : Row<DSReturning<64>,    [0x6d, 0x6d, 0x6d, 0x6d, 0x6d]>;
defm DS_WRXCHG2_RTN_B64     : Row<DSExchange2<64>,    [0x6e, 0x6e, 0x6e, 0x6e, 0x6e]>;
defm DS_WRXCHG2ST64_RTN_B64 : Row<DSExchange2<64>,    [0x6f, 0x6f, 0x6f, 0x6f, 0x6f]>;
defm DS_CONDXCHG32_RTN_B64  : Row<DSReturning<64>,    [____, 0x7e, 0x7e, 0x7e, 0x7e]>;
defm DS_WRITE_SRC2_B32      : Row<DSInMemory,         [0x8d, 0x8d, 0x8d, 0x8d, 0x8d], [HasDsSrc2Insts]>;
defm DS_ADD_SRC2_F32        : Row<DSInMemory,         [____, ____, 0x95, 0x95, 0x95], [HasDsSrc2Insts]>;
defm DS_WRITE_SRC2_B64      : Row<DSInMemory,         [0xcd, 0xcd, 0xcd, 0xcd, 0xcd], [HasDsSrc2Insts]>;

//===-- Between lanes and between waves -----------------------------------===//

//                                                                 GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm DS_NOP                  : Row<DSBare,                        [____, 0x14, 0x14, 0x14, 0x14]>, SideEffects;
defm DS_GWS_SEMA_RELEASE_ALL : Row<GWSBare,                       [____, 0x18, 0x98, 0x98, 0x18]>, SyncsWaves;
defm DS_GWS_INIT             : Row<GWSWithValue<StoreAccess>,     [0x19, 0x19, 0x99, 0x99, 0x19]>, SyncsWaves;
defm DS_GWS_SEMA_V           : Row<GWSBare,                       [0x1a, 0x1a, 0x9a, 0x9a, 0x1a]>, SyncsWaves;
defm DS_GWS_SEMA_BR          : Row<GWSWithValue<LoadStoreAccess>, [0x1b, 0x1b, 0x9b, 0x9b, 0x1b]>, SyncsWaves;
defm DS_GWS_SEMA_P           : Row<GWSBare,                       [0x1c, 0x1c, 0x9c, 0x9c, 0x1c]>, SyncsWaves;
defm DS_GWS_BARRIER          : Row<GWSWithValue<LoadStoreAccess>, [0x1d, 0x1d, 0x9d, 0x9d, 0x1d]>, SyncsWaves;
defm DS_SWIZZLE_B32          : Row<DSSwizzle,                     [0x35, 0x35, 0x3d, 0x3d, 0x35]>, CrossLane;
defm DS_CONSUME              : Row<DSCounter,                     [0x3d, 0x3d, 0xbd, 0xbd, 0x3d]>;
defm DS_APPEND               : Row<DSCounter,                     [0x3e, 0x3e, 0xbe, 0xbe, 0x3e]>;
defm DS_ORDERED_COUNT        : Row<DSOrdered,                     [0x3f, 0x3f, 0xbf, 0xbf, 0x3f]>;
defm DS_PERMUTE_B32          : Row<DSPermute,                     [____, ____, 0x3e, 0x3e, 0xb2]>, CrossLane;
defm DS_BPERMUTE_B32         : Row<DSPermute,                     [____, ____, 0x3f, 0x3f, 0xb3]>, CrossLane;
defm DS_ADD_GS_REG_RTN       : Row<DSRegisterUpdate,              [____, ____, ____, ____, ____, 0x7a]>, SideEffects;
defm DS_SUB_GS_REG_RTN       : Row<DSRegisterUpdate,              [____, ____, ____, ____, ____, 0x7b]>, SideEffects;
defm DS_BVH_STACK_RTN_B32    : Row<DSRayStack,                    [____, ____, ____, ____, ____, 0xad]>, SideEffects;
