// Two independent vector operations, X and Y, in one instruction of a wave32 on GFX11.

def VOPDLayout : Format<8> {
  bits<9> op;  bits<8> vdstX;  bits<9> src0X;  bits<8> vsrc1X;  bits<7> vdstY;  bits<9> src0Y;  bits<8> vsrc1Y;
  let Inst{31-0} = {0b110010, op, vsrc1X, src0X};
  let Inst{63-32} = {vdstX, vdstY, vsrc1Y, src0Y};
  let IgnoredIfUnused = ["vsrc1X", "vsrc1Y"];
  let Rules = [VectorRule, DualRule];
}

// One result is in an even register and the other in an odd one, so the second needs no lowest bit.
def SecondResult : Registers<VGPR_32, RegisterSyntax, OppositeParityCoder>;

// `sources` are the operands of the operation alone that the text names.
class DualPart<int op, InstSI alone, string mnemonic, list<string> sources = ["src0", "src1"]> {
  int Op = op;
  InstSI Alone = alone;
  string Mnemonic = "v_dual_"#mnemonic;
  list<string> Sources = sources;
  bit accumulates = !not(!empty(alone.Constraints));
}

defvar EitherPart = [
  DualPart<0x00, V_FMAC_F32_e32,       "fmac_f32">,
  DualPart<0x01, V_FMAAK_F32,          "fmaak_f32", ["src0", "src1", "imm"]>,
  DualPart<0x02, V_FMAMK_F32,          "fmamk_f32", ["src0", "imm", "src1"]>,
  DualPart<0x03, V_MUL_F32_e32,        "mul_f32">,
  DualPart<0x04, V_ADD_F32_e32,        "add_f32">,
  DualPart<0x05, V_SUB_F32_e32,        "sub_f32">,
  DualPart<0x06, V_SUBREV_F32_e32,     "subrev_f32">,
  DualPart<0x07, V_MUL_LEGACY_F32_e32, "mul_dx9_zero_f32">,
  DualPart<0x08, V_MOV_B32_e32,        "mov_b32", ["src0"]>,
  DualPart<0x09, V_CNDMASK_B32_e32,    "cndmask_b32">,
  DualPart<0x0a, V_MAX_F32_e32,        "max_f32">,
  DualPart<0x0b, V_MIN_F32_e32,        "min_f32">,
  DualPart<0x0c, V_DOT2C_F32_F16_e32,  "dot2acc_f32_f16">,
  DualPart<0x0d, V_DOT2C_F32_BF16_e32, "dot2acc_f32_bf16">];
defvar OnlySecondPart = [
  DualPart<0x10, V_ADD_U32_e32,        "add_nc_u32">,
  DualPart<0x11, V_LSHLREV_B32_e32,    "lshlrev_b32">,
  DualPart<0x12, V_AND_B32_e32,        "and_b32">];

// A part's operands under the names that they have on one `side`. The constant of X is `$imm` unless Y has one too.
class DualSide<DualPart part, string side, string constant = "imm"> {
  defvar names = !foreach(source, part.Sources,
                          !cond(!eq(source, "imm"): constant, !eq(source, "src1"): "vsrc1"#side, true: source#side));
  dag Written = !dag(ins, !foreach(source, part.Sources, !getdagarg<DAGOperand>(part.Alone.InOperandList, source)),
                     names);
  dag Inputs = !con(Written, !if(part.accumulates, !dag(ins, [VGPR_32], ["src2"#side]), (ins)));
  list<string> Ties = !if(part.accumulates, ["$src2"#side#" = $vdst"#side], []);
  string Text = part.Mnemonic # " $vdst" # side # "," # OperandText<Written>.Text;
  bit hasConstant = !eq(!size(part.Sources), 3);
}

class DualInstruction<DualPart x, DualPart y, DualSide second = DualSide<y, "Y">,
                      DualSide first = DualSide<x, "X", !if(second.hasConstant, "immX", "imm")>>
    : InstSI<(outs VGPR_32:$vdstX, SecondResult:$vdstY), !con(first.Inputs, second.Inputs), "v_dual"> {
  InstSI PartX = x.Alone;
  InstSI PartY = y.Alone;
  let AsmString = first.Text # " :: " # second.Text;
  let Constraints = !interleave(first.Ties # second.Ties, ", ");
  let Uses = x.Alone.Uses
             # !filter(register, y.Alone.Uses, !empty(!filter(used, x.Alone.Uses, !eq(used, register))));
  let Size = !if(!or(first.hasConstant, second.hasConstant), 12, 8);
  let Predicates = [isGFX11Only, isWave32];
  let SchedRW = [Write32Bit];
  let mayRaiseFPException = !or(x.Alone.mayRaiseFPException, y.Alone.mayRaiseFPException);
  let VALU = true;
  let VOPD = true;
}
// The instructions that would do each part alone.
def dualPartX : InstructionField<"PartX">;
def dualPartY : InstructionField<"PartY">;

foreach x = EitherPart in {
  foreach y = !listconcat(EitherPart, OnlySecondPart) in {
    defvar name = "V_DUAL_" # !substr(!cast<string>(x.Alone), 2)
                  # "_X_" # !substr(!cast<string>(y.Alone), 2) # "_gfx11";
    def name : DualInstruction<x, y>;
    def : Encoding<!cast<InstSI>(name), VOPDLayout, !or(!shl(x.Op, 5), y.Op), [isGFX11Only, isWave32],
                   !cast<InstSI>(name).AsmString>;
  }
}
