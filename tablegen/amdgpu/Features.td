// What a GPU may have, under LLVM's -mattr names, and the conditions that instructions and patterns ask about.

//===-- Modes that -mattr chooses -----------------------------------------===//

def FeatureWavefrontSize32 : SubtargetFeature<"wavefrontsize32", "Waves have 32 lanes">;
def FeatureWavefrontSize64 : SubtargetFeature<"wavefrontsize64", "Waves have 64 lanes">;
def FeatureCuMode : SubtargetFeature<"cumode", "A work-group runs on one compute unit">;
def FeatureXNACK : SubtargetFeature<"xnack", "Memory accesses may be replayed after a page fault">;
def FeatureSRAMECC : SubtargetFeature<"sramecc", "On-chip memory corrects errors">;
def FeatureTrapHandler : SubtargetFeature<"trap-handler", "A trap handler is installed">;
def FeatureEnableFlatScratch : SubtargetFeature<"enable-flat-scratch", "Reach the stack with scratch instructions">;
def FeatureFlatForGlobal : SubtargetFeature<"flat-for-global", "Reach global memory with flat instructions">;
def FeatureUnalignedAccessMode : SubtargetFeature<"unaligned-access-mode", "The driver allows unaligned accesses">;
def FeatureEnableDS128 : SubtargetFeature<"enable-ds128", "Use 128-bit LDS accesses">;
def FeatureEnablePRTStrictNull : SubtargetFeature<"enable-prt-strict-null", "A failed sparse texture fetch gives zero">;
def FeaturePreciseMemory : SubtargetFeature<"precise-memory", "Wait after every memory access">;
def FeatureAutoWaitcntBeforeBarrier
    : SubtargetFeature<"auto-waitcnt-before-barrier", "A barrier waits for memory by itself">;
def FeatureMaxPrivateElementSize4
    : SubtargetFeature<"max-private-element-size-4", "Stack accesses have at most 4 bytes">;
def FeatureMaxPrivateElementSize8
    : SubtargetFeature<"max-private-element-size-8", "Stack accesses have at most 8 bytes">;
def FeatureMaxPrivateElementSize16
    : SubtargetFeature<"max-private-element-size-16", "Stack accesses have at most 16 bytes">;

//===-- Hints for LLVM's passes, which change no result -------------------===//

def FeaturePromoteAlloca : SubtargetFeature<"promote-alloca", "Keep private arrays in registers">;
def FeatureLoadStoreOpt : SubtargetFeature<"load-store-opt", "Merge neighbouring accesses">;
def FeatureUnsafeDSOffsetFolding
    : SubtargetFeature<"unsafe-ds-offset-folding", "Fold offsets into LDS addresses that may be negative">;
def FeatureSIScheduler : SubtargetFeature<"si-scheduler", "Use another scheduler">;
def FeatureDumpCode : SubtargetFeature<"dumpcode", "List the code beside the object">;

//===-- Instruction sets and encodings ------------------------------------===//

def FeatureCIInsts : SubtargetFeature<"ci-insts", "What GFX7 added">;
def FeatureGFX7GFX8GFX9Insts : SubtargetFeature<"gfx7-gfx8-gfx9-insts", "What GFX7 added and GFX10 dropped">;
def FeatureGFX8Insts : SubtargetFeature<"gfx8-insts", "What GFX8 added">;
def FeatureGFX9Insts : SubtargetFeature<"gfx9-insts", "What GFX9 added">;
def FeatureGFX10Insts : SubtargetFeature<"gfx10-insts", "What GFX10 added">;
def FeatureGFX10_3Insts : SubtargetFeature<"gfx10-3-insts", "What GFX10.3 added">;
def FeatureGFX11Insts : SubtargetFeature<"gfx11-insts", "What GFX11 added">;
def FeatureGCN3Encoding : SubtargetFeature<"gcn3-encoding", "The formats of GFX8 and GFX9">;
def FeatureGFX10_AEncoding : SubtargetFeature<"gfx10_a-encoding", "Ray-tracing and multisample image instructions">;
def FeatureGFX10_BEncoding : SubtargetFeature<"gfx10_b-encoding", "The opcodes that GFX10.3 reassigned">;

