// Features, operands, relocations, and the layouts of the specification's chapter on instruction formats.

def FeatureStdExtZmmul : SubtargetFeature<"zmmul", "Multiplication">;
def FeatureStdExtM : SubtargetFeature<"m", "Multiplication and division", [FeatureStdExtZmmul]>;
// Accepted, as other tools are given them. They change nothing.
def FeatureStdExtI : SubtargetFeature<"i", "The base instructions">;
def Feature64Bit : SubtargetFeature<"64bit", "Registers have 64 bits">;
def FeatureRelax : SubtargetFeature<"relax", "A linker may shorten calls">;

def HasMultiply : Predicate<(all_of FeatureStdExtZmmul), "the extension M or Zmmul">;
def HasDivide : Predicate<(all_of FeatureStdExtM), "the extension M">;
def LacksMultiply : Predicate<(not HasMultiply), "a processor that cannot multiply">;
def LacksDivide : Predicate<(not HasDivide), "a processor that cannot divide">;

def WriteALU : SchedWrite;
def WriteLoad : SchedWrite;
def WriteMultiply : SchedWrite;
def WriteDivide : SchedWrite;
def Pipeline : ProcResource;
def : WriteRes<WriteALU, Pipeline, 1>;
def : WriteRes<WriteLoad, Pipeline, 3>;
def : WriteRes<WriteMultiply, Pipeline, 4>;
def : WriteRes<WriteDivide, Pipeline, 34>;

//===-- Operands and relocations ------------------------------------------===//

def GPRW : LowWord<GPR>;
def GPRMem : Base<GPR>;
def simm12 : Immediate<12, true>;
// A type of its own, since a store scatters the bits and so has other relocations.
def simm12_store : Immediate<12, true>;
def uimm5 : Immediate<5, false>;
def uimm6 : Immediate<6, false>;
def uimm20 : Immediate<20, false>;
def branch_target : Distance<13, 1>;
def jump_target : Distance<21, 1>;
// It has no field: only the linker fills in a call.
let isTrailing = true in def call_target : Distance<0, 0>;
let Names = ["0", "w", "r", "rw", "o", "ow", "or", "orw", "i", "iw", "ir", "irw", "io", "iow", "ior", "iorw"] in
def fence_set : Immediate<4, false>;

def R_RISCV_32 : DataRelocation<1, 4>;
def R_RISCV_64 : DataRelocation<2, 8>;
def R_RISCV_BRANCH : Relocation<16, branch_target>;
def R_RISCV_JAL : Relocation<17, jump_target>;
def R_RISCV_CALL_PLT : Relocation<19, call_target>;
// The low part is signed, so the high part rounds.
let Bias = 0x800, Shift = 12 in {
  def R_RISCV_HI20 : Relocation<26, uimm20, "hi">;
  def R_RISCV_PCREL_HI20 : Relocation<23, uimm20, "pcrel_hi">;
  def R_RISCV_GOT_HI20 : Relocation<20, uimm20, "got_pcrel_hi">;
}
def R_RISCV_LO12_I : Relocation<27, simm12, "lo">;
def R_RISCV_LO12_S : Relocation<28, simm12_store, "lo">;
def R_RISCV_PCREL_LO12_I : Relocation<24, simm12, "pcrel_lo">;
def R_RISCV_PCREL_LO12_S : Relocation<25, simm12_store, "pcrel_lo">;

//===-- Layouts -----------------------------------------------------------===//

class MajorOpcode<bits<7> major> : Format<4> { let Inst{6-0} = major; }

