// The signatures of vector operations that no profile describes.

// No result, no sources, and no suffix in the text.
class BareForm<FormatFamily family, string suffix, list<On> layouts, dag modifiers = (ins),
               dag constants = (fields ?:$src0)>
    : Form<family, suffix, (outs), modifiers, ModifierList<modifiers>.Text, layouts, constants, uses = [EXEC]>;
class BareDppForm<DppKind dpp> : BareForm<DPPFamily, dpp.Suffix, DppOn<"VOP1", dpp>.Layouts, dpp.Operands> {
  let Within = !and(dpp.Within, BeforeGFX11);
  let UndecodedIn = dpp.UndecodedIn;
}
def VOP1Bare : Signature<[BareForm<VOP1Family, "_e32", VOP1Family.Layouts>,
                          BareForm<VOP3Family, "_e64", LongOn<"", VOP1Family.Bases>.Layouts>]>;
def VOP1Nop : Signature<VOP1Bare.Forms # !foreach(dpp, DppKinds, BareDppForm<dpp>)
                        # [BareForm<SDWAFamily, "_sdwa", SdwaOn<"VOP1">.Layouts,
                                    constants = (fields ?:$dst_sel, ?:$dst_unused)>]>;

def HalfMove : Signature<AllForms<VOP1Family, HalfProfile<I16_I16, true>>.Forms>;

def IllegalLayout : Format<4> { let Inst{31-0} = 0; }
def Illegal : Signature<[Form<FormatFamily<"", "", 4, Write32Bit>, "", (outs), (ins), "", [On<GFX10_11, IllegalLayout>],
                              uses = [EXEC]>]>;

// A multiply-add with a constant K, as the addend or as a factor.
class ConstantForm<Profile profile, Operand constant, bit isFactor, VectorType type = profile.Result,
                   dag first = (ins type.ShortSource:$src0), dag second = (ins type.ShortRegisters:$src1),
                   dag inputs = !if(isFactor, !con(first, (ins constant:$imm), second),
                                    !con(first, second, (ins constant:$imm)))>
    : VectorForm<VOP2Family, "", profile, type.ShortRegisters, inputs, !substr(OperandText<inputs>.Text, 1),
                 VOP2Family.Layouts, false> {
  let PrintedSuffix = "";
  let Within = profile.ShortIn;
}
class WithConstant<VectorType type, bit isFactor>
    : Signature<!foreach(each, Profiles<Profile<type, [type, type]>, false>.All,
                         ConstantForm<each, !cast<Operand>("KImmFP"#type.Size), isFactor>)>;
class AddK<VectorType type> : WithConstant<type, false>;
class MultiplyK<VectorType type> : WithConstant<type, true>;

class Exchange<DAGOperand register>
    : Signature<[Form<VOP1Family, "", (outs register:$vdst, register:$vdst1), (ins register:$src0, register:$src1),
                      " $vdst, $vdst1", VOP1Family.Layouts, (fields "vdst1":$src0), "$src0 = $vdst1, $src1 = $vdst",
                      uses = [EXEC]>]>;

class OnlyShort<RegisterClass result, DAGOperand source>
    : Signature<[Form<VOP1Family, "", (outs result:$vdst), (ins source:$src0), " $vdst, $src0", VOP1Family.Layouts,
                      uses = [EXEC]>]>;
def ReadFirstLane : OnlyShort<SReg_32_XM0, VRegOrLdsSrc_32>;
def SwapWaveHalves : OnlyShort<VGPR_32, VRegSrc_32>;

// GFX8 moved these from VOP2 to VOP3.
class LaneAccess<RegisterClass result, dag inputs, string constraints = "">
    : Signature<[Form<VOP2Family, "", (outs result:$vdst), inputs, " $vdst, $src0, $src1",
                      [On<GFX6_7, VOP2Layout>] # !tail(LongOn<"">.Layouts), constraints = constraints>]>;
def ReadLane : LaneAccess<SReg_32_XM0, (ins VRegOrLdsSrc_32:$src0, SCSrc_b32:$src1)>;
def WriteLane : LaneAccess<VGPR_32, (ins SSrcOrLds_b32:$src0, SCSrc_b32:$src1, VGPR_32:$vdst_in), "$vdst_in = $vdst">;

def PermuteLanes : Signature<[
  Form<VOP3Family, "_e64", (outs VGPR_32:$vdst),
       !con(SourceList<[VRegSrc_32, SSrc_b32, SSrc_b32], !listsplat(OpSelMods, 3)>.Inputs,
            (ins VGPR_32:$vdst_in, op_sel0:$op_sel)),
       " $vdst, $src0, $src1, $src2$op_sel", LongOn<"_OpSel">.Layouts, constraints = "$vdst_in = $vdst",
       uses = [EXEC]>]>;
