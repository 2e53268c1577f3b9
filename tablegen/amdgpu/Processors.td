// The GPUs that -mcpu names. One that -mattr gives no wave size has 32 lanes from GFX10 on, and 64 before.

// `version` is [major, minor, stepping].
class Gpu<string name, list<int> version, int machine, list<SubtargetFeature> features, list<string> aliases = []>
    : Processor<name, features, aliases> {
  int Major = version[0];
  int Minor = version[1];
  int Stepping = version[2];
  // The EF_AMDGPU_MACH part of the ELF header's flags.
  int ElfMachine = machine;
}

defvar GFX6Chip = [FeatureGFX6, FeatureLDSBankCount32];
defvar GFX7Chip = [FeatureGFX7, FeatureLDSBankCount32];
defvar SmallGFX7Chip = [FeatureGFX7, FeatureLDSBankCount16];
defvar GFX8Chip = [FeatureGFX8, FeatureLDSBankCount32, FeatureUnpackedD16VMem];
defvar GFX9Chip = [FeatureGFX9, FeatureLDSBankCount32, FeatureImageGather4D16Bug];
defvar GFX10_1Chip = [FeatureGFX10, FeatureLDSBankCount32, FeatureScalarStores, FeatureScalarAtomics,
                      FeatureScalarFlatScratchInsts, FeatureGetWaveIdInst, FeatureMadMacF32Insts, FeatureDsSrc2Insts,
                      FeatureSupportsXNACK, FeatureLdsMisalignedBug, FeatureVcmpxPermlaneHazard,
                      FeatureVMEMtoScalarWriteHazard, FeatureSMEMtoVectorWriteHazard, FeatureVcmpxExecWARHazard,
                      FeatureLdsBranchVmemWARHazard, FeatureInstFwdPrefetchBug, FeatureNSAtoVMEMBug,
                      FeatureNSAClauseBug, FeatureOffset3fBug, FeatureFlatSegmentOffsetBug,
                      FeatureNegativeUnalignedScratchOffsetBug];

defvar FastDoubles = [FeatureFastFMAF32, FeatureHalfRate64Ops];
defvar DotProducts = [FeatureDot1Insts, FeatureDot2Insts, FeatureDot7Insts, FeatureDot10Insts];
defvar GFX10DotProducts = DotProducts # [FeatureDot5Insts, FeatureDot6Insts];
defvar Vega20 = GFX9Chip # DotProducts # [FeatureHalfRate64Ops, FeatureFmaMixInsts, FeatureDLInsts,
                                          FeatureSupportsSRAMECC];
defvar Arcturus = Vega20 # [FeatureMAIInsts, FeatureDot3Insts, FeatureDot4Insts, FeatureDot5Insts, FeatureDot6Insts,
                            FeaturePkFmacF16Inst, FeatureAtomicFaddNoRtnInsts, FeatureAtomicPkAddF16NoRtnInsts,
                            FeatureMFMAInlineLiteralBug];
defvar GFX10_3Chip = [FeatureGFX10, FeatureLDSBankCount32, FeatureGFX10_3Insts, FeatureGFX10_AEncoding,
                      FeatureGFX10_BEncoding, FeatureShaderCyclesRegister] # GFX10DotProducts;
defvar GFX11Chip = [FeatureGFX11, FeatureLDSBankCount32, FeatureDot5Insts, FeatureDot7Insts, FeatureDot8Insts,
                    FeatureDot9Insts, FeatureDot10Insts, FeatureDot12Insts, FeatureShaderCyclesRegister,
                    FeatureArchitectedFlatScratch, FeatureEnableFlatScratch, FeaturePackedTID,
                    FeatureAtomicFaddNoRtnInsts, FeatureAtomicFaddRtnInsts, FeatureFlatAtomicFaddF32Inst,
                    FeatureRealTrue16Insts, FeatureBackOffBarrier, FeatureVcmpxPermlaneHazard,
                    FeatureVALUTransUseHazard, FeatureMADIntraFwdBug];

// What a command without -mcpu gets.
def : Gpu<"generic",     [6, 0, 0], 0, GFX6Chip>;
def : Gpu<"generic-hsa", [7, 0, 0], 0, GFX7Chip>;

def : Gpu<"gfx600",  [6, 0, 0],  0x20, GFX6Chip # FastDoubles, ["tahiti"]>;
def : Gpu<"gfx601",  [6, 0, 1],  0x21, GFX6Chip, ["pitcairn", "verde"]>;
def : Gpu<"gfx602",  [6, 0, 2],  0x3a, GFX6Chip, ["hainan", "oland"]>;