//===-- Vector arithmetic -------------------------------------------------===//

def FeatureFP64 : SubtargetFeature<"fp64", "Double precision">;
def FeatureInsts16Bit : SubtargetFeature<"16-bit-insts", "16-bit arithmetic">;
def FeatureVOP3P : SubtargetFeature<"vop3p", "Packed arithmetic">;
def FeatureVOP3Literal : SubtargetFeature<"vop3-literal", "A VOP3 instruction may have a literal">;
def FeatureInv2PiInlineImm : SubtargetFeature<"inv-2pi-inline-imm", "1/(2 pi) is an inline constant">;
def FeatureIntClamp : SubtargetFeature<"int-clamp-insts", "Integer results can be clamped">;
def FeatureAddNoCarryInsts : SubtargetFeature<"add-no-carry-insts", "Addition that writes no carry">;
def FeatureNoSdstCMPX : SubtargetFeature<"no-sdst-cmpx", "v_cmpx writes only exec">;
def FeatureMadMacF32Insts : SubtargetFeature<"mad-mac-f32-insts", "v_mad_f32 and v_mac_f32">;
def FeatureMadMixInsts : SubtargetFeature<"mad-mix-insts", "v_mad_mix">;
def FeatureFmaMixInsts : SubtargetFeature<"fma-mix-insts", "v_fma_mix">;
def FeaturePkFmacF16Inst : SubtargetFeature<"pk-fmac-f16-inst", "v_pk_fmac_f16">;
def FeatureDLInsts : SubtargetFeature<"dl-insts", "v_fmac_f32 and v_xnor_b32">;
def FeatureDot1Insts : SubtargetFeature<"dot1-insts", "v_dot4_i32_i8 and v_dot8_i32_i4">;
def FeatureDot2Insts : SubtargetFeature<"dot2-insts", "v_dot2_i32_i16 and v_dot2_u32_u16">;
def FeatureDot3Insts : SubtargetFeature<"dot3-insts", "v_dot8c_i32_i4">;
def FeatureDot4Insts : SubtargetFeature<"dot4-insts", "v_dot2c_i32_i16">;
def FeatureDot5Insts : SubtargetFeature<"dot5-insts", "v_dot2c_f32_f16">;
def FeatureDot6Insts : SubtargetFeature<"dot6-insts", "v_dot4c_i32_i8">;
def FeatureDot7Insts : SubtargetFeature<"dot7-insts", "v_dot4_u32_u8 and v_dot8_u32_u4">;
def FeatureDot8Insts : SubtargetFeature<"dot8-insts", "v_dot4_i32_iu8 and v_dot8_i32_iu4">;
def FeatureDot9Insts : SubtargetFeature<"dot9-insts", "v_dot2_f16_f16 and v_dot2_bf16_bf16">;
def FeatureDot12Insts : SubtargetFeature<"dot12-insts", "v_dot2_f32_bf16">;
def FeatureVOPD : SubtargetFeature<"vopd", "Two operations in one instruction">;
def FeatureTrue16BitInsts : SubtargetFeature<"true16", "An operand may be either half of a register">;
def FeatureRealTrue16Insts : SubtargetFeature<"real-true16", "LLVM allocates the halves of a register apart">;
def FeatureDot10Insts : SubtargetFeature<"dot10-insts", "v_dot2_f32_f16">;
def FeatureMAIInsts : SubtargetFeature<"mai-insts", "Matrix instructions and accumulator registers">;
def FeatureCubeInsts : SubtargetFeature<"cube-insts", "Cube-map coordinates">;
def FeatureLerpInst : SubtargetFeature<"lerp-inst", "v_lerp_u8">;
def FeatureSadInsts : SubtargetFeature<"sad-insts", "Sums of absolute differences">;
def FeatureQsadInsts : SubtargetFeature<"qsad-insts", "Four such sums at once">;
def FeatureCvtNormInsts : SubtargetFeature<"cvt-norm-insts", "Conversion to normalized 16-bit integers">;
def FeatureCvtPkNormVOP2Insts
    : SubtargetFeature<"cvt-pknorm-vop2-insts", "Packed conversion of f32 to normalized integers">;
