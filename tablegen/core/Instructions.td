// Instructions and their operands.

def outs;
def ins;
def ops;
// Ends an operand list that may go on.
def variable_ops;
// An operand that may be anything.
def unknown;

// An operand that is not a register.
class Operand<ValueType type> : DAGOperand {
  ValueType Type = type;
}

// A pattern may leave it out, and it then has the value in `(ops VALUE)`.
class OperandWithDefaultOps<ValueType type, dag default> : Operand<type> {
  dag DefaultOps = default;
}

class RegisterOperand<RegisterClass registers> : DAGOperand {
  RegisterClass RegClass = registers;
  let OperandType = "OPERAND_REGISTER";
}

let OperandType = "OPERAND_IMMEDIATE" in {
  foreach type = [i1, i8, i16, i32, i64, f32, f64] in
    def type#imm : Operand<type>;
}

// How an instruction uses the machine: see Schedule.td.
class SchedReadWrite;

class Instruction {
  string Namespace = "";
  // `(outs Type:$name, …)` and `(ins Type:$name, …)`. MIR has the operands in this order.
  dag OutOperandList;
  dag InOperandList;
  // Comma-separated: `$input = $output` shares a register, and `@earlyclobber $output` shares none.
  string Constraints = "";
  // The registers that it reads and writes without naming them.
  list<Register> Uses = [];
  list<Register> Defs = [];

  string AsmString = "";
  // In bytes, not counting what the operands add.
  int Size = 0;
  list<dag> Pattern = [];
  list<Predicate> Predicates = [];
  list<SchedReadWrite> SchedRW = [];

  bit isPseudo = false;
  bit isCodeGenOnly = false;
  // Emits no bytes.
  bit isMeta = false;

  bit isBranch = false;
  bit isIndirectBranch = false;
  bit isTerminator = false;
  // Control never falls through.
  bit isBarrier = false;
  bit isReturn = false;
  bit isCall = false;

  bit mayLoad = false;
  bit mayStore = false;
  bit mayRaiseFPException = false;
  // Does something that no operand or other flag tells.
  bit hasSideEffects = false;
  // Depends on which threads run it together.
  bit isConvergent = false;
  bit isNotDuplicable = false;

  bit isCommutable = false;
  bit isCompare = false;
  bit isMoveImm = false;
  bit isMoveReg = false;
  bit isReMaterializable = false;
  bit isAsCheapAsAMove = false;
}
