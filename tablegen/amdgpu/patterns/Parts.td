// Operands that pick a byte or a half of their register, which saves the instruction that would extract it.

// Each gives the register, the selection and the modifiers. Those named Any also take a value that needs no picking.
class PartSource<ValueType type> : ComplexPattern<[type, i32, i32]>;
def FieldSource : PartSource<i32>;
def AnyFieldSource : PartSource<i32>;
def HighHalfSource : PartSource<i32>;
def AnyHalfSource : PartSource<U>;

class FirstSource<ComplexPattern source> { dag Match = (source $a, $src0_sel, $src0_modifiers); }
class SecondSource<ComplexPattern source> { dag Match = (source $b, $src1_sel, $src1_modifiers); }
defvar BothSources = (ops $src0_modifiers, $a, $src1_modifiers, $b, $src0_sel, $src1_sel, 0:$dst_unused);

class PicksOne<ValueType result, ValueType input, Operation op, ComplexPattern part, string name>
    : Pat<(result (op (input FirstSource<part>.Match))),
          (Named<name#"_sdwa">.instruction $src0_modifiers, $a, $src0_sel, 0:$dst_unused)>;

// These give way to an instruction that does two operations, which saves as much.
multiclass PicksTwo<ValueType input, Operation op, ComplexPattern part, ComplexPattern any, string name> {
  defvar result = !setdagop(BothSources, Named<name#"_sdwa">.instruction);
  let AddedComplexity = -5 in {
    def : Pat<(op (input FirstSource<part>.Match), SecondSource<any>.Match), result>;
    if !empty(!filter(property, op.Properties, !eq(property, Commutative))) then
      def : Pat<(op (input FirstSource<any>.Match), SecondSource<part>.Match), result>;
  }
}

foreach row = [["add", "ADD_U32"], ["sub", "SUB_U32"], ["and", "AND_B32"], ["or", "OR_B32"], ["xor", "XOR_B32"],
               ["smin", "MIN_I32"], ["smax", "MAX_I32"], ["umin", "MIN_U32"], ["umax", "MAX_U32"]] in
  defm : PicksTwo<i32, !cast<Operation>(row[0]), FieldSource, AnyFieldSource, "V_"#row[1]>;

def : Pat<(shl (i32 SecondSource<FieldSource>.Match), FirstSource<AnyFieldSource>.Match),
          !setdagop(BothSources, V_LSHLREV_B32_sdwa)> {
  let AddedComplexity = -5;
}

def : PicksOne<f32, i32, uint_to_fp, FieldSource, "V_CVT_F32_U32">;
def : PicksOne<f32, i32, sint_to_fp, FieldSource, "V_CVT_F32_I32">;
def : PicksOne<f32, f16, fpextend, HighHalfSource, "V_CVT_F32_F16">;

foreach row = [["fadd", "ADD"], ["fsub", "SUB"], ["fmul", "MUL"], ["fminnum", "MIN"], ["fmaxnum", "MAX"]] in
  defm : PicksTwo<f16, !cast<Operation>(row[0]), HighHalfSource, AnyHalfSource, "V_"#row[1]#"_F16">;
foreach row = [["ffloor", "FLOOR"], ["fceil", "CEIL"], ["ftrunc", "TRUNC"], ["frint", "RNDNE"]] in
  def : PicksOne<f16, f16, !cast<Operation>(row[0]), HighHalfSource, "V_"#row[1]#"_F16">;

// A sum of single precision whose inputs may be halves.
def WidenedSource : ComplexPattern<[U, i32]>;
def AnyWidthSource : ComplexPattern<[U, i32]>;
foreach kinds = [[WidenedSource, AnyWidthSource], [AnyWidthSource, WidenedSource]] in
  def : Pat<(fma (f32 (kinds[0] $a, $src0_modifiers)), (AnyWidthSource $b, $src1_modifiers),
                 (kinds[1] $c, $src2_modifiers)),
            (V_FMA_MIX_F32 $src0_modifiers, $a, $src1_modifiers, $b, $src2_modifiers, $c)>;