def FeatureCvtPkNormVOP3Insts
    : SubtargetFeature<"cvt-pknorm-vop3-insts", "Packed conversion of f16 to normalized integers">;
def FeatureMovrel : SubtargetFeature<"movrel", "Moves indexed by m0">;
def FeatureVGPRIndexMode : SubtargetFeature<"vgpr-index-mode", "A mode in which m0 indexes vector operands">;
def FeatureTrigReducedRange : SubtargetFeature<"trig-reduced-range", "v_sin and v_cos take a limited range">;
def FeatureDPP : SubtargetFeature<"dpp", "Sources read from other lanes">;
def FeatureDPP8 : SubtargetFeature<"dpp8", "Any permutation within eight lanes">;
def FeatureSDWA : SubtargetFeature<"sdwa", "Operands that are part of a register">;
def FeatureSDWAOmod : SubtargetFeature<"sdwa-omod", "SDWA has an output modifier">;
def FeatureSDWAScalar : SubtargetFeature<"sdwa-scalar", "SDWA takes scalar sources">;
def FeatureSDWASdst : SubtargetFeature<"sdwa-sdst", "An SDWA comparison may write any scalar register">;
def FeatureSDWAMac : SubtargetFeature<"sdwa-mav", "v_mac has an SDWA form">;
def FeatureSDWAOutModsVOPC : SubtargetFeature<"sdwa-out-mods-vopc", "An SDWA comparison has clamp">;

//===-- Speed -------------------------------------------------------------===//

def FeatureFastFMAF32 : SubtargetFeature<"fast-fmaf", "v_fma_f32 runs at full rate">;
def FeatureFMA : SubtargetFeature<"fmaf", "Single-precision fused multiply-add">;
def FeatureFastDenormalF32 : SubtargetFeature<"fast-denormal-f32", "Denormals cost nothing">;
def FeatureHalfRate64Ops : SubtargetFeature<"half-rate-64-ops", "Double precision runs at half rate">;
def FeatureLDSBankCount16 : SubtargetFeature<"ldsbankcount16", "LDS has 16 banks">;
def FeatureLDSBankCount32 : SubtargetFeature<"ldsbankcount32", "LDS has 32 banks">;

//===-- Scalar instructions -----------------------------------------------===//

def FeatureScalarStores : SubtargetFeature<"scalar-stores", "Scalar stores">;
def FeatureScalarAtomics : SubtargetFeature<"scalar-atomics", "Scalar atomics">;
def FeatureScalarFlatScratchInsts : SubtargetFeature<"scalar-flat-scratch-insts", "s_scratch accesses">;
def FeatureSMemTimeInst : SubtargetFeature<"s-memtime-inst", "s_memtime">;
def FeatureSMemRealTime : SubtargetFeature<"s-memrealtime", "s_memrealtime">;
def FeatureGetWaveIdInst : SubtargetFeature<"get-wave-id-inst", "s_get_waveid_in_workgroup">;
def FeatureShaderCyclesRegister : SubtargetFeature<"shader-cycles-register", "A hardware register counts cycles">;
def FeatureApertureRegs
    : SubtargetFeature<"aperture-regs", "Registers hold the bounds of LDS and the stack in flat addresses">;
def FeatureBackOffBarrier
    : SubtargetFeature<"back-off-barrier", "A barrier may be reached with memory accesses pending">;
def FeatureMaxHardClauseLength63
    : SubtargetFeature<"max-hard-clause-length-63", "s_clause covers up to 63 instructions">;

//===-- Memory ------------------------------------------------------------===//

def FeatureLocalMemorySize32768
    : SubtargetFeature<"addressablelocalmemorysize32768", "A work-group can have 32 KiB of LDS">;
def FeatureLocalMemorySize65536
    : SubtargetFeature<"addressablelocalmemorysize65536", "A work-group can have 64 KiB of LDS">;
