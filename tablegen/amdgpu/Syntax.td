// The words that operands are written with, and the instructions that the assembler treats specially.

//===-- Registers ---------------------------------------------------------===//

class NamedRegisters<list<Register> registers, list<Predicate> predicates = [], int shift = 0> {
  list<NamedValue> values =
      !foreach(register, registers, NamedRegister<register, predicates, !add(register.HWEncoding, shift)>);
}

def HasXnackMask : Predicate<(all_of isGFX8GFX9, FeatureSupportsXNACK), "GFX8 or GFX9, with xnack">;
def HasApertureRegisters : Predicate<(all_of FeatureApertureRegs), "gfx900 or later">;

def namedRegisters : NamedValues<!listconcat(
  NamedRegisters<[VCC_LO, VCC_HI, VCC, EXEC_LO, EXEC_HI, EXEC, SRC_SCC]>.values,
  NamedRegisters<[M0, SRC_VCCZ, SRC_EXECZ, LDS_DIRECT], [isNotGFX11Plus]>.values,
  NamedRegisters<[M0], [isGFX11Plus], 1>.values,
  NamedRegisters<[FLAT_SCR_LO, FLAT_SCR_HI, FLAT_SCR], [isGFX7Only], 2>.values,
  NamedRegisters<[FLAT_SCR_LO, FLAT_SCR_HI, FLAT_SCR], [isGFX8GFX9]>.values,
  NamedRegisters<[XNACK_MASK_LO, XNACK_MASK_HI, XNACK_MASK], [HasXnackMask]>.values,
  NamedRegisters<[TBA_LO, TBA_HI, TBA, TMA_LO, TMA_HI, TMA], [isGFX6GFX7GFX8]>.values,
  NamedRegisters<[SGPR_NULL, SGPR_NULL64, SGPR_NULL128, SGPR_NULL256], [isGFX10Only]>.values,
  NamedRegisters<[SGPR_NULL, SGPR_NULL64, SGPR_NULL128, SGPR_NULL256], [isGFX11Plus], -1>.values,
  NamedRegisters<[SRC_SHARED_BASE_LO, SRC_SHARED_BASE, SRC_SHARED_LIMIT_LO, SRC_SHARED_LIMIT, SRC_PRIVATE_BASE_LO,
                  SRC_PRIVATE_BASE, SRC_PRIVATE_LIMIT_LO, SRC_PRIVATE_LIMIT], [HasApertureRegisters]>.values,
  NamedRegisters<[SRC_POPS_EXITING_WAVE_ID], [HasApertureRegisters, isNotGFX11Plus]>.values)>;

// How many registers each numbered file has.
def registerCounts : NamedValues<[
  NamedValue<"s", 104, [isGFX6GFX7]>,
  NamedValue<"s", 102, [isGFX8GFX9]>,
  NamedValue<"s", 106, [isGFX10Plus]>,
  NamedValue<"ttmp", 12, [isGFX6GFX7GFX8]>,
  NamedValue<"ttmp", 16, [isGFX9Plus]>,
  NamedValue<"v", 256>,
]>;

//===-- Counters: each value is the mask of its bits in the operand -------===//

def waitCounters : NamedValues<[
  NamedValue<"vmcnt",   0x000f, [isGFX6GFX7GFX8]>,
  NamedValue<"vmcnt",   0xc00f, [isGFX9GFX10]>,
  NamedValue<"vmcnt",   0xfc00, [isGFX11Plus]>,
  NamedValue<"expcnt",  0x0070, [isNotGFX11Plus]>,
  NamedValue<"expcnt",  0x0007, [isGFX11Plus]>,
  NamedValue<"lgkmcnt", 0x0f00, [isGFX6GFX7GFX8GFX9]>,
  NamedValue<"lgkmcnt", 0x3f00, [isGFX10Only]>,
  NamedValue<"lgkmcnt", 0x03f0, [isGFX11Plus]>,
]>;

def dependencyCounters : NamedValues<[
  NamedValue<"depctr_hold_cnt", 0x0080, [isGFX10_3Plus]>,
  NamedValue<"depctr_sa_sdst",  0x0001>,
  NamedValue<"depctr_va_vdst",  0xf000>,
  NamedValue<"depctr_va_sdst",  0x0e00>,
  NamedValue<"depctr_va_ssrc",  0x0100>,
  NamedValue<"depctr_va_vcc",   0x0002>,
  NamedValue<"depctr_vm_vsrc",  0x001c>,
]>;

