// What the passes from register allocation to branch relaxation need to know of instructions.

//===-- Spills, which prologepilog expands --------------------------------===//

class SpillPseudo<dag outs, dag ins> : PseudoInstSI<outs, ins> {
  let Uses = [EXEC];
  let hasSideEffects = true;
  bit isSpill = true;
}
def isSpill : InstructionField<"isSpill">;

// A scalar word goes to one lane of a vector register.
multiclass ScalarSpill<RegisterClass data> {
  let SALU = true, SchedRW = [Write32Bit] in {
    let mayStore = true in
    def _SAVE : SpillPseudo<(outs), (ins data:$data, i32imm:$addr)>;
    let mayLoad = true in
    def _RESTORE : SpillPseudo<(outs data:$data), (ins i32imm:$addr)>;
  }
}

// A vector word goes to the stack.
multiclass VectorSpill<RegisterClass data> {
  let VALU = true, SchedRW = [WriteVMEM] in {
    let mayStore = true in
    def _SAVE : SpillPseudo<(outs), (ins data:$vdata, i32imm:$vaddr, SReg_32:$soffset, i32imm:$offset)>;
    let mayLoad = true in
    def _RESTORE : SpillPseudo<(outs data:$vdata), (ins i32imm:$vaddr, SReg_32:$soffset, i32imm:$offset)>;
  }
}

// The allocator spills word by word. The wider forms are here so that llc's MIR can be read.
foreach width = [1] # TupleWidths in {
  defvar size = !mul(width, 32);
  defm SI_SPILL_S#size : ScalarSpill<!cast<RegisterClass>("SReg_"#size)>;
  defm SI_SPILL_V#size : VectorSpill<!cast<RegisterClass>(!if(!eq(width, 1), "VGPR_32", "VReg_"#size))>;
  defm SI_SPILL_A#size : VectorSpill<!cast<RegisterClass>(!if(!eq(width, 1), "AGPR_32", "AReg_"#size))>;
  defm SI_SPILL_AV#size : VectorSpill<!cast<RegisterClass>("AV_"#size)>;
}
let isConvergent = true in
defm SI_SPILL_WWM_V32 : VectorSpill<VGPR_32>;

let Size = 4, VALU = true, isConvergent = true, SchedRW = [Write32Bit] in {
  let Constraints = "$vdst = $vdst_in" in
  def SI_SPILL_S32_TO_VGPR : PseudoInstSI<(outs VGPR_32:$vdst), (ins SReg_32:$src0, i32imm:$src1, VGPR_32:$vdst_in)>;
  def SI_RESTORE_S32_FROM_VGPR : PseudoInstSI<(outs SReg_32:$sdst), (ins VGPR_32:$src0, i32imm:$src1)>;
}

//===-- What depends on the frame, which prologepilog settles -------------===//

// An SI_CALL that may, or has to, become a jump if only a return follows it.
let isCall = true, isConvergent = true, hasSideEffects = true, Size = 4, SchedRW = [WriteBranch] in
foreach name = ["SI_CALL_MAY_TAIL", "SI_CALL_MUST_TAIL"] in
  def name : SPseudoInstSI<(outs SReg_64:$dst), (ins SSrc_b64:$src0, unknown:$callee)>;

def SI_RETURN_ADDRESS : SPseudoInstSI<(outs SReg_64:$dst), (ins)>;

// A stack object at a known place needs no address register.
def constantAddressForm : Forwards<!instances<RowInstruction>("^BUFFER_.*_OFFEN"), "_OFFEN", "_OFFSET">;
defvar ScratchByVector =
    !instances<RowInstruction>("^SCRATCH_(LOAD|STORE)_([US]?(BYTE|SHORT)(_D16(_HI)?)?|DWORD(X.)?)$");
class WithSuffix<list<Instruction> instructions, string suffix>
    : InstructionMap<!foreach(each, instructions, [each, !cast<Instruction>(!cast<string>(each) # suffix)])>;
def scalarScratchForm : WithSuffix<ScratchByVector, "_SADDR">;
def constantScratchForm : WithSuffix<ScratchByVector, "_ST">;

//===-- Shorter forms, which si-shrink-instructions picks -----------------===//

// When the addend is in the register of the result.
def accumulatingForm : InstructionMap<[[V_FMA_F32_e64, V_FMAC_F32_e32], [V_MAD_F32_e64, V_MAC_F32_e32]]>;

// When the last source is a constant of 16 bits. Arithmetic must then write the register of its other source.
def shortConstantForm : InstructionMap<
    [[S_MOV_B32, S_MOVK_I32], [S_ADD_I32, S_ADDK_I32]] #
    !foreach(compare, !instances<Instruction>("^S_CMP_.._[IU]32$"),
             [compare, !cast<Instruction>(!subst("CMP", "CMPK", !cast<string>(compare)))])>;
def zeroExtendsConstant : InstructionSet<!instances<Instruction>("^S_CMPK_.._U32$")>;

//===-- Branches ----------------------------------------------------------===//

defvar OppositeBranches = [[S_CBRANCH_SCC0, S_CBRANCH_SCC1], [S_CBRANCH_VCCZ, S_CBRANCH_VCCNZ],
                           [S_CBRANCH_EXECZ, S_CBRANCH_EXECNZ]];
def oppositeBranch : InstructionMap<OppositeBranches # !foreach(pair, OppositeBranches, [pair[1], pair[0]])>;

// Moves that the late passes know.
def movesScalars : InstructionSet<[S_MOV_B32, S_MOV_B64]>;
def setsScalarWord : InstructionSet<[S_MOV_B32, S_MOVK_I32]>;
def movesVectorWord : InstructionSet<[V_MOV_B32_e32, V_MOV_B32_e64]>;
def isTerminatorMove : InstructionSet<[S_MOV_B32_term, S_MOV_B64_term]>;

def bracketsCall : InstructionSet<[ADJCALLSTACKUP, ADJCALLSTACKDOWN]>;
def mayBecomeJump : InstructionSet<[SI_CALL_MAY_TAIL, SI_CALL_MUST_TAIL]>;