def : Gpu<"gfx700",  [7, 0, 0],  0x22, GFX7Chip, ["kaveri"]>;
def : Gpu<"gfx701",  [7, 0, 1],  0x23, GFX7Chip # FastDoubles, ["hawaii"]>;
def : Gpu<"gfx702",  [7, 0, 2],  0x24, SmallGFX7Chip # [FeatureFastFMAF32]>;
def : Gpu<"gfx703",  [7, 0, 3],  0x25, SmallGFX7Chip, ["kabini", "mullins"]>;
def : Gpu<"gfx704",  [7, 0, 4],  0x26, GFX7Chip, ["bonaire"]>;
def : Gpu<"gfx705",  [7, 0, 5],  0x3b, SmallGFX7Chip>;

def : Gpu<"gfx801",  [8, 0, 1],  0x28, GFX8Chip # FastDoubles # [FeatureSupportsXNACK], ["carrizo"]>;
def : Gpu<"gfx802",  [8, 0, 2],  0x29, GFX8Chip # [FeatureSGPRInitBug], ["iceland", "tonga"]>;
def : Gpu<"gfx803",  [8, 0, 3],  0x2a, GFX8Chip, ["fiji", "polaris10", "polaris11"]>;
def : Gpu<"gfx805",  [8, 0, 5],  0x3c, GFX8Chip # [FeatureSGPRInitBug], ["tongapro"]>;
def : Gpu<"gfx810",  [8, 1, 0],  0x2b, [FeatureGFX8, FeatureLDSBankCount16, FeatureSupportsXNACK,
                                        FeatureImageStoreD16Bug, FeatureImageGather4D16Bug], ["stoney"]>;

def : Gpu<"gfx900",  [9, 0, 0],  0x2c, GFX9Chip # [FeatureMadMixInsts]>;
def : Gpu<"gfx902",  [9, 0, 2],  0x2d, GFX9Chip # [FeatureMadMixInsts]>;
def : Gpu<"gfx904",  [9, 0, 4],  0x2e, GFX9Chip # [FeatureFmaMixInsts]>;
def : Gpu<"gfx906",  [9, 0, 6],  0x2f, Vega20>;
def : Gpu<"gfx908",  [9, 0, 8],  0x30, Arcturus>;
def : Gpu<"gfx909",  [9, 0, 9],  0x31, GFX9Chip # [FeatureMadMixInsts]>;
def : Gpu<"gfx90c",  [9, 0, 12], 0x32, GFX9Chip # [FeatureMadMixInsts]>;

def : Gpu<"gfx1010", [10, 1, 0], 0x33, GFX10_1Chip>;
def : Gpu<"gfx1011", [10, 1, 1], 0x34, GFX10_1Chip # GFX10DotProducts>;
def : Gpu<"gfx1012", [10, 1, 2], 0x35, GFX10_1Chip # GFX10DotProducts>;
def : Gpu<"gfx1013", [10, 1, 3], 0x42, GFX10_1Chip # [FeatureGFX10_AEncoding]>;

def : Gpu<"gfx1030", [10, 3, 0], 0x36, GFX10_3Chip>;
def : Gpu<"gfx1031", [10, 3, 1], 0x37, GFX10_3Chip>;
def : Gpu<"gfx1032", [10, 3, 2], 0x38, GFX10_3Chip>;
def : Gpu<"gfx1033", [10, 3, 3], 0x39, GFX10_3Chip>;
def : Gpu<"gfx1034", [10, 3, 4], 0x3e, GFX10_3Chip>;
def : Gpu<"gfx1035", [10, 3, 5], 0x3d, GFX10_3Chip>;
def : Gpu<"gfx1036", [10, 3, 6], 0x45, GFX10_3Chip>;

def : Gpu<"gfx1100", [11, 0, 0], 0x41, GFX11Chip # [FeatureLargeVGPRFile, FeatureUserSGPRInit16Bug]>;
def : Gpu<"gfx1101", [11, 0, 1], 0x46, GFX11Chip # [FeatureLargeVGPRFile]>;
def : Gpu<"gfx1102", [11, 0, 2], 0x47, GFX11Chip # [FeatureUserSGPRInit16Bug]>;
def : Gpu<"gfx1103", [11, 0, 3], 0x44, GFX11Chip>;

// Code for one of these runs on every GPU of its family.
def : Gpu<"gfx9-generic",    [9, 0, 0],  0x51, GFX9Chip # [FeatureRequiresCOV6]>;
def : Gpu<"gfx10-1-generic", [10, 1, 0], 0x52, GFX10_1Chip # [FeatureRequiresCOV6]>;
def : Gpu<"gfx10-3-generic", [10, 3, 0], 0x53, GFX10_3Chip # [FeatureRequiresCOV6]>;