// The operand of s_delay_alu: what an instruction waits for, and how far after the first the second one stands.
def delayCauses : Enumeration<["NO_DEP", "VALU_DEP_1", "VALU_DEP_2", "VALU_DEP_3", "VALU_DEP_4", "TRANS32_DEP_1",
                               "TRANS32_DEP_2", "TRANS32_DEP_3", "FMA_ACCUM_CYCLE_1", "SALU_CYCLE_1", "SALU_CYCLE_2",
                               "SALU_CYCLE_3"]>;
def delaySkips : Enumeration<["SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4"]>;

//===-- Hardware registers and messages. Of two names, the first is printed.

def LacksGFX10_3Insts : Predicate<(not isGFX10_3Plus), "a GPU before gfx1030">;

def hardwareRegisters : NamedValues<[
  NamedValue<"HW_REG_MODE", 1>,
  NamedValue<"HW_REG_STATUS", 2>,
  NamedValue<"HW_REG_TRAPSTS", 3>,
  NamedValue<"HW_REG_HW_ID", 4, [isGFX6GFX7GFX8GFX9]>,
  NamedValue<"HW_REG_GPR_ALLOC", 5>,
  NamedValue<"HW_REG_LDS_ALLOC", 6>,
  NamedValue<"HW_REG_IB_STS", 7>,
  NamedValue<"HW_REG_SH_MEM_BASES", 15, [isGFX9Plus]>,
  NamedValue<"HW_REG_TBA_LO", 16, [isGFX9GFX10]>,
  NamedValue<"HW_REG_TBA_HI", 17, [isGFX9GFX10]>,
  NamedValue<"HW_REG_TMA_LO", 18, [isGFX9GFX10]>,
  NamedValue<"HW_REG_TMA_HI", 19, [isGFX9GFX10]>,
  NamedValue<"HW_REG_PERF_SNAPSHOT_PC_LO", 18, [isGFX11Plus]>,
  NamedValue<"HW_REG_PERF_SNAPSHOT_PC_HI", 19, [isGFX11Plus]>,
  NamedValue<"HW_REG_FLAT_SCR_LO", 20, [isGFX10Plus]>,
  NamedValue<"HW_REG_FLAT_SCR_HI", 21, [isGFX10Plus]>,
  NamedValue<"HW_REG_XNACK_MASK", 22, [isGFX10Only, LacksGFX10_3Insts]>,
  NamedValue<"HW_REG_HW_ID1", 23, [isGFX10Plus]>,
  NamedValue<"HW_REG_HW_ID", 23, [isGFX10Only]>,
  NamedValue<"HW_REG_HW_ID2", 24, [isGFX10Plus]>,
  NamedValue<"HW_REG_POPS_PACKER", 25, [isGFX10Only]>,
  NamedValue<"HW_REG_PERF_SNAPSHOT_DATA", 27, [isGFX11Plus]>,
  NamedValue<"HW_REG_SHADER_CYCLES", 29, [isGFX10_3Plus]>,
]>;

def messages : NamedValues<[
  NamedValue<"MSG_INTERRUPT", 1>,
  NamedValue<"MSG_GS", 2, [isNotGFX11Plus]>,
  NamedValue<"MSG_HS_TESSFACTOR", 2, [isGFX11Plus]>,
  NamedValue<"MSG_GS_DONE", 3, [isNotGFX11Plus]>,
  NamedValue<"MSG_DEALLOC_VGPRS", 3, [isGFX11Plus]>,
  NamedValue<"MSG_SAVEWAVE", 4, [isGFX8Plus, isNotGFX11Plus]>,
  NamedValue<"MSG_STALL_WAVE_GEN", 5, [isGFX9Plus]>,
  NamedValue<"MSG_HALT_WAVES", 6, [isGFX9Plus]>,
  NamedValue<"MSG_ORDERED_PS_DONE", 7, [isGFX9GFX10]>,
  NamedValue<"MSG_EARLY_PRIM_DEALLOC", 8, [isGFX9GFX10]>,
  NamedValue<"MSG_GS_ALLOC_REQ", 9, [isGFX9Plus]>,
  NamedValue<"MSG_GET_DOORBELL", 10, [isGFX9GFX10]>,
  NamedValue<"MSG_GET_DDID", 11, [isGFX10Only]>,
  NamedValue<"MSG_SYSMSG", 15>,
  NamedValue<"MSG_RTN_GET_DOORBELL", 128, [isGFX11Plus]>,
  NamedValue<"MSG_RTN_GET_DDID", 129, [isGFX11Plus]>,
  NamedValue<"MSG_RTN_GET_TMA", 130, [isGFX11Plus]>,
  NamedValue<"MSG_RTN_GET_REALTIME", 131, [isGFX11Plus]>,
  NamedValue<"MSG_RTN_SAVE_WAVE", 132, [isGFX11Plus]>,
  NamedValue<"MSG_RTN_GET_TBA", 133, [isGFX11Plus]>,
  NamedValue<"MSG_RTN_GET_TBA_TO_PC", 134, [isGFX11Plus]>,
]>;

