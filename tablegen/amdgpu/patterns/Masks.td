// Truth values and control flow.
//
// A truth value is a lane mask. One that the scalar unit computes has all bits alike; one from the vector unit is right
// in the active lanes only.

// Sets SCC to a truth value on which the active lanes agree.
def test : Operation<Effect, [i1], [HasSideEffects]>;

def : Pat<(br $target), (S_BRANCH $target)>;
def : Pat<(brcond $c, $target), (steps (test $c), (S_CBRANCH_SCC1 $target))>;
def : Pat<(brcond (invert $c), $target), (steps (test $c), (S_CBRANCH_SCC0 $target))>;

def : Pat<(mask_if $c, $target), (SI_IF $c, $target)>;
def : Pat<(mask_else $saved, $target), (SI_ELSE $saved, $target)>;
def : Pat<(mask_break $c, $left), (SI_IF_BREAK $c, $left)>;
def : Pat<(mask_loop $left, $target), (SI_LOOP $left, $target)>;
def : Pat<(mask_end $saved), (SI_END_CF $saved)>;

// Masks that are false, or true, in all lanes that are on.
def cleared : PatFrag<(ops), (shared (merge_lanes $others, 0))>;
def filled : PatFrag<(ops), (shared (merge_lanes $others, -1))>;

def : Pat<(masked (merge_lanes 0, $new)), (the $new)>;

// The structurizer's negations, which no rewrite has seen.
foreach pair = Opposites in
  foreach side = [0, 1] in
    def : Pat<(invert (pair[side] $a, $b)), (pair[!sub(1, side)] $b, $a)>;

// The lanes where a truth value holds, as an integer as wide as the wave.
def ballot : Operation<T, [i1], [AlwaysUniform, Convergent]>;

class WaveSize<int lanes, Register exec> {
  string Suffix = "_B"#lanes;
  ValueType Mask = !cast<ValueType>("i"#lanes);
  Register Exec = exec;
  Predicate Condition = !cast<Predicate>("isWave"#lanes);
}
def Wave32 : WaveSize<32, EXEC_LO>;
def Wave64 : WaveSize<64, EXEC>;

// The comparisons that the scalar unit has.
class ScalarComparison<dag match, Instruction compare> {
  dag Match = match;
  Instruction Compare = compare;
}
defvar ScalarComparisons = [
  ScalarComparison<(seteq i32:$a, $b), S_CMP_EQ_U32>,  ScalarComparison<(setne i32:$a, $b), S_CMP_LG_U32>,
  ScalarComparison<(setlt i32:$a, $b), S_CMP_LT_I32>,  ScalarComparison<(setle i32:$a, $b), S_CMP_LE_I32>,
  ScalarComparison<(setult i32:$a, $b), S_CMP_LT_U32>, ScalarComparison<(setule i32:$a, $b), S_CMP_LE_U32>,
  ScalarComparison<(seteq i64:$a, $b), S_CMP_EQ_U64>,  ScalarComparison<(setne i64:$a, $b), S_CMP_LG_U64>,
];
foreach row = ScalarComparisons in
  def : ScalarPat<(test (shared row.Match)), (row.Compare $a, $b)>;
def : ScalarPat<(test (setne (and i32:$a, $b), 0)), (S_AND_B32 $a, $b)>;

foreach wave = [Wave32, Wave64] in {
  defvar exec = wave.Exec;
  defvar Mov = Named<"S_MOV"#wave.Suffix>.instruction;
  defvar And = Named<"S_AND"#wave.Suffix>.instruction;
  defvar AndNot = Named<"S_ANDN2"#wave.Suffix>.instruction;
  defvar Or = Named<"S_OR"#wave.Suffix>.instruction;
  defvar OrNot = Named<"S_ORN2"#wave.Suffix>.instruction;
  defvar Xor = Named<"S_XOR"#wave.Suffix>.instruction;
  defvar Select = Named<"S_CSELECT"#wave.Suffix>.instruction;

  let Predicates = [wave.Condition] in {
    def : Pat<(i1 imm:$c), (Mov $c)>;
    defm : OnBothUnits<(and i1:$a, $b), (And $a, $b), (And $a, $b)>;
    defm : OnBothUnits<(or i1:$a, $b), (Or $a, $b), (Or $a, $b)>;
    defm : OnBothUnits<(xor i1:$a, $b), (Xor $a, $b), (Xor $a, $b)>;
    defm : OnBothUnits<(and i1:$a, (shared (invert $b))), (AndNot $a, $b), (AndNot $a, $b)>;
    defm : OnBothUnits<(or i1:$a, (shared (invert $b))), (OrNot $a, $b), (OrNot $a, $b)>;

    foreach row = ScalarComparisons in
      def : ScalarPat<row.Match, (steps (test root), (Select -1, 0))> {
        let Predicates = [wave.Condition] # row.Compare.Predicates;
      }
    def : ScalarPat<(test $c), (And $c, -1)>;
    def : ScalarPat<(test (and $a, $b)), (And $a, $b)>;
    def : ScalarPat<(test (or $a, $b)), (Or $a, $b)>;
    def : Pat<(test $c), (And $c, exec)>;
    def : ScalarPat<(wave.Mask (ballot $c)), (And $c, exec)>;

    def : Pat<(merge_lanes 0, $new), (And $new, exec)>;
    def : Pat<(merge_lanes -1, $new), (OrNot $new, exec)>;
    def : Pat<(merge_lanes $old, 0), (AndNot $old, exec)>;
    def : Pat<(merge_lanes $old, -1), (Or $old, exec)>;
    def : Pat<(merge_lanes (cleared):$old, -1), (Or $old, exec)>;
    def : Pat<(merge_lanes (filled):$old, 0), (AndNot $old, exec)>;
    def : Pat<(merge_lanes (cleared):$old, $new), (Or $old, (And $new, exec))>;
    def : Pat<(merge_lanes (filled):$old, $new), (And $old, (OrNot $new, exec))>;
    def : Pat<(masked (merge_lanes (cleared):$old, $new)), (Or $old, $new)>;
    def : Pat<(masked (merge_lanes $old, $new)), (Or (AndNot $old, exec), $new)>;
    def : Pat<(merge_lanes $old, $new), (Or (AndNot $old, exec), (And $new, exec))>;
  }
}
