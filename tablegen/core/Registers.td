// Registers, their parts, and sets of them.

// Names a part of a register. The size and offset are in bits.
class SubRegIndex<int size, int offset = 0> {
  int Size = size;
  int Offset = offset;
  // Such a part is not tracked apart from the register that holds it: both have the same register unit.
  bit SharesUnit = false;
}

// Registers are numbered in the order of their definition, and tuples after them.
class Register<string name> {
  string AsmName = name;
  // Other names that the assembler takes.
  list<string> AltNames = [];
  int HWEncoding = 0;
  list<Register> SubRegs = [];
  // One for each of `SubRegs`.
  list<SubRegIndex> SubRegIndices = [];
  // Always reads the same value.
  bit isConstant = false;
}

class RegisterWithSubRegs<string name, list<Register> parts> : Register<name> {
  let SubRegs = parts;
}

// An ordered set is a register, a class, a RegisterTuples, a list of those, or one of these:
//   (add A, B, …)            the union
//   (sub A, B, …)            A without the others
//   (and A, B)               what both have
//   (shl A, N)               A without its first N
//   (trunc A, N)             the first N
//   (rotl A, N)              the first N moved to the end
//   (rotr A, N)              the last N moved to the front
//   (decimate A, N)          every Nth, from the first
//   (interleave A, B, …)     one of each in turn
//   (sequence "R%u", 0, 7)   R0 to R7; a fourth argument is the stride
// The operators that are not declared here are borrowed from Operations.td.
def rotl;
def rotr;
def decimate;
def interleave;
def sequence;

// Makes wide registers by zipping sets: the nth tuple has the nth register of each, and is named as in `R0_R1`.
class RegisterTuples<list<SubRegIndex> indices, list<dag> parts, list<string> names = []> {
  list<SubRegIndex> SubRegIndices = indices;
  list<dag> SubRegs = parts;
  list<string> RegAsmNames = names;
}

// What can stand in an instruction's `outs` and `ins`.
class DAGOperand {
  // A RegisterOperand whose type has `IMM` or `INLINE` in its name takes immediates too.
  string OperandType = "OPERAND_UNKNOWN";
}

class RegisterClass<string namespace, list<ValueType> types, int alignment, dag members> : DAGOperand {
  string Namespace = namespace;
  list<ValueType> RegTypes = types;
  // In bits. 0 stands for the size of the first type.
  int Size = 0;
  // Of a spill slot, in bits.
  int Alignment = alignment;
  // In allocation order.
  dag MemberList = members;
  // Whether a virtual register may have this class.
  bit isAllocatable = true;
}

// A register file: all members of the classes. The first class of each size is what new virtual registers get.
class RegisterBank<string name, list<RegisterClass> classes> {
  string Name = name;
  list<RegisterClass> RegisterClasses = classes;
}
