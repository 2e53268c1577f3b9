// The dependencies that the hardware does not check. Every instruction takes one wait state, and `s_nop n` takes n + 1.

def allReads : RegisterSelection;
def allWrites : RegisterSelection;
def scalarReads : RegisterSelection;
// Without the M0 that an access to an LDS address names but, from GFX9 on, does not read.
def neededScalars : RegisterSelection;
def scalarWrites : RegisterSelection;
def vectorWrites : RegisterSelection;
def vectorOperands : RegisterSelection;
// The first two sources.
def factors : RegisterSelection;
// The lane mask that is a source.
def maskReads : RegisterSelection;
// The scalar register that picks the lane of v_readlane or v_writelane.
def laneSelect : RegisterSelection;
// The hardware register that s_getreg or s_setreg names.
def hardwareRegister : RegisterSelection;
// VCC or EXEC, if an operand is `vccz` or `execz`.
def testedMasks : RegisterSelection;
// The data of a store, if it is wider than 64 bits and read late.
def wideStoredData : RegisterSelection;

// A hazard that time alone ends.
class Delay<int waitStates, string description, dag processors, dag producer, dag consumer>
    : Hazard<description, processors> {
  let WaitStates = waitStates;
  let Producer = producer;
  let Consumer = consumer;
}

// The same, on the registers that two selections share.
class RegisterDelay<int waitStates, string description, dag processors, dag producer, RegisterSelection written,
                    dag consumer, RegisterSelection read>
    : Delay<waitStates, description, processors, producer, consumer> {
  let ProducerRegisters = written;
  let ConsumerRegisters = read;
}

defvar Unchecked = (not FeatureNoDataDepHazard);
defvar UncheckedSinceGFX8 = (all_of Unchecked, FeatureGFX8Insts);

//===-- A vector instruction writes a scalar register: GFX6 to GFX9 -------===//

class AfterVectorWrite<int waitStates, string description, dag processors, dag consumer, RegisterSelection read>
    : RegisterDelay<waitStates, description#" that a vector instruction has just written", processors,
                    (all_of isVALU), scalarWrites, consumer, read>;

def VectorWriteToScalarLoad : AfterVectorWrite<4, "reads an SGPR", (all_of FeatureGFX6), (all_of isSMRD), scalarReads>;
def VectorWriteToMemory : AfterVectorWrite<5, "reads an SGPR", UncheckedSinceGFX8, (all_of VectorMemory), scalarReads>;
def VectorWriteToLaneSelect
    : AfterVectorWrite<4, "picks its lane by an SGPR", Unchecked, (any_of V_READLANE_B32, V_WRITELANE_B32), laneSelect>;
def VectorWriteToDivFmas
    : AfterVectorWrite<4, "reads the VCC", Unchecked, (instregex "V_DIV_FMAS_"), FixedRegisters<[VCC]>>;
def VectorWriteToDppExec
    : AfterVectorWrite<5, "crosses lanes under the EXEC", Unchecked, (all_of isDPP), FixedRegisters<[EXEC]>>;
def VectorWriteToZeroFlag : AfterVectorWrite<5, "tests a mask", Unchecked, (all_of isVALU), testedMasks>;

//===-- Other registers: GFX6 to GFX9 -------------------------------------===//

def ScalarWriteToBufferLoad
    : RegisterDelay<4, "reads an SGPR that a scalar instruction has just written", (all_of FeatureGFX6),
                    (all_of isSALU), scalarWrites, (instregex "S_BUFFER_"), scalarReads>;

def WriteToDpp : RegisterDelay<2, "reads other lanes of a VGPR that has just been written", Unchecked,
                               (all_of), vectorWrites, (all_of isDPP), vectorReads>;

let isPrecaution = true in
def CallToDpp : Delay<2, "reads other lanes of a VGPR that the callee may just have written", Unchecked,
                      (all_of InstructionField<"isCall">), (all_of isDPP)>;

def WideStoreToWrite
    : RegisterDelay<1, "overwrites the data of a wide store", (all_of Unchecked, FeatureCIInsts),
                    (all_of (any_of isMUBUF, isMTBUF, isFLAT), MayStore), wideStoredData,
                    (any_of isVALU, INLINEASM), explicitWrites>;

