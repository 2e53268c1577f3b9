// What instructions cost. Each instruction has a SchedWrite, and a WriteRes prices that on some processors.

// A kind of work, such as a load from memory.
class SchedWrite : SchedReadWrite;

// A part of the processor that does one thing at a time.
class ProcResource;

// Of those for one SchedWrite, the last whose predicates hold counts.
class WriteRes<SchedWrite write, ProcResource resource, int latency, int issueCycles = 1> {
  SchedWrite WriteType = write;
  ProcResource Resource = resource;
  // Cycles until the result can be read.
  int Latency = latency;
  // Cycles for which the resource is busy.
  int IssueCycles = issueCycles;
  list<Predicate> Predicates = [];
}

// `(instrs A, B, …)`: instructions, InstructionSets, and InstructionFields, which stand for all that have them set.
def instrs;
// `(instregex "V_RCP_", …)`: the instructions whose names start with a match. It may stand inside `instrs`.
def instregex;

// Overrides the `SchedRW` of some instructions. The last one that names an instruction counts.
class InstRW<list<SchedReadWrite> writes, dag instructions> {
  list<SchedReadWrite> OperandReadWrites = writes;
  dag Instrs = instructions;
}