def FeatureFlatAddressSpace : SubtargetFeature<"flat-address-space", "Flat instructions">;
def FeatureFlatInstOffsets : SubtargetFeature<"flat-inst-offsets", "Flat instructions have an offset">;
def FeatureFlatGlobalInsts : SubtargetFeature<"flat-global-insts", "Global instructions">;
def FeatureFlatScratchInsts : SubtargetFeature<"flat-scratch-insts", "Scratch instructions">;
def FeatureArchitectedFlatScratch
    : SubtargetFeature<"architected-flat-scratch", "The hardware sets up the base of scratch instructions">;
def FeaturePackedTID : SubtargetFeature<"packed-tid", "A work-item's three ids come in one register">;
def FeatureLargeVGPRFile : SubtargetFeature<"allocate1_5xvgprs", "Half as many vector registers again">;
def FeatureAtomicFaddRtnInsts : SubtargetFeature<"atomic-fadd-rtn-insts", "Float addition that returns the old value">;
def FeatureFlatAtomicFaddF32Inst : SubtargetFeature<"flat-atomic-fadd-f32-inst", "Float addition at a flat address">;
def FeatureGDS : SubtargetFeature<"gds", "The global data share">;
def FeatureGWS : SubtargetFeature<"gws", "Global wave synchronization">;
def FeatureDsSrc2Insts : SubtargetFeature<"ds-src2-insts", "LDS operations with both sources in LDS">;
def FeatureMemToLDSLoad : SubtargetFeature<"vmem-to-lds-load-insts", "Global loads straight into LDS">;
def FeatureVscnt : SubtargetFeature<"vscnt", "Stores have a counter of their own">;
def FeatureVmemWriteVgprInOrder
    : SubtargetFeature<"vmem-write-vgpr-in-order", "Vector loads write their results in order">;
def FeatureSupportsXNACK : SubtargetFeature<"xnack-support", "xnack can be turned on">;
def FeatureSupportsSRAMECC : SubtargetFeature<"sramecc-support", "sramecc can be turned on">;
def FeatureUnalignedBufferAccess : SubtargetFeature<"unaligned-buffer-access", "Global accesses may be unaligned">;
def FeatureUnalignedDSAccess : SubtargetFeature<"unaligned-ds-access", "LDS accesses may be unaligned">;
def FeatureUnalignedScratchAccess : SubtargetFeature<"unaligned-scratch-access", "Stack accesses may be unaligned">;
def FeatureAtomicFMinFMaxF32GlobalInsts
    : SubtargetFeature<"atomic-fmin-fmax-global-f32", "Global atomic minimum and maximum of f32">;
def FeatureAtomicFMinFMaxF64GlobalInsts
    : SubtargetFeature<"atomic-fmin-fmax-global-f64", "Global atomic minimum and maximum of f64">;
def FeatureAtomicFMinFMaxF32FlatInsts
    : SubtargetFeature<"atomic-fmin-fmax-flat-f32", "Flat atomic minimum and maximum of f32">;
def FeatureAtomicFMinFMaxF64FlatInsts
    : SubtargetFeature<"atomic-fmin-fmax-flat-f64", "Flat atomic minimum and maximum of f64">;
def FeatureAtomicFaddNoRtnInsts
    : SubtargetFeature<"atomic-fadd-no-rtn-insts", "Atomic addition of f32, with no result">;
def FeatureAtomicPkAddF16NoRtnInsts
    : SubtargetFeature<"atomic-buffer-global-pk-add-f16-no-rtn-insts", "Atomic addition of v2f16, with no result">;
def FeatureAtomicCSubNoRtnInsts
    : SubtargetFeature<"atomic-csub-no-rtn-insts", "Atomic clamped subtraction, with no result">;

//===-- Images ------------------------------------------------------------===//

