// The layouts and operands of the scalar ALU. The layouts have not changed since GFX6.

def SOP2Layout : Format<4> {
  bits<7> op;  bits<7> sdst;  bits<8> src0;  bits<8> src1;
  let Inst{31-30} = 0b10;
  let Inst{29-23} = op;
  let Inst{22-16} = sdst;
  let Inst{15-8} = src1;
  let Inst{7-0} = src0;
}

def SOP1Layout : Format<4> {
  bits<8> op;  bits<7> sdst;  bits<8> src0;
  let Inst{31-23} = 0b101111101;
  let Inst{22-16} = sdst;
  let Inst{15-8} = op;
  let Inst{7-0} = src0;
}

def SOPCLayout : Format<4> {
  bits<7> op;  bits<8> src0;  bits<8> src1;
  let Inst{31-23} = 0b101111110;
  let Inst{22-16} = op;
  let Inst{15-8} = src1;
  let Inst{7-0} = src0;
}

class SOPKBits<int size> : Format<size> {
  bits<5> op;  bits<7> sdst;  bits<16> simm16;
  let Inst{31-28} = 0b1011;
  let Inst{27-23} = op;
  let Inst{22-16} = sdst;
  let Inst{15-0} = simm16;
}
def SOPKLayout : SOPKBits<4>;
def SOPKWordLayout : SOPKBits<8> {
  bits<32> imm;
  let Inst{63-32} = imm;
}

def SOPPLayout : Format<4> {
  bits<7> op;  bits<16> simm16;
  let Inst{31-23} = 0b101111111;
  let Inst{22-16} = op;
  let Inst{15-0} = simm16;
}

class ScalarFamily<string format, Format layout>
    : FormatFamily<"SALU", format, layout.Size, WriteSALU>, Everywhere<layout>;
def SOP2Family : ScalarFamily<"SOP2", SOP2Layout>;
def SOP1Family : ScalarFamily<"SOP1", SOP1Layout>;
def SOPCFamily : ScalarFamily<"SOPC", SOPCLayout>;
def SOPKFamily : ScalarFamily<"SOPK", SOPKLayout>;
def SOPKWordFamily : ScalarFamily<"SOPK", SOPKWordLayout>;
def SOPPFamily : ScalarFamily<"SOPP", SOPPLayout>;

class Scalar<ScalarFamily family, dag outputs, dag inputs, string text, dag constants = (fields),
             string constraints = "">
    : Signature<[Form<family, "", outputs, inputs, text, family.Layouts, constants, constraints>]>;

//===-- Signatures. The numbers are sizes in bits, the result's first. ----===//

class SOP2<int result, int first, int second>
    : Scalar<SOP2Family, (outs !cast<RegisterClass>("SReg_"#result):$sdst),
             (ins !cast<DAGOperand>("SSrc_b"#first):$src0, !cast<DAGOperand>("SSrc_b"#second):$src1),
             " $sdst, $src0, $src1">;
class SOP2NoResult<DAGOperand first, DAGOperand second>
    : Scalar<SOP2Family, (outs), (ins first:$src0, second:$src1), " $src0, $src1", (fields ?:$sdst)>;

class SOP1Of<RegisterClass result, DAGOperand source>
    : Scalar<SOP1Family, (outs result:$sdst), (ins source:$src0), " $sdst, $src0">;
class SOP1<int result, int source>
    : SOP1Of<!cast<RegisterClass>("SReg_"#result), !cast<DAGOperand>("SSrc_b"#source)>;
class SOP1NoResult<DAGOperand source> : Scalar<SOP1Family, (outs), (ins source:$src0), " $src0", (fields ?:$sdst)>;
class SOP1NoSource<RegisterClass result> : Scalar<SOP1Family, (outs result:$sdst), (ins), " $sdst", (fields ?:$src0)>;
class SOP1InPlace<RegisterClass result>
    : Scalar<SOP1Family, (outs result:$sdst), (ins SSrc_b32:$src0, result:$sdst_in), " $sdst, $src0",
             constraints = "$sdst_in = $sdst">;
// `$sdst` is only the base to which m0 is added, so it is no output.
class SOP1Indexed<RegisterClass base, DAGOperand source>
    : Scalar<SOP1Family, (outs), (ins base:$sdst, source:$src0), " $sdst, $src0">;

class SOPCOf<DAGOperand first, DAGOperand second>
    : Scalar<SOPCFamily, (outs), (ins first:$src0, second:$src1), " $src0, $src1">;
class SOPC<int first, int second> : SOPCOf<!cast<DAGOperand>("SSrc_b"#first), !cast<DAGOperand>("SSrc_b"#second)>;

class SOPK<Operand immediate, RegisterClass result = SReg_32>
    : Scalar<SOPKFamily, (outs result:$sdst), (ins immediate:$simm16), " $sdst, $simm16">;
class SOPKNoResult<Operand immediate, RegisterClass source = SReg_32>
    : Scalar<SOPKFamily, (outs), (ins source:$sdst, immediate:$simm16), " $sdst, $simm16">;
def SOPKInPlace : Scalar<SOPKFamily, (outs SReg_32:$sdst), (ins SReg_32:$src0, s16imm:$simm16), " $sdst, $simm16",
                         constraints = "$src0 = $sdst">;
def SOPKLoop : Scalar<SOPKFamily, (outs), (ins SOPPBrTarget:$simm16, SReg_32:$sdst), " $sdst, $simm16">;
def SOPKVersion : Scalar<SOPKFamily, (outs), (ins VersionImm:$simm16), " $simm16", (fields ?:$sdst)>;
def SOPKSetRegister : Scalar<SOPKFamily, (outs), (ins SReg_32:$sdst, hwreg:$simm16), " $simm16, $sdst">;
def SOPKSetWord : Scalar<SOPKWordFamily, (outs), (ins WordImm:$imm, hwreg:$simm16), " $simm16, $imm", (fields ?:$sdst)>;

class SOPP<Operand immediate> : Scalar<SOPPFamily, (outs), (ins immediate:$simm16), " $simm16">;
def SOPPBare : Scalar<SOPPFamily, (outs), (ins), "">;

//===-- Traits ------------------------------------------------------------===//

class SetsSCC : Writes<[SCC]>;
class SetsExec : Reads<[EXEC]>, Writes<[EXEC, SCC]>, SideEffects;
class ComparesAs<string reverse> : SetsSCC, Compares, CommutesTo<reverse>;

class Terminates { bit isTerminator = true; }
class Branches : Terminates, Costs<WriteBranch> { bit isBranch = true; }
class Jumps : Branches { bit isBarrier = true; }
class JumpsIndirectly : Jumps { bit isIndirectBranch = true; }
class Calls { bit isCall = true; }
class EndsProgram : Terminates {
  bit isBarrier = true;
  bit isReturn = true;
}
class Synchronizes : SideEffects, CrossLane, Costs<WriteBarrier>;
