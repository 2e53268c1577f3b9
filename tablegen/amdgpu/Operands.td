// Operand types: what each takes, how it is written, and how it is coded.
// The syntaxes, coders and rules named here are implemented in packages/amdgpu/src/syntax/.

#ifndef AMDGPU_OPERANDS_TD
#define AMDGPU_OPERANDS_TD

include "core/Encoding.td"

foreach name = ["Source", "Constant", "FloatModifiers", "IntegerModifiers", "LaneMask", "Vcc", "Hex", "SmallOrHex",
                "Word", "NamedInteger", "NamedHex", "Flag", "Branch", "EndProgram", "Version",
                "HardwareRegister", "Message",
                "WaitCount", "DependencyCounter", "IndexMode", "ScalarOffset", "NamedScalarOffset",
                "Swizzle", "CachePolicy", "BufferFormat", "OutputModifier", "SourceBits", "Select", "Unused",
                "DppControl", "DppMask", "BoundControl", "Dpp8", "InterpSlot", "InterpAttribute", "InterpChannel",
                "ExportTarget", "ExportSource", "Dimension", "R128A16", "Delay", "NamedCount"] in
  def name#Syntax : OperandSyntax;

foreach name = ["Source", "Constant", "SdwaSource", "SdwaCompareResult", "Short", "SignedShort", "Word", "Branch",
                "ScalarOffset", "FlatOffset", "Version", "Dpp8FetchInactive", "NumberedHalf", "SelectedHalf",
                "NumberedHalfSource", "SelectedHalfSource", "OppositeParity"] in
  def name#Coder : OperandCoder;

// Every vector ALU format: the constant bus, literals, lds_direct, and results that may not overlap a source.
def VectorRule : InstructionRule;
// Two operations in one instruction: the banks of their registers.
def DualRule : InstructionRule;
// Every image format: the sizes of data and address against dmask, dim, d16, a16 and tfe.
def ImageRule : InstructionRule;

//===-- Sources: a register or a constant ---------------------------------===//

// An immediate holds the bits of the value: 1.0 is 0x3c00, 0x3f800000 or 0x3ff0000000000000, by type.
class ValueOperand<int width, bit float, bit packed> {
  // Of the whole operand: 32 for a packed pair.
  int ValueBits = width;
  bit isFloat = float;
  bit isPacked = packed;
  bit AcceptsInlineConstant = true;
  // Where the encoding has room for one: see `acceptsLiteralOn` in syntax/constant-bus.ts.
  bit AcceptsLiteral = false;
}

def valueBits : OperandField<"ValueBits">;
def isFloatOperand : OperandField<"isFloat">;
def isPackedOperand : OperandField<"isPacked">;
def acceptsInlineConstant : OperandField<"AcceptsInlineConstant">;
def acceptsLiteral : OperandField<"AcceptsLiteral">;
def isOptionalOperand : OperandField<"isOptional">;
def operandDefault : OperandField<"Default">;
// The K of v_madak and its kin, which is always a literal.
def isTrailingConstant : OperandField<"isTrailing">;

class Source<RegisterClass registers, int width, bit float = false, bit packed = false>
    : RegisterOperand<registers>, AsmOperand<SourceSyntax, SourceCoder>, ValueOperand<width, float, packed> {
  let OperandType = "OPERAND_REG_IMM";
}

multiclass Sources<RegisterClass narrow, RegisterClass wide> {
  def _b16 : Source<narrow, 16>;
  def _f16 : Source<narrow, 16, true>;
  def _b32 : Source<narrow, 32>;
  def _f32 : Source<narrow, 32, true>;
  def _b64 : Source<wide, 64>;
  def _f64 : Source<wide, 64, true>;
  def _v2b16 : Source<narrow, 32, false, true>;
  def _v2f16 : Source<narrow, 32, true, true>;
}

let AcceptsLiteral = true in {
  defm SSrc : Sources<SReg_32, SReg_64>;
  defm VSrc : Sources<VS_32, VS_64>;
  def SSrcOrLds_b32 : Source<SRegOrLds_32, 32>;
}
defm SCSrc : Sources<SReg_32, SReg_64>;
defm VCSrc : Sources<VS_32, VS_64>;

