// A word of a run of vector registers, at an index that all lanes share and that is in range.

def read_indexed : Operation<i32, [T, i32]>;
def write_indexed : Operation<T, [T, i32, i32]>;

defvar IndexedLengths = [8, 12, 16, 32];
class IndexedForms<string kind> {
  list<Instruction> all = !foreach(words, IndexedLengths, !cast<Instruction>("V_INDIRECT_REG_"#kind#"_GPR_IDX_B32_V"#words));
}
def isIndexedRead : InstructionSet<IndexedForms<"READ">.all>;
def isIndexedWrite : InstructionSet<IndexedForms<"WRITE">.all>;

foreach form = !range(IndexedLengths) in {
  defvar length = IndexedLengths[form];
  defvar type = !cast<ValueType>("v"#length#"i32");
  defvar Read = IndexedForms<"READ">.all[form];
  defvar Write = IndexedForms<"WRITE">.all[form];
  def : Pat<(read_indexed type:$words, $index), (Read $words, $index, 0)>;
  def : Pat<(write_indexed type:$words, $index, $value), (Write $words, (in_vector $value), $index, 0)>;
}
