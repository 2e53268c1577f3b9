// Instructions that only MIR has. A pass replaces each with real ones, or it emits nothing.

include "amdgpu/PreservedRegisters.td"

class PseudoInstSI<dag outs, dag ins, list<dag> pattern = []> : InstSI<outs, ins> {
  let Pattern = pattern;
  let isPseudo = true;
  let isCodeGenOnly = true;
}

class SPseudoInstSI<dag outs, dag ins, list<dag> pattern = []> : PseudoInstSI<outs, ins, pattern> {
  let SALU = true;
  let SchedRW = [WriteSALU];
}

class VPseudoInstSI<dag outs, dag ins, list<dag> pattern = []> : PseudoInstSI<outs, ins, pattern> {
  let VALU = true;
  let Uses = [EXEC];
  let SchedRW = [Write32Bit];
}

//===-- Divergent control flow, which si-lower-control-flow lowers --------===//

def brtarget : Operand<OtherVT> { let OperandType = "OPERAND_PCREL"; }
// A lane mask, or a constant for all lanes or none.
def SCSrc_i1 : RegisterOperand<SReg_1_XEXEC> { let OperandType = "OPERAND_REG_IMM"; }

class CFPseudoInstSI<dag outs, dag ins, list<dag> pattern = [], bit UseExec = false, bit DefExec = false>
    : SPseudoInstSI<outs, ins, pattern> {
  let Uses = !if(UseExec, [EXEC], []);
  let Defs = !if(DefExec, [EXEC, SCC], [SCC]);
  let isNotDuplicable = true;
  bit isControlFlow = true;
}
def isControlFlowPseudo : InstructionField<"isControlFlow">;

let isTerminator = true, hasSideEffects = true, Size = 12 in {
  // Leaves on the lanes of $vcc, and goes to $target if there are none. $dst has the lanes that it turned off.
  def SI_IF : CFPseudoInstSI<(outs SReg_1:$dst), (ins SReg_1:$vcc, brtarget:$target), [], true, true>;
  // Swaps the active lanes for those of $src, and goes to $target if there are none.
  def SI_ELSE : CFPseudoInstSI<(outs SReg_1:$dst), (ins SReg_1:$src, brtarget:$target), [], true, true>;
}

// Adds the active lanes of $vcc to $src, the lanes that have left a loop.
let Size = 4, isAsCheapAsAMove = true, isReMaterializable = true in
def SI_IF_BREAK : CFPseudoInstSI<(outs SReg_1:$dst), (ins SReg_1:$vcc, SReg_1:$src)>;

let isTerminator = true, isBranch = true, Size = 8 in {
  // Turns off the lanes of $saved, and goes to $target while any lane is left.
  let hasSideEffects = true in
  def SI_LOOP : CFPseudoInstSI<(outs), (ins SReg_1:$saved, brtarget:$target), [], true, true>;
  // Goes to $target while any lane is left, and marks the loop as one that runs each lane once.
  let Defs = []<Register> in
  def SI_WATERFALL_LOOP : CFPseudoInstSI<(outs), (ins brtarget:$target), [], true>;
}

// Turns the lanes of $saved on again. No memory access may move across it.
let Size = 4, hasSideEffects = true, mayLoad = true, mayStore = true, isAsCheapAsAMove = true,
    isReMaterializable = true in
def SI_END_CF : CFPseudoInstSI<(outs), (ins SReg_1:$saved), [], true, true>;

// A branch on an undefined condition.
let isTerminator = true, isBranch = true, hasSideEffects = true in
def SI_BR_UNDEF : SPseudoInstSI<(outs), (ins SOPPBrTarget:$simm16)>;

//===-- Writes of EXEC that end a block -----------------------------------===//

// Copies and spills go before a block's terminators, and so run with the lanes that the block had.
class TerminatorForm<string plain, dag outs, dag ins> : SPseudoInstSI<outs, ins> {
  let isTerminator = true;
  Instruction PlainForm = !cast<Instruction>(plain);
}
def nonTerminatorForm : InstructionField<"PlainForm">;