// A bfloat has its own bits for the inline constants.
class BrainFloat { bit isBrainFloat = true; }
def isBrainFloatOperand : OperandField<"isBrainFloat">;
foreach kind = ["VSrc", "VCSrc"] in
  let AcceptsLiteral = !eq(kind, "VSrc") in {
    def kind#_bf16 : Source<VS_32, 16, true>, BrainFloat;
    def kind#_v2bf16 : Source<VS_32, 32, true, true>, BrainFloat;
  }

// On GFX11, a half of a register. The formats of one word have its half above its number, and VOP3 has it in op_sel.
multiclass HalfSources<bit float> {
  let Coder = SelectedHalfSourceCoder in {
    def VSrcT_#NAME : Source<VS_16, 16, float> { let AcceptsLiteral = true; }
    def VCSrcT_#NAME : Source<VS_16, 16, float>;
  }
  let AcceptsLiteral = true in {
    def VSrcT_#NAME#_Lo128 : Source<VS_16_Lo128, 16, float> { let Coder = NumberedHalfSourceCoder; }
    def VSrcFake16_#NAME#_Lo128 : Source<VS_32_Lo128, 16, float>;
  }
}
defm "b16" : HalfSources<false>;
defm "f16" : HalfSources<true>;
defm "bf16" : HalfSources<true>, BrainFloat;

// The field has nine bits: a register's number, and above it whether that is scalar.
let Coder = SdwaSourceCoder in {
  def SDWASrc_i16 : Source<VS_32, 16>;
  def SDWASrc_f16 : Source<VS_32, 16, true>;
  def SDWASrc_i32 : Source<VS_32, 32>;
  def SDWASrc_f32 : Source<VS_32, 32, true>;
}

// A vector register is coded as 256 + N in a field of nine bits, and as N in a narrower one.
class Registers<RegisterClass registers, OperandSyntax syntax = RegisterSyntax, OperandCoder coder = RegisterCoder>
    : RegisterOperand<registers>, AsmOperand<syntax, coder>;

def VRegSrc_32 : Registers<VGPR_32>;
def VRegSrc_64 : Registers<VReg_64>;
def VRegSrc_128 : Registers<VReg_128>;
def VRegSrc_256 : Registers<VReg_256>;
def HalfRegister : Registers<VGPR_16, RegisterSyntax, SelectedHalfCoder>;
def ShortHalfRegister : Registers<VGPR_16_Lo128, RegisterSyntax, NumberedHalfCoder>;
def VRegOrLdsSrc_32 : Registers<VRegOrLds_32>;

class TrailingConstant<ValueType type, int width>
    : Operand<type>, AsmOperand<ConstantSyntax, ConstantCoder>, ValueOperand<width, true, false> {
  let isTrailing = true;
  let AcceptsInlineConstant = false;
  let AcceptsLiteral = true;
}
def KImmFP16 : TrailingConstant<i16, 16>;
def KImmFP32 : TrailingConstant<i32, 32>;

//===-- Lane masks: one scalar register in wave32, a pair in wave64 -------===//

class LaneMask<RegisterClass registers, OperandCoder coder = RegisterCoder>
    : Registers<registers, LaneMaskSyntax, coder> {
  bit isLaneMask = true;
}
def isLaneMaskOperand : OperandField<"isLaneMask">;

def VOPDstS64orS32 : LaneMask<SReg_1>;
def SSrc_i1 : LaneMask<SReg_1_XEXEC>;
// Eight bits: the register, and above it whether to use that rather than vcc.
def SDWAVopcDst : LaneMask<SReg_1, SdwaCompareResultCoder>;

//===-- Immediates --------------------------------------------------------===//

class Immediate<ValueType type, OperandSyntax syntax, OperandCoder coder = UnsignedCoder>
    : Operand<type>, AsmOperand<syntax, coder>;

class Modifier<ValueType type, OperandSyntax syntax, list<string> keywords, int default = 0>
    : Immediate<type, syntax> {
  let Keywords = keywords;
  let isOptional = true;
  let Default = default;
}