def geometryOperations : Enumeration<["NOP", "CUT", "EMIT", "EMIT_CUT"], "GS_OP_">;

def systemOperations : NamedValues<[
  NamedValue<"SYSMSG_OP_ECC_ERR_INTERRUPT", 1>,
  NamedValue<"SYSMSG_OP_REG_RD", 2>,
  NamedValue<"SYSMSG_OP_HOST_TRAP_ACK", 3, [isGFX6GFX7GFX8]>,
  NamedValue<"SYSMSG_OP_TTRACE_PC", 4>,
]>;

def indexModes : Enumeration<["SRC0", "SRC1", "SRC2", "DST"]>;

def microcodeVersions : NamedValues<[
  NamedValue<"UC_VERSION_GFX7", 0>,
  NamedValue<"UC_VERSION_GFX10", 4>,
  NamedValue<"UC_VERSION_GFX11", 6>,
  NamedValue<"UC_VERSION_GFX12", 9>,
]>;

def microcodeFlags : NamedValues<[
  NamedValue<"UC_VERSION_W64_BIT", 0x2000>,
  NamedValue<"UC_VERSION_W32_BIT", 0x4000>,
  NamedValue<"UC_VERSION_MDP_BIT", 0x8000>,
]>;

//===-- Buffer formats ----------------------------------------------------===//

def dataFormats : Enumeration<["INVALID", "8", "16", "8_8", "32", "16_16", "10_11_11", "11_11_10", "10_10_10_2",
                               "2_10_10_10", "8_8_8_8", "32_32", "16_16_16_16", "32_32_32", "32_32_32_32",
                               "RESERVED_15"], "BUF_DATA_FORMAT_">;

def numberFormats : NamedValues<[
  NamedValue<"BUF_NUM_FORMAT_UNORM", 0>,
  NamedValue<"BUF_NUM_FORMAT_SNORM", 1>,
  NamedValue<"BUF_NUM_FORMAT_USCALED", 2>,
  NamedValue<"BUF_NUM_FORMAT_SSCALED", 3>,
  NamedValue<"BUF_NUM_FORMAT_UINT", 4>,
  NamedValue<"BUF_NUM_FORMAT_SINT", 5>,
  NamedValue<"BUF_NUM_FORMAT_SNORM_OGL", 6, [isGFX6GFX7]>,
  NamedValue<"BUF_NUM_FORMAT_RESERVED_6", 6, [isGFX8GFX9]>,
  NamedValue<"BUF_NUM_FORMAT_FLOAT", 7>,
]>;

