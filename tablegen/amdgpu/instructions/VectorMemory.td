// Vector loads, stores and atomics. Buffer, flat, global and scratch instructions share their opcodes, so one row
// declares them all: the load DWORD gives BUFFER_LOAD_DWORD, FLAT_LOAD_DWORD, GLOBAL_LOAD_DWORD and SCRATCH_LOAD_DWORD.
// Sizes are those of the registers, in bits. A load of 16 writes half of one.

include "amdgpu/instructions/forms/Buffer.td"
include "amdgpu/instructions/forms/Flat.td"

multiclass Loads<int size, list<int> opcodes> {
  defm BUFFER_LOAD_#NAME : Row<!if(!eq(size, 32), BufferLoadWord, BufferLoad<size>), opcodes>;
  defm FLAT_LOAD_#NAME : Row<FlatLoad<FlatAddresses, size>, opcodes>;
  defm GLOBAL_LOAD_#NAME : Row<FlatLoad<GlobalAddresses, size>, opcodes>;
  defm SCRATCH_LOAD_#NAME : Row<FlatLoad<ScratchAddresses, size>, opcodes>;
  if !eq(size, 32) then {
    defvar load = "_load_" # !tolower(NAME);
    defm GLOBAL_LOAD_LDS_#NAME : Row<FlatLoadToLds<GlobalAddressesToLds>, opcodes, spelled = ["global"#load]>;
    defm SCRATCH_LOAD_LDS_#NAME : Row<FlatLoadToLds<ScratchAddresses>, opcodes, spelled = ["scratch"#load]>;
  }
}

multiclass Stores<int size, list<int> opcodes> {
  defm BUFFER_STORE_#NAME : Row<BufferStore<size>, opcodes>;
  defm FLAT_STORE_#NAME : Row<FlatStore<FlatAddresses, size>, opcodes>;
  defm GLOBAL_STORE_#NAME : Row<FlatStore<GlobalAddresses, size>, opcodes>;
  defm SCRATCH_STORE_#NAME : Row<FlatStore<ScratchAddresses, size>, opcodes>;
}