foreach size = ["32", "64"] in {
  defvar result = (outs !cast<RegisterClass>("SReg_"#size):$sdst);
  defvar source = !cast<RegisterOperand>("SSrc_b"#size);

  let isAsCheapAsAMove = true in
  def S_MOV_B#size#_term : TerminatorForm<"S_MOV_B"#size, result, (ins source:$src0)>;

  let Defs = [SCC] in
  foreach name = ["S_AND_B", "S_ANDN2_B", "S_OR_B", "S_XOR_B"] in
    def name#size#_term : TerminatorForm<name#size, result, (ins source:$src0, source:$src1)>;

  let Uses = [EXEC], Defs = [EXEC, SCC], hasSideEffects = true in
  def S_AND_SAVEEXEC_B#size#_term : TerminatorForm<"S_AND_SAVEEXEC_B"#size, result, (ins source:$src0)>;
}

//===-- Calls and returns -------------------------------------------------===//

// $callee names the function whose address $src0 has, or is 0.
let isCall = true, isConvergent = true, Size = 4, SchedRW = [WriteBranch] in {
  let hasSideEffects = true in
  def SI_CALL : SPseudoInstSI<(outs SReg_64:$dst), (ins SSrc_b64:$src0, unknown:$callee)>;
  def SI_CALL_ISEL : SPseudoInstSI<(outs), (ins SSrc_b64:$src0, unknown:$callee)>;

  let isTerminator = true, isBarrier = true, isReturn = true in {
    def SI_TCRETURN : SPseudoInstSI<(outs), (ins CCR_SGPR_64:$src0, unknown:$callee, i32imm:$fpdiff)>;
    def SI_TCRETURN_GFX : SPseudoInstSI<(outs), (ins Gfx_CCR_SGPR_64:$src0, unknown:$callee, i32imm:$fpdiff)>;
  }
}

let isTerminator = true, isBarrier = true, isReturn = true, SchedRW = [WriteBranch] in {
  let Size = 4 in
  def SI_RETURN : SPseudoInstSI<(outs), (ins)>;
  // Falls off the end of a shader, into code that the driver appends.
  def SI_RETURN_TO_EPILOG : SPseudoInstSI<(outs), (ins variable_ops)>;
  let SOP1 = true, Size = 4 in
  def S_SETPC_B64_return : SPseudoInstSI<(outs), (ins SReg_64:$src0)>;
}

// They bracket a call and the copies of its arguments and results.
let Defs = [SCC], hasSideEffects = true, Size = 8 in {
  def ADJCALLSTACKUP : SPseudoInstSI<(outs), (ins i32imm:$amt0, i32imm:$amt1)>;
  def ADJCALLSTACKDOWN : SPseudoInstSI<(outs), (ins i32imm:$amt1, i32imm:$amt2)>;
}

// They end the wave without ending their block.
let hasSideEffects = true, Size = 4 in
foreach name = ["ENDPGM_TRAP", "SIMULATED_TRAP"] in
  def name : SPseudoInstSI<(outs), (ins)>;

//===-- Pixels that are discarded -----------------------------------------===//

// A lane goes when its bit of $src equals $killvalue, or when the comparison $cond of the two floats fails.
multiclass Kill<dag ins> {
  let isConvergent = true, mayLoad = true, mayStore = true in
  def _PSEUDO : PseudoInstSI<(outs), ins>;
  let isTerminator = true in
  def _TERMINATOR : SPseudoInstSI<(outs), ins>;
}

let Uses = [EXEC], hasSideEffects = true in {
  let Defs = [EXEC, SCC] in
  defm SI_KILL_I1 : Kill<(ins SCSrc_i1:$src, i1imm:$killvalue)>;
  let Defs = [VCC] in
  defm SI_KILL_F32_COND_IMM : Kill<(ins VSrc_b32:$src0, i32imm:$src1, i32imm:$cond)>;
}

// Makes a lane a helper: it runs on for its quad's derivatives, and writes nothing.
let Uses = [EXEC], Defs = [EXEC, SCC], mayStore = true in
def SI_DEMOTE_I1 : SPseudoInstSI<(outs), (ins SCSrc_i1:$src, i1imm:$killvalue)>;

// Ends the wave if SCC is clear, which says that no pixel is left.
let Uses = [EXEC, SCC], hasSideEffects = true in
def SI_EARLY_TERMINATE_SCC0 : SPseudoInstSI<(outs), (ins)>;

// The lanes that were not helpers at the start, and those that are not helpers now.
def SI_PS_LIVE : SPseudoInstSI<(outs SReg_1:$dst), (ins)>;
let Uses = [EXEC], mayLoad = true in
def SI_LIVE_MASK : SPseudoInstSI<(outs SReg_1:$dst), (ins)>;

//===-- Whole quads and whole waves ---------------------------------------===//

// Copies that say with which lanes their source must be computed.
let Uses = [EXEC] in {
  foreach name = ["WQM", "SOFT_WQM"] in
    def name : PseudoInstSI<(outs unknown:$vdst), (ins unknown:$src0)>;
  let Constraints = "@earlyclobber $vdst" in
  foreach name = ["STRICT_WWM", "STRICT_WQM"] in
    def name : PseudoInstSI<(outs unknown:$vdst), (ins unknown:$src0)>;
}

foreach mode = ["WWM", "WQM"] in {
  let Uses = [EXEC], Defs = [EXEC, SCC] in
  def ENTER_STRICT_#mode : SPseudoInstSI<(outs SReg_1:$sdst), (ins i64imm:$src0)>;
  def EXIT_STRICT_#mode : SPseudoInstSI<(outs SReg_1:$sdst), (ins SReg_1:$src0)>;
}

let isConvergent = true in {
  // Copies every lane, active or not.
  let isAsCheapAsAMove = true in
  def WWM_COPY : SPseudoInstSI<(outs unknown:$dst), (ins unknown:$src)>;

  // $src0 in the lanes of $src2, which are the active ones, and $src1 in the others.
  let VOP3 = true, Size = 8 in
  def V_SET_INACTIVE_B32 : VPseudoInstSI<(outs VGPR_32:$vdst), (ins FPInputMods:$src0_modifiers, VSrc_b32:$src0,
                                                                    FPInputMods:$src1_modifiers, VSrc_b32:$src1,
                                                                    SSrc_i1:$src2)>;
}

let Defs = [EXEC], hasSideEffects = true in {
  let isAsCheapAsAMove = true in
  def SI_INIT_EXEC : SPseudoInstSI<(outs), (ins i64imm:$src)>;
  def SI_INIT_EXEC_FROM_INPUT : SPseudoInstSI<(outs), (ins SSrc_b32:$input, i32imm:$shift)>;
  let Uses = [EXEC], isConvergent = true in
  def SI_INIT_WHOLE_WAVE : SPseudoInstSI<(outs SReg_1:$dst), (ins)>;
}

def S_INVERSE_BALLOT_U32 : SPseudoInstSI<(outs SReg_32:$sdst), (ins SSrc_b32:$mask)>;
def S_INVERSE_BALLOT_U64 : SPseudoInstSI<(outs SReg_64:$sdst), (ins SSrc_b64:$mask)>;

//===-- Moves and arithmetic that take several instructions ---------------===//

let isReMaterializable = true, isAsCheapAsAMove = true in {
  let isMoveImm = true, Size = 4 in {
    let VOP1 = true, SchedRW = [Write64Bit] in
    def V_MOV_B64_PSEUDO : VPseudoInstSI<(outs VReg_64:$vdst), (ins VSrc_b64:$src0)>;
    def S_MOV_B64_IMM_PSEUDO : SPseudoInstSI<(outs SReg_64:$sdst), (ins i64imm:$src0)>;
  }

  // The address of a symbol, from the two halves of its distance.
  let Defs = [SCC], Size = 20 in
  def SI_PC_ADD_REL_OFFSET : SPseudoInstSI<(outs SReg_64:$dst), (ins unknown:$ptr_lo, unknown:$ptr_hi)>;

  let Defs = [M0], hasSideEffects = true in
  def SI_INIT_M0 : SPseudoInstSI<(outs), (ins SSrc_b32:$src)>;
}

let SOP1 = true, Size = 4, isReMaterializable = true in
def S_GETPC_B64_pseudo : SPseudoInstSI<(outs SReg_64:$sdst), (ins)>;

// Reads a register that changes by itself.
let SOP1 = true, Size = 4, hasSideEffects = true, EncodedAs = S_MOV_B32 in
def S_MOV_B32_sideeffects : SPseudoInstSI<(outs SReg_32:$sdst), (ins SSrc_b32:$src0)>;

// Reads a field of a hardware register that never changes.
let SOPK = true, Size = 4, EncodedAs = S_GETREG_B32 in
def S_GETREG_B32_const : SPseudoInstSI<(outs SReg_32:$sdst), (ins hwreg:$simm16)>;

def GET_GROUPSTATICSIZE : SPseudoInstSI<(outs SReg_32:$sdst), (ins)>;

let DPP = true, Size = 16, isConvergent = true, Constraints = "$old = $vdst" in
def V_MOV_B64_DPP_PSEUDO : VPseudoInstSI<(outs VReg_64:$vdst), (ins VReg_64:$old, VReg_64:$src0, dpp_ctrl:$dpp_ctrl,
                                                                    DppRowMask:$row_mask, DppBankMask:$bank_mask,
                                                                    DppBoundCtrl:$bound_ctrl)>;

let VOP3 = true, Size = 8 in
def V_CNDMASK_B64_PSEUDO : VPseudoInstSI<(outs VReg_64:$vdst), (ins VSrc_b64:$src0, VSrc_b64:$src1, SSrc_b64:$src2)>;

foreach name = ["ADD", "SUB"] in {
  let Defs = [VCC] in
  def V_#name#_U64_PSEUDO : VPseudoInstSI<(outs VReg_64:$vdst), (ins VSrc_b64:$src0, VSrc_b64:$src1)>;

  defvar sumAndCarry = (outs SReg_32:$sdst, SSrc_i1:$scc_out);
  let Defs = [SCC] in {
    def S_#name#_U64_PSEUDO : SPseudoInstSI<(outs SReg_64:$sdst), (ins SSrc_b64:$src0, SSrc_b64:$src1)>;
    def S_U#name#O_PSEUDO : SPseudoInstSI<sumAndCarry, (ins SSrc_b32:$src0, SSrc_b32:$src1)>;
    def S_#name#_CO_PSEUDO : SPseudoInstSI<sumAndCarry, (ins SSrc_b32:$src0, SSrc_b32:$src1, SSrc_i1:$scc_in)>;
  }
}

let Uses = [MODE, EXEC] in {
  def FPTRUNC_ROUND_F16_F32_PSEUDO : VPseudoInstSI<(outs VGPR_32:$vdst), (ins VGPR_32:$src0, i32imm:$round)>;
  def FPTRUNC_ROUND_F32_F64_PSEUDO : VPseudoInstSI<(outs VGPR_32:$vdst), (ins VReg_64:$src0, i32imm:$round)>;
}

// Stands where llc has reported a copy from a vector to a scalar register.
let Uses = [EXEC], Defs = [EXEC, VCC], hasSideEffects = true in
def SI_ILLEGAL_COPY : SPseudoInstSI<(outs unknown:$dst), (ins unknown:$src)>;

//===-- A word of a tuple, chosen at run time -----------------------------===//

// Plain moves, run while S_SET_GPR_IDX_ON adds m0 to the number of the source, or to that of the result.
let Uses = [EXEC, M0], VOP1 = true, Size = 4, hasSideEffects = true in {
  let EncodedAs = V_MOV_B32_e32 in
  def V_MOV_B32_indirect_read : VPseudoInstSI<(outs VGPR_32:$vdst), (ins VSrc_b32:$src0)>;
  def V_MOV_B32_indirect_write : VPseudoInstSI<(outs), (ins VGPR_32:$vdst, VSrc_b32:$src0)>;
}

// $subreg is the index of the word from which m0, or $idx, counts.
let hasSideEffects = true in
foreach words = [1] # TupleWidths in {
  defvar vector = !cast<RegisterClass>(!if(!eq(words, 1), "VGPR_32", "VReg_"#!mul(words, 32)));
  defvar scalar = !cast<RegisterClass>("SReg_"#!mul(words, 32));

  // As llc selects them, with an index that may differ between lanes.
  let Defs = [M0, EXEC, SCC], hasSideEffects = false in {
    def SI_INDIRECT_SRC_V#words : VPseudoInstSI<(outs VGPR_32:$vdst), (ins vector:$src, VS_32:$idx, i32imm:$offset)>;
    let Constraints = "$src = $vdst" in
    def SI_INDIRECT_DST_V#words
        : VPseudoInstSI<(outs vector:$vdst), (ins vector:$src, VS_32:$idx, i32imm:$offset, VGPR_32:$val)>;
  }

  let Uses = [M0, EXEC], Defs = [M0] in
  def V_INDIRECT_REG_READ_GPR_IDX_B32_V#words
      : VPseudoInstSI<(outs VGPR_32:$vdst), (ins vector:$vsrc, SSrc_b32:$idx, i32imm:$subreg)>;

  let Constraints = "$vsrc = $vdst" in {
    let Uses = [M0, EXEC], Defs = [M0] in
    def V_INDIRECT_REG_WRITE_GPR_IDX_B32_V#words
        : VPseudoInstSI<(outs vector:$vdst), (ins vector:$vsrc, VSrc_b32:$val, SSrc_b32:$idx, i32imm:$subreg)>;
    let Uses = [M0, EXEC], VOP1 = true in
    def V_INDIRECT_REG_WRITE_MOVREL_B32_V#words
        : VPseudoInstSI<(outs vector:$vdst), (ins vector:$vsrc, VSrc_b32:$val, i32imm:$subreg)>;

    let Uses = [M0], SOP1 = true in {
      def S_INDIRECT_REG_WRITE_MOVREL_B32_V#words
          : SPseudoInstSI<(outs scalar:$vdst), (ins scalar:$vsrc, SSrc_b32:$val, i32imm:$subreg)>;
      if !and(!gt(words, 1), !eq(words, !shl(1, !logtwo(words)))) then
        def S_INDIRECT_REG_WRITE_MOVREL_B64_V#!div(words, 2)
            : SPseudoInstSI<(outs scalar:$vdst), (ins scalar:$vsrc, SSrc_b64:$val, i32imm:$subreg)>;
    }
  }
}

//===-- Order -------------------------------------------------------------===//

let hasSideEffects = true in {
  def ATOMIC_FENCE : SPseudoInstSI<(outs), (ins i32imm:$ordering, i32imm:$scope)>;

  // Waits that si-insert-waitcnts may relax or drop.
  let SOPP = true, Size = 4 in
  def S_WAITCNT_soft : SPseudoInstSI<(outs), (ins SWaitCnt:$simm16)>;
  let SOPK = true, Size = 4, mayLoad = true, mayStore = true in
  def S_WAITCNT_VSCNT_soft : SPseudoInstSI<(outs), (ins SReg_32:$sdst, s16imm:$simm16)>;
}

// Asks for a wait on the loads that write straight into LDS.
def S_WAITCNT_lds_direct : SPseudoInstSI<(outs), (ins)>;

// These speak only to the scheduler.
let isMeta = true, hasSideEffects = true, SchedRW = []<SchedReadWrite> in {
  let isConvergent = true in {
    def WAVE_BARRIER : SPseudoInstSI<(outs), (ins)>;
    def SCHED_BARRIER : SPseudoInstSI<(outs), (ins i32imm:$mask)>;
    def SCHED_GROUP_BARRIER : SPseudoInstSI<(outs), (ins i32imm:$mask, i32imm:$size, i32imm:$syncid)>;
    def IGLP_OPT : SPseudoInstSI<(outs), (ins i32imm:$mask)>;
  }

  // An `unreachable` that only some lanes were meant to meet.
  let mayLoad = true, mayStore = true in
  def SI_MASKED_UNREACHABLE : SPseudoInstSI<(outs), (ins)>;
}