// From GFX10 on, the pairs of a data format and a number format that make sense are numbered in order.
class FormatPairs<string data, list<string> numbers> {
  list<string> names = !foreach(number, numbers, data#"_"#number);
}
defvar FixedPoint = ["UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT"];
defvar FixedOrFloat = FixedPoint # ["FLOAT"];
defvar WordNumbers = ["UINT", "SINT", "FLOAT"];

// GFX11 dropped some of the packed ones.
class UnifiedFormats<list<string> narrowNumbers, list<string> tenBitNumbers> : Enumeration<!listconcat(
  ["INVALID"],
  FormatPairs<"8", FixedPoint>.names,
  FormatPairs<"16", FixedOrFloat>.names,
  FormatPairs<"8_8", FixedPoint>.names,
  FormatPairs<"32", WordNumbers>.names,
  FormatPairs<"16_16", FixedOrFloat>.names,
  FormatPairs<"10_11_11", narrowNumbers>.names,
  FormatPairs<"11_11_10", narrowNumbers>.names,
  FormatPairs<"10_10_10_2", tenBitNumbers>.names,
  FormatPairs<"2_10_10_10", FixedPoint>.names,
  FormatPairs<"8_8_8_8", FixedPoint>.names,
  FormatPairs<"32_32", WordNumbers>.names,
  FormatPairs<"16_16_16_16", FixedOrFloat>.names,
  FormatPairs<"32_32_32", WordNumbers>.names,
  FormatPairs<"32_32_32_32", WordNumbers>.names), "BUF_FMT_">;
def unifiedFormats : UnifiedFormats<FixedOrFloat, FixedPoint>;
def reducedFormats : UnifiedFormats<["FLOAT"], ["UNORM", "SNORM", "UINT", "SINT"]>;

//===-- Vector modifiers --------------------------------------------------===//

def dataSelects : Enumeration<["BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"]>;
def unusedBitActions : Enumeration<["PAD", "SEXT", "PRESERVE"], "UNUSED_">;

// A control and its argument, as in row_shl:1.
class DppControls<string name, int base, list<int> arguments, list<Predicate> predicates = []> {
  list<NamedValue> values =
      !foreach(argument, arguments, NamedValue<name#":"#argument, !add(base, argument), predicates>);
}

// The values below 0x100 are quad_perm.
def dppControls : NamedValues<!listconcat(
  DppControls<"row_shl", 0x100, !range(1, 16)>.values,
  DppControls<"row_shr", 0x110, !range(1, 16)>.values,
  DppControls<"row_ror", 0x120, !range(1, 16)>.values,
  [NamedValue<"wave_shl:1", 0x130, [isGFX8GFX9]>,
   NamedValue<"wave_rol:1", 0x134, [isGFX8GFX9]>,
   NamedValue<"wave_shr:1", 0x138, [isGFX8GFX9]>,
   NamedValue<"wave_ror:1", 0x13c, [isGFX8GFX9]>,
   NamedValue<"row_mirror", 0x140>,
   NamedValue<"row_half_mirror", 0x141>,
   NamedValue<"row_bcast:15", 0x142, [isGFX8GFX9]>,
   NamedValue<"row_bcast:31", 0x143, [isGFX8GFX9]>],
  DppControls<"row_share", 0x150, !range(16), [isGFX10Plus]>.values,
  DppControls<"row_xmask", 0x160, !range(16), [isGFX10Plus]>.values)>;

//===-- Graphics ----------------------------------------------------------===//

def interpolationSlots : Enumeration<["p10", "p20", "p0"]>;

def imageDimensions
    : Enumeration<["1D", "2D", "3D", "CUBE", "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY"], "SQ_RSRC_IMG_">;

def exportTargets : NamedValues<!listconcat(
  !foreach(index, !range(8), NamedValue<"mrt"#index, index>),
  [NamedValue<"mrtz", 8>, NamedValue<"null", 9, [isNotGFX11Plus]>],
  !foreach(index, !range(4), NamedValue<"pos"#index, !add(12, index)>),
  [NamedValue<"pos4", 16, [isGFX10Plus]>, NamedValue<"prim", 20, [isGFX10Plus]>],
  !foreach(index, !range(2), NamedValue<"dual_src_blend"#index, !add(21, index), [isGFX11Plus]>),
  !foreach(index, !range(32), NamedValue<"param"#index, !add(32, index), [isNotGFX11Plus]>))>;

//===-- Instructions with rules of their own ------------------------------===//

class Family<string pattern> : InstructionSet<!instances<Instruction>(pattern)>;

// These read one scalar value even where others may read two.
def isWideShift : Family<"^V_(LSHL|LSHR|ASHR)(REV)?_[BI]64_">;
// The hardware swaps their sources, so the first cannot be lds_direct.
def hasReversedSources : Family<"^V_(PK_)?(SUBB?|LSHL|LSHR|ASHR)REV_">;
// Their source is an index into the vector registers.
def hasIndexedSource : Family<"^V_MOVRELS">;
// Their op_sel has two bits, which stand for fi and bound_ctrl.
def isLanePermute : Family<"^V_PERMLANEX?16_">;
// m0 as their lane select does not take the constant bus.
def isLaneWrite : Family<"^V_WRITELANE_">;
