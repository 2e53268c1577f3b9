// Image loads, stores, atomics and sampling.

include "amdgpu/instructions/forms/Image.td"

//===-- Loads and stores --------------------------------------------------===//

//                                                      GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm IMAGE_LOAD             : Row<Image<LoadsTexel>,   [0x00, 0x00, 0x00, 0x00, 0x00]>, ImageOperation;
defm IMAGE_LOAD_MIP         : Row<Image<LoadsTexel>,   [0x01, 0x01, 0x01, 0x01, 0x01]>, AtLevel;
defm IMAGE_LOAD_PCK         : Row<Image<LoadsPacked>,  [0x02, 0x02, 0x02, 0x02, 0x02]>, ImageOperation;
defm IMAGE_LOAD_PCK_SGN     : Row<Image<LoadsPacked>,  [0x03, 0x03, 0x03, 0x03, 0x03]>, ImageOperation;
defm IMAGE_LOAD_MIP_PCK     : Row<Image<LoadsPacked>,  [0x04, 0x04, 0x04, 0x04, 0x04]>, AtLevel;
defm IMAGE_LOAD_MIP_PCK_SGN : Row<Image<LoadsPacked>,  [0x05, 0x05, 0x05, 0x05, 0x05]>, AtLevel;
defm IMAGE_STORE            : Row<Image<StoresTexel>,  [0x08, 0x08, 0x08, 0x08, 0x08, 0x06]>, ImageOperation;
defm IMAGE_STORE_MIP        : Row<Image<StoresTexel>,  [0x09, 0x09, 0x09, 0x09, 0x09, 0x07]>, AtLevel;
defm IMAGE_STORE_PCK        : Row<Image<StoresPacked>, [0x0a, 0x0a, 0x0a, 0x0a, 0x0a, 0x08]>, ImageOperation;
defm IMAGE_STORE_MIP_PCK    : Row<Image<StoresPacked>, [0x0b, 0x0b, 0x0b, 0x0b, 0x0b, 0x09]>, AtLevel;
defm IMAGE_GET_RESINFO      : Row<Image<QueriesImage>, [0x0e, 0x0e, 0x0e, 0x0e, 0x0e, 0x17]>, OnlyLevel;

//                                                                         GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm IMAGE_GET_LOD : Row<Image<QueriesSampler, ImageAddresses<1, 3>.All>, [0x60, 0x60, 0x60, 0x60, 0x60, 0x38]>,
                         ImageOperation;

//                                                       GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm IMAGE_MSAA_LOAD_X         : Row<Image<LoadsTexel>, [____, ____, ____, ____, 0x80, ____],
                                     [HasGFX10_AEncoding], ["image_msaa_load"]>, Multisampled;
defm IMAGE_MSAA_LOAD           : Row<SampleLoad,        [____, ____, ____, ____, ____, 0x18]>, Multisampled, Gathers;
defm IMAGE_BVH_INTERSECT_RAY   : Row<RayTest<1>,        [____, ____, ____, ____, 0xe6, 0x19], [HasGFX10_AEncoding]>;
defm IMAGE_BVH64_INTERSECT_RAY : Row<RayTest<2>,        [____, ____, ____, ____, 0xe7, 0x1a], [HasGFX10_AEncoding]>;

//===-- Atomics -----------------------------------------------------------===//

//                                                  GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm IMAGE_ATOMIC_SWAP     : Row<ImageUpdate,      [0x0f, 0x0f, 0x10, 0x10, 0x0f, 0x0a]>, Atomically;
defm IMAGE_ATOMIC_CMPSWAP  : Row<ImageCompareSwap, [0x10, 0x10, 0x11, 0x11, 0x10, 0x0b]>, Atomically;
defm IMAGE_ATOMIC_ADD      : Row<ImageUpdate,      [0x11, 0x11, 0x12, 0x12, 0x11, 0x0c]>, Atomically;
defm IMAGE_ATOMIC_SUB      : Row<ImageUpdate,      [0x12, 0x12, 0x13, 0x13, 0x12, 0x0d]>, Atomically;
defm IMAGE_ATOMIC_RSUB     : Row<ImageUpdate,      [0x13, 0x13, ____, ____, ____]>, Atomically;
defm IMAGE_ATOMIC_SMIN     : Row<ImageUpdate,      [0x14, 0x14, 0x14, 0x14, 0x14, 0x0e]>, Atomically;
defm IMAGE_ATOMIC_UMIN     : Row<ImageUpdate,      [0x15, 0x15, 0x15, 0x15, 0x15, 0x0f]>, Atomically;
defm IMAGE_ATOMIC_SMAX     : Row<ImageUpdate,      [0x16, 0x16, 0x16, 0x16, 0x16, 0x10]>, Atomically;
defm IMAGE_ATOMIC_UMAX     : Row<ImageUpdate,      [0x17, 0x17, 0x17, 0x17, 0x17, 0x11]>, Atomically;
defm IMAGE_ATOMIC_AND      : Row<ImageUpdate,      [0x18, 0x18, 0x18, 0x18, 0x18, 0x12]>, Atomically;
defm IMAGE_ATOMIC_OR       : Row<ImageUpdate,      [0x19, 0x19, 0x19, 0x19, 0x19, 0x13]>, Atomically;
defm IMAGE_ATOMIC_XOR      : Row<ImageUpdate,      [0x1a, 0x1a, 0x1a, 0x1a, 0x1a, 0x14]>, Atomically;
defm IMAGE_ATOMIC_INC      : Row<ImageUpdate,      [0x1b, 0x1b, 0x1b, 0x1b, 0x1b, 0x15]>, Atomically;
defm IMAGE_ATOMIC_DEC      : Row<ImageUpdate,      [0x1c, 0x1c, 0x1c, 0x1c, 0x1c, 0x16]>, Atomically;
defm IMAGE_ATOMIC_FCMPSWAP : Row<ImageCompareSwap, [0x1d, 0x1d, ____, ____, 0x1d, ____]>, Atomically;
defm IMAGE_ATOMIC_FMIN     : Row<ImageUpdate,      [0x1e, 0x1e, ____, ____, 0x1e, ____]>, Atomically;
defm IMAGE_ATOMIC_FMAX     : Row<ImageUpdate,      [0x1f, 0x1f, ____, ____, 0x1f, ____]>, Atomically;

