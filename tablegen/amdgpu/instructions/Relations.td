// From one form of an operation to another. The other form need not exist on every processor that has the first.

// Pairs each instruction whose name has `from` with the one that has `to` in its place.
class Renamed<string from, string to> {
  list<list<Instruction>> Pairs =
      !foreach(original, !filter(candidate, !instances<RowInstruction>(from),
                                 !exists<Instruction>(!subst(from, to, !cast<string>(candidate)))),
               [original, !cast<Instruction>(!subst(from, to, !cast<string>(original)))]);
}
class Forwards<string from, string to> : InstructionMap<Renamed<from, to>.Pairs>;
class Backwards<string from, string to> : InstructionMap<!foreach(pair, Renamed<from, to>.Pairs, [pair[1], pair[0]])>;

def e64Form : Forwards<"_e32", "_e64">;
def e32Form : Backwards<"_e32", "_e64">;
def addr64Form : Backwards<"_ADDR64", "_OFFSET">;
def vaddrForm : Forwards<"_SADDR", "">;
def saddrForm : Backwards<"_SADDR", "">;
def returningForm : Backwards<"_RTN", "">;

// What gives the same result with src0 and src1 swapped, which may be the instruction itself.
defvar Commutable = !filter(instruction, !instances<RowInstruction>("^[SV]_"), instruction.isCommutable);
defvar CommutedNames = !foreach(instruction, Commutable,
                                !if(!empty(instruction.Reverse), !cast<string>(instruction),
                                    !subst(!toupper(instruction.Operation), instruction.Reverse,
                                           !cast<string>(instruction))));
def commutedForm : InstructionMap<
    !foreach(index, !filter(index, !range(Commutable), !exists<Instruction>(CommutedNames[index])),
             [Commutable[index], !cast<Instruction>(CommutedNames[index])])>;
