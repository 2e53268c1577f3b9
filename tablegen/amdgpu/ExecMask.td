// What the passes that handle EXEC need to know of particular instructions.

// A chain of one of these in which a mask stands twice can be shortened.
def isMaskJoin : InstructionSet<[S_AND_B32, S_AND_B64, S_OR_B32, S_OR_B64]>;

// The result is made of the inputs as they are, so it belongs in a vector register if any input is in one.
def isCopyLike : InstructionSet<[COPY, PHI, REG_SEQUENCE, INSERT_SUBREG, WQM, SOFT_WQM, STRICT_WQM, STRICT_WWM]>;

def isAddr64 : InstructionSet<!instances<InstSI>("_ADDR64")>;

// These do something, or read what nothing wrote, even when no lane is on, so the branch around them has to stay.
// So do exports, calls, returns, scalar stores and writes of MODE, which are known by their flags.
def actsWithNoLanes : InstructionSet<[S_SENDMSG, S_SENDMSGHALT, S_TRAP, S_BARRIER, DS_ORDERED_COUNT, DS_GWS_INIT,
                                      DS_GWS_BARRIER, V_READFIRSTLANE_B32, V_READLANE_B32, V_WRITELANE_B32, INLINEASM,
                                      INLINEASM_BR, ENDPGM_TRAP] #
                                     !instances<Instruction>("^SI_(SPILL_S32_TO|RESTORE_S32_FROM)_VGPR$")>;

// These can take any time.
def waitsForCounter : InstructionSet<[S_WAITCNT, S_WAITCNT_soft, S_WAITCNT_VSCNT, S_WAITCNT_VSCNT_soft, S_WAITCNT_VMCNT,
                                      S_WAITCNT_EXPCNT, S_WAITCNT_LGKMCNT, S_WAIT_IDLE]>;

// A v_mov_b32 whose source or result is indexed, between S_SET_GPR_IDX_ON and S_SET_GPR_IDX_OFF.
def isIndexedMove : InstructionSet<[V_MOV_B32_indirect_read, V_MOV_B32_indirect_write]>;

// In a pixel shader these take derivatives, from the addresses that all four lanes of a quad have.
def takesDerivatives
    : InstructionSet<!instances<InstSI>("^IMAGE_(GET_LOD|(SAMPLE|GATHER4H?)(_C)?(_B)?(_CL)?(_O)?(_nortn)?)_V")>;

def branchesOnExec : InstructionSet<[S_CBRANCH_EXECZ, S_CBRANCH_EXECNZ]>;
def branchesOnVcc : InstructionSet<[S_CBRANCH_VCCZ, S_CBRANCH_VCCNZ]>;

// These turn on lanes that a choice or a loop turned off.
def bringsLanesBack : InstructionSet<[SI_ELSE, SI_END_CF]>;

// What si-wqm makes of a kill has an early exit in it.
def killsLanes
    : InstructionSet<!instances<Instruction>("^SI_KILL_.*_TERMINATOR$") # [SI_DEMOTE_I1, SI_EARLY_TERMINATE_SCC0]>;

// These read or change the mask of the lanes that are neither killed nor helpers.
def needsLiveLanes : InstructionSet<[SI_KILL_I1_PSEUDO, SI_DEMOTE_I1, SI_LIVE_MASK, SI_PS_LIVE]>;

// Copies that ask for their input to be computed in some mode.
def isModeCopy : InstructionSet<[WQM, SOFT_WQM, STRICT_WQM, STRICT_WWM]>;

// These run in whole quads if anything else does.
def followsQuadMode : InstructionSet<[SOFT_WQM, V_SET_INACTIVE_B32]>;

def setsInitialExec : InstructionSet<[SI_INIT_EXEC, SI_INIT_EXEC_FROM_INPUT]>;

// A function that has none of these, and takes no derivatives, has nothing for si-wqm.
def isLaneModePseudo
    : InstructionSet<isModeCopy.Members # needsLiveLanes.Members # setsInitialExec.Members # [V_SET_INACTIVE_B32]>;

// What opens and closes the code that a strict copy asks for.
def modeEntry : InstructionMap<[[STRICT_WWM, ENTER_STRICT_WWM], [STRICT_WQM, ENTER_STRICT_WQM]]>;
def modeExit : InstructionMap<[[STRICT_WWM, EXIT_STRICT_WWM], [STRICT_WQM, EXIT_STRICT_WQM]]>;
def entersStrictMode : InstructionSet<[ENTER_STRICT_WWM, ENTER_STRICT_WQM]>;
def leavesStrictMode : InstructionSet<[EXIT_STRICT_WWM, EXIT_STRICT_WQM]>;
