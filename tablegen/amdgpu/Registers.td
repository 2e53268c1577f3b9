// Registers and their classes, under the names that MIR uses.
//
// `HWEncoding` is the nine-bit code of a source operand, as on GFX9 and GFX10. An accumulator has bit 9 set too.

// The numbers of 32-bit words that a tuple can have.
defvar TupleWidths = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 32];

//===-- Parts -------------------------------------------------------------===//

let SharesUnit = true in {
  def hi16 : SubRegIndex<16, 16>;
  def lo16 : SubRegIndex<16, 0>;
}

class WordNames<int first, int count> {
  list<string> names = !foreach(word, !range(first, !add(first, count)), "sub"#word);
}

multiclass WordRuns<int first, list<int> counts> {
  foreach count = !filter(count, counts, !le(!add(first, count), 32)) in
    def NAME#!interleave(WordNames<first, count>.names, "_") : SubRegIndex<!mul(count, 32), !mul(first, 32)>;
}

// sub1, sub1_hi16, sub1_sub2 and so on. MIR may give an index as a number, so they stand in LLVM's order.
foreach word = 0...31 in {
  defm "" : WordRuns<word, [1]>;
  foreach half = !if(word, [hi16, lo16], []<SubRegIndex>) in
    def sub#word#_#half : SubRegIndex<16, !add(!mul(word, 32), half.Offset)>;
  defm "" : WordRuns<word, [2, 3, 4, 5, 6, 8, 16]>;
}
foreach word = 0...31 in
  defm "" : WordRuns<word, [7, 9, 10, 11, 12]>;

//===-- Registers ---------------------------------------------------------===//

class GpuRegister<string name, int encoding = 0> : Register<name> {
  let HWEncoding = encoding;
}

// Numbered registers. All halves come first, so that the whole registers get consecutive numbers.
multiclass RegisterFile<string prefix, int count, int firstEncoding> {
  foreach index = !range(count) in {
    def NAME#index#_LO16 : GpuRegister<prefix#index#".l", !add(firstEncoding, index)>;
    def NAME#index#_HI16 : GpuRegister<prefix#index#".h", !add(firstEncoding, index)>;
  }
  foreach index = !range(count) in
    def NAME#index : GpuRegister<prefix#index, !add(firstEncoding, index)> {
      let SubRegs = [!cast<Register>(NAME#index#_LO16), !cast<Register>(NAME#index#_HI16)];
      let SubRegIndices = [lo16, hi16];
    }
}

defm SGPR : RegisterFile<"s", 106, 0>;
defm VGPR : RegisterFile<"v", 256, 256>;
defm AGPR : RegisterFile<"a", 256, 768>;
// The trap handler's own.
defm TTMP : RegisterFile<"ttmp", 16, 108>;

class Pair<string name, Register low, Register high> : GpuRegister<name, low.HWEncoding> {
  let SubRegs = [low, high];
  let SubRegIndices = [sub0, sub1];
}

multiclass NamedPair<string name, int encoding> {
  def _LO : GpuRegister<name#"_lo", encoding>;
  def _HI : GpuRegister<name#"_hi", !add(encoding, 1)>;
  def "" : Pair<name, !cast<Register>(NAME#_LO), !cast<Register>(NAME#_HI)>;
}

defm FLAT_SCR : NamedPair<"flat_scratch", 102>;
defm XNACK_MASK : NamedPair<"xnack_mask", 104>;
defm VCC : NamedPair<"vcc", 106>;
defm TBA : NamedPair<"tba", 108>;
defm TMA : NamedPair<"tma", 110>;
defm EXEC : NamedPair<"exec", 126>;

def M0 : GpuRegister<"m0", 124>;

// A value of 64 bits under one code. Its upper half cannot be named in assembly.
multiclass Aperture<string name, int encoding> {
  def _LO : GpuRegister<"src_"#name, encoding> { let AltNames = [name]; }
  def _HI : GpuRegister<"", encoding>;
  def "" : Pair<"src_"#name, !cast<Register>(NAME#_LO), !cast<Register>(NAME#_HI)> { let AltNames = [name]; }
}

let isConstant = true in {
  def SGPR_NULL : GpuRegister<"null", 125>;
  def SGPR_NULL_HI : GpuRegister<"", 125>;
  def SGPR_NULL64 : Pair<"null", SGPR_NULL, SGPR_NULL_HI>;
  def SGPR_NULL128 : GpuRegister<"null", 125>;
  def SGPR_NULL256 : GpuRegister<"null", 125>;

  defm SRC_SHARED_BASE : Aperture<"shared_base", 235>;
  defm SRC_SHARED_LIMIT : Aperture<"shared_limit", 236>;
  defm SRC_PRIVATE_BASE : Aperture<"private_base", 237>;
  defm SRC_PRIVATE_LIMIT : Aperture<"private_limit", 238>;
}

class SourceOnly<string name, int encoding> : GpuRegister<"src_"#name, encoding> {
  let AltNames = [name];
}
def SRC_POPS_EXITING_WAVE_ID : SourceOnly<"pops_exiting_wave_id", 239>;
def SRC_VCCZ : SourceOnly<"vccz", 251>;
def SRC_EXECZ : SourceOnly<"execz", 252>;
def SRC_SCC : SourceOnly<"scc", 253>;
def LDS_DIRECT : SourceOnly<"lds_direct", 254>;

// State that instructions use only implicitly.
def SCC : GpuRegister<"scc", 253>;
def MODE : GpuRegister<"mode">;
def PC_REG : GpuRegister<"pc">;

// Stand-ins until a function's frame is laid out.
def SP_REG : GpuRegister<"sp">;
def FP_REG : GpuRegister<"fp">;
def PRIVATE_RSRC_REG : GpuRegister<"private_rsrc">;

//===-- Classes -----------------------------------------------------------===//

class TypesOfSize<int size> {
  list<ValueType> types =
      !cond(!eq(size, 1) : [i1],
            !eq(size, 16) : [i16, f16, bf16],
            !eq(size, 32) : [i32, f32, i16, f16, bf16, v2i16, v2f16, v2bf16, i1],
            !eq(size, 64) : [i64, f64, v2i32, v2f32, v4i16, v4f16, v4bf16, i1],
            true : !filter(type, !instances<ValueType>(), !eq(type.Size, size)));
}

class RegisterSet<int size, dag members> : RegisterClass<"AMDGPU", TypesOfSize<size>.types, 32, members> {
  let Size = size;
}

// For operands only: no virtual register has such a class.
class OperandSet<int size, dag members> : RegisterSet<size, members> {
  let isAllocatable = false;
}

// Runs of `width` registers out of a file of `count`, one starting at every `stride`th.
class Runs<RegisterClass file, string prefix, int count, int width, int stride>
    : RegisterTuples<!foreach(name, WordNames<0, width>.names, !cast<SubRegIndex>(name)),
                     !foreach(word, !range(width), (decimate (shl file, word), stride)),
                     !foreach(first, !range(0, !add(!sub(count, width), 1), stride),
                              prefix#"["#first#":"#!add(first, width, -1)#"]")>;

def SGPR_32 : RegisterSet<32, (sequence "SGPR%u", 0, 105)>;
def VGPR_32 : RegisterSet<32, (sequence "VGPR%u", 0, 255)>;
def AGPR_32 : RegisterSet<32, (sequence "AGPR%u", 0, 255)>;
def TTMP_32 : OperandSet<32, (sequence "TTMP%u", 0, 15)>;
def AV_32 : RegisterSet<32, (add VGPR_32, AGPR_32)>;

// Later GPUs have more vector registers, and encodings that reach only the first ones.
def VGPR_32_Lo256 : RegisterSet<32, (trunc VGPR_32, 256)>;
def VGPR_32_Lo128 : RegisterSet<32, (trunc VGPR_32, 128)>;

def VGPR_16 : RegisterSet<16, (interleave (sequence "VGPR%u_LO16", 0, 255), (sequence "VGPR%u_HI16", 0, 255))>;
def VGPR_16_Lo128 : RegisterSet<16, (trunc VGPR_16, 256)>;
def SGPR_LO16 : RegisterSet<16, (sequence "SGPR%u_LO16", 0, 105)>;
def SGPR_HI16 : OperandSet<16, (sequence "SGPR%u_HI16", 0, 105)>;
def SReg_LO16 : OperandSet<16, (add SGPR_LO16, (sequence "TTMP%u_LO16", 0, 15))>;
def AGPR_LO16 : OperandSet<16, (sequence "AGPR%u_LO16", 0, 255)>;

// A class of vector tuples, and that of those which start at an even register.
multiclass VectorTuples<int size, list<RegisterTuples> runs> {
  def "" : RegisterSet<size, (add runs)>;
  def _Align2 : RegisterSet<size, !foldl((add), runs, all, run, !con(all, (add (decimate run, 2))))>;
}

foreach width = TupleWidths in {
  defvar size = !mul(width, 32);
  defvar vectors = Runs<VGPR_32, "v", 256, width, 1>;
  defvar accumulators = Runs<AGPR_32, "a", 256, width, 1>;
  defm VReg_#size : VectorTuples<size, [vectors]>;
  defm AReg_#size : VectorTuples<size, [accumulators]>;
  defm AV_#size : VectorTuples<size, [vectors, accumulators]>;

  // A scalar pair starts at an even register, and anything wider at a multiple of four.
  defvar stride = !if(!eq(width, 2), 2, 4);
  def SGPR_#size : RegisterSet<size, (add Runs<SGPR_32, "s", 106, width, stride>)>;
  def TTMP_#size : OperandSet<size, (add Runs<TTMP_32, "ttmp", 16, width, stride>)>;

  defvar scalars = (add !cast<RegisterClass>("SGPR_"#size), !cast<RegisterClass>("TTMP_"#size),
                        !if(!eq(width, 4), (add PRIVATE_RSRC_REG), (add)));
  if !exists<Register>("SGPR_NULL"#size) then {
    if !gt(width, 2) then {
      def SReg_#size#_XNULL : OperandSet<size, scalars>;
      def SReg_#size : OperandSet<size, (add scalars, !cast<Register>("SGPR_NULL"#size))>;
    }
  } else {
    def SReg_#size : OperandSet<size, scalars>;
  }
}

// In these names, `X` means "without".
def SReg_32_XM0_XEXEC : RegisterSet<32, (add SGPR_32, VCC_LO, VCC_HI, FLAT_SCR_LO, FLAT_SCR_HI, XNACK_MASK_LO,
                                             XNACK_MASK_HI, SGPR_NULL, SGPR_NULL_HI, TTMP_32, TMA_LO, TMA_HI, TBA_LO,
                                             TBA_HI, SRC_SHARED_BASE_LO, SRC_SHARED_BASE_HI, SRC_SHARED_LIMIT_LO,
                                             SRC_SHARED_LIMIT_HI, SRC_PRIVATE_BASE_LO, SRC_PRIVATE_BASE_HI,
                                             SRC_PRIVATE_LIMIT_LO, SRC_PRIVATE_LIMIT_HI, SRC_POPS_EXITING_WAVE_ID,
                                             SRC_VCCZ, SRC_EXECZ, SRC_SCC)>;
def SReg_32 : RegisterSet<32, (add SReg_32_XM0_XEXEC, EXEC_LO, EXEC_HI, M0)>;
def SReg_32_XM0 : RegisterSet<32, (sub SReg_32, M0)>;
def SReg_32_XEXEC : RegisterSet<32, (sub SReg_32, EXEC_LO, EXEC_HI)>;
def SReg_32_XEXEC_HI : RegisterSet<32, (sub SReg_32, EXEC_HI)>;
def SReg_32_XEXEC_HI_and_SReg_32_XM0 : RegisterSet<32, (and SReg_32_XEXEC_HI, SReg_32_XM0)>;

def SReg_64 : RegisterSet<64, (add SGPR_64, VCC, FLAT_SCR, XNACK_MASK, SRC_SHARED_BASE, SRC_SHARED_LIMIT,
                                   SRC_PRIVATE_BASE, SRC_PRIVATE_LIMIT, TTMP_64, TBA, TMA, SGPR_NULL64, EXEC)>;
def SReg_64_Encodable : RegisterSet<64, (add SReg_64)>;
def SReg_64_XEXEC : RegisterSet<64, (sub SReg_64, EXEC)>;
def SReg_64_XEXEC_XNULL : RegisterSet<64, (sub SReg_64_XEXEC, SGPR_NULL64)>;

// The pairs that a call does not preserve, which can therefore hold a tail call's destination.
def CCR_SGPR_64 : RegisterSet<64, (trunc SGPR_64, 15)>;
def Gfx_CCR_SGPR_64 : RegisterSet<64, (trunc (shl SGPR_64, 18), 14)>;

// One bit for each lane: a register in wave32, and a pair in wave64.
def SReg_1 : OperandSet<1, (add SReg_64, SReg_32)>;
def SReg_1_XEXEC : OperandSet<1, (add SReg_64_XEXEC, SReg_32_XEXEC)>;
// A divergent i1 that has not become a lane mask yet.
def VReg_1 : RegisterSet<1, (add)>;

def SRegOrLds_32 : OperandSet<32, (add SReg_32, LDS_DIRECT)>;
def VRegOrLds_32 : OperandSet<32, (add VGPR_32, LDS_DIRECT)>;
def VS_32 : OperandSet<32, (add VGPR_32, SReg_32, LDS_DIRECT)>;
def VS_32_Lo128 : OperandSet<32, (add VGPR_32_Lo128, SReg_32, LDS_DIRECT)>;
def VS_16 : OperandSet<16, (add VGPR_16, SReg_32, LDS_DIRECT)>;
def VS_16_Lo128 : OperandSet<16, (add VGPR_16_Lo128, SReg_32, LDS_DIRECT)>;
def VS_64 : OperandSet<64, (add VReg_64, SReg_64)>;

def M0_CLASS : OperandSet<32, (add M0)>;
def SCC_CLASS : OperandSet<1, (add SCC)>;
def Pseudo_SReg_32 : OperandSet<32, (add FP_REG, SP_REG)>;
def Pseudo_SReg_128 : OperandSet<128, (add PRIVATE_RSRC_REG)>;

//===-- Banks -------------------------------------------------------------===//

class TupleClasses<string prefix> {
  list<RegisterClass> classes = !foreach(width, TupleWidths, !cast<RegisterClass>(prefix#!mul(width, 32)));
}

def SGPR : RegisterBank<"SGPR", [SReg_32, SReg_64, SGPR_LO16] # TupleClasses<"SGPR_">.classes #
                                TupleClasses<"SReg_">.classes # [SReg_LO16, SGPR_HI16, Pseudo_SReg_32, Pseudo_SReg_128]>;
def VGPR : RegisterBank<"VGPR", [VReg_1, VGPR_16, VGPR_32] # TupleClasses<"VReg_">.classes>;
def AGPR : RegisterBank<"AGPR", [AGPR_LO16, AGPR_32] # TupleClasses<"AReg_">.classes>;
