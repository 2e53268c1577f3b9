// The forms of vector operations: 32 bits (e32), 64 bits with modifiers (e64), SDWA and DPP.

include "amdgpu/instructions/forms/VectorLayouts.td"
include "amdgpu/instructions/forms/VectorProfiles.td"

def E32 : AsmVariant<"_e32", 1>;
def E64 : AsmVariant<"_e64", 2>;
def SDWAVariant : AsmVariant<"_sdwa", 3>;
def DPPVariant : AsmVariant<"_dpp", 4>;

// `bases` is where its operations start among the opcodes of VOP3 in GFX6, GFX8 and GFX10.
class ShortFamily<string kind, list<int> bases>
    : FormatFamily<"VALU", kind, 4, Write32Bit, E32>, Everywhere<!cast<Format>(kind#"Layout")> {
  list<int> Bases = bases;
}
def VOP1Family : ShortFamily<"VOP1", [0x180, 0x140, 0x180]>;
def VOP2Family : ShortFamily<"VOP2", [0x100, 0x100, 0x100]>;
def VOPCFamily : ShortFamily<"VOPC", [0x000, 0x000, 0x000]>;
def VOP3Family : FormatFamily<"VALU", "VOP3", 8, Write32Bit, E64>;
def SDWAFamily : FormatFamily<"VALU", "SDWA", 8, Write32Bit, SDWAVariant>;
def DPPFamily : FormatFamily<"VALU", "DPP", 8, Write32Bit, DPPVariant>;