// `op` is funct7 and funct3 side by side.
class RType<bits<7> major> : MajorOpcode<major> {
  bits<10> op; bits<5> rd; bits<5> rs1; bits<5> rs2;
  let Inst{31-7} = {op{9-3}, rs2, rs1, op{2-0}, rd};
}
class IType<bits<7> major> : MajorOpcode<major> {
  bits<3> op; bits<5> rd; bits<5> rs1; bits<12> imm;
  let Inst{31-7} = {imm, rs1, op, rd};
}
// An I-type whose immediate starts with more of the opcode.
def ShiftType : MajorOpcode<0b0010011> {
  bits<9> op; bits<5> rd; bits<5> rs1; bits<6> imm;
  let Inst{31-7} = {op{8-3}, imm, rs1, op{2-0}, rd};
}
def WordShiftType : MajorOpcode<0b0011011> {
  bits<10> op; bits<5> rd; bits<5> rs1; bits<5> imm;
  let Inst{31-7} = {op{9-3}, imm, rs1, op{2-0}, rd};
}
def SType : MajorOpcode<0b0100011> {
  bits<3> op; bits<5> rs1; bits<5> rs2; bits<12> imm;
  let Inst{31-7} = {imm{11-5}, rs2, rs1, op, imm{4-0}};
}
// In these two, `imm` counts pairs of bytes.
def BType : MajorOpcode<0b1100011> {
  bits<3> op; bits<5> rs1; bits<5> rs2; bits<12> imm;
  let Inst{31-7} = {imm{11}, imm{9-4}, rs2, rs1, op, imm{3-0}, imm{10}};
}
def JType : MajorOpcode<0b1101111> {
  bits<5> rd; bits<20> imm;
  let Inst{31-7} = {imm{19}, imm{9-0}, imm{10}, imm{18-11}, rd};
}
class UType<bits<7> major> : MajorOpcode<major> {
  bits<5> rd; bits<20> imm;
  let Inst{31-7} = {imm, rd};
}
def FenceType : MajorOpcode<0b0001111> {
  bits<4> pred; bits<4> succ;
  let Inst{31-28} = 0;
  let Inst{27-20} = {pred, succ};
  let Inst{19-7} = 0;
}
class Exactly<bits<32> word> : Format<4> { let Inst{31-0} = word; }
class ExactlyTwo<bits<32> first, bits<32> second> : Format<8> { let Inst{63-0} = {second, first}; }

def OP : RType<0b0110011>;
def OP_32 : RType<0b0111011>;
def OP_IMM : IType<0b0010011>;
def OP_IMM_32 : IType<0b0011011>;
def LOAD : IType<0b0000011>;
def JALRType : IType<0b1100111>;

//===-- Instructions ------------------------------------------------------===//

class RVInstruction<dag outputs, dag inputs, list<Predicate> predicates = [], SchedWrite write = WriteALU>
    : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Predicates = predicates;
  let SchedRW = [write];
  let Size = 4;
}

class Traits<list<Predicate> needs = [], SchedWrite write = WriteALU> {
  list<Predicate> Needs = needs;
  SchedWrite Write = write;
  bit loads = false;
  bit stores = false;
  bit acts = false;
  bit branches = false;
}
def Plain : Traits;
def Multiplies : Traits<[HasMultiply], WriteMultiply>;
def Divides : Traits<[HasDivide], WriteDivide>;
let loads = true in def Loads : Traits<[], WriteLoad>;
let stores = true in def Stores : Traits;
let branches = true in def Branches : Traits;
let loads = true, stores = true, acts = true in def Acts : Traits;

// An instruction and its encoding. Its mnemonic is its name in lower case, with dots for underscores.
multiclass Inst<Format format, int op, dag outputs, dag inputs, string operands, Traits traits = Plain> {
  def NAME : RVInstruction<outputs, inputs, traits.Needs, traits.Write> {
    let mayLoad = traits.loads;
    let mayStore = traits.stores;
    let hasSideEffects = traits.acts;
    let isBranch = traits.branches;
    let isTerminator = traits.branches;
  }
  def : Encoding<!cast<Instruction>(NAME), format, op, traits.Needs,
                 !tolower(!subst("_", ".", NAME)) # !if(!empty(operands), "", " "#operands)>;
}

multiclass Register3<Format format, int funct7, int funct3, DAGOperand source, Traits traits> {
  defm NAME : Inst<format, !or(!shl(funct7, 3), funct3), (outs GPR:$rd), (ins source:$rs1, source:$rs2),
                   "$rd, $rs1, $rs2", traits>;
}
multiclass Op<int funct7, int funct3, Traits traits = Plain> { defm NAME : Register3<OP, funct7, funct3, GPR, traits>; }
multiclass OpW<int funct7, int funct3, Traits traits = Plain> {
  defm NAME : Register3<OP_32, funct7, funct3, GPRW, traits>;
}
multiclass WithImmediate<Format format, int op, DAGOperand source, Immediate value> {
  defm NAME : Inst<format, op, (outs GPR:$rd), (ins source:$rs1, value:$imm), "$rd, $rs1, $imm">;
}
multiclass Load<int funct3> {
  defm NAME : Inst<LOAD, funct3, (outs GPR:$rd), (ins GPRMem:$rs1, simm12:$imm), "$rd, $rs1", Loads>;
}
multiclass Store<int funct3> {
  defm NAME : Inst<SType, funct3, (outs), (ins GPR:$rs2, GPRMem:$rs1, simm12_store:$imm), "$rs2, $rs1", Stores>;
}
multiclass Branch<int funct3> {
  defm NAME : Inst<BType, funct3, (outs), (ins GPR:$rs1, GPR:$rs2, branch_target:$imm), "$rs1, $rs2, $imm", Branches>;
}
