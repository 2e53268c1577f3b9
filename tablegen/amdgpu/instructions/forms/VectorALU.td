// The forms of vector operations: 32 bits (e32), 64 bits with modifiers (e64), SDWA and DPP.

include "amdgpu/instructions/forms/VectorLayouts.td"
include "amdgpu/instructions/forms/VectorProfiles.td"
include "amdgpu/instructions/forms/VectorOperands.td"

def E32 : AsmVariant<"_e32", 1>;
def E64 : AsmVariant<"_e64", 2>;
def SDWAVariant : AsmVariant<"_sdwa", 3>;
def DPPVariant : AsmVariant<"_dpp", 4>;
def LongDPPVariant : AsmVariant<"_e64_dpp", 5>;

// `bases` is where its operations start among the opcodes of VOP3 in GFX6, GFX8 and from GFX10 on.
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
class LongDPPFamily<string format> : FormatFamily<"VALU", format, 12, Write32Bit, LongDPPVariant> {
  let isDPP = true;
}

// `shape` is "", "_Carry" or "_OpSel".
class LongOn<string shape, list<int> bases = [0, 0, 0]> {
  list<On> Layouts = !if(!eq(shape, "_OpSel"), [], [OnLong<GFX6_7, !cast<Format>("VOP3_GFX6"#shape), bases[0]>])
                     # [OnLong<GFX8_9, !cast<Format>("VOP3_GFX8"#shape), bases[1]>,
                        OnLong<GFX10_11, !cast<Format>("VOP3_GFX10"#shape), bases[2]>];
}

class SdwaOn<string kind> {
  list<On> Layouts = [On<GFX8, !cast<Format>(kind#"_SDWA_GFX8")>, On<GFX9, !cast<Format>(kind#"_SDWA_GFX9")>,
                      On<GFX10, !cast<Format>(kind#"_SDWA_GFX9")>];
}

class DppOn<string kind, DppKind dpp> {
  list<On> Layouts = [On<GFX8_9, !cast<Format>(kind#"_DPP")>, On<GFX10_11, !cast<Format>(kind#dpp.Layout)>];
}

class LongDppOn<string shape, list<int> bases, DppKind dpp> {
  list<On> Layouts = [OnLong<GFX11, !cast<Format>("VOP3_GFX11"#shape#dpp.Layout), bases[2], dpp.LongFields>];
}

//===-- Forms -------------------------------------------------------------===//

// One with a result in `$vdst`, which stands before the `inputs` and the `text`.
class VectorForm<FormatFamily family, string suffix, Profile profile, DAGOperand result, dag inputs, string text,
                 list<On> layouts, bit isIndexed>
    : Form<family, profile.Mark#suffix, !if(isIndexed, (outs), (outs result:$vdst)),
           !con(!if(isIndexed, (ins result:$vdst), (ins)), inputs), " $vdst, "#text, layouts,
           constraints = !cond(profile.accumulates: "$src2 = $vdst", family.isDPP: "$old = $vdst", true: ""),
           uses = !if(profile.isFloat, [MODE, EXEC], [EXEC])> {
  let PrintedSuffix = family.Variant.Suffix;
  let UndecodedIn = profile.UndecodedIn;
  let mayRaiseFPException = profile.isFloat;
  let isReMaterializable =
      !not(!or(profile.accumulates, profile.readsMask, profile.writesMask, isIndexed, family.isDPP));
}

// With DPP, a lane whose source is missing keeps `$old`, or its accumulator.
class OldValue<FormatFamily family, Profile profile, DAGOperand result> {
  dag Inputs = !if(!and(family.isDPP, !not(profile.accumulates)), (ins result:$old), (ins));
}

// One that has its lane masks in vcc, and its accumulator after the sources.
class ShortForm<FormatFamily family, string suffix, Profile profile, SourceList sources, dag modifiers,
                list<On> layouts, bit isIndexed = false, DAGOperand result = profile.Result.ShortRegisters>
    : VectorForm<family, suffix, profile, result,
                 !con(OldValue<family, profile, result>.Inputs, sources.Inputs,
                      !if(profile.accumulates, (ins result:$src2), (ins)), modifiers),
                 !if(profile.writesMask, "${:vcc}, ", "") # sources.Text # !if(profile.readsMask, ", ${:vcc}", "")
                   # ModifierList<modifiers>.Text,
                 layouts, isIndexed> {
  let Uses = !if(profile.isFloat, [MODE, EXEC], !if(profile.readsMask, [VCC, EXEC], [EXEC]));
  let Defs = !if(profile.writesMask, [VCC], []);
}

// From GFX10 on, no suffix is printed where there is no e64 form to tell it from.
class E32Form<ShortFamily family, Profile profile>
    : ShortForm<family, "_e32", profile, ShortSources<profile.Sources>, (ins),
                !if(!and(profile.E64In, GFX10_11.Mask), family.Layouts,
                    family.Layouts[0...1] # [UnsuffixedOn<GFX10_11, family.Layouts[2].Layout>]),
                profile.isIndexed> {
  let Within = profile.ShortIn;
}

class SdwaForm<string kind, Profile profile>
    : ShortForm<SDWAFamily, "_sdwa", profile, SdwaSources<profile.Sources>,
                !con(ClampOperand, !if(profile.Result.isFloat, OmodOperand, (ins)),
                     (ins dst_sel:$dst_sel, dst_unused:$dst_unused, src0_sel:$src0_sel),
                     !if(!eq(kind, "VOP2"), (ins src1_sel:$src1_sel), (ins))),
                SdwaOn<kind>.Layouts> {
  let Fields = SdwaSources<profile.Sources>.Fields;
  let Within = profile.SdwaIn;
}

class DppForm<string kind, Profile profile, DppKind dpp>
    : ShortForm<DPPFamily, dpp.Suffix, profile,
                !if(dpp.hasSigns, ShortDppSources<profile>,
                    SourceList<!foreach(type, profile.Sources, type.ShortRegisters)>),
                dpp.Operands, DppOn<kind, dpp>.Layouts> {
  let Within = !and(profile.DppIn, dpp.Within);
  let UndecodedIn = !or(profile.UndecodedIn, dpp.UndecodedIn);
}

class LongForm<FormatFamily family, string suffix, Profile profile, SourceList sources, dag trailing, list<On> layouts,
               bit isIndexed = false, DAGOperand result = profile.Result.Registers>
    : VectorForm<family, suffix, profile, result,
                 !con(OldValue<family, profile, result>.Inputs, sources.Inputs,
                      !if(profile.readsMask, (ins SSrc_i1:$src2), (ins)),
                      !if(profile.accumulates, (ins CompilerFlag:$src2_modifiers, result:$src2), (ins)),
                      !if(profile.hasClamp, ClampOperand, (ins)), !if(profile.hasOmod, OmodOperand, (ins)),
                      !if(profile.hasOpSel, OpSelOperand, (ins)), trailing),
                 !if(profile.writesMask, "$sdst, ", "") # sources.Text # !if(profile.readsMask, ", $src2", "")
                   # !if(!and(profile.hasOpSel, !not(profile.readsMask)), "$op_sel", "")
                   # !if(profile.hasClamp, "$clamp", "") # !if(profile.hasOmod, "$omod", "")
                   # ModifierList<trailing>.Text,
                 layouts, isIndexed> {
  let Outputs = !cond(profile.writesMask: (outs result:$vdst, VOPDstS64orS32:$sdst), isIndexed: (outs),
                      true: (outs result:$vdst));
  let Fields = !con(!if(profile.accumulates, (fields 0:$src2_modifiers, ?:$src2), (fields)),
                    !if(profile.hasOpSel,
                        FixedModifiers<profile.Sources, (fields AnyModifiers), (fields NoSigns)>.Fields, (fields)));
}

class E64Form<Profile profile, list<int> bases>
    : LongForm<VOP3Family, "_e64", profile, LongSources<profile>, (ins), LongOn<profile.LongShape, bases>.Layouts,
               profile.isIndexed> {
  let Within = profile.E64In;
}

class E64DppForm<Profile profile, list<int> bases, DppKind dpp>
    : LongForm<LongDPPFamily<"VOP3">, "_e64"#dpp.Suffix, profile, LongDppSources<profile>, dpp.Operands,
               LongDppOn<profile.LongShape, bases, dpp>.Layouts> {
  let Within = !and(profile.DppIn, profile.E64In);
  let UndecodedIn = !or(profile.UndecodedIn, dpp.UndecodedIn);
  let LongSuffix = PrintedSuffix;
}

//===-- Signatures --------------------------------------------------------===//

class LongForms<Profile profile, list<int> bases = [0, 0, 0]>
    : Signature<[E64Form<profile, bases>] # !foreach(dpp, DppKinds, E64DppForm<profile, bases, dpp>)>;

class AllForms<ShortFamily family, Profile profile>
    : Signature<[E32Form<family, profile>, SdwaForm<family.FormatBit, profile>]
                # !foreach(dpp, DppKinds, DppForm<family.FormatBit, profile, dpp>)
                # LongForms<profile, family.Bases>.Forms>;

// The profile, unless it `isNew` in GFX11, and those for its halves.
class Profiles<Profile profile, bit isNew> {
  list<Profile> All = !if(isNew, []<Profile>, [profile])
                      # !if(profile.hasHalves, [HalfProfile<profile, true>, HalfProfile<profile, false>], []<Profile>);
}

class ShortSignature<ShortFamily family, Profile profile, bit isNew>
    : Signature<!listflatten(!foreach(each, Profiles<profile, isNew>.All, AllForms<family, each>.Forms))>;
class VOP1<Profile profile, bit isNew = false> : ShortSignature<VOP1Family, profile, isNew>;
class VOP2<Profile profile> : ShortSignature<VOP2Family, profile, false>;
class VOP3<Profile profile, bit isNew = false>
    : Signature<!listflatten(!foreach(each, Profiles<profile, isNew>.All, LongForms<each>.Forms))>;

include "amdgpu/instructions/forms/VectorOddities.td"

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
