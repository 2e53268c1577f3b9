// Scalar loads, stores and atomics, and the scalar cache.

include "amdgpu/instructions/forms/ScalarMemory.td"

//===-- Loads -------------------------------------------------------------===//

//                                                               GFX6  GFX7  GFX8  GFX9  GFX10
defm S_LOAD_DWORD           : Row<ScalarLoad<PointerBase, 32>,  [0x00, 0x00, 0x00, 0x00, 0x00]>;
defm S_LOAD_DWORDX2         : Row<ScalarLoad<PointerBase, 64>,  [0x01, 0x01, 0x01, 0x01, 0x01]>;
defm S_LOAD_DWORDX4         : Row<ScalarLoad<PointerBase, 128>, [0x02, 0x02, 0x02, 0x02, 0x02]>;
defm S_LOAD_DWORDX8         : Row<ScalarLoad<PointerBase, 256>, [0x03, 0x03, 0x03, 0x03, 0x03]>;
defm S_LOAD_DWORDX16        : Row<ScalarLoad<PointerBase, 512>, [0x04, 0x04, 0x04, 0x04, 0x04]>;
defm S_SCRATCH_LOAD_DWORD   : Row<ScalarLoad<ScratchBase, 32>,  [____, ____, ____, 0x05, 0x05],
                                  [HasScalarFlatScratchInsts]>;
defm S_SCRATCH_LOAD_DWORDX2 : Row<ScalarLoad<ScratchBase, 64>,  [____, ____, ____, 0x06, 0x06],
                                  [HasScalarFlatScratchInsts]>;
defm S_SCRATCH_LOAD_DWORDX4 : Row<ScalarLoad<ScratchBase, 128>, [____, ____, ____, 0x07, 0x07],
                                  [HasScalarFlatScratchInsts]>;
defm S_BUFFER_LOAD_DWORD    : Row<ScalarLoad<BufferBase, 32>,   [0x08, 0x08, 0x08, 0x08, 0x08]>;
defm S_BUFFER_LOAD_DWORDX2  : Row<ScalarLoad<BufferBase, 64>,   [0x09, 0x09, 0x09, 0x09, 0x09]>;
defm S_BUFFER_LOAD_DWORDX4  : Row<ScalarLoad<BufferBase, 128>,  [0x0a, 0x0a, 0x0a, 0x0a, 0x0a]>;
defm S_BUFFER_LOAD_DWORDX8  : Row<ScalarLoad<BufferBase, 256>,  [0x0b, 0x0b, 0x0b, 0x0b, 0x0b]>;
defm S_BUFFER_LOAD_DWORDX16 : Row<ScalarLoad<BufferBase, 512>,  [0x0c, 0x0c, 0x0c, 0x0c, 0x0c]>;

//===-- Stores ------------------------------------------------------------===//

//                                                                 GFX6  GFX7  GFX8  GFX9  GFX10
defm S_STORE_DWORD           : Row<ScalarStore<PointerBase, 32>,  [____, ____, 0x10, 0x10, 0x10], [HasScalarStores]>;
defm S_STORE_DWORDX2         : Row<ScalarStore<PointerBase, 64>,  [____, ____, 0x11, 0x11, 0x11], [HasScalarStores]>;
defm S_STORE_DWORDX4         : Row<ScalarStore<PointerBase, 128>, [____, ____, 0x12, 0x12, 0x12], [HasScalarStores]>;
defm S_SCRATCH_STORE_DWORD   : Row<ScalarStore<ScratchBase, 32>,  [____, ____, ____, 0x15, 0x15],
                                   [HasScalarFlatScratchInsts]>;
defm S_SCRATCH_STORE_DWORDX2 : Row<ScalarStore<ScratchBase, 64>,  [____, ____, ____, 0x16, 0x16],
                                   [HasScalarFlatScratchInsts]>;
defm S_SCRATCH_STORE_DWORDX4 : Row<ScalarStore<ScratchBase, 128>, [____, ____, ____, 0x17, 0x17],
                                   [HasScalarFlatScratchInsts]>;
