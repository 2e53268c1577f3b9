// The instructions that every target has. Up to EH_LABEL, they are the members of `GenericOpcode`.

class StandardPseudoInstruction<dag outputs, dag inputs> : Instruction {
  let Namespace = "TargetOpcode";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let isPseudo = true;
}

class MetaInstruction<dag outputs, dag inputs> : StandardPseudoInstruction<outputs, inputs> {
  let isMeta = true;
}

// Pairs of a value and the block that it comes from.
def PHI : StandardPseudoInstruction<(outs unknown:$dst), (ins variable_ops)>;
def INLINEASM : StandardPseudoInstruction<(outs), (ins variable_ops)>;
// Changes which registers are live, and nothing else.
def KILL : MetaInstruction<(outs), (ins variable_ops)>;

let isReMaterializable = true, isAsCheapAsAMove = true in
def IMPLICIT_DEF : MetaInstruction<(outs unknown:$dst), (ins)>;

let Constraints = "$supersrc = $dst" in
def INSERT_SUBREG : StandardPseudoInstruction<(outs unknown:$dst),
                                              (ins unknown:$supersrc, unknown:$subsrc, i32imm:$subidx)>;
def EXTRACT_SUBREG : StandardPseudoInstruction<(outs unknown:$dst), (ins unknown:$supersrc, i32imm:$subidx)>;
def SUBREG_TO_REG : StandardPseudoInstruction<(outs unknown:$dst),
                                              (ins unknown:$implsrc, unknown:$subsrc, i32imm:$subidx)>;

let isAsCheapAsAMove = true in {
  // Pairs of a value and the sub-register index where it goes.
  def REG_SEQUENCE : StandardPseudoInstruction<(outs unknown:$dst), (ins unknown:$supersrc, variable_ops)>;
  def COPY : StandardPseudoInstruction<(outs unknown:$dst), (ins unknown:$src)>;
}

def BUNDLE : StandardPseudoInstruction<(outs), (ins variable_ops)>;

foreach name = ["DBG_VALUE", "DBG_VALUE_LIST", "DBG_INSTR_REF", "DBG_PHI"] in
  def name : MetaInstruction<(outs), (ins variable_ops)>;
def DBG_LABEL : MetaInstruction<(outs), (ins unknown:$label)>;

let isNotDuplicable = true in
foreach name = ["CFI_INSTRUCTION", "EH_LABEL", "GC_LABEL", "ANNOTATION_LABEL"] in
  def name : MetaInstruction<(outs), (ins i32imm:$id)>;

let hasSideEffects = true in
def INLINEASM_BR : StandardPseudoInstruction<(outs), (ins variable_ops)>;

def LIFETIME_START : MetaInstruction<(outs), (ins i32imm:$id)>;
def LIFETIME_END : MetaInstruction<(outs), (ins i32imm:$id)>;

// Keeps its operands alive.
def FAKE_USE : MetaInstruction<(outs), (ins variable_ops)>;

// Keeps the compiler from moving memory accesses across it.
let hasSideEffects = true in
def MEMBARRIER : MetaInstruction<(outs), (ins)>;