class AfterM0Write<dag processors, dag consumer>
    : RegisterDelay<1, "reads the M0 that a scalar instruction has just written", processors,
                    (all_of isSALU), scalarWrites, consumer, FixedRegisters<[M0]>>;

def readsLdsDirect : InstructionTest;
def M0ToMessage : AfterM0Write<UncheckedSinceGFX8, (any_of Message, S_TTRACEDATA, GdsInstruction)>;
def M0ToIndex : AfterM0Write<(all_of FeatureGFX9), (instregex "S_MOVREL")>;
def M0ToLds : AfterM0Write<(all_of FeatureGFX9), (any_of isVINTRP, TransferWithLds, (instregex "DS_.*_ADDTID_"),
                                                         (all_of isVALU, readsLdsDirect))>;

//===-- Hardware registers: GFX6 to GFX9 ----------------------------------===//

defvar SetRegister = (instregex "S_SETREG_");

class AfterSetRegister<int waitStates, dag processors, dag consumer>
    : RegisterDelay<waitStates, "uses a hardware register that has just been set", processors,
                    SetRegister, hardwareRegister, consumer, hardwareRegister>;

def SetToGet : AfterSetRegister<2, Unchecked, (all_of S_GETREG_B32)>;
def SetToSetUntilGFX7 : AfterSetRegister<1, (all_of isGFX6GFX7), SetRegister>;
def SetToSet : AfterSetRegister<2, UncheckedSinceGFX8, SetRegister>;

def namesTrapStatus : InstructionTest;
def TrapStatusToReturn : Delay<1, "leaves a trap handler just after TRAPSTS was set", UncheckedSinceGFX8,
                               (all_of SetRegister, namesTrapStatus), (instregex "S_RFE_")>;

def namesMode : InstructionTest;
def VskipToGet : Delay<2, "reads MODE just after s_setvskip", Unchecked,
                       (all_of S_SETVSKIP), (all_of S_GETREG_B32, namesMode)>;

def namesVskip : InstructionTest;
def VskipToVector : Delay<2, "is a vector instruction just after MODE.VSKIP was set", Unchecked,
                          (all_of SetRegister, namesVskip), (any_of isVALU, VectorMemory, isDS)>;

//===-- Clauses that may be replayed --------------------------------------===//

// After a page fault, a run of memory instructions of one kind starts again from its first. So none of a run may write
// what any of it reads, and a store may not follow a load whose address it might change.
def mayBeReplayed : InstructionTest;
def hasResult : InstructionTest;
def overwritesOwnSource : InstructionTest;

multiclass Clause<dag processors, dag member> {
  let Producer = (all_of member, mayBeReplayed), Consumer = member, isPrecaution = true,
      EndedBy = (not (any_of member, InstructionField<"isMeta">)) in {
    let ProducerRegisters = allWrites, ConsumerRegisters = allReads in
    def ReadsResult : Hazard<"reads a result of its own clause", processors>;
    let ProducerRegisters = allReads, ConsumerRegisters = allWrites, ArmedBy = (all_of member, hasResult) in
    def WritesSource : Hazard<"overwrites a source of its own clause", processors>;
    let ArmedBy = (all_of member, hasResult), Consumer = (all_of member, (any_of MayStore, overwritesOwnSource)) in
    def CannotJoin : Hazard<"cannot be replayed with the load before it", processors>;
    let ArmedBy = (all_of member, overwritesOwnSource) in
    def CannotFollow : Hazard<"follows an access that overwrites its own source", processors>;
  }
}

defm ScalarClause : Clause<(all_of FeatureSupportsXNACK), (all_of isSMRD)>;
defm VectorClause : Clause<(all_of FeatureSupportsXNACK, Unchecked), (all_of VectorMemory)>;

//===-- GFX10 -------------------------------------------------------------===//

def AtomicToDenormMode : Delay<3, "changes the denormal mode under a floating-point atomic", (all_of FeatureGFX10),
                               (all_of VectorMemory, (instregex ".*_ATOMIC_(F(CMPSWAP|MIN|MAX)|.*_F(16|32|64))")),
                               (all_of S_DENORM_MODE)> {
  let EndedBy = (any_of isVALU, S_WAITCNT, S_WAIT_IDLE, (instregex "S_WAITCNT_[A-Z]*CNT$"));
}