def FeatureImageInsts : SubtargetFeature<"image-insts", "Image instructions">;
def FeatureExtendedImageInsts : SubtargetFeature<"extended-image-insts", "Sampling with levels of detail, and gathers">;
def FeatureMIMG_R128 : SubtargetFeature<"mimg-r128", "128-bit image descriptors">;
def FeatureR128A16 : SubtargetFeature<"r128-a16", "The r128 bit means 16-bit addresses">;
def FeatureA16 : SubtargetFeature<"a16", "16-bit addresses">;
def FeatureG16 : SubtargetFeature<"g16", "16-bit gradients">;
def FeatureNSAEncoding : SubtargetFeature<"nsa-encoding", "Addresses in registers that need not be consecutive">;
def FeatureUnpackedD16VMem : SubtargetFeature<"unpacked-d16-vmem", "Each 16-bit component takes a whole register">;
def FeatureDefaultComponentZero
    : SubtargetFeature<"default-component-zero", "Components that a store leaves out are zero">;
def FeatureRequiresCOV6 : SubtargetFeature<"requires-cov6", "Needs version 6 of the code object">;

//===-- Hazards and errata ------------------------------------------------===//

def FeatureNoDataDepHazard : SubtargetFeature<"no-data-dep-hazard", "The hardware waits for register dependencies">;
def FeatureSGPRInitBug : SubtargetFeature<"sgpr-init-bug", "A kernel must claim a fixed number of SGPRs">;
def FeatureLdsMisalignedBug
    : SubtargetFeature<"lds-misaligned-bug", "Wide misaligned LDS accesses fail in work-group mode">;
def FeatureVcmpxPermlaneHazard : SubtargetFeature<"vcmpx-permlane-hazard", "v_permlane may miss the exec of a v_cmpx">;
def FeatureVMEMtoScalarWriteHazard
    : SubtargetFeature<"vmem-to-scalar-write-hazard", "A scalar write may overtake a memory access that reads it">;
def FeatureSMEMtoVectorWriteHazard
    : SubtargetFeature<"smem-to-vector-write-hazard", "A vector write may overtake a scalar load that reads it">;
def FeatureVcmpxExecWARHazard : SubtargetFeature<"vcmpx-exec-war-hazard", "v_cmpx may overtake a scalar read of exec">;
def FeatureLdsBranchVmemWARHazard
    : SubtargetFeature<"lds-branch-vmem-war-hazard", "LDS and memory accesses may swap across a branch">;
def FeatureInstFwdPrefetchBug : SubtargetFeature<"inst-fwd-prefetch-bug", "s_inst_prefetch may hang">;
def FeatureVALUTransUseHazard
    : SubtargetFeature<"valu-trans-use-hazard", "A transcendental result may be read too early">;
def FeatureMADIntraFwdBug : SubtargetFeature<"mad-intra-fwd-bug", "v_mad_u64_u32 may not overwrite a source">;
def FeatureUserSGPRInit16Bug : SubtargetFeature<"user-sgpr-init16-bug", "A wave32 kernel needs 16 preloaded SGPRs">;
def FeatureNSAtoVMEMBug : SubtargetFeature<"nsa-to-vmem-bug", "A buffer access may fail after an NSA instruction">;
def FeatureNSAClauseBug : SubtargetFeature<"nsa-clause-bug", "An NSA instruction may not be in a clause">;
def FeatureOffset3fBug : SubtargetFeature<"offset-3f-bug", "A branch may not have the offset 0x3f">;
def FeatureFlatSegmentOffsetBug : SubtargetFeature<"flat-segment-offset-bug", "Flat instructions ignore their offset">;
def FeatureNegativeScratchOffsetBug : SubtargetFeature<"negative-scratch-offset-bug", "Negative scratch offsets fault">;
def FeatureNegativeUnalignedScratchOffsetBug
    : SubtargetFeature<"negative-unaligned-scratch-offset-bug", "Negative unaligned scratch offsets fail">;
def FeatureImageStoreD16Bug
    : SubtargetFeature<"image-store-d16-bug", "A 16-bit image store counts its registers as if unpacked">;
def FeatureImageGather4D16Bug
    : SubtargetFeature<"image-gather4-d16-bug", "A 16-bit gather counts its registers as if unpacked">;
