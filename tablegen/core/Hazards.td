// What a processor leaves to software: the distance between some instructions, and waiting for those that finish late.

//===-- Conditions on an instruction --------------------------------------===//

// A condition is `all_of`, `any_of` and `not`, nested freely, over
//   - an Instruction, an InstructionSet, or an InstructionField, which holds where the field is set;
//   - `(instregex "S_LOAD_", …)`, which holds where the name starts with a match;
//   - a SubtargetFeature or a Predicate, which asks about the processor;
//   - an InstructionTest or an InstructionCondition.
class InstructionCondition<dag condition> {
  dag Condition = condition;
}

// A condition on the opcode alone, which becomes a function of the same name for the passes.
class InstructionMatch<dag condition> : InstructionCondition<condition>;

// A question about operands. It is a method of the generated `InstructionTests`, which the target implements.
class InstructionTest;

// Picks some of an instruction's registers. It is a method of the generated `RegisterSelections`.
class RegisterSelection;

// These registers, whatever the instruction.
class FixedRegisters<list<Register> registers> : RegisterSelection {
  list<Register> Registers = registers;
}

//===-- Hazards -----------------------------------------------------------===//

// Code that ends a hazard. It is a method of the generated `Separators`.
class Separator;

// A producer opens a hazard, and a consumer may not run while it is open.
class Hazard<string description, dag processors> {
  // Completes "this instruction …".
  string Desc = description;
  FeatureCondition Processors = FeatureCondition<processors>;

  dag Producer = ?;
  dag Consumer = ?;
  // If these are set, the two conflict only where their selections overlap.
  RegisterSelection ProducerRegisters = ?;
  RegisterSelection ConsumerRegisters = ?;

  // It ends once so many wait states lie between the two. With 0, time does not end it.
  int WaitStates = 0;
  // If this is set, only such instructions take a wait state.
  dag CountedBy = ?;
  // It ends at once at such an instruction, before that can open it again.
  dag EndedBy = ?;
  // It ends at the second such instruction.
  dag EndedBySecond = ?;
  // It does no harm until such an instruction has run, be that the producer itself.
  dag ArmedBy = ?;
  // What to put before the consumer. If this is not set, no-ops make up the missing wait states, or at least one.
  Separator Fix = ?;

  // Functions are compiled one at a time, so a hazard that time does not end needs an agreement between them: either each
  // ends it before it calls or returns, or each takes it to be open at its start and after a call.
  bit isEndedBeforeCalls = false;
  bit isOpenAfterCalls = false;

  // The compiler keeps to it because of what might happen, so code that breaks it is not yet wrong.
  bit isPrecaution = false;
}

//===-- Waits -------------------------------------------------------------===//

// Counts the operations that have been issued and have not finished.
class WaitCounter<string name> {
  string Name = name;
}

// An operation that finishes late. Those of one event finish in the order of their issue, unless it says otherwise.
class WaitEvent<WaitCounter counter, dag issuedBy> {
  WaitCounter Counter = counter;
  dag IssuedBy = issuedBy;
  bit isOrdered = true;
  // The registers that it has yet to write, which may be neither read nor written.
  RegisterSelection Results = ?;
  // The registers that it has yet to read, which may not be written.
  RegisterSelection Sources = ?;
}

// Such an instruction may not run while any of these events is outstanding, whatever its registers.
class WaitRule<dag consumer, list<WaitEvent> events> {
  dag Consumer = consumer;
  list<WaitEvent> Events = events;
}
