// The forms of vector comparisons.

class CompareProfile<list<VectorType> sources> : Profile<Int32, sources> {
  let hasOmod = false;
}
// Testing a class is exact.
class ClassProfile<list<VectorType> sources> : CompareProfile<sources> {
  let hasClamp = false;
}

def CompareF16 : CompareProfile<[Float16, Float16]>;
def CompareF32 : CompareProfile<[Float32, Float32]>;
def CompareF64 : CompareProfile<[Float64, Float64]>;
def CompareI16 : CompareProfile<[Int16, Int16]>;
def CompareI32 : CompareProfile<[Int32, Int32]>;
def CompareI64 : CompareProfile<[Int64, Int64]>;
def ClassifyF16 : ClassProfile<[Float16, ClassMask16]>;
def ClassifyF32 : ClassProfile<[Float32, ClassMask32]>;
def ClassifyF64 : ClassProfile<[Float64, Int32]>;

// Where the mask goes: to vcc or `$sdst` if there is an `operand`, and to the registers `also`.
class MaskDestination<string mark, bit operand, list<Register> also, int within> {
  string Mark = mark;
  bit hasOperand = operand;
  list<Register> Also = also;
  int Within = within;

  // As the formats of one word and VOP3 have it. Without one, assemblers write exec in its field.
  list<Register> ShortDefs = !if(operand, [VCC], []<Register>) # also;
  string ShortText = !if(operand, " ${:vcc}, ", " ");
  dag LongOutputs = !if(operand, (outs VOPDstS64orS32:$sdst), (outs));
  string LongText = !if(operand, " $sdst, ", " ");
  dag LongFields = !if(operand, (fields "sdst":$vdst), (fields (ignored 126):$vdst));
}
def ToOperand : MaskDestination<"", true, [], AllGenerations>;
def ToOperandAndExec : MaskDestination<"", true, [EXEC], GFX6_9.Mask>;
def ToExecAlone : MaskDestination<"_nosdst", false, [EXEC], GFX10_11.Mask>;

class CompareForm<FormatFamily family, string suffix, Profile profile, MaskDestination to, dag outputs, dag inputs,
                  string text, list<On> layouts, list<Register> defs, int within, dag constants = (fields)>
    : Form<family, profile.Mark#to.Mark#suffix, outputs, inputs, text, layouts, constants,
           uses = !if(profile.hasClamp, [MODE, EXEC], [EXEC]), defs = defs> {
  let PrintedSuffix = family.Variant.Suffix;
  let Within = !and(within, to.Within);
  let UndecodedIn = profile.UndecodedIn;
  let mayRaiseFPException = profile.hasClamp;
  let isConvergent = !or(family.isDPP, !and(!ne(family, VOP3Family), !not(!empty(to.Also))));
}

class CompareE32<Profile profile, MaskDestination to, SourceList sources = ShortSources<profile.Sources>>
    : CompareForm<VOPCFamily, "_e32", profile, to, (outs), sources.Inputs, to.ShortText#sources.Text,
                  VOPCFamily.Layouts, to.ShortDefs, profile.ShortIn>;

// MIR gives the mask of a class no modifiers, except with `_nosdst`.
class CompareSources<Profile profile, SourceList sources, bit isBare> {
  dag Inputs = !if(!and(isBare, profile.isFloat, !not(profile.hasClamp), !empty(profile.Mark)),
                   !con(SourceList<[!getdagarg<DAGOperand>(sources.Inputs, "src0")], [FPInputMods]>.Inputs,
                        (ins !getdagarg<DAGOperand>(sources.Inputs, "src1"):$src1)),
                   sources.Inputs);
}

class CompareLong<FormatFamily family, string suffix, Profile profile, MaskDestination to, SourceList sources,
                  dag trailing, list<On> layouts, int within>
    : CompareForm<family, suffix, profile, to, to.LongOutputs,
                  !con(CompareSources<profile, sources, to.hasOperand>.Inputs,
                       !if(profile.hasClamp, ClampOperand, (ins)), !if(profile.hasOpSel, OpSelOperand, (ins)),
                       trailing),
                  to.LongText # sources.Text # !if(profile.hasOpSel, "$op_sel", "")
                    # !if(profile.hasClamp, "$clamp", "") # ModifierList<trailing>.Text,
                  layouts, to.Also, within, to.LongFields>;

