// Exports, and the interpolation of a pixel's attributes.

//===-- Exports -----------------------------------------------------------===//

class EXPFormat<bits<6> prefix> : Format<8> {
  bits<4> en;  bits<6> tgt;  bits<1> compr;  bits<1> done;  bits<1> vm;
  bits<8> src0;  bits<8> src1;  bits<8> src2;  bits<8> src3;
  let Inst{12-0} = {vm, done, compr, tgt, en};
  let Inst{63-26} = {src3, src2, src1, src0, prefix};
}
def EXP_GFX6 : EXPFormat<0b111110>;
def EXP_GFX8 : EXPFormat<0b110001>;
def EXP_GFX11 : EXPFormat<0b111110> {
  bits<1> row;
  let Inst{13-10} = {row, ?, done, ?};
  let Fields = (fields 0:$vm, 0:$compr);
}

def EXPFamily : FormatFamily<"", "EXP", 8, WriteExport>;

class ExportForm<string suffix, Access access, string word = "", dag constants = (fields)>
    : Form<EXPFamily, suffix, (outs),
           (ins exp_tgt:$tgt, ExpSrc:$src0, ExpSrc:$src1, ExpSrc:$src2, ExpSrc:$src3, exp_vm:$vm, exp_compr:$compr,
                i32imm:$en),
           " $tgt $src0, $src1, $src2, $src3" # word # "$compr$vm",
           [On<GFX6_7, EXP_GFX6>, On<GFX8_9, EXP_GFX8>, On<GFX10, EXP_GFX6>, On<GFX11, EXP_GFX11>], constants,
           uses = [EXEC], access = access>;
// m0 names the row.
class RowExportForm<string suffix, Access access, string word = "", dag constants = (fields)>
    : ExportForm<"_ROW"#suffix, access, word#" row_en", !con(constants, (fields 1:$row))> {
  let Uses = [EXEC, M0];
  let Within = GFX11.Mask;
}

// Exports may be reordered like stores. The last one, EXP_DONE, also loads, so that it stays after the others.
def Exports : Signature<[ExportForm<"", StoreAccess>,
                         ExportForm<"_DONE", LoadStoreAccess, " done", (fields 1:$done)>,
                         RowExportForm<"", StoreAccess>,
                         RowExportForm<"_DONE", LoadStoreAccess, " done", (fields 1:$done)>]>;

// The format has no opcode field.
defm EXP : Row<Exports, [0]>;

//===-- Interpolation until GFX10 -----------------------------------------===//

def VINTRPFamily : FormatFamily<"VALU", "VINTRP", 4, Write32Bit, E32>;
defvar Attribute = (ins InterpAttr:$attr, InterpAttrChan:$attrchan);

class ShortInterpolation<dag sources, string constraints = "">
    : Form<VINTRPFamily, "", (outs VGPR_32:$vdst), !con(sources, Attribute), " $vdst, $vsrc, $attr$attrchan",
           [On<GFX6_7, VINTRP_GFX6>, On<GFX8_9, VINTRP_GFX8>, On<GFX10, VINTRP_GFX6>], constraints = constraints,
           uses = [MODE, M0, EXEC]>;
defvar FirstStepForm = ShortInterpolation<(ins VGPR_32:$vsrc)>;
// With 16 banks of LDS, the first step writes its result before it has read its source.
def FirstStep : Signature<[FirstStepForm, Twin<FirstStepForm, "_16bank", constraints = "@earlyclobber $vdst",
                                               needs = [Has16BankLDS]>]>;
def SecondStep : Signature<[ShortInterpolation<(ins VGPR_32:$src0, VGPR_32:$vsrc), "$src0 = $vdst">]>;
def ParameterMove : Signature<[ShortInterpolation<(ins InterpSlot:$vsrc)>]>;