// `data` is wider than `result` where it has a value to compare with. GFX11 calls it `typed`.
multiclass Atomics<int result, int data, list<int> opcodes, string typed = "", string spelled = NAME> {
  defvar names = !listsplat(!tolower(spelled), GFX11.Column) # [typed];
  defm BUFFER_ATOMIC_#NAME : Row<BufferAtomic<data>, opcodes, [], !foreach(end, names, "buffer_atomic_"#end)>,
                             SideEffects;
  defm FLAT_ATOMIC_#NAME : Row<FlatAtomic<FlatAddresses, result, data>, opcodes, [],
                               !foreach(end, names, "flat_atomic_"#end)>;
  defm GLOBAL_ATOMIC_#NAME : Row<FlatAtomic<GlobalAddresses, result, data>, opcodes, [],
                                 !foreach(end, names, "global_atomic_"#end)>;
}

//===-- Loads -------------------------------------------------------------===//

//                              GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm UBYTE        : Loads<32,  [0x08, 0x08, 0x10, 0x10, 0x08, 0x10]>;
defm SBYTE        : Loads<32,  [0x09, 0x09, 0x11, 0x11, 0x09, 0x11]>;
defm USHORT       : Loads<32,  [0x0a, 0x0a, 0x12, 0x12, 0x0a, 0x12]>;
defm SSHORT       : Loads<32,  [0x0b, 0x0b, 0x13, 0x13, 0x0b, 0x13]>;
defm DWORD        : Loads<32,  [0x0c, 0x0c, 0x14, 0x14, 0x0c, 0x14]>;
defm DWORDX2      : Loads<64,  [0x0d, 0x0d, 0x15, 0x15, 0x0d, 0x15]>;
defm DWORDX3      : Loads<96,  [0x0f, 0x0f, 0x16, 0x16, 0x0f, 0x16]>;
defm DWORDX4      : Loads<128, [0x0e, 0x0e, 0x17, 0x17, 0x0e, 0x17]>;
defm UBYTE_D16    : Loads<16,  [____, ____, ____, 0x20, 0x20, 0x1e]>;
defm UBYTE_D16_HI : Loads<16,  [____, ____, ____, 0x21, 0x21]>;
defm SBYTE_D16    : Loads<16,  [____, ____, ____, 0x22, 0x22, 0x1f]>;
defm SBYTE_D16_HI : Loads<16,  [____, ____, ____, 0x23, 0x23, 0x22]>;
defm SHORT_D16    : Loads<16,  [____, ____, ____, 0x24, 0x24, 0x20]>;
defm SHORT_D16_HI : Loads<16,  [____, ____, ____, 0x25, 0x25, 0x23]>;

//===-- Stores ------------------------------------------------------------===//

//                               GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm BYTE         : Stores<32,  [0x18, 0x18, 0x18, 0x18, 0x18]>;
defm BYTE_D16_HI  : Stores<32,  [____, ____, ____, 0x19, 0x19, 0x24]>;
defm SHORT        : Stores<32,  [0x1a, 0x1a, 0x1a, 0x1a, 0x1a, 0x19]>;
defm SHORT_D16_HI : Stores<32,  [____, ____, ____, 0x1b, 0x1b, 0x25]>;
defm DWORD        : Stores<32,  [0x1c, 0x1c, 0x1c, 0x1c, 0x1c, 0x1a]>;
defm DWORDX2      : Stores<64,  [0x1d, 0x1d, 0x1d, 0x1d, 0x1d, 0x1b]>;
defm DWORDX3      : Stores<96,  [0x1f, 0x1f, 0x1e, 0x1e, 0x1f, 0x1c]>;
defm DWORDX4      : Stores<128, [0x1e, 0x1e, 0x1f, 0x1f, 0x1e, 0x1d]>;

//===-- Atomics -----------------------------------------------------------===//

//                                   GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm SWAP        : Atomics<32, 32,  [0x30, 0x30, 0x40, 0x40, 0x30, 0x33], "swap_b32">;
defm CMPSWAP     : Atomics<32, 64,  [0x31, 0x31, 0x41, 0x41, 0x31, 0x34], "cmpswap_b32">;
defm ADD         : Atomics<32, 32,  [0x32, 0x32, 0x42, 0x42, 0x32, 0x35], "add_u32">;
defm SUB         : Atomics<32, 32,  [0x33, 0x33, 0x43, 0x43, 0x33, 0x36], "sub_u32">;
defm SMIN        : Atomics<32, 32,  [0x35, 0x35, 0x44, 0x44, 0x35, 0x38], "min_i32">;
defm UMIN        : Atomics<32, 32,  [0x36, 0x36, 0x45, 0x45, 0x36, 0x39], "min_u32">;
defm SMAX        : Atomics<32, 32,  [0x37, 0x37, 0x46, 0x46, 0x37, 0x3a], "max_i32">;
defm UMAX        : Atomics<32, 32,  [0x38, 0x38, 0x47, 0x47, 0x38, 0x3b], "max_u32">;
defm AND         : Atomics<32, 32,  [0x39, 0x39, 0x48, 0x48, 0x39, 0x3c], "and_b32">;
defm OR          : Atomics<32, 32,  [0x3a, 0x3a, 0x49, 0x49, 0x3a, 0x3d], "or_b32">;
defm XOR         : Atomics<32, 32,  [0x3b, 0x3b, 0x4a, 0x4a, 0x3b, 0x3e], "xor_b32">;
defm INC         : Atomics<32, 32,  [0x3c, 0x3c, 0x4b, 0x4b, 0x3c, 0x3f], "inc_u32">;
defm DEC         : Atomics<32, 32,  [0x3d, 0x3d, 0x4c, 0x4c, 0x3d, 0x40], "dec_u32">;
defm FCMPSWAP    : Atomics<32, 64,  [0x3e, 0x3e, ____, ____, 0x3e, 0x50], "cmpswap_f32">;
defm FMIN        : Atomics<32, 32,  [0x3f, 0x3f, ____, ____, 0x3f, 0x51], "min_f32">;
defm FMAX        : Atomics<32, 32,  [0x40, 0x40, ____, ____, 0x40, 0x52], "max_f32">;
defm SWAP_X2     : Atomics<64, 64,  [0x50, 0x50, 0x60, 0x60, 0x50, 0x41], "swap_b64">;
defm CMPSWAP_X2  : Atomics<64, 128, [0x51, 0x51, 0x61, 0x61, 0x51, 0x42], "cmpswap_b64">;
defm ADD_X2      : Atomics<64, 64,  [0x52, 0x52, 0x62, 0x62, 0x52, 0x43], "add_u64">;
defm SUB_X2      : Atomics<64, 64,  [0x53, 0x53, 0x63, 0x63, 0x53, 0x44], "sub_u64">;
defm SMIN_X2     : Atomics<64, 64,  [0x55, 0x55, 0x64, 0x64, 0x55, 0x45], "min_i64">;
defm UMIN_X2     : Atomics<64, 64,  [0x56, 0x56, 0x65, 0x65, 0x56, 0x46], "min_u64">;
defm SMAX_X2     : Atomics<64, 64,  [0x57, 0x57, 0x66, 0x66, 0x57, 0x47], "max_i64">;
defm UMAX_X2     : Atomics<64, 64,  [0x58, 0x58, 0x67, 0x67, 0x58, 0x48], "max_u64">;
defm AND_X2      : Atomics<64, 64,  [0x59, 0x59, 0x68, 0x68, 0x59, 0x49], "and_b64">;
defm OR_X2       : Atomics<64, 64,  [0x5a, 0x5a, 0x69, 0x69, 0x5a, 0x4a], "or_b64">;
defm XOR_X2      : Atomics<64, 64,  [0x5b, 0x5b, 0x6a, 0x6a, 0x5b, 0x4b], "xor_b64">;
defm INC_X2      : Atomics<64, 64,  [0x5c, 0x5c, 0x6b, 0x6b, 0x5c, 0x4c], "inc_u64">;
defm DEC_X2      : Atomics<64, 64,  [0x5d, 0x5d, 0x6c, 0x6c, 0x5d, 0x4d], "dec_u64">;
defm FCMPSWAP_X2 : Atomics<64, 128, [0x5e, 0x5e, ____, ____, 0x5e, ____]>;
defm MIN_F64     : Atomics<64, 64,  [0x5f, 0x5f, ____, ____, 0x5f, ____], spelled = "FMIN_X2">;
defm MAX_F64     : Atomics<64, 64,  [0x60, 0x60, ____, ____, 0x60, ____], spelled = "FMAX_X2">;

//===-- Not for buffers ---------------------------------------------------===//

//                                                                                  GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm GLOBAL_LOAD_DWORD_ADDTID  : Row<FlatLoad<LaneAddresses, 32>,                  [____, ____, ____, ____, 0x16, 0x28],
                                     [isGFX10_3Plus]>;
defm GLOBAL_STORE_DWORD_ADDTID : Row<FlatStore<LaneAddresses, 32>,                 [____, ____, ____, ____, 0x17, 0x29],
                                     [isGFX10_3Plus]>;
defm GLOBAL_ATOMIC_CSUB        : Row<FlatAtomic<GlobalAddresses, 32, 32>,          [____, ____, ____, ____, 0x34, 0x37],
                                     [isGFX10_3Plus]>;
defm GLOBAL_ATOMIC_ADD_F32     : Row<FlatAtomicNoResult<GlobalAddresses, 32>,      [____, ____, ____, 0x4d, ____, 0x56],
                                     [HasAtomicFaddNoRtnInsts]>;
defm GLOBAL_ATOMIC_ADD_F32     : Row<FlatAtomicReturning<GlobalAddresses, 32, 32>,
                                     [____, ____, ____, ____, ____, 0x56]>;
defm FLAT_ATOMIC_ADD_F32       : Row<FlatAtomic<FlatAddresses, 32, 32>, [____, ____, ____, ____, ____, 0x56]>;
defm GLOBAL_ATOMIC_PK_ADD_F16  : Row<FlatAtomicNoResult<GlobalAddresses, 32>,      [____, ____, ____, 0x4e, ____],
                                     [HasAtomicPkAddF16NoRtnInsts]>;

//===-- Only buffers ------------------------------------------------------===//

//                                                              GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm BUFFER_ATOMIC_CSUB       : Row<BufferAtomic<32>,          [____, ____, ____, ____, 0x34, 0x37],
                                    [isGFX10_3Plus]>, SideEffects;
defm BUFFER_ATOMIC_ADD_F32    : Row<BufferAtomicNoResult<32>,  [____, ____, ____, 0x4d, ____, 0x56],
                                    [HasAtomicFaddNoRtnInsts]>, SideEffects;
defm BUFFER_ATOMIC_ADD_F32    : Row<BufferAtomicReturning<32>, [____, ____, ____, ____, ____, 0x56]>, SideEffects;
defm BUFFER_ATOMIC_PK_ADD_F16 : Row<BufferAtomicNoResult<32>,  [____, ____, ____, 0x4e, ____],
                                    [HasAtomicPkAddF16NoRtnInsts]>, SideEffects;

//                                                     GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm BUFFER_STORE_LDS_DWORD : Row<BufferStoreFromLds, [____, ____, 0x3d, 0x3d, ____]>;
defm BUFFER_WBINVL1_SC      : Row<BufferCacheControl, [0x70, ____, ____, ____, ____]>, SideEffects;
defm BUFFER_WBINVL1_VOL     : Row<BufferCacheControl, [____, 0x70, 0x3f, 0x3f, ____]>, SideEffects;
defm BUFFER_WBINVL1         : Row<BufferCacheControl, [0x71, 0x71, 0x3e, 0x3e, ____]>, SideEffects;
defm BUFFER_GL0_INV         : Row<BufferCacheControl, [____, ____, ____, ____, 0x71, 0x2b]>, SideEffects;
defm BUFFER_GL1_INV         : Row<BufferCacheControl, [____, ____, ____, ____, 0x72, 0x2c]>, SideEffects;

//                                                        GFX6  GFX7  GFX8  GFX9  GFX10
defm BUFFER_LOAD_FORMAT_D16_HI_X  : Row<BufferLoad<32>,  [____, ____, ____, 0x26, 0x26]>;
defm BUFFER_STORE_FORMAT_D16_HI_X : Row<BufferStore<32>, [____, ____, ____, 0x27, 0x27]>;

//===-- Formatted data ----------------------------------------------------===//

// The format is the descriptor's for BUFFER, and an operand for TBUFFER. The opcode grows with the components.
defvar Components = ["X", "XY", "XYZ", "XYZW"];

class Consecutive<list<int> first, int index> {
  list<int> Opcodes = !foreach(opcode, first, !if(!lt(opcode, 0), ____, !add(opcode, index)));
}

// Stores follow the four loads. `_gfx80` has a register for each 16-bit component, where later processors pack two.
multiclass Formatted<bit typed, string infix, int componentBits, list<int> first, list<Predicate> needs = [],
                     string mark = ""> {
  foreach index = !range(Components) in {
    defvar name = !strconcat("FORMAT_", infix, Components[index], mark);
    defvar size = !and(!add(!mul(!add(index, 1), componentBits), 31), -32);
    defvar reachesLds = !and(!eq(index, 0), !empty(infix));
    defm _LOAD_#name : Row<!cond(typed: TypedLoad<size>, reachesLds: BufferLoadWord, true: BufferLoad<size>),
                           Consecutive<first, index>.Opcodes, needs>;
    defm _STORE_#name : Row<!if(typed, TypedStore<size>, BufferStore<size>),
                            Consecutive<first, !add(index, 4)>.Opcodes, needs>;
  }
}

//                                           GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm BUFFER  : Formatted<false, "",     32, [0x00, 0x00, 0x00, 0x00, 0x00]>;
defm BUFFER  : Formatted<false, "D16_", 16, [____, ____, 0x08, 0x08, 0x80, 0x08], [HasPackedD16VMem]>;
defm BUFFER  : Formatted<false, "D16_", 32, [____, ____, 0x08, ____, ____], [HasUnpackedD16VMem], "_gfx80">;
defm TBUFFER : Formatted<true,  "",     32, [0x00, 0x00, 0x00, 0x00, 0x00]>;
defm TBUFFER : Formatted<true,  "D16_", 16, [____, ____, 0x08, 0x08, 0x08], [HasPackedD16VMem]>;
defm TBUFFER : Formatted<true,  "D16_", 32, [____, ____, 0x08, ____, ____], [HasUnpackedD16VMem], "_gfx80">;