defm S_BUFFER_STORE_DWORD    : Row<ScalarStore<BufferBase, 32>,   [____, ____, 0x18, 0x18, 0x18], [HasScalarStores]>;
defm S_BUFFER_STORE_DWORDX2  : Row<ScalarStore<BufferBase, 64>,   [____, ____, 0x19, 0x19, 0x19], [HasScalarStores]>;
defm S_BUFFER_STORE_DWORDX4  : Row<ScalarStore<BufferBase, 128>,  [____, ____, 0x1a, 0x1a, 0x1a], [HasScalarStores]>;

//===-- Caches and clocks -------------------------------------------------===//

//                                                              GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm S_GL1_INV                 : Row<ScalarCacheControl,       [____, ____, ____, ____, 0x1f, 0x20]>, SideEffects;
defm S_DCACHE_INV              : Row<ScalarCacheControl,       [0x1f, 0x1f, 0x20, 0x20, 0x20, 0x21]>, SideEffects;
defm S_DCACHE_WB               : Row<ScalarCacheControl,       [____, ____, 0x21, 0x21, 0x21],
                                     [HasScalarStores]>, SideEffects;
defm S_DCACHE_INV_VOL          : Row<ScalarCacheControl,       [____, 0x1d, 0x22, 0x22, ____]>, SideEffects;
defm S_DCACHE_WB_VOL           : Row<ScalarCacheControl,       [____, ____, 0x23, 0x23, ____]>, SideEffects;
defm S_MEMTIME                 : Row<ScalarQuery<64>,          [0x1e, 0x1e, 0x24, 0x24, 0x24, ____]>, SideEffects;
defm S_MEMREALTIME             : Row<ScalarQuery<64>,          [____, ____, 0x25, 0x25, 0x25, ____]>, SideEffects;
defm S_ATC_PROBE               : Row<ScalarProbe<PointerBase>, [____, ____, 0x26, 0x26, 0x26, 0x22]>, SideEffects;
defm S_ATC_PROBE_BUFFER        : Row<ScalarProbe<BufferBase>,  [____, ____, 0x27, 0x27, 0x27, 0x23]>, SideEffects;
defm S_DCACHE_DISCARD          : Row<ScalarDiscard,            [____, ____, ____, 0x28, 0x28],
                                     [HasScalarAtomics]>, SideEffects;
defm S_DCACHE_DISCARD_X2       : Row<ScalarDiscard,            [____, ____, ____, 0x29, 0x29],
                                     [HasScalarAtomics]>, SideEffects;
defm S_GET_WAVEID_IN_WORKGROUP : Row<ScalarQuery<32>,          [____, ____, ____, ____, 0x2a],
                                     [HasGetWaveIdInst]>, SideEffects;

//===-- Atomics -----------------------------------------------------------===//

// Consecutive opcodes. Those for 64 bits follow 0x20 later.
defvar ScalarAtomics = ["SWAP", "CMPSWAP", "ADD", "SUB", "SMIN", "UMIN", "SMAX", "UMAX", "AND", "OR", "XOR", "INC",
                        "DEC"];

multiclass ScalarAtomicRows<ScalarBase base, int first> {
  foreach index = !range(ScalarAtomics) in {
    defvar name = ScalarAtomics[index];
    defvar size = !if(!eq(name, "CMPSWAP"), 64, 32);
    defvar narrow = !add(first, index);
    defvar wide = !add(narrow, 0x20);
    defm _#name : Row<ScalarAtomic<base, size>, [____, ____, ____, narrow], [HasScalarAtomics]>, SideEffects;
    defm _#name#_X2 : Row<ScalarAtomic<base, !mul(size, 2)>, [____, ____, ____, wide], [HasScalarAtomics]>, SideEffects;
  }
}
defm S_BUFFER_ATOMIC : ScalarAtomicRows<BufferBase, 0x40>;
defm S_ATOMIC : ScalarAtomicRows<PointerBase, 0x80>;