def FeatureMFMAInlineLiteralBug
    : SubtargetFeature<"mfma-inline-literal-bug", "A matrix instruction cannot add an inline constant">;

//===-- Generations -------------------------------------------------------===//

defvar SinceGFX6 = [FeatureFP64, FeatureGWS, FeatureGDS, FeatureImageInsts, FeatureExtendedImageInsts,
                    FeatureSMemTimeInst, FeatureDefaultComponentZero, FeatureVmemWriteVgprInOrder, FeatureCubeInsts,
                    FeatureLerpInst, FeatureSadInsts, FeatureCvtPkNormVOP2Insts];
defvar SinceGFX7 = SinceGFX6 # [FeatureCIInsts, FeatureFlatAddressSpace, FeatureLocalMemorySize65536,
                                FeatureUnalignedBufferAccess, FeatureQsadInsts];
defvar SinceGFX8 = SinceGFX7 # [FeatureGFX8Insts, FeatureInsts16Bit, FeatureSDWA, FeatureDPP, FeatureIntClamp,
                                FeatureInv2PiInlineImm, FeatureSMemRealTime, FeatureFastDenormalF32];
defvar SinceGFX9 = SinceGFX8 # [FeatureGFX9Insts, FeatureVOP3P, FeatureAddNoCarryInsts, FeatureFastFMAF32,
                                FeatureSDWAOmod, FeatureSDWAScalar, FeatureSDWASdst, FeatureApertureRegs, FeatureA16,
                                FeatureFlatInstOffsets, FeatureFlatGlobalInsts, FeatureFlatScratchInsts,
                                FeatureUnalignedDSAccess, FeatureUnalignedScratchAccess, FeatureMemToLDSLoad,
                                FeatureCvtNormInsts, FeatureCvtPkNormVOP3Insts];

defvar UntilGFX9 = [FeatureMadMacF32Insts, FeatureDsSrc2Insts];
defvar UntilGFX8 = UntilGFX9 # [FeatureMIMG_R128, FeatureMovrel, FeatureTrigReducedRange];

defvar GFX8AndGFX9 = [FeatureGCN3Encoding, FeatureGFX7GFX8GFX9Insts, FeatureScalarStores, FeatureVGPRIndexMode];
defvar GlobalFloatMinMax = [FeatureAtomicFMinFMaxF32GlobalInsts, FeatureAtomicFMinFMaxF64GlobalInsts];
defvar FloatMinMax = GlobalFloatMinMax # [FeatureAtomicFMinFMaxF32FlatInsts, FeatureAtomicFMinFMaxF64FlatInsts];

// A processor has exactly one of these.
def FeatureGFX6 : SubtargetFeature<"southern-islands", "GFX6",
    SinceGFX6 # UntilGFX8 # GlobalFloatMinMax # [FeatureLocalMemorySize32768]>;
def FeatureGFX7 : SubtargetFeature<"sea-islands", "GFX7",
    SinceGFX7 # UntilGFX8 # FloatMinMax # [FeatureGFX7GFX8GFX9Insts]>;
def FeatureGFX8 : SubtargetFeature<"volcanic-islands", "GFX8",
    SinceGFX8 # UntilGFX8 # GFX8AndGFX9 # [FeatureSDWAMac, FeatureSDWAOutModsVOPC]>;
def FeatureGFX9 : SubtargetFeature<"gfx9", "GFX9",
    SinceGFX9 # UntilGFX9 # GFX8AndGFX9 # [FeatureScalarAtomics, FeatureScalarFlatScratchInsts, FeatureR128A16,
                                           FeatureSupportsXNACK, FeatureNegativeScratchOffsetBug]>;
def FeatureGFX10 : SubtargetFeature<"gfx10", "GFX10",
    SinceGFX9 # FloatMinMax # [FeatureGFX10Insts, FeatureVOP3Literal, FeatureDPP8, FeatureNoSdstCMPX, FeatureMovrel,
                               FeatureFmaMixInsts, FeaturePkFmacF16Inst, FeatureDLInsts, FeatureVscnt, FeatureG16,
                               FeatureMIMG_R128, FeatureNSAEncoding, FeatureNoDataDepHazard, FeatureBackOffBarrier,
                               FeatureMaxHardClauseLength63]>;