// The suffix is printed where there is a long form too.
class Suffixed<string mnemonic> {
  list<string> Names = [mnemonic, mnemonic, mnemonic#"_e32"];
}

//                                          GFX6  GFX7  GFX8  GFX9  GFX10
defm V_INTERP_P1_F32  : Row<FirstStep,     [0x00, 0x00, 0x00, 0x00, 0x00], [], Suffixed<"v_interp_p1_f32">.Names>;
defm V_INTERP_P2_F32  : Row<SecondStep,    [0x01, 0x01, 0x01, 0x01, 0x01], [], Suffixed<"v_interp_p2_f32">.Names>;
defm V_INTERP_MOV_F32 : Row<ParameterMove, [0x02, 0x02, 0x02, 0x02, 0x02], [], Suffixed<"v_interp_mov_f32">.Names>;

defvar Coordinate = (ins FPInputMods:$src0_modifiers, VRegSrc_32:$src0);
defvar Addend = (ins FPInputMods:$src2_modifiers, VRegSrc_32:$src2);

class LongInterpolation<string suffix, dag source, dag addend, dag modifiers, Format early = VOP3_GFX8_Interpolation>
    : Signature<[Form<VOP3Family, suffix, (outs VGPR_32:$vdst), !con(source, Attribute, addend, modifiers),
                      " $vdst, $" # !getdagname(source, 0) # ", $attr$attrchan"
                        # !if(!empty(addend), "", ", $src2_modifiers") # ModifierList<modifiers>.Text,
                      [OnLong<GFX8_9, early>, OnLong<GFX10, VOP3_GFX10_Interpolation>],
                      !if(!empty(addend), (fields ?:$src2), (fields)), uses = [MODE, M0, EXEC]>]>;
defvar HalfModifiers = (ins highmod:$high, Clamp:$clamp);
def LongStep : LongInterpolation<"_e64", Coordinate, (ins), !con(ClampOperand, OmodOperand)>;
def LongMove : LongInterpolation<"_e64", (ins InterpSlot:$src0), (ins), !con(ClampOperand, OmodOperand)>;
def HalfFromLds : LongInterpolation<"", Coordinate, (ins), !con(HalfModifiers, OmodOperand)>;
def HalfFromRegister : LongInterpolation<"", Coordinate, Addend, !con(HalfModifiers, OmodOperand)>;
def HalfSecondStep : LongInterpolation<"", Coordinate, Addend, HalfModifiers>;
def HalfSecondStepOpSel : LongInterpolation<"", Coordinate, Addend, !con(HalfModifiers, (ins op_sel0:$op_sel)),
                                            VOP3_GFX9_InterpolationOpSel>;

//                                                     GFX6   GFX7   GFX8   GFX9   GFX10  GFX11
defm V_INTERP_P1_F32       : Row<LongStep,            [_____, _____, 0x270, 0x270, 0x200, _____],
                                 [], ["v_interp_p1_f32_e64"]>;
defm V_INTERP_P2_F32       : Row<LongStep,            [_____, _____, 0x271, 0x271, 0x201, _____],
                                 [], ["v_interp_p2_f32_e64"]>;
defm V_INTERP_MOV_F32      : Row<LongMove,            [_____, _____, 0x272, 0x272, 0x202, _____],
                                 [], ["v_interp_mov_f32_e64"]>;
defm V_INTERP_P1LL_F16     : Row<HalfFromLds,         [_____, _____, 0x274, 0x274, 0x342, _____]>;
defm V_INTERP_P1LV_F16     : Row<HalfFromRegister,    [_____, _____, 0x275, 0x275, 0x343, _____]>;
defm V_INTERP_P2_F16       : Row<HalfSecondStep,      [_____, _____, 0x276, 0x276, 0x35a, _____],
                                 [], Legacy<"interp_p2", "f16">.Names>;
defm V_INTERP_P2_F16_opsel : Row<HalfSecondStepOpSel, [_____, _____, _____, 0x277, _____]>, Reads<[MODE, EXEC]>;

//===-- Interpolation from GFX11 on, which loads its parameters first -----===//

def LDSDIRLayout : Format<4> {
  bits<2> op;  bits<8> vdst;  bits<6> attr;  bits<2> attrchan;  bits<4> waitvdst;
  let Inst{31-0} = {0b1100111000, op, waitvdst, attr, attrchan, vdst};
  let IgnoredIfUnused = ["attr", "attrchan"];
}
class DirectLoad<dag inputs, string text>
    : Signature<[Form<FormatFamily<"", "LDSDIR", 4, WriteLDS>, "", (outs VGPR_32:$vdst),
                      !con(inputs, (ins WaitVDST:$waitvdst)), " $vdst"#text#"$waitvdst", [On<GFX11, LDSDIRLayout>],
                      uses = [M0, EXEC], access = LoadAccess>]>;
def ParameterLoad : DirectLoad<Attribute, ", $attr$attrchan">;
def UniformLoad : DirectLoad<(ins), "">;

//                                         GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm LDS_PARAM_LOAD  : Row<ParameterLoad, [____, ____, ____, ____, ____, 0x00]>;
defm LDS_DIRECT_LOAD : Row<UniformLoad,   [____, ____, ____, ____, ____, 0x01]>;

def VINTERPLayout : OpSelFormat<0b110011> {
  bits<3> waitexp;
  let Inst{10-8} = waitexp;
  let Inst{25-23} = {0b01, ?};
  let Inst{60-59} = {?, ?};
}
class RegisterInterpolation<Profile profile, dag modifiers = !if(profile.hasHalves, OpSelOperand, (ins)),
                            SourceList sources = ProfileSources<profile,
                                                                !foreach(type, profile.Sources, type.Registers)>,
                            dag trailing = !con(ClampOperand, modifiers, (ins WaitEXP:$waitexp))>
    : Form<FormatFamily<"VALU", "VINTERP", 8, Write32Bit>, profile.Mark, (outs profile.Result.Registers:$vdst),
           !con(sources.Inputs, trailing), " $vdst, " # sources.Text # ModifierList<trailing>.Text,
           [On<GFX11, VINTERPLayout>], uses = [M0, EXEC, MODE]> {
  let UndecodedIn = profile.UndecodedIn;
}
class FromRegisters<VectorType result, VectorType first, VectorType third,
                    Profile profile = Profile<result, [first, Float32, third]>>
    : Signature<!foreach(each, Profiles<profile, profile.hasHalves>.All, RegisterInterpolation<each>)>;
def SingleStep : FromRegisters<Float32, Float32, Float32>;
def FromHalves : FromRegisters<Float32, Float16, Float16>;
def ToHalf : FromRegisters<Float16, Float16, Float32>;

//                                                     GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm V_INTERP_P10_F32_inreg         : Row<SingleStep, [____, ____, ____, ____, ____, 0x00]>;
defm V_INTERP_P2_F32_inreg          : Row<SingleStep, [____, ____, ____, ____, ____, 0x01]>;
defm V_INTERP_P10_F16_F32_inreg     : Row<FromHalves, [____, ____, ____, ____, ____, 0x02]>;
defm V_INTERP_P2_F16_F32_inreg      : Row<ToHalf,     [____, ____, ____, ____, ____, 0x03]>;
defm V_INTERP_P10_RTZ_F16_F32_inreg : Row<FromHalves, [____, ____, ____, ____, ____, 0x04]>;
defm V_INTERP_P2_RTZ_F16_F32_inreg  : Row<ToHalf,     [____, ____, ____, ____, ____, 0x05]>;