class CompareE64<Profile profile, MaskDestination to>
    : CompareLong<VOP3Family, "_e64", profile, to, LongSources<profile>, (ins), LongOn<profile.LongShape>.Layouts,
                  profile.E64In>;

class CompareE64Dpp<Profile profile, MaskDestination to, DppKind dpp>
    : CompareLong<LongDPPFamily<"VOP3">, "_e64"#dpp.Suffix, profile, to, LongDppSources<profile>, dpp.Operands,
                  LongDppOn<profile.LongShape, [0, 0, 0], dpp>.Layouts, profile.DppIn> {
  let UndecodedIn = !or(profile.UndecodedIn, dpp.UndecodedIn);
}

class CompareDpp<Profile profile, MaskDestination to, DppKind dpp,
                 SourceList sources = !if(dpp.hasSigns, ShortDppSources<profile>,
                                          SourceList<!foreach(type, profile.Sources, type.ShortRegisters)>)>
    : CompareForm<DPPFamily, "_e32"#dpp.Suffix, profile, to, (outs),
                  !con(CompareSources<profile, sources, !and(dpp.hasSigns, to.hasOperand)>.Inputs, dpp.Operands),
                  to.ShortText # sources.Text # ModifierList<dpp.Operands>.Text,
                  [UnsuffixedOn<GFX11, !cast<Format>("VOPC"#dpp.Layout)>], to.ShortDefs, profile.DppIn> {
  let UndecodedIn = !or(profile.UndecodedIn, dpp.UndecodedIn);
}

defvar SourceSelects = (ins src0_sel:$src0_sel, src1_sel:$src1_sel);
defvar SdwaCompareLayouts = [UnsuffixedOn<GFX8, VOPC_SDWA_GFX8, (fields 0:$sdst, ?:$dst_sel, ?:$dst_unused)>,
                             On<GFX9, VOPC_SDWA_GFX9>, On<GFX10, VOPC_SDWA_GFX9>];

class CompareSdwa<Profile profile, MaskDestination to, SdwaSources sources = SdwaSources<profile.Sources>,
                  dag modifiers = !con(!if(to.hasOperand, ClampOperand, (ins)), SourceSelects)>
    : CompareForm<SDWAFamily, "_sdwa", profile, to, !if(to.hasOperand, (outs SDWAVopcDst:$sdst), (outs)),
                  !con(sources.Inputs, modifiers), to.LongText # sources.Text # ModifierList<modifiers>.Text,
                  SdwaCompareLayouts, !if(!and(profile.isFloat, !not(profile.hasClamp)), to.ShortDefs, to.Also),
                  profile.SdwaIn, !con(sources.Fields, !if(to.hasOperand, (fields), (fields ?:$sdst)))>;

class CompareForms<Profile profile, MaskDestination to>
    : Signature<!listconcat([CompareE32<profile, to>, CompareE64<profile, to>, CompareSdwa<profile, to>],
                            !foreach(dpp, DppKinds, CompareDpp<profile, to, dpp>),
                            !foreach(dpp, DppKinds, CompareE64Dpp<profile, to, dpp>))>;

// The mask of a class is a half like the value.
class CompareSignature<Profile profile, MaskDestination to, list<VectorType> halves = !listsplat(profile.Sources[0], 2)>
    : Signature<CompareForms<profile, to>.Forms
                # !listflatten(!foreach(isTrue, !if(profile.hasHalves, [1, 0], []<int>),
                                        CompareForms<HalfProfile<profile, isTrue, halves>, to>.Forms))>;

class ToMask<Profile profile> : CompareSignature<profile, ToOperand>;
class ToExec<Profile profile>
    : Signature<CompareForms<profile, ToOperandAndExec>.Forms # CompareSignature<profile, ToExecAlone>.Forms>;
