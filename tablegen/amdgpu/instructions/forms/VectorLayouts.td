// The layouts of the vector ALU.

class VectorFormat<int size> : Format<size> {
  let Rules = [VectorRule];
}

//===-- VOP1, VOP2 and VOPC, alone or with a second word ------------------===//

// `kind` is "VOP1", "VOP2" or "VOPC". Bits 16-9 hold src1, or the opcode of VOP1.
class ShortFormat<string kind, int size> : VectorFormat<size> {
  bits<8> op;  bits<8> vdst;
  let Inst{31-17} = !cond(!eq(kind, "VOP1"): {0b0111111, vdst},
                          !eq(kind, "VOP2"): {0b0, op{5-0}, vdst},
                          !eq(kind, "VOPC"): {0b0111110, op});
}

class WholeRegisterFormat<string kind, int size> : ShortFormat<kind, size> {
  bits<8> src1;
  let Inst{16-9} = !if(!eq(kind, "VOP1"), op, src1);
}

class E32Layout<string kind> : WholeRegisterFormat<kind, 4> {
  bits<9> src0;
  let Inst{8-0} = src0;
}

class DPPLayout<string kind> : WholeRegisterFormat<kind, 8> {
  bits<8> src0;  bits<2> src0_modifiers;  bits<2> src1_modifiers;
  bits<9> dpp_ctrl;  bits<1> bound_ctrl;  bits<4> bank_mask;  bits<4> row_mask;
  let Inst{8-0} = 0xfa;
  let Inst{39-32} = src0;
  let Inst{48-40} = dpp_ctrl;
  let Inst{51} = bound_ctrl{0};
  let Inst{53-52} = src0_modifiers;
  let Inst{55-54} = src1_modifiers;
  let Inst{59-56} = bank_mask;
  let Inst{63-60} = row_mask;
}

class DPP16Layout<string kind> : DPPLayout<kind> {
  bits<1> fi;
  let Inst{50} = fi{0};
}

class DPP8Layout<string kind> : WholeRegisterFormat<kind, 8> {
  bits<8> src0;  bits<24> dpp8;  bits<2> fi;
  let Inst{8-0} = {0b0111010, fi};
  let Inst{39-32} = src0;
  let Inst{63-40} = dpp8;
}

class SDWAFormat<string kind> : ShortFormat<kind, 8> {
  bits<5> src0_modifiers;  bits<3> src0_sel;  bits<5> src1_modifiers;  bits<3> src1_sel;
  bits<3> dst_sel;  bits<2> dst_unused;  bits<1> clamp;  bits<2> omod;
  let Inst{8-0} = 0xf9;
  let Inst{45-40} = {clamp, dst_unused, dst_sel};
  let Inst{53-48} = {src0_modifiers{1-0}, src0_modifiers{4}, src0_sel};
  let Inst{61-56} = {src1_modifiers{1-0}, src1_modifiers{4}, src1_sel};
}

class VectorSDWAFormat<string kind> : SDWAFormat<kind> {
  bits<8> src0;  bits<8> src1;
  let Inst{16-9} = !if(!eq(kind, "VOP1"), op, src1);
  let Inst{39-32} = src0;
  let Fields = (fields 0:$omod);
}

// GFX9 added scalar sources and the output modifier.
class ScalarSDWAFormat<string kind> : SDWAFormat<kind> {
  bits<9> src0;  bits<9> src1;
  let Inst{16-9} = !if(!eq(kind, "VOP1"), op, src1{7-0});
  let Inst{39-32} = src0{7-0};
  let Inst{47-46} = omod;
  let Inst{55} = src0{8};
  let Inst{63} = src1{8};
}

multiclass ShortLayouts<string kind> {
  def Layout : E32Layout<kind>;
  def _DPP : DPPLayout<kind>;
  def _DPP16 : DPP16Layout<kind>;
  def _DPP8 : DPP8Layout<kind>;
  def _SDWA_GFX8 : VectorSDWAFormat<kind>;
  def _SDWA_GFX9 : ScalarSDWAFormat<kind>;
}
defm VOP1 : ShortLayouts<"VOP1">;
defm VOP2 : ShortLayouts<"VOP2">;

def VOPCLayout : E32Layout<"VOPC">;
def VOPC_DPP16 : DPP16Layout<"VOPC">;
def VOPC_DPP8 : DPP8Layout<"VOPC">;
def VOPC_SDWA_GFX8 : VectorSDWAFormat<"VOPC">;
def VOPC_SDWA_GFX9 : ScalarSDWAFormat<"VOPC"> {
  bits<8> sdst;
  let Inst{47-40} = sdst;
  let Fields = (fields 0:$clamp);
}

//===-- VOP3 --------------------------------------------------------------===//

defvar Unused8 = {?, ?, ?, ?, ?, ?, ?, ?};
defvar Unused32 = {Unused8, Unused8, Unused8, Unused8};

// `tail` is "", or names the third word that GFX11 may add: "_DPP16" or "_DPP8". That word then holds src0.
class LongFormat<bits<6> prefix, string tail = ""> : VectorFormat<!if(!empty(tail), 8, 12)> {
  bits<10> op;  bits<8> vdst;  bits<1> clamp;  bits<2> omod;
  bits<9> src0;  bits<4> src0_modifiers;
  bits<9> src1;  bits<4> src1_modifiers;
  bits<9> src2;  bits<4> src2_modifiers;
  let Inst{7-0} = vdst;
  let Inst{10-8} = {src2_modifiers{1}, src1_modifiers{1}, src0_modifiers{1}};
  let Inst{15} = clamp{0};
  let Inst{25-16} = op;
  let Inst{31-26} = prefix;
  let Inst{58-41} = {src2, src1};
  let Inst{60-59} = omod;
  let Inst{63-61} = {src2_modifiers{0}, src1_modifiers{0}, src0_modifiers{0}};
  let IgnoredIfUnused = ["src0", "src1", "src2"];

