// What every AMDGPU instruction declares.

#ifndef AMDGPU_INSTRUCTIONS_BASE_TD
#define AMDGPU_INSTRUCTIONS_BASE_TD

//===-- Classes of cost. Schedule.td gives their cycles. ------------------===//

def WriteSALU : SchedWrite;
def WriteBranch : SchedWrite;
def WriteBarrier : SchedWrite;
def WriteSMEM : SchedWrite;
def WriteVMEM : SchedWrite;
def WriteLDS : SchedWrite;
def WriteExport : SchedWrite;
def Write32Bit : SchedWrite;
def Write64Bit : SchedWrite;
def WriteQuarterRate32 : SchedWrite;
def WriteIntMul : SchedWrite;
def WriteFloatCvt : SchedWrite;
def WriteFloatFMA : SchedWrite;
def WriteTrans32 : SchedWrite;
def WriteDoubleAdd : SchedWrite;
def WriteDouble : SchedWrite;
def WriteDoubleCvt : SchedWrite;
def WriteTrans64 : SchedWrite;

//===-- The base class ----------------------------------------------------===//

class InstSI<dag outs, dag ins, string operation = ""> : Instruction {
  let OutOperandList = outs;
  let InOperandList = ins;

  // What it computes, whatever its form: "v_add_f32" for V_ADD_F32_e32, _e64, _sdwa and _dpp alike.
  string Operation = operation;
  // The instruction with the same operands whose encodings this one uses, if it has none of its own.
  Instruction EncodedAs = ?;

  // The unit that executes it. VMEM is MUBUF, MTBUF or MIMG, and not FLAT.
  bit SALU = false;
  bit VALU = false;
  bit SMRD = false;
  bit VMEM = false;

  // Its format. The 64-bit, SDWA and DPP forms of a VOP1, VOP2 or VOPC operation are only VOP3, SDWA and DPP,
  // but the DPP form of a 64-bit one is also VOP3.
  bit SOP1 = false;
  bit SOP2 = false;
  bit SOPC = false;
  bit SOPK = false;
  bit SOPP = false;
  bit VOP1 = false;
  bit VOP2 = false;
  bit VOPC = false;
  bit VOP3 = false;
  // Also VOP3.
  bit VOP3P = false;
  bit SDWA = false;
  bit DPP = false;
  bit VOPD = false;
  bit VINTRP = false;
  bit VINTERP = false;
  bit LDSDIR = false;
  bit MUBUF = false;
  bit MTBUF = false;
  bit MIMG = false;
  bit FLAT = false;
  bit DS = false;
  bit EXP = false;

  // The segment of a FLAT instruction that has one.
  bit FlatGlobal = false;
  bit FlatScratch = false;
  bit IsAtomicRet = false;
  bit IsAtomicNoRet = false;
  // Moves data between memory and LDS, with no register between them.
  bit IsLdsTransfer = false;
}

def operationOf : InstructionField<"Operation">;
def encodedAs : InstructionField<"EncodedAs">;
foreach name = ["SALU", "VALU", "SMRD", "VMEM", "SOP1", "SOP2", "SOPC", "SOPK", "SOPP", "VOP1", "VOP2", "VOPC", "VOP3",
                "VOP3P", "SDWA", "DPP", "VOPD", "VINTRP", "VINTERP", "LDSDIR", "MUBUF", "MTBUF", "MIMG", "FLAT", "DS",
                "EXP", "FlatGlobal", "FlatScratch"] in
  def "is"#name : InstructionField<name>;
def isAtomicRet : InstructionField<"IsAtomicRet">;
def isAtomicNoRet : InstructionField<"IsAtomicNoRet">;
def isLdsTransfer : InstructionField<"IsLdsTransfer">;

#endif
