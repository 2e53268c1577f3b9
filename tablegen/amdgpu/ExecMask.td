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
                                      INLINEASM_BR] #
                                     !instances<Instruction>("^SI_(SPILL_S32_TO|RESTORE_S32_FROM)_VGPR$")>;

// These can take any time.
def waitsForCounter : InstructionSet<[S_WAITCNT, S_WAITCNT_soft, S_WAITCNT_VSCNT, S_WAITCNT_VSCNT_soft, S_WAITCNT_VMCNT,
                                      S_WAITCNT_EXPCNT, S_WAITCNT_LGKMCNT, S_WAIT_IDLE]>;

// A v_mov_b32 whose source or result is indexed, between S_SET_GPR_IDX_ON and S_SET_GPR_IDX_OFF.
def isIndexedMove : InstructionSet<[V_MOV_B32_indirect_read, V_MOV_B32_indirect_write]>;
