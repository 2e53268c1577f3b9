// From one form of an operation to another. The other form need not exist on every processor that has the first.

class Renamed<list<RowInstruction> originals, string from, string to> {
  list<list<Instruction>> Pairs =
      !foreach(original, originals, [original, !cast<Instruction>(!subst(from, to, !cast<string>(original)))]);
}
// Between each of `originals` and the instruction that has `to` in its name in place of `from`.
class Forwards<list<RowInstruction> originals, string from, string to>
    : InstructionMap<Renamed<originals, from, to>.Pairs>;
class Backwards<list<RowInstruction> originals, string from, string to>
    : InstructionMap<!foreach(pair, Renamed<originals, from, to>.Pairs, [pair[1], pair[0]])>;

defvar ShortForms = !listremove(!instances<RowInstruction>("_e32$"), [V_PK_FMAC_F16_e32, V_DOT2C_F32_BF16_e32]);
def e64Form : Forwards<ShortForms, "_e32", "_e64">;
def e32Form : Backwards<ShortForms, "_e32", "_e64">;

defvar ScalarBaseForms = !instances<RowInstruction>("_SADDR");
def vaddrForm : Forwards<ScalarBaseForms, "_SADDR", "">;
def saddrForm : Backwards<ScalarBaseForms, "_SADDR", "">;
def addr64Form : Backwards<!instances<RowInstruction>("_ADDR64"), "_ADDR64", "_OFFSET">;
def returningForm : Backwards<!instances<RowInstruction>("_ATOMIC_.*_RTN$"), "_RTN", "">;

// What gives the same result with src0 and src1 swapped, which may be the instruction itself. SDWA and DPP treat the
// two sources differently, so they have none.
def commutedForm : InstructionMap<
    !foreach(original, !filter(candidate, !instances<RowInstruction>("^[SV]_"),
                               !and(candidate.isCommutable, !not(!or(candidate.SDWA, candidate.DPP)))),
             [original, !cast<Instruction>(!if(!empty(original.Reverse), !cast<string>(original),
                                               !subst(!toupper(original.Operation), original.Reverse,
                                                      !cast<string>(original))))])>;