//===-- Sampling ----------------------------------------------------------===//

// A row gives the opcode of the plain operation, then of those that compare (_C), that add an offset (_O), and that do
// both: first until GFX10, and then for GFX11.
defvar Comparing = ["", "_C", "", "_C"];
defvar Offsetting = ["", "", "_O", "_O"];
defvar NoneOfFour = [____, ____, ____, ____];

// `packed` are GFX11's opcodes for gradients of 16 bits.
multiclass SampleRows<string level, list<int> early, list<int> late, list<int> packed = NoneOfFour> {
  foreach index = !range(early) in {
    defvar name = !strconcat(Comparing[index], level, Offsetting[index]);
    defm NAME#name : SampleRow<!listsplat(early[index], GFX11.Column) # [late[index]]>;
    if SampleName<level>.Gradients then
      defm NAME#name#_G16 : SampleRow<[____, ____, ____, ____, !add(early[index], 0x80), packed[index]]>;
  }
}

multiclass GatherRows<string level, list<int> early, list<int> late> {
  foreach index = !range(early) in
    defm NAME#!strconcat(Comparing[index], level, Offsetting[index])
        : GatherRow<!listsplat(early[index], GFX11.Column) # [late[index]]>;
}

//                                               _C    _O    _C_O          _C    _O    _C_O
defm IMAGE_SAMPLE  : SampleRows<"",       [0x20, 0x28, 0x30, 0x38], [0x1b, 0x20, 0x25, 0x2a]>;
defm IMAGE_SAMPLE  : SampleRows<"_CL",    [0x21, 0x29, 0x31, 0x39], [0x40, 0x43, 0x46, 0x49]>;
defm IMAGE_SAMPLE  : SampleRows<"_D",     [0x22, 0x2a, 0x32, 0x3a], [0x1c, 0x21, 0x26, 0x2b], [0x39, 0x3a, 0x3b, 0x3c]>;
defm IMAGE_SAMPLE  : SampleRows<"_D_CL",  [0x23, 0x2b, 0x33, 0x3b], [0x41, 0x44, 0x47, 0x4a], [0x5f, 0x54, 0x55, 0x56]>;
defm IMAGE_SAMPLE  : SampleRows<"_L",     [0x24, 0x2c, 0x34, 0x3c], [0x1d, 0x22, 0x27, 0x2c]>;
defm IMAGE_SAMPLE  : SampleRows<"_B",     [0x25, 0x2d, 0x35, 0x3d], [0x1e, 0x23, 0x28, 0x2d]>;
defm IMAGE_SAMPLE  : SampleRows<"_B_CL",  [0x26, 0x2e, 0x36, 0x3e], [0x42, 0x45, 0x48, 0x4b]>;
defm IMAGE_SAMPLE  : SampleRows<"_LZ",    [0x27, 0x2f, 0x37, 0x3f], [0x1f, 0x24, 0x29, 0x2e]>;
defm IMAGE_SAMPLE  : SampleRows<"_CD",    [0x68, 0x6a, 0x6c, 0x6e], NoneOfFour>;
defm IMAGE_SAMPLE  : SampleRows<"_CD_CL", [0x69, 0x6b, 0x6d, 0x6f], NoneOfFour>;
defm IMAGE_GATHER4 : GatherRows<"",       [0x40, 0x48, 0x50, 0x58], [0x2f, 0x33, 0x35, ____]>;
defm IMAGE_GATHER4 : GatherRows<"_CL",    [0x41, 0x49, 0x51, 0x59], [0x60, 0x62, ____, ____]>;
defm IMAGE_GATHER4 : GatherRows<"_L",     [0x44, 0x4c, 0x54, 0x5c], [0x30, 0x63, ____, ____]>;
defm IMAGE_GATHER4 : GatherRows<"_B",     [0x45, 0x4d, 0x55, 0x5d], [0x31, 0x64, ____, ____]>;
defm IMAGE_GATHER4 : GatherRows<"_B_CL",  [0x46, 0x4e, 0x56, 0x5e], [0x61, 0x65, ____, ____]>;
defm IMAGE_GATHER4 : GatherRows<"_LZ",    [0x47, 0x4f, 0x57, 0x5f], [0x32, 0x34, 0x36, 0x37]>;

//                               GFX6  GFX7  GFX8  GFX9  GFX10  GFX11
defm IMAGE_GATHER4H : GatherRow<[____, ____, ____, 0x42, 0x61, 0x90]>;