  bits<8> lanes;  bits<9> dpp_ctrl;  bits<1> bound_ctrl;  bits<4> bank_mask;  bits<4> row_mask;  bits<24> dpp8;
  bits<1> fi16;  bits<2> fi8;
  let Inst{40-32} = !cond(!eq(tail, "_DPP16"): {0b011111010}, !eq(tail, "_DPP8"): {0b0111010, fi8}, true: src0);
  let Inst{95-64} = !cond(!eq(tail, "_DPP16"): {row_mask, bank_mask, ?, ?, ?, ?, bound_ctrl, fi16, ?, dpp_ctrl, lanes},
                          !eq(tail, "_DPP8"): {dpp8, lanes}, true: Unused32);
}

// A scalar result takes the place of abs.
class CarryFormat<bits<6> prefix, string tail = ""> : LongFormat<prefix, tail> {
  bits<7> sdst;
  let Inst{14-8} = sdst;
}

class OpSelFormat<bits<6> prefix, string tail = ""> : LongFormat<prefix, tail> {
  let Inst{14-11} = {src0_modifiers{3}, src2_modifiers{2}, src1_modifiers{2}, src0_modifiers{2}};
}

class InterpolationFormat<bits<6> prefix> : LongFormat<prefix> {
  bits<6> attr;  bits<2> attrchan;  bits<1> high;
  let Inst{9-8} = {src0_modifiers{1}, 0};
  let Inst{49-32} = {src0, high, attrchan, attr};
  let Inst{62-61} = {src0_modifiers{0}, 0};
}

multiclass LongLayouts<bits<6> prefix> {
  def "" : LongFormat<prefix>;
  def _Carry : CarryFormat<prefix>;
  def _OpSel : OpSelFormat<prefix>;
  def _Interpolation : InterpolationFormat<prefix>;
}
defm VOP3_GFX8 : LongLayouts<0b110100>;
defm VOP3_GFX10 : LongLayouts<0b110101>;
foreach tail = ["_DPP16", "_DPP8"] in {
  def VOP3_GFX11#tail : LongFormat<0b110101, tail>;
  def VOP3_GFX11_Carry#tail : CarryFormat<0b110101, tail>;
  def VOP3_GFX11_OpSel#tail : OpSelFormat<0b110101, tail>;
}

def VOP3_GFX9_InterpolationOpSel : InterpolationFormat<0b110100> {
  let Inst{14-11} = {src0_modifiers{3}, src2_modifiers{2}, 0, src0_modifiers{2}};
}

def VOP3_GFX6 : LongFormat<0b110100> {
  let Inst{11} = clamp{0};
  let Inst{25-15} = {op{8-0}, ?, ?};
}
def VOP3_GFX6_Carry : CarryFormat<0b110100> {
  let Inst{25-15} = {op{8-0}, ?, ?};
  let Fields = (fields 0:$clamp);
}

// `base` is where the operations of a short format start among the opcodes of VOP3.
class OnLong<Generations generations, Format layout, int base = 0, dag constants = (fields)>
    : On<generations, layout, constants> {
  let OpcodeBase = base;
  let takesLongOpcodes = true;
}

//===-- VOP3P -------------------------------------------------------------===//

// In the modifiers, bit 0 is neg_lo, bit 1 neg_hi, bit 2 op_sel and bit 3 op_sel_hi.
class PackedFormat<bits<9> prefix, string tail = ""> : LongFormat<prefix{8-3}, tail> {
  let Inst{14-11} = {src2_modifiers{3}, src2_modifiers{2}, src1_modifiers{2}, src0_modifiers{2}};
  let Inst{25-23} = prefix{2-0};
  let Inst{60-59} = {src1_modifiers{3}, src0_modifiers{3}};
}

// op_sel_hi is written as 1 where it means nothing.
multiclass PackedLayouts<bits<9> prefix> {
  def "" : PackedFormat<prefix>;
  def _Binary : PackedFormat<prefix> {
    bits<1> unused;
    let Inst{14} = unused{0};
    let Fields = (fields (ignored 1):$unused);
  }
  def _Whole : PackedFormat<prefix> {
    bits<3> unused;
    let Inst{14-11} = {unused{2}, 0b000};
    let Inst{60-59} = unused{1-0};
    let Fields = (fields (ignored 7):$unused);
  }
}
defm VOP3P_GFX9 : PackedLayouts<0b110100111>;
defm VOP3P_GFX10 : PackedLayouts<0b110011000>;
foreach tail = ["_DPP16", "_DPP8"] in
  def VOP3P_GFX11#tail : PackedFormat<0b110011000, tail>;

//===-- VINTRP ------------------------------------------------------------===//

class VINTRPFormat<bits<6> prefix> : Format<4> {
  bits<2> op;  bits<8> vdst;  bits<8> vsrc;  bits<6> attr;  bits<2> attrchan;
  let Inst{31-0} = {prefix, vdst, op, attr, attrchan, vsrc};
}
def VINTRP_GFX6 : VINTRPFormat<0b110010>;
def VINTRP_GFX8 : VINTRPFormat<0b110101>;