def FeatureGFX11 : SubtargetFeature<"gfx11", "GFX11",
    !listremove(SinceGFX9, [FeatureSDWA, FeatureSDWAOmod, FeatureSDWAScalar, FeatureSDWASdst, FeatureSMemTimeInst,
                            FeatureSMemRealTime, FeatureMemToLDSLoad])
    # [FeatureGFX10Insts, FeatureGFX10_3Insts, FeatureGFX10_AEncoding, FeatureGFX10_BEncoding, FeatureGFX11Insts,
       FeatureVOP3Literal, FeatureDPP8, FeatureNoSdstCMPX, FeatureMovrel, FeatureFmaMixInsts, FeaturePkFmacF16Inst,
       FeatureDLInsts, FeatureVscnt, FeatureG16, FeatureMIMG_R128, FeatureNSAEncoding, FeatureNoDataDepHazard,
       FeatureVOPD, FeatureTrue16BitInsts, FeatureAtomicFMinFMaxF32GlobalInsts, FeatureAtomicFMinFMaxF32FlatInsts]>;

//===-- Predicates --------------------------------------------------------===//

def isGFX6 : Predicate<(all_of FeatureGFX6), "GFX6">;
def isGFX7Only : Predicate<(all_of FeatureGFX7), "GFX7">;
def isGFX8Only : Predicate<(all_of FeatureGFX8), "GFX8">;
def isGFX9Only : Predicate<(all_of FeatureGFX9), "GFX9">;
def isGFX9GFX10 : Predicate<(any_of FeatureGFX9, FeatureGFX10), "GFX9 or GFX10">;
def isGFX10Only : Predicate<(all_of FeatureGFX10), "GFX10">;
def isGFX11Only : Predicate<(all_of FeatureGFX11), "GFX11">;

def isGFX7Plus : Predicate<(all_of FeatureCIInsts), "gfx700 or later">;
def isGFX8Plus : Predicate<(all_of FeatureGFX8Insts), "gfx801 or later">;
def isGFX9Plus : Predicate<(all_of FeatureGFX9Insts), "gfx900 or later">;
def isGFX10Plus : Predicate<(all_of FeatureGFX10Insts), "gfx1010 or later">;
def isGFX10_3Plus : Predicate<(all_of FeatureGFX10_3Insts), "gfx1030 or later">;
def isGFX11Plus : Predicate<(all_of FeatureGFX11Insts), "gfx1100 or later">;
def isNotGFX11Plus : Predicate<(not isGFX11Plus), "GFX10 or earlier">;

def isGFX6GFX7 : Predicate<(not isGFX8Plus), "GFX6 or GFX7">;
def isGFX6GFX7GFX8 : Predicate<(not isGFX9Plus), "GFX8 or earlier">;
def isGFX6GFX7GFX8GFX9 : Predicate<(not isGFX10Plus), "GFX9 or earlier">;
def isGFX6GFX7GFX10 : Predicate<(any_of isGFX6GFX7, FeatureGFX10), "GFX6, GFX7 or GFX10">;
def isGFX7GFX8 : Predicate<(any_of FeatureGFX7, FeatureGFX8), "GFX7 or GFX8">;
def isGFX7GFX8GFX9 : Predicate<(all_of FeatureGFX7GFX8GFX9Insts), "GFX7, GFX8 or GFX9">;
def isGFX8GFX9 : Predicate<(all_of FeatureGCN3Encoding), "GFX8 or GFX9">;

def isWave32 : Predicate<(all_of FeatureWavefrontSize32), "wave32">;
def isWave64 : Predicate<(all_of FeatureWavefrontSize64), "wave64">;

// For one feature: `def HasDPP : Has<FeatureDPP>;`.
class Has<SubtargetFeature feature> : Predicate<(all_of feature), "the feature "#feature.Name>;
class Lacks<SubtargetFeature feature> : Predicate<(not feature), "a processor without "#feature.Name>;
