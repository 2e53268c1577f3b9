// RISC-V with one instruction of the extension Zba.

include "riscv/RISCV.td"

def FeatureStdExtZba : SubtargetFeature<"zba", "Address generation">;
def HasZba : Predicate<(all_of FeatureStdExtZba), "the extension Zba">;

defm SH2ADD : Op<0b0010000, 0b100, Traits<[HasZba]>>;
def : Pat<(add (shl i64:$index, 2), $base), (SH2ADD $index, $base)>;