class NamedBit<string keyword> : Modifier<i1, FlagSyntax, [keyword, "no"#keyword]>;
class NamedInteger<string keyword> : Modifier<i32, NamedIntegerSyntax, [keyword]>;

// `${:vcc}` is vcc, or vcc_lo in wave32. The text may often leave it out.
def vcc : Immediate<i1, VccSyntax>;

//===-- Scalar instructions -----------------------------------------------===//

def s16imm : Immediate<i16, HexSyntax, SignedShortCoder>;
def u16imm : Immediate<i16, HexSyntax>;
// These take their bits as a signed or an unsigned number.
let Coder = ShortCoder in {
  // 0 to 64 in decimal and the rest in hexadecimal, as for s_nop and s_sleep.
  def SOPPImm : Immediate<i32, SmallOrHexSyntax>;
  def hwreg : Immediate<i32, HardwareRegisterSyntax>;
  def SendMsg : Immediate<i32, MessageSyntax>;
  def SWaitCnt : Immediate<i32, WaitCountSyntax>;
  def SDelayALU : Immediate<i32, DelaySyntax>;
  def DepCtr : Immediate<i32, DependencyCounterSyntax>;
}
def Endpgm : Immediate<i16, EndProgramSyntax> { let isOptional = true; }
def VersionImm : Immediate<i16, VersionSyntax, VersionCoder>;
def GPRIdxMode : Immediate<i32, IndexModeSyntax>;
def SOPPBrTarget : Immediate<OtherVT, BranchSyntax, BranchCoder> { let OperandType = "OPERAND_PCREL"; }
// A whole word in a field of its own, as for s_setreg_imm32_b32.
def WordImm : Immediate<i32, WordSyntax, WordCoder>;

//===-- Memory ------------------------------------------------------------===//

def smrd_offset_8 : Immediate<i32, ScalarOffsetSyntax> { let isOptional = true; }
def smrd_literal_offset : Immediate<i32, ScalarOffsetSyntax>;
// Signed in a field of 21 bits or more, except with a buffer.
def SMEMOffset : Immediate<i32, ScalarOffsetSyntax, ScalarOffsetCoder> { let isOptional = true; }
def SMEMOffsetMod : Immediate<i32, NamedScalarOffsetSyntax, ScalarOffsetCoder> { let Keywords = ["offset"]; }

def Offset : NamedInteger<"offset">;
def Offset0 : NamedInteger<"offset0">;
def Offset1 : NamedInteger<"offset1">;
def gds : NamedBit<"gds">;
def Swizzle : Modifier<i16, SwizzleSyntax, ["offset"]>;
let Coder = FlatOffsetCoder in {
  // For flat_*: as wide as its field, less the sign bit that it cannot use.
  def flat_offset : NamedInteger<"offset"> { bit isUnsigned = true; }
  // For global_* and scratch_*.
  def segment_offset : NamedInteger<"offset">;
}
def isUnsignedOperand : OperandField<"isUnsigned">;

// Bit 0 is glc, bit 1 slc and bit 2 dlc. An atomic's Encoding fixes glc, as in `{1}:$cpol`.
class CachePolicy<int default>
    : Modifier<i32, CachePolicySyntax, ["glc", "slc", "dlc", "noglc", "noslc", "nodlc"], default> {
  let isFlagSet = true;
  let isRepeatable = true;
}
def CPol : CachePolicy<0>;
def CPol_GLC : CachePolicy<1>;

// It stands directly after `$soffset`. Before GFX10 the data format is in bits 3-0, and the number format in 6-4.
def FORMAT : Modifier<i8, BufferFormatSyntax, ["format", "dfmt", "nfmt"], 1> {
  let isRepeatable = true;
  let mayComeEarly = true;
}
// An operand that only the compiler looks at, such as `$swz`.
def CompilerFlag : Immediate<i1, IntegerSyntax> {
  let isOptional = true;
  let isHeldElsewhere = true;
}

//===-- Images ------------------------------------------------------------===//

def DMask : Modifier<i16, NamedHexSyntax, ["dmask"]>;
def Dim : Modifier<i8, DimensionSyntax, ["dim"]> { let isOptional = false; }
def UNorm : NamedBit<"unorm">;
def DA : NamedBit<"da">;
def TFE : NamedBit<"tfe">;
def LWE : NamedBit<"lwe">;
def A16 : NamedBit<"a16">;
def D16 : NamedBit<"d16">;
def R128 : NamedBit<"r128">;
// Before GFX10 one bit is r128 or, on GFX9, a16.
def R128A16 : Modifier<i1, R128A16Syntax, ["r128", "a16", "nor128", "noa16"]>;

// What ImageRule knows of an operation. Every image instruction inherits it.
class ImageOperation {
  // Address words before the coordinates: one each for an offset, a bias and a value to compare with.
  int ExtraAddressWords = 0;
  bit hasGradients = false;
  // Gradients have 16 bits.
  bit hasPackedGradients = false;
  bit hasCoordinates = true;
  // A level of detail, a clamp or a mip level follows the coordinates.
  bit hasLevel = false;
  bit isGather4 = false;
  bit isImageAtomic = false;
  bit needsMultisampling = false;
}
def extraAddressWords : InstructionField<"ExtraAddressWords">;
def hasGradients : InstructionField<"hasGradients">;
def hasPackedGradients : InstructionField<"hasPackedGradients">;
def hasCoordinates : InstructionField<"hasCoordinates">;
def hasLevel : InstructionField<"hasLevel">;
def isGather4 : InstructionField<"isGather4">;
def isImageAtomic : InstructionField<"isImageAtomic">;
def needsMultisampling : InstructionField<"needsMultisampling">;

//===-- Vector modifiers --------------------------------------------------===//

// `$srcN_modifiers` writes itself around the source that follows it. Its bits:
//   0 neg or sext    1 abs or neg_hi    2 op_sel    3 op_sel_hi, or in src0 of VOP3 the result's op_sel
// As in LLVM 22, sext is bit 4 in MIR: place `srcN_modifiers{4}` for it.
class InputModifiers<OperandSyntax syntax> : Immediate<i32, syntax> {
  let coversNext = true;
  let isFlagSet = true;
}
def FPInputMods : InputModifiers<FloatModifiersSyntax>;
def IntInputMods : InputModifiers<IntegerModifiersSyntax>;
// Only op_sel and its kin set these. The text names the source itself: `$src0`.
def OpSelMods : Immediate<i32, IntegerSyntax> { let isFlagSet = true; }

def Clamp : NamedBit<"clamp">;
def highmod : NamedBit<"high">;
def omod : Modifier<i32, OutputModifierSyntax, ["mul", "div"]>;

// One bit for each source, kept in its modifiers; the operand itself is 0.
class SourceBits<string keyword> : Modifier<i32, SourceBitsSyntax, [keyword]> {
  let isHeldElsewhere = true;
}
def op_sel0 : SourceBits<"op_sel">;
def op_sel_hi0 : SourceBits<"op_sel_hi">;
def neg_lo0 : SourceBits<"neg_lo">;
def neg_hi0 : SourceBits<"neg_hi">;

def dst_sel : Modifier<i32, SelectSyntax, ["dst_sel"], 6>;
def src0_sel : Modifier<i32, SelectSyntax, ["src0_sel"], 6>;
def src1_sel : Modifier<i32, SelectSyntax, ["src1_sel"], 6>;
def dst_unused : Modifier<i32, UnusedSyntax, ["dst_unused"], 2>;

let isOptional = false in {
  def dpp_ctrl : Modifier<i32, DppControlSyntax,
                          ["quad_perm", "row_shl", "row_shr", "row_ror", "wave_shl", "wave_rol", "wave_shr", "wave_ror",
                           "row_mirror", "row_half_mirror", "row_bcast", "row_share", "row_xmask"]>;
  def dpp8 : Modifier<i32, Dpp8Syntax, ["dpp8"]>;
}
def DppRowMask : Modifier<i32, DppMaskSyntax, ["row_mask"], 15>;
def DppBankMask : Modifier<i32, DppMaskSyntax, ["bank_mask"], 15>;
def DppBoundCtrl : Modifier<i1, BoundControlSyntax, ["bound_ctrl"]>;
def Dpp16FI : NamedInteger<"fi">;
// Its field has two bits, the lowest of src0's place, under the constant 0b0111010.
def Dpp8FI : NamedInteger<"fi"> { let Coder = Dpp8FetchInactiveCoder; }

//===-- Interpolation and export ------------------------------------------===//

def InterpSlot : Immediate<i32, InterpSlotSyntax>;
// Written `$attr$attrchan`.
def InterpAttr : Immediate<i32, InterpAttributeSyntax>;
def InterpAttrChan : Immediate<i32, InterpChannelSyntax>;

// These print even when they are 0.
def WaitVDST : Modifier<i8, NamedCountSyntax, ["wait_vdst"]>;
def WaitEXP : Modifier<i8, NamedCountSyntax, ["wait_exp"]>;

def exp_tgt : Immediate<i32, ExportTargetSyntax>;
// A register or `off`. The four sources write `$en` between them, so the text does not name it.
def ExpSrc : Registers<VGPR_32, ExportSourceSyntax>;
def exp_compr : NamedBit<"compr">;
def exp_vm : NamedBit<"vm">;

#endif
