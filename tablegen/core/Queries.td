// Questions that passes ask about instructions. Each def becomes a function of the same name in queries.ts, so that
// no pass keeps a list of opcodes.

// Reads a bit, int, bits, string or Instruction field. Where an instruction lacks the field or leaves it unset, the
// answer is false, 0, '' or undefined.
class InstructionField<string name> {
  string Field = name;
}

// The same, for the record that is an operand's type.
class OperandField<string name> {
  string Field = name;
}

// Whether an instruction is one of these.
class InstructionSet<list<Instruction> members> {
  list<Instruction> Members = members;
}

// Gives `To` for each `[From, To]`, and undefined for other instructions.
class InstructionMap<list<list<Instruction>> pairs> {
  list<list<Instruction>> Pairs = pairs;
}