//===-- Errata of GFX10.1 -------------------------------------------------===//

def takesFourWords : InstructionTest;
def hasUnalignedOffset : InstructionTest;
def NsaToBuffer : Delay<1, "has offset bit 1 or 2 set, and follows a long image instruction",
                        (all_of FeatureNSAtoVMEMBug),
                        (all_of isMIMG, takesFourWords), (all_of (any_of isMUBUF, isMTBUF), hasUnalignedOffset)>;

def waitsForAll : InstructionTest;
def waitsForMemorySources : InstructionTest;
// `s_waitcnt_depctr depctr_vm_vsrc(0)`
def waitForMemorySources : Separator;
class MemoryReadToWrite<dag consumer, RegisterSelection written>
    : Hazard<"overwrites an SGPR that a memory instruction may still read", (all_of FeatureVMEMtoScalarWriteHazard)> {
  let Producer = (any_of VectorMemory, isDS);
  let ProducerRegisters = neededScalars;
  let Consumer = consumer;
  let ConsumerRegisters = written;
  let EndedBy = (any_of isVALU, (all_of S_WAITCNT, waitsForAll), (all_of S_WAITCNT_DEPCTR, waitsForMemorySources));
  let Fix = waitForMemorySources;
}

def MemoryReadToScalarWrite : MemoryReadToWrite<(any_of isSALU, isSMRD), explicitWrites>;
// LLVM leaves out the write of EXEC by s_and_saveexec and its kin, so its code has to pass.
let isPrecaution = true in
def MemoryReadToSaveExec : MemoryReadToWrite<(all_of isSALU, writesExec), FixedRegisters<[EXEC]>>;
// MIR that says that an access reads M0 is taken at its word.
let isPrecaution = true, Producer = (all_of isDS), ProducerRegisters = scalarReads in
def LdsReadToM0Write : MemoryReadToWrite<(any_of isSALU, isSMRD), explicitWrites>;

// `v_mov_b32` of the consumer's source to itself; a `v_nop` would be dropped before it counts.
def moveSourceToItself : Separator;
def CmpxToPermlane : Hazard<"may miss the EXEC that a comparison has written", (all_of FeatureVcmpxPermlaneHazard)> {
  let Producer = (all_of (instregex "V_CMP"), writesExec);
  let Consumer = (instregex "V_PERMLANE");
  let EndedBy = (all_of isVALU, (not (instregex "V_NOP_")));
  let Fix = moveSourceToItself;
}

def waitsForScalarAccesses : InstructionTest;
// `s_mov_b32 null, 0`
def moveToNull : Separator;
def ScalarLoadToVectorWrite
    : Hazard<"overwrites an SGPR that a scalar load may still read", (all_of FeatureSMEMtoVectorWriteHazard)> {
  let Producer = (all_of isSMRD);
  let ProducerRegisters = scalarReads;
  let Consumer = (all_of isVALU);
  let ConsumerRegisters = scalarWrites;
  let EndedBy = (any_of (all_of isSALU, (not (any_of isSOPP, S_SETVSKIP, S_VERSION, (instregex "S_WAITCNT")))),
                        (all_of (any_of S_WAITCNT, S_WAITCNT_LGKMCNT), waitsForScalarAccesses));
  let Fix = moveToNull;
}

def readsExec : InstructionTest;
def writesScalar : InstructionTest;
def waitsForScalarResults : InstructionTest;
// `s_waitcnt_depctr depctr_sa_sdst(0)`
def waitForScalarResults : Separator;
def ExecReadToCmpx
    : Hazard<"overwrites the EXEC that an earlier instruction may still read", (all_of FeatureVcmpxExecWARHazard)> {
  let Producer = (all_of (not isVALU), readsExec);
  let Consumer = (all_of isVALU, writesExec);
  let EndedBy = (any_of (all_of isVALU, writesScalar, (not (any_of V_READLANE_B32, V_READFIRSTLANE_B32))),
                        (all_of S_WAITCNT_DEPCTR, waitsForScalarResults));
  let Fix = waitForScalarResults;
}

