// What each counter of s_waitcnt counts, and what has to wait for it. docs/waits-and-hazards.md explains the model.

include "core/Hazards.td"

//===-- Kinds of instruction, here and in Hazards.td ----------------------===//

defvar MayLoad = InstructionField<"mayLoad">;
defvar MayStore = InstructionField<"mayStore">;

def SegmentAccess : InstructionCondition<(any_of isVMEM, isFlatGlobal, isFlatScratch)>;
def VectorMemory : InstructionCondition<(any_of isVMEM, isFLAT)>;
def Message : InstructionCondition<(any_of S_SENDMSG, S_SENDMSGHALT, S_SENDMSG_RTN_B32, S_SENDMSG_RTN_B64)>;
def CacheInvalidation : InstructionCondition<(instregex "BUFFER_(WBINVL1|GL[01]_INV)")>;
def GlobalSync : InstructionCondition<(any_of (instregex "DS_GWS_"), DS_ORDERED_COUNT)>;

def hasGdsBit : InstructionTest;
def GdsInstruction : InstructionCondition<(any_of GlobalSync, (all_of isDS, hasGdsBit))>;

// A buffer or global access whose other end is LDS rather than a register.
def TransferWithLds : InstructionCondition<(all_of VectorMemory, (instregex ".*_LDS_"))>;

// The address of a FLAT instruction may lie in either, unless its memory operands rule one out.
def mayReachLds : InstructionTest;
def mayReachMemory : InstructionTest;
def LdsInstruction : InstructionCondition<(any_of (all_of isDS, (not GdsInstruction)),
                                                  (all_of isFLAT, (not SegmentAccess), mayReachLds))>;
def MemoryInstruction : InstructionCondition<(all_of (any_of SegmentAccess, (all_of isFLAT, mayReachMemory)),
                                                     (not CacheInvalidation))>;

// Outputs, leaving out the implicit ones.
def explicitWrites : RegisterSelection;
def vectorReads : RegisterSelection;
// The data of a store or an atomic.
def storedData : RegisterSelection;

//===-- Counters and their events -----------------------------------------===//

def VectorCounter : WaitCounter<"vmcnt">;
def ExportCounter : WaitCounter<"expcnt">;
def SharedCounter : WaitCounter<"lgkmcnt">;
def StoreCounter : WaitCounter<"vscnt">;

def CountedAsStore : InstructionCondition<(all_of FeatureVscnt, MayStore, (any_of (not MayLoad), isAtomicNoRet))>;
def MemoryStore : WaitEvent<StoreCounter, (all_of MemoryInstruction, CountedAsStore)>;

let Results = explicitWrites in {
  def MemoryAccess : WaitEvent<VectorCounter, (all_of MemoryInstruction, (not CountedAsStore))>;
  def LdsAccess : WaitEvent<SharedCounter, (all_of LdsInstruction)>;
  def GdsAccess : WaitEvent<SharedCounter, (all_of GdsInstruction)>;
  def DirectLdsLoad : WaitEvent<ExportCounter, (all_of isLDSDIR)>;
  def MessageSent : WaitEvent<SharedCounter, (all_of Message)>;
  let isOrdered = false in
  def ScalarAccess : WaitEvent<SharedCounter, (all_of isSMRD)>;
}

def exportsPosition : InstructionTest;
def exportsParameter : InstructionTest;

let Sources = vectorReads in {
  def PositionExport : WaitEvent<ExportCounter, (all_of isEXP, exportsPosition)>;
  def ParameterExport : WaitEvent<ExportCounter, (all_of isEXP, exportsParameter)>;
  def PixelExport : WaitEvent<ExportCounter, (all_of isEXP, (not (any_of exportsPosition, exportsParameter)))>;
  def GdsOperands : WaitEvent<ExportCounter, (all_of GdsInstruction)>;
}

let Sources = storedData in
def StoreOperands : WaitEvent<ExportCounter, (all_of FeatureGFX6, isVMEM, MayStore)>;

//===-- Waits that no register asks for -----------------------------------===//

defvar LaneReaders = [PositionExport, ParameterExport, PixelExport, GdsOperands];
defvar AllButStores = LaneReaders # [StoreOperands, MemoryAccess, LdsAccess, GdsAccess, MessageSent, ScalarAccess,
                                     DirectLdsLoad];

// A caller takes all to be finished. A tail call leaves that to its callee.
def BeforeReturn : WaitRule<(all_of InstructionField<"isReturn">, (not InstructionField<"isCall">),
                                    (not (instregex "S_ENDPGM"))), AllButStores>;

// Such a barrier cannot be left to handle a fault, so none may be possible.
def BeforeBarrier : WaitRule<(all_of S_BARRIER, (not (any_of FeatureBackOffBarrier, FeatureAutoWaitcntBeforeBarrier))),
                             AllButStores # [MemoryStore]>;

// They read EXEC as late as they read their data.
def writesExec : InstructionTest;
def BeforeExecChanges : WaitRule<(all_of writesExec), LaneReaders>;

// A scalar load that finishes may leave VCCZ wrong.
def BeforeVcczBranch : WaitRule<(all_of isGFX6GFX7, (any_of S_CBRANCH_VCCZ, S_CBRANCH_VCCNZ)), [ScalarAccess]>;

// A load that is under way could put a stale line back.
def BeforeInvalidation : WaitRule<(all_of CacheInvalidation), [MemoryAccess]>;

def BeforeGlobalSync : WaitRule<(all_of GlobalSync), [GdsAccess]>;

// The next stage reads what the geometry shader has stored.
def sendsGeometryDone : InstructionTest;
def BeforeGeometryDone : WaitRule<(all_of isNotGFX11Plus, Message, sendsGeometryDone), [MemoryAccess]>;

//===-- What si-insert-waitcnts asks --------------------------------------===//

// Loads of one kind write their results in order, so one may overwrite the register of another.
def usesSampler : InstructionMatch<(instregex "IMAGE_(SAMPLE|GATHER4|GET_LOD|MSAA_LOAD)")>;
def tracesRay : InstructionMatch<(instregex "IMAGE_BVH")>;
def isSegmentAccess : InstructionMatch<(all_of SegmentAccess)>;
def transfersLds : InstructionMatch<(all_of TransferWithLds)>;
// These are waited for at once.
def synchronizesGlobally : InstructionMatch<(all_of GlobalSync)>;
def branchesOnVccz : InstructionSet<[S_CBRANCH_VCCZ, S_CBRANCH_VCCNZ]>;
def isSoftWait : InstructionSet<[S_WAITCNT_soft, S_WAITCNT_VSCNT_soft, S_WAITCNT_lds_direct]>;
// Scalar stores have to be written back before these.
def leavesShader : InstructionSet<[S_ENDPGM, SI_RETURN_TO_EPILOG]>;
