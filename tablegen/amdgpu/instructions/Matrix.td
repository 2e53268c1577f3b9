// GFX11's multiply-adds of 16 by 16 matrices, which the lanes of a wave hold between them.

// The addend may be an inline constant.
def MatrixAddend_128 : Source<VReg_128, 32, true>;
def MatrixAddend_256 : Source<VReg_256, 32, true>;

// A wave of 32 lanes needs twice the registers for the result. `_threeaddr` does not tie the addend to it.
class MatrixForm<int factorSize, dag modifiers, bit clamps, string shape, int lanes, int size = !div(8192, lanes),
                 DAGOperand factor = !cast<DAGOperand>("VRegSrc_"#factorSize),
                 SourceList sources = SourceList<[factor, factor, !cast<DAGOperand>("MatrixAddend_"#size)],
                                                 !listsplat(OpSelMods, 3)>>
    : Form<VOP3PFamily, "_threeaddr_w"#lanes, (outs VectorRegisters<size>.Class:$vdst),
           !con(sources.Inputs, !if(clamps, ClampOperand, (ins)), modifiers),
           " $vdst, " # sources.Text # ModifierList<modifiers>.Text # !if(clamps, "$clamp", ""),
           [On<GFX11, !cast<Format>("VOP3P_GFX10"#shape)>], constraints = "@earlyclobber $vdst", uses = [EXEC]> {
  let Needs = [!cast<Predicate>("isWave"#lanes)];
  let isConvergent = true;
}
class TiedMatrixForm<Form original> : Twin<original, "", constraints = original.Constraints # ", $src2 = $vdst",
                                           needs = original.Needs> {
  let Suffix = !subst("three", "two", original.Suffix);
  let isConvergent = true;
}

class Matrices<int factorSize, dag modifiers, bit clamps, string shape,
               list<Form> forms = !foreach(lanes, [32, 64], MatrixForm<factorSize, modifiers, clamps, shape, lanes>)>
    : Signature<forms # !foreach(form, forms, TiedMatrixForm<form>)>;
def ToSingles : Matrices<256, HalfSigns, false, "_Whole">;
def ToHalves : Matrices<256, !con(HalfSelects, HalfSigns), false, "">;
def OfBytes : Matrices<128, HalfSigns, true, "_Whole">;
def OfNibbles : Matrices<64, HalfSigns, true, "_Whole">;

class MultipliesMatrices { bit WMMA = true; }
def isWMMA : InstructionField<"WMMA">;

//                                               GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm V_WMMA_F32_16X16X16_F16   : Row<ToSingles, [____, ____, ____, ____, ____, 0x40]>, MultipliesMatrices;
defm V_WMMA_F32_16X16X16_BF16  : Row<ToSingles, [____, ____, ____, ____, ____, 0x41]>, MultipliesMatrices;
defm V_WMMA_F16_16X16X16_F16   : Row<ToHalves,  [____, ____, ____, ____, ____, 0x42]>, MultipliesMatrices;
defm V_WMMA_BF16_16X16X16_BF16 : Row<ToHalves,  [____, ____, ____, ____, ____, 0x43]>, MultipliesMatrices;
defm V_WMMA_I32_16X16X16_IU8   : Row<OfBytes,   [____, ____, ____, ____, ____, 0x44]>, MultipliesMatrices;
defm V_WMMA_I32_16X16X16_IU4   : Row<OfNibbles, [____, ____, ____, ____, ____, 0x45]>, MultipliesMatrices;