def waitsForStores : InstructionTest;
// `s_waitcnt_vscnt null, 0`
def waitForStores : Separator;
class AcrossBranch<string earlier, dag producer, dag consumer>
    : Hazard<"may overtake "#earlier#" before a branch", (all_of FeatureLdsBranchVmemWARHazard)> {
  let Producer = producer;
  let ArmedBy = (all_of InstructionField<"isBranch">);
  let Consumer = consumer;
  let EndedBy = (any_of isDS, VectorMemory, (all_of S_WAITCNT_VSCNT, waitsForStores));
  let Fix = waitForStores;
}

defvar LdsSide = (any_of isDS, TransferWithLds);
defvar MemorySide = (all_of VectorMemory, (not TransferWithLds));
// Across calls the LDS side pays both ways, since few functions have one.
def LdsBranchMemory : AcrossBranch<"an LDS access", LdsSide, MemorySide> { let isEndedBeforeCalls = true; }
def MemoryBranchLds : AcrossBranch<"a memory access", MemorySide, LdsSide> { let isOpenAfterCalls = true; }

//===-- GFX11 -------------------------------------------------------------===//

def isTranscendental : InstructionMatch<(instregex "V_(EXP|LOG|RCP|RSQ|SQRT|SIN|COS)_")>;
// These start only when all vector instructions have finished.
def drainsVectorUnit : InstructionMatch<(any_of VectorMemory, isDS, isEXP)>;

def waitsForVectorResults : InstructionTest;
// `s_waitcnt_depctr depctr_va_vdst(0)`
def waitForVectorResults : Separator;
class EarlyRead<int vectorInstructions, string description, dag processors, dag producer>
    : RegisterDelay<vectorInstructions, description, processors, producer, vectorWrites, (all_of isVALU), vectorReads> {
  let CountedBy = (all_of isVALU);
  let EndedBy = (any_of drainsVectorUnit, (all_of S_WAITCNT_DEPCTR, waitsForVectorResults));
  let Fix = waitForVectorResults;
}

def TranscendentalToUse : EarlyRead<6, "reads a transcendental result that may not be ready",
                                    (all_of FeatureVALUTransUseHazard), (all_of isTranscendental)> {
  let EndedBySecond = (all_of isTranscendental);
}

// A wave of 64 lanes runs as two halves. Both rules are wider than the errata.
defvar TwoPasses = (all_of FeatureGFX11, isWave64);
let isPrecaution = true in {
  def PartialForwarding : EarlyRead<7, "reads a result from just before EXEC changed", TwoPasses, (all_of isVALU)> {
    let ArmedBy = (all_of isSALU, writesExec);
  }

  def MaskReadToWrite : Hazard<"reads a mask that may have been overwritten while in use", TwoPasses> {
    let Producer = (instregex "V_(CNDMASK|ADDC|SUBB|SUBBREV|DIV_FMAS)_");
    let ProducerRegisters = maskReads;
    let ArmedBy = (all_of isSALU, writesScalar);
    let Consumer = (all_of);
    let ConsumerRegisters = scalarReads;
    let EndedBy = (all_of S_WAITCNT_DEPCTR, waitsForScalarResults);
    let Fix = waitForScalarResults;
  }
}

def MemoryReadToDirectLoad
    : Hazard<"overwrites a VGPR that a memory instruction may still use", (all_of FeatureGFX11)> {
  let Producer = (any_of VectorMemory, isDS);
  let ProducerRegisters = vectorOperands;
  let Consumer = (all_of isLDSDIR);
  let ConsumerRegisters = vectorWrites;
  let EndedBy = (any_of isVALU, isEXP, (all_of S_WAITCNT, waitsForAll),
                        (all_of S_WAITCNT_DEPCTR, waitsForMemorySources));
  let Fix = waitForMemorySources;
}

// `v_nop`
def vectorNop : Separator;
def MatrixToFactor : Hazard<"multiplies the matrix that has just been made", (all_of FeatureGFX11)> {
  let Producer = (all_of isWMMA);
  let ProducerRegisters = vectorWrites;
  let Consumer = (all_of isWMMA);
  let ConsumerRegisters = factors;
  let EndedBy = (all_of isVALU);
  let Fix = vectorNop;
}