// `shape` is "", "_Carry" or "_OpSel".
class LongOn<string shape, list<int> bases = [0, 0, 0]> {
  list<On> Layouts = !if(!eq(shape, "_OpSel"), [], [OnLong<GFX6_7, !cast<Format>("VOP3_GFX6"#shape), bases[0]>])
                     # [OnLong<GFX8_9, !cast<Format>("VOP3_GFX8"#shape), bases[1]>,
                        OnLong<GFX10, !cast<Format>("VOP3_GFX10"#shape), bases[2]>];
}

// `generations` is a mask.
class Within<int generations, list<On> layouts> {
  list<On> Layouts = !filter(on, layouts, !ne(!and(generations, on.When.Mask), 0));
}

//===-- Pieces of a form --------------------------------------------------===//

// `$src0_modifiers, $src0, $src1_modifiers, …`, or only the sources if there are no modifiers.
class SourceList<list<DAGOperand> sources, list<DAGOperand> modifiers = []> {
  dag Inputs = !foldl((ins), !range(sources), inputs, index,
                      !con(inputs,
                           !if(!empty(modifiers), (ins), !dag(ins, [modifiers[index]], ["src"#index#"_modifiers"])),
                           !dag(ins, [sources[index]], ["src"#index])));
  string Text = !interleave(!foreach(index, !range(sources),
                                     "$src" # index # !if(!empty(modifiers), "",
                                                          !if(!eq(modifiers[index], OpSelMods), "", "_modifiers"))),
                            ", ");
}

// The hardware ignores the source fields that an operation does not use.
class UnusedSources<int count> {
  dag Fields = !dag(fields, ?, !foreach(index, !range(count, 3), "src"#index));
}

// Fixes the bits of each source's modifiers that mean nothing for its type.
defvar AnyModifiers = {?, ?, ?, ?};
defvar NoSigns = {?, ?, 0, 0};
defvar NoExtension = {0, ?, ?, ?, ?};
class FixedModifiers<list<VectorType> types, dag signed, dag unsigned> {
  dag Fields = !foldl((fields), !range(types), all, index,
                      !con(all, !setdagname(!if(types[index].takesSigns, signed, unsigned), 0,
                                            "src"#index#"_modifiers")));
}

class ProfileSources<Profile profile, list<DAGOperand> sources>
    : SourceList<sources, !if(profile.hasModifiers,
                              !foreach(type, profile.Sources, !if(type.takesSigns, FPInputMods, OpSelMods)), [])>;

class SdwaSources<list<VectorType> types>
    : SourceList<!foreach(type, types, type.SdwaSource),
                 !foreach(type, types, !if(type.takesSigns, FPInputMods, IntInputMods))>,
      FixedModifiers<types, (fields NoExtension), (fields NoSigns)>;

class ShortSources<list<VectorType> types>
    : SourceList<!listconcat([!head(types).Source], !foreach(type, !tail(types), !cast<DAGOperand>(type.Registers)))>;

// The text names optional modifiers in the order of the operands.
class ModifierList<dag modifiers> {
  dag Inputs = modifiers;
  string Text = !interleave(!foreach(index, !range(!size(modifiers)), "$" # !getdagname(modifiers, index)), "");
}

defvar ClampOperand = (ins Clamp:$clamp);
defvar OmodOperand = (ins omod:$omod);
defvar DppOperands = (ins dpp_ctrl:$dpp_ctrl, DppRowMask:$row_mask, DppBankMask:$bank_mask, DppBoundCtrl:$bound_ctrl);

// One with a result in `$vdst`, which stands before the `inputs` and the `text`.
class VectorForm<FormatFamily family, string suffix, Profile profile, dag inputs, string text, list<On> layouts,
                 bit isIndexed = profile.isIndexed>
    : Form<family, suffix, !if(isIndexed, (outs), (outs profile.Result.Registers:$vdst)),
           !con(!if(isIndexed, (ins VGPR_32:$vdst), (ins)), inputs), " $vdst, "#text, layouts,
           constraints = !if(profile.accumulates, "$src2 = $vdst", ""),
           uses = !if(profile.isFloat, [MODE, EXEC], [EXEC])> {
  let PrintedSuffix = family.Variant.Suffix;
  let mayRaiseFPException = profile.isFloat;
  let isReMaterializable = !not(!or(profile.accumulates, profile.readsMask, profile.writesMask, isIndexed));
}

// Unlike `${:vcc}`, it must be written: v_add_u32 has a carry on GFX8, and none on GFX9.
def carry : Immediate<i1, VccSyntax>;

// One that has its lane masks in vcc, and its accumulator after the sources.
class ShortForm<FormatFamily family, string suffix, Profile profile, SourceList sources, dag modifiers,
                list<On> layouts, dag before = (ins), bit isIndexed = profile.isIndexed>
    : VectorForm<family, suffix, profile,
                 !con(before, sources.Inputs, !if(profile.accumulates, (ins VGPR_32:$src2), (ins)), modifiers),
                 !if(profile.writesMask, "${:carry}, ", "") # sources.Text
                   # !cond(!not(profile.readsMask): "", profile.writesMask: ", ${:carry}", true: ", ${:vcc}")
                   # ModifierList<modifiers>.Text,
                 layouts, isIndexed> {
  let Uses = !if(profile.isFloat, [MODE, EXEC], !if(profile.readsMask, [VCC, EXEC], [EXEC]));
  let Defs = !if(profile.writesMask, [VCC], []);
}

//===-- The forms ---------------------------------------------------------===//

// GFX10 prints no suffix where there is no e64 form to tell it from.
class E32Form<ShortFamily family, Profile profile>
    : ShortForm<family, "_e32", profile, ShortSources<profile.Sources>, (ins),
                !if(!and(profile.E64In, GFX10.Mask), family.Layouts,
                    family.Layouts[0...1] # [UnsuffixedOn<GFX10, family.Layouts[2].Layout>])>;

class E64Form<Profile profile, list<int> bases,
              string shape = !cond(profile.writesMask: "_Carry", profile.hasOpSel: "_OpSel", true: ""),
              SourceList sources = ProfileSources<profile, !foreach(type, profile.Sources, type.Source)>>
    : VectorForm<VOP3Family, "_e64", profile,
                 !con(sources.Inputs,
                      !if(profile.readsMask, (ins SSrc_i1:$src2), (ins)),
                      !if(profile.accumulates, (ins CompilerFlag:$src2_modifiers, VGPR_32:$src2), (ins)),
                      !if(profile.hasClamp, ClampOperand, (ins)),
                      !if(profile.hasOmod, OmodOperand, (ins)),
                      !if(profile.hasOpSel, (ins op_sel0:$op_sel), (ins))),
                 !if(profile.writesMask, "$sdst, ", "") # sources.Text # !if(profile.readsMask, ", $src2", "")
                   # !if(profile.hasOpSel, "$op_sel", "") # !if(profile.hasClamp, "$clamp", "")
                   # !if(profile.hasOmod, "$omod", ""),
                 Within<profile.E64In, LongOn<shape, bases>.Layouts>.Layouts> {
  let Outputs = !cond(profile.writesMask: (outs profile.Result.Registers:$vdst, VOPDstS64orS32:$sdst),
                      profile.isIndexed: (outs),
                      true: (outs profile.Result.Registers:$vdst));
  let Fields = !con(UnusedSources<!add(!size(profile.Sources), profile.readsMask)>.Fields,
                    !if(profile.accumulates, (fields 0:$src2_modifiers), (fields)),
                    !if(profile.hasOpSel,
                        FixedModifiers<profile.Sources, (fields AnyModifiers), (fields NoSigns)>.Fields, (fields)));
}

class SdwaOn<string kind> {
  list<On> Layouts = [On<GFX8, !cast<Format>(kind#"_SDWA_GFX8")>, On<GFX9, !cast<Format>(kind#"_SDWA_GFX9")>,
                      On<GFX10, !cast<Format>(kind#"_SDWA_GFX9")>];
}

class SdwaForm<string kind, Profile profile>
    : ShortForm<SDWAFamily, "_sdwa", profile, SdwaSources<profile.Sources>,
                !con(ClampOperand, !if(profile.Result.isFloat, OmodOperand, (ins)),
                     (ins dst_sel:$dst_sel, dst_unused:$dst_unused, src0_sel:$src0_sel),
                     !if(!eq(kind, "VOP2"), (ins src1_sel:$src1_sel), (ins))),
                Within<profile.SdwaIn, SdwaOn<kind>.Layouts>.Layouts, isIndexed = false> {
  let Fields = SdwaSources<profile.Sources>.Fields;
}

// A lane whose source is missing keeps `$old`, or its accumulator.
class DppForm<string suffix, Profile profile, SourceList sources, dag modifiers, list<On> layouts>
    : ShortForm<DPPFamily, suffix, profile, sources, modifiers, Within<profile.DppIn, layouts>.Layouts,
                !if(profile.accumulates, (ins), (ins VGPR_32:$old)), false> {
  let Constraints = !if(profile.accumulates, "$src2 = $vdst", "$old = $vdst");
  let isReMaterializable = false;
}

// MIR's DPP form has no `$fi`. The assembler and the disassembler use the two forms that have.
class DppOn<string kind> {
  list<On> Plain = [On<GFX8_9, !cast<Format>(kind#"_DPP")>, OnlyEncodedOn<GFX10, !cast<Format>(kind#"_DPP16")>];
  list<On> Sixteen = [On<GFX10, !cast<Format>(kind#"_DPP16")>];
  list<On> Eight = [On<GFX10, !cast<Format>(kind#"_DPP8")>];
}
defvar Dpp16Operands = !con(DppOperands, (ins Dpp16FI:$fi));
defvar Dpp8Operands = (ins dpp8:$dpp8, Dpp8FI:$fi);

//===-- Signatures --------------------------------------------------------===//

class ShortSignature<ShortFamily family, Profile profile, DppOn dpp = DppOn<family.FormatBit>,
                     list<DAGOperand> registers = !listsplat(VGPR_32, !size(profile.Sources))>
    : Signature<[E32Form<family, profile>,
           E64Form<profile, family.Bases>,
           SdwaForm<family.FormatBit, profile>,
           DppForm<"_dpp", profile, ProfileSources<profile, registers>, DppOperands, dpp.Plain>,
           DppForm<"_dpp16", profile, ProfileSources<profile, registers>, Dpp16Operands, dpp.Sixteen>,
           DppForm<"_dpp8", profile, SourceList<registers>, Dpp8Operands, dpp.Eight>]>;

class VOP1<Profile profile> : ShortSignature<VOP1Family, profile>;
class VOP2<Profile profile> : ShortSignature<VOP2Family, profile>;
class VOP3<Profile profile> : Signature<[E64Form<profile, [0, 0, 0]>]>;

// No result, no sources, and no suffix in the text.
class BareForm<FormatFamily family, string suffix, list<On> layouts, dag modifiers = (ins),
               dag constants = (fields ?:$src0)>
    : Form<family, suffix, (outs), modifiers, ModifierList<modifiers>.Text, layouts, constants, uses = [EXEC]>;
def VOP1Bare : Signature<[BareForm<VOP1Family, "_e32", VOP1Family.Layouts>,
                          BareForm<VOP3Family, "_e64", LongOn<"", VOP1Family.Bases>.Layouts,
                                   constants = UnusedSources<0>.Fields>]>;
def VOP1Nop : Signature<VOP1Bare.Forms # [
  BareForm<SDWAFamily, "_sdwa", SdwaOn<"VOP1">.Layouts, constants = (fields ?:$dst_sel, ?:$dst_unused)>,
  BareForm<DPPFamily, "_dpp", DppOn<"VOP1">.Plain, DppOperands>,
  BareForm<DPPFamily, "_dpp16", DppOn<"VOP1">.Sixteen, Dpp16Operands>,
  BareForm<DPPFamily, "_dpp8", DppOn<"VOP1">.Eight, Dpp8Operands>]>;

def IllegalLayout : Format<4> { let Inst{31-0} = 0; }
def Illegal : Signature<[Form<FormatFamily<"", "", 4, Write32Bit>, "", (outs), (ins), "", [On<GFX10, IllegalLayout>],
                              uses = [EXEC]>]>;

// A multiply-add with a constant K, as the addend or as a factor.
class ConstantForm<dag inputs, string text>
    : Form<VOP2Family, "", (outs VGPR_32:$vdst), inputs, " $vdst, "#text, VOP2Family.Layouts, uses = [MODE, EXEC]> {
  let mayRaiseFPException = true;
  let isReMaterializable = true;
}
class AddK<VectorType type, Operand constant>
    : Signature<[ConstantForm<(ins type.Source:$src0, VGPR_32:$src1, constant:$imm), "$src0, $src1, $imm">]>;
class MultiplyK<VectorType type, Operand constant>
    : Signature<[ConstantForm<(ins type.Source:$src0, constant:$imm, VGPR_32:$src1), "$src0, $imm, $src1">]>;

def Exchange : Signature<[Form<VOP1Family, "", (outs VGPR_32:$vdst, VRegSrc_32:$vdst1),
                               (ins VRegSrc_32:$src0, VGPR_32:$src1), " $vdst, $vdst1", VOP1Family.Layouts,
                               (fields "vdst1":$src0), "$src0 = $vdst1, $src1 = $vdst", uses = [EXEC]>]>;

def ReadFirstLane : Signature<[Form<VOP1Family, "", (outs SReg_32_XM0:$vdst), (ins VRegOrLdsSrc_32:$src0),
                                    " $vdst, $src0", VOP1Family.Layouts, uses = [EXEC]>]>;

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

//===-- Traits ------------------------------------------------------------===//

class NoExceptions { bit mayRaiseFPException = false; }
// Exact whatever the rounding and denormal modes.
class IgnoresMode : Reads<[EXEC]>, NoExceptions;
class Indexes<list<Register> uses = [M0, EXEC]> : Reads<uses>, Unrepeatable;
// The result may share no register with a source.
class EarlyClobber { string Constraints = "@earlyclobber $vdst"; }
class Converts : Costs<WriteFloatCvt>;
class ConvertsDouble : Costs<WriteDoubleCvt>;
class Transcendental : Costs<WriteTrans32>;
class TranscendentalDouble : Costs<WriteTrans64>;
class DoubleRate : Costs<WriteDoubleAdd>;
// SDWA and DPP change the value on its way.
class Moves {
  bit isAsCheapAsAMove = true;
  bit isMoveImm = !or(!ge(!find(NAME, "_e32"), 0), !ge(!find(NAME, "_e64"), 0));
}
class QuarterRate : Costs<WriteQuarterRate32>;
class Multiplies : Costs<WriteIntMul>, Commutes;
class ScalesByVcc : Reads<[MODE, VCC, EXEC]>, Commutes, Unrepeatable;
