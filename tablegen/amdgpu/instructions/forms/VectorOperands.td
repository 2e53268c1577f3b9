// The lists of operands from which the forms of vector operations are put together.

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
    : SourceList<!listconcat([!head(types).ShortSource], !foreach(type, !tail(types), type.ShortRegisters))>;

class LongSources<Profile profile> : ProfileSources<profile, !foreach(type, profile.Sources, type.Source)>;
class ShortDppSources<Profile profile> : ProfileSources<profile, !foreach(type, profile.Sources, type.ShortRegisters)>;
// Only the third may be scalar.
class LongDppSources<Profile profile>
    : ProfileSources<profile, !foreach(position, !range(profile.Sources),
                                       !if(!lt(position, 2), profile.Sources[position].Registers,
                                           profile.Sources[position].InlineSource))>;

// The text names optional modifiers in the order of the operands.
class ModifierList<dag modifiers> {
  dag Inputs = modifiers;
  string Text = !interleave(!foreach(index, !range(!size(modifiers)), "$" # !getdagname(modifiers, index)), "");
}

defvar ClampOperand = (ins Clamp:$clamp);
defvar OpSelOperand = (ins op_sel0:$op_sel);
defvar OmodOperand = (ins omod:$omod);

// MIR's DPP form has no `$fi`, so from GFX10 on the assembler and the disassembler use the two forms that have.
class DppKind<string suffix, string layout, dag operands, dag renamed, int within, int undecodedIn = 0> {
  string Suffix = suffix;
  string Layout = layout;
  dag Operands = operands;
  bit hasSigns = !eq(layout, "_DPP16");
  // For the layouts of three words.
  dag LongFields = !con((fields "src0":$lanes), renamed);
  int Within = within;
  int UndecodedIn = undecodedIn;
}
defvar DppOperands = (ins dpp_ctrl:$dpp_ctrl, DppRowMask:$row_mask, DppBankMask:$bank_mask, DppBoundCtrl:$bound_ctrl);
defvar DppKinds = [
  DppKind<"_dpp", "_DPP16", DppOperands, (fields), AllGenerations, GFX10_11.Mask>,
  DppKind<"_dpp16", "_DPP16", !con(DppOperands, (ins Dpp16FI:$fi)), (fields "fi":$fi16), GFX10_11.Mask>,
  DppKind<"_dpp8", "_DPP8", (ins dpp8:$dpp8, Dpp8FI:$fi), (fields "fi":$fi8), GFX10_11.Mask>];
