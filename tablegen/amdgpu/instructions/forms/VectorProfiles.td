// The types of a vector operation's result and sources, and the modifiers that it takes. Every form's operands follow
// from these.

// `name` ends the names of the operand types that take it.
class VectorType<string name, int size, bit float = false> {
  string Name = name;
  int Size = size;
  bit isFloat = float;
  // Whether neg and abs apply to it.
  bit takesSigns = float;

  // The operand types for a register, for any source, and for one that may not be a literal.
  DAGOperand Registers = VectorRegisters<size>.Class;
  DAGOperand Source = !cast<DAGOperand>(!if(!gt(size, 64), "VRegSrc_"#size, "VSrc_"#name));
  DAGOperand InlineSource = !cast<DAGOperand>(!if(!gt(size, 64), "VRegSrc_"#size, "VCSrc_"#name));
  // In the formats of one word, and in SDWA.
  DAGOperand ShortRegisters = Registers;
  DAGOperand ShortSource = Source;
  DAGOperand SdwaSource = !cast<DAGOperand>("SDWASrc_" # !if(float, "f", "i") # !if(!eq(size, 16), 16, 32));
}

def Int16 : VectorType<"b16", 16>;
def Int32 : VectorType<"b32", 32>;
def Int64 : VectorType<"b64", 64>;
def Int128 : VectorType<"b128", 128>;
def Float16 : VectorType<"f16", 16, true>;
def Float32 : VectorType<"f32", 32, true>;
def Float64 : VectorType<"f64", 64, true>;
def Int16Pair : VectorType<"v2b16", 32>;
def Float16Pair : VectorType<"v2f16", 32, true>;
// Bits that may be a float's.
def Word32 : VectorType<"b32", 32> { let takesSigns = true; }
def Word16 : VectorType<"b16", 16> { let takesSigns = true; }
def BrainFloat16 : VectorType<"bf16", 16, true>;
def BrainFloat16Pair : VectorType<"v2bf16", 32, true>;
def VectorOnly32 : VectorType<"b32", 32> { let Source = VRegSrc_32; }
// Integers whose constants are coded as those of the float beside them.
def Exponent16 : VectorType<"f16", 16> { let SdwaSource = SDWASrc_f16; }
def ClassMask16 : VectorType<"b32", 32> { let SdwaSource = SDWASrc_f16; }
def ClassMask32 : VectorType<"b32", 32> { let SdwaSource = SDWASrc_f32; }

class Profile<VectorType result, list<VectorType> sources> {
  VectorType Result = result;
  list<VectorType> Sources = sources;
  bit isFloat = !or(result.isFloat, !not(!empty(!filter(source, sources, source.isFloat))));

  // If one source has modifiers in VOP3 and DPP, all have.
  bit hasModifiers = !not(!empty(!filter(source, sources, source.takesSigns)));
  bit hasClamp = isFloat;
  bit hasOmod = isFloat;
  bit hasOpSel = false;

  // The third source is the result's register.
  bit accumulates = false;
  // A lane mask: vcc in the short forms, and an operand in VOP3.
  bit readsMask = false;
  bit writesMask = false;
  // m0 is added to the number of `$vdst`, which is therefore no output.
  bit isIndexed = false;

  // Names its layout of VOP3.
  string LongShape = !cond(writesMask: "_Carry", hasOpSel: "_OpSel", true: "");

  // GFX11 gives an operation on 16 bits new forms. Of the old ones it keeps e64, for the compiler's sake.
  bit hasHalves = !not(!empty(!filter(type, [result] # sources, !eq(type.Size, 16))));
  string Mark = "";
  int UndecodedIn = !if(hasHalves, GFX11.Mask, 0);

  // The generations, as masks, whose forms it has.
  defvar isNarrow = !empty(!filter(type, [result] # sources, !gt(type.Size, 32)));
  int ShortIn = !if(hasHalves, BeforeGFX11, AllGenerations);
  int SdwaIn = !if(isNarrow, AllGenerations, 0);
  int DppIn = !if(isNarrow, ShortIn, 0);
  int E64In = AllGenerations;
}

//===-- Halves of registers -----------------------------------------------===//

// The short formats of GFX11 have seven bits for a 16-bit operand's register, and one for its half. Its `_t16` forms
// name the half, as in v1.h. Its `_fake16` forms name the whole register, and mean the low half.
class TrueHalf<VectorType type> : VectorType<type.Name, 16, type.isFloat> {
  let takesSigns = type.takesSigns;
  let Registers = HalfRegister;
  let Source = !cast<DAGOperand>("VSrcT_"#type.Name);
  let InlineSource = !cast<DAGOperand>("VCSrcT_"#type.Name);
  let ShortRegisters = ShortHalfRegister;
  let ShortSource = !cast<DAGOperand>("VSrcT_"#type.Name#"_Lo128");
}
class FakeHalf<VectorType type> : VectorType<type.Name, 16, type.isFloat> {
  let takesSigns = type.takesSigns;
  let ShortRegisters = VGPR_32_Lo128;
  let ShortSource = !cast<DAGOperand>("VSrcFake16_"#type.Name#"_Lo128");
}
class Halved<VectorType type, bit isTrue> {
  VectorType Type = !if(!ne(type.Size, 16), type, !if(isTrue, TrueHalf<type>, FakeHalf<type>));
}

class HalfProfile<Profile whole, bit isTrue, list<VectorType> sources = whole.Sources>
    : Profile<Halved<whole.Result, isTrue>.Type, !foreach(source, sources, Halved<source, isTrue>.Type)> {
  let hasModifiers = !or(isTrue, whole.hasModifiers);
  let hasOpSel = !or(isTrue, whole.hasOpSel);
  let hasClamp = whole.hasClamp;
  let hasOmod = whole.hasOmod;
  let accumulates = whole.accumulates;
  let readsMask = whole.readsMask;

  let Mark = !if(isTrue, "_t16", "_fake16");
  let UndecodedIn = !if(isTrue, 0, GFX11.Mask);
  let ShortIn = GFX11.Mask;
  let SdwaIn = 0;
  let E64In = GFX11.Mask;
}

//===-- Variations --------------------------------------------------------===//

class NoDpp { int DppIn = 0; }
class Saturating { bit hasClamp = true; }
class NoOmod { bit hasOmod = false; }
class NoSdwa { int SdwaIn = 0; }
class Accumulating : NoSdwa { bit accumulates = true; }
class SdwaInGFX8 { int SdwaIn = GFX8.Mask; }
class ExtendedInGFX10 {
  int SdwaIn = GFX10.Mask;
  int DppIn = GFX10_11.Mask;
}
class WritesMask { bit writesMask = true; }
class OpSel : Saturating {
  bit hasOpSel = true;
  bit hasModifiers = true;
}

//===-- Each is named for its result, then its sources --------------------===//

def I16_I16 : Profile<Int16, [Int16]>;
def I16_I32 : Profile<Int16, [Int32]>;
def I32_I16 : Profile<Int32, [Int16]>;
def I16_F16 : Profile<Int16, [Float16]>;
def F16_I16 : Profile<Float16, [Int16]>;
def F16_F16 : Profile<Float16, [Float16]>;
def F16_F32 : Profile<Float16, [Float32]>;
def I32_I32 : Profile<Int32, [Int32]>;
def I32_F32 : Profile<Int32, [Float32]>;
def I32_F32_NoOmod : Profile<Int32, [Float32]>, NoOmod;
def I32_F64 : Profile<Int32, [Float64]>;
def F32_I32 : Profile<Float32, [Int32]>;
def F32_F16 : Profile<Float32, [Float16]>;
def F32_F32 : Profile<Float32, [Float32]>;
def F32_F64 : Profile<Float32, [Float64]>;
def F64_I32 : Profile<Float64, [Int32]>;
def F64_F32 : Profile<Float64, [Float32]>;
def F64_F64 : Profile<Float64, [Float64]>;

def IndexedRead : Profile<Int32, [VectorOnly32]>, ExtendedInGFX10;
let isIndexed = true in {
  def IndexedWrite : Profile<Int32, [Int32]>, ExtendedInGFX10;
  def IndexedCopy : Profile<Int32, [VectorOnly32]>, ExtendedInGFX10;
}

def I16_I16_I16 : Profile<Int16, [Int16, Int16]>;
def I16_I16_I16_Clamp : Profile<Int16, [Int16, Int16]>, Saturating;
def I16_I16_I16_OpSel : Profile<Int16, [Int16, Int16]>, OpSel;
def F16_F16_F16 : Profile<Float16, [Float16, Float16]>;
def F16_F16_I16 : Profile<Float16, [Float16, Exponent16]>;
def I32_I32_I32 : Profile<Int32, [Int32, Int32]>;
def I32_I32_I32_NoDpp : Profile<Int32, [Int32, Int32]>, NoDpp;
def I32_I32_I32_Clamp : Profile<Int32, [Int32, Int32]>, Saturating;
def I32_F16_F16_OpSel : Profile<Int32, [Float16, Float16]>, OpSel, NoOmod;
def I32_F32_I32 : Profile<Int32, [Float32, Int32]>, NoOmod;
def I32_F32_F32 : Profile<Int32, [Float32, Float32]>, NoOmod;
def F32_F32_I32 : Profile<Float32, [Float32, Int32]>;
def F32_F32_F32 : Profile<Float32, [Float32, Float32]>;
def I64_I32_I64 : Profile<Int64, [Int32, Int64]>;
def I64_I64_I32 : Profile<Int64, [Int64, Int32]>;
def F64_F64_I32 : Profile<Float64, [Float64, Int32]>;
def F64_F64_F64 : Profile<Float64, [Float64, Float64]>;

def CarryOut : Profile<Int32, [Int32, Int32]>, Saturating, WritesMask;
let readsMask = true in {
  def CarryInOut : Profile<Int32, [Int32, Int32]>, Saturating, WritesMask;
  def MaskSelect : Profile<Int32, [Word32, Word32]>;
  def HalfSelect : Profile<Int16, [Word16, Word16]>;
}

def MacF16 : Profile<Float16, [Float16, Float16]>, Accumulating, SdwaInGFX8;
def MacF32 : Profile<Float32, [Float32, Float32]>, Accumulating, SdwaInGFX8;
def MacLegacy : Profile<Float32, [Float32, Float32]>, Accumulating, NoDpp;
def FmacF16 : Profile<Float16, [Float16, Float16]>, Accumulating;
def FmacF32 : Profile<Float32, [Float32, Float32]>, Accumulating;
let E64In = GFX9.Mask in {
  def DotF16 : Profile<Float32, [Float16Pair, Float16Pair]>, Accumulating;
  def DotInteger : Profile<Int32, [Int32, Int32]>, Accumulating, Saturating { let hasModifiers = true; }
}
def DotBF16 : Profile<Float32, [BrainFloat16Pair, BrainFloat16Pair]>, Accumulating;
// LLVM does not tie the accumulator of this one.
def FmacPair : Profile<Float16Pair, [Float16Pair, Float16Pair]> {
  let E64In = 0;
  let DppIn = BeforeGFX11;
  let SdwaIn = GFX9.Mask;
}

def I16_I16_I16_I16_Clamp : Profile<Int16, [Int16, Int16, Int16]>, Saturating;
def I16_I16_I16_I16_OpSel : Profile<Int16, [Int16, Int16, Int16]>, OpSel;
def F16_F16_F16_F16 : Profile<Float16, [Float16, Float16, Float16]>;
def F16_F16_F16_F16_OpSel : Profile<Float16, [Float16, Float16, Float16]>, OpSel;
def I32_I16_I16_I32_OpSel : Profile<Int32, [Int16, Int16, Int32]>, OpSel;
def I32_I32_I32_I32 : Profile<Int32, [Int32, Int32, Int32]>;
def I32_I32_I32_I32_Clamp : Profile<Int32, [Int32, Int32, Int32]>, Saturating;
def I32_I32_I32_I32_OpSel : Profile<Int32, [Int32, Int32, Int32]>, OpSel;
def I32_F32_I32_I32 : Profile<Int32, [Float32, Int32, Int32]>, NoOmod;
def F32_F32_F32_F32 : Profile<Float32, [Float32, Float32, Float32]>;
def F32_F32_F32_F32_NoDpp : Profile<Float32, [Float32, Float32, Float32]>, NoDpp;
def F64_F64_F64_F64 : Profile<Float64, [Float64, Float64, Float64]>;
def I64_I64_I32_I64 : Profile<Int64, [Int64, Int32, Int64]>, Saturating;
def I128_I64_I32_I128 : Profile<Int128, [Int64, Int32, Int128]>, Saturating;

// On GFX11 the amount has 16 bits.
def Align : Profile<Int32, [Int32, Int32, Int32]>, NoDpp { let UndecodedIn = GFX11.Mask; }
def AlignByHalf : Profile<Int32, [Int32, Int32, Int16]>, OpSel;
class HalfDot<VectorType half, VectorType pair> : Profile<half, [pair, pair, half]>, NoOmod {
  let hasOpSel = true;
  let hasClamp = false;
}
def HalfDotF16 : HalfDot<Float16, Float16Pair>;
def HalfDotBF16 : HalfDot<BrainFloat16, BrainFloat16Pair>;

def WideMultiplyAdd : Profile<Int64, [Int32, Int32, Int64]>, Saturating, WritesMask;
def DivScaleF32 : Profile<Float32, [Float32, Float32, Float32]>, WritesMask, NoDpp;
def DivScaleF64 : Profile<Float64, [Float64, Float64, Float64]>, WritesMask;
