// Vector comparisons, which give a lane mask. V_CMPX writes it to exec as well, and from GFX10 on to exec alone: MIR
// calls those forms `_nosdst`. V_CMPS raises an exception for a quiet NaN too.

//===-- Forms -------------------------------------------------------------===//

class CompareProfile<list<VectorType> sources, bit isClass = false> : Profile<Int32, sources> {
  bit testsClass = isClass;
  // Testing a class is exact.
  bit usesMode = !and(isFloat, !not(isClass));
}

class CompareForm<FormatFamily family, string suffix, CompareProfile profile, dag outputs, dag inputs, string text,
                  list<On> layouts, list<Register> defs, dag constants = (fields)>
    : Form<family, suffix, outputs, inputs, text, layouts, constants,
           uses = !if(profile.usesMode, [MODE, EXEC], [EXEC]), defs = defs> {
  let PrintedSuffix = family.Variant.Suffix;
  let mayRaiseFPException = profile.usesMode;
  let isConvergent = !and(!ne(family, VOP3Family), !not(!empty(!filter(register, defs, !eq(register, EXEC)))));
}

class CompareOperands<CompareProfile profile> {
  SourceList Short = ShortSources<profile.Sources>;
  SourceList Long = ProfileSources<profile, !foreach(type, profile.Sources, type.Source)>;
  SdwaSources Sdwa = SdwaSources<profile.Sources>;
  ModifierList Clamping = ModifierList<!if(profile.usesMode, ClampOperand, (ins))>;
}

defvar SourceSelects = (ins src0_sel:$src0_sel, src1_sel:$src1_sel);
defvar ExecCode = 126;

// The forms that write vcc or `$sdst`, and `also`, in a mask of generations.
class MaskForms<CompareProfile profile, list<Register> also, int generations,
                CompareOperands operands = CompareOperands<profile>> {
  // Here alone MIR gives the second source no modifiers.
  defvar long = !if(profile.testsClass, !con(SourceList<[profile.Sources[0].Source], [FPInputMods]>.Inputs,
                                             (ins VSrc_b32:$src1)),
                    operands.Long.Inputs);
  defvar sdwa = " $sdst, " # operands.Sdwa.Text;
  defvar sdwaLayouts = [UnsuffixedOn<GFX8, VOPC_SDWA_GFX8, (fields 0:$sdst, ?:$dst_sel, ?:$dst_unused)>,
                        On<GFX9, VOPC_SDWA_GFX9>, On<GFX10, VOPC_SDWA_GFX9>];
  list<Form> Forms = [
    CompareForm<VOPCFamily, "_e32", profile, (outs), operands.Short.Inputs, " ${:vcc}, "#operands.Short.Text,
                Within<generations, VOPCFamily.Layouts>.Layouts, [VCC] # also>,
    CompareForm<VOP3Family, "_e64", profile, (outs VOPDstS64orS32:$sdst), !con(long, operands.Clamping.Inputs),
                " $sdst, " # operands.Long.Text # operands.Clamping.Text,
                Within<generations, LongOn<"">.Layouts>.Layouts, also, (fields "sdst":$vdst, ?:$src2)>,
    CompareForm<SDWAFamily, "_sdwa", profile, (outs SDWAVopcDst:$sdst),
                !con(operands.Sdwa.Inputs, ClampOperand, SourceSelects), sdwa#"$clamp$src0_sel$src1_sel",
                Within<!and(generations, profile.SdwaIn), sdwaLayouts>.Layouts,
                !if(profile.testsClass, [VCC] # also, also), operands.Sdwa.Fields>];
}

// The hardware ignores the result's field. Assemblers write exec there.
class ExecForms<CompareProfile profile, CompareOperands operands = CompareOperands<profile>> {
  list<Form> Forms = [
    CompareForm<VOPCFamily, "_nosdst_e32", profile, (outs), operands.Short.Inputs, " "#operands.Short.Text,
                [On<GFX10, VOPCLayout>], [EXEC]>,
    CompareForm<VOP3Family, "_nosdst_e64", profile, (outs), !con(operands.Long.Inputs, operands.Clamping.Inputs),
                " " # operands.Long.Text # operands.Clamping.Text, [OnLong<GFX10, VOP3_GFX10>], [EXEC],
                (fields (ignored ExecCode):$vdst, ?:$src2)>,
    CompareForm<SDWAFamily, "_nosdst_sdwa", profile, (outs), !con(operands.Sdwa.Inputs, SourceSelects),
                " " # operands.Sdwa.Text # "$src0_sel$src1_sel",
                Within<profile.SdwaIn, [On<GFX10, VOPC_SDWA_GFX9, (fields ?:$sdst)>]>.Layouts, [EXEC],
                operands.Sdwa.Fields>];
}

class ToMask<CompareProfile profile> : Signature<MaskForms<profile, [], AllGenerations>.Forms>;
class ToExec<CompareProfile profile>
    : Signature<MaskForms<profile, [EXEC], GFX6_9.Mask>.Forms # ExecForms<profile>.Forms>;

def CompareF16 : CompareProfile<[Float16, Float16]>;
def CompareF32 : CompareProfile<[Float32, Float32]>;
def CompareF64 : CompareProfile<[Float64, Float64]>;
def CompareI16 : CompareProfile<[Int16, Int16]>;
def CompareI32 : CompareProfile<[Int32, Int32]>;
def CompareI64 : CompareProfile<[Int64, Int64]>;
def ClassifyF16 : CompareProfile<[Float16, ClassMask16], true>;
def ClassifyF32 : CompareProfile<[Float32, ClassMask32], true>;
def ClassifyF64 : CompareProfile<[Float64, Int32], true>;

//===-- Conditions --------------------------------------------------------===//

// Eight consecutive opcodes. A bit of the number stands for each outcome: less, equal and greater.
defvar OrderedConditions   = ["F", "LT",  "EQ",  "LE",  "GT",  "LG",  "GE",  "O"];
defvar UnorderedConditions = ["U", "NGE", "NLG", "NGT", "NLE", "NEQ", "NLT", "TRU"];
defvar IntegerConditions   = ["F", "LT",  "EQ",  "LE",  "GT",  "NE",  "GE",  "T"];
// Which of them holds with the sources swapped.
defvar SwappedConditions   = [0,   4,     2,     6,     1,     5,     3,     7];

// A row for each condition, from the opcodes of the first.
multiclass Conditions<list<string> conditions, string type, Signature signature, list<int> first> {
  foreach index = !range(conditions) in {
    // GFX10 has no 16-bit integer comparison with a constant outcome.
    defvar isDropped = !and(!or(!eq(type, "I16"), !eq(type, "U16")), !or(!eq(index, 0), !eq(index, 7)));
    defvar opcodes = !foreach(column, !range(first),
                              !if(!or(!lt(first[column], 0), !and(isDropped, !ge(column, GFX10.Column))),
                                  ____, !add(first[column], index)));
    defm _#conditions[index]#_#type : Row<signature, opcodes>, Compares,
                                      CommutesTo<NAME#"_"#conditions[SwappedConditions[index]]#"_"#type>,
                                      Costs<!if(!eq(!substr(type, 1), "64"), WriteDoubleAdd, Write32Bit)>;
  }
}

//===-- Floating point ----------------------------------------------------===//

//                                                                         GFX6  GFX7  GFX8  GFX9  GFX10
defm V_CMP   : Conditions<OrderedConditions,   "F32", ToMask<CompareF32>, [0x00, 0x00, 0x40, 0x40, 0x00]>;
defm V_CMP   : Conditions<UnorderedConditions, "F32", ToMask<CompareF32>, [0x08, 0x08, 0x48, 0x48, 0x08]>;
defm V_CMPX  : Conditions<OrderedConditions,   "F32", ToExec<CompareF32>, [0x10, 0x10, 0x50, 0x50, 0x10]>;
defm V_CMPX  : Conditions<UnorderedConditions, "F32", ToExec<CompareF32>, [0x18, 0x18, 0x58, 0x58, 0x18]>;
defm V_CMP   : Conditions<OrderedConditions,   "F64", ToMask<CompareF64>, [0x20, 0x20, 0x60, 0x60, 0x20]>;
defm V_CMP   : Conditions<UnorderedConditions, "F64", ToMask<CompareF64>, [0x28, 0x28, 0x68, 0x68, 0x28]>;
defm V_CMPX  : Conditions<OrderedConditions,   "F64", ToExec<CompareF64>, [0x30, 0x30, 0x70, 0x70, 0x30]>;
defm V_CMPX  : Conditions<UnorderedConditions, "F64", ToExec<CompareF64>, [0x38, 0x38, 0x78, 0x78, 0x38]>;
defm V_CMPS  : Conditions<OrderedConditions,   "F32", ToMask<CompareF32>, [0x40, 0x40, ____, ____, ____]>;
defm V_CMPS  : Conditions<UnorderedConditions, "F32", ToMask<CompareF32>, [0x48, 0x48, ____, ____, ____]>;
defm V_CMPSX : Conditions<OrderedConditions,   "F32", ToExec<CompareF32>, [0x50, 0x50, ____, ____, ____]>;
defm V_CMPSX : Conditions<UnorderedConditions, "F32", ToExec<CompareF32>, [0x58, 0x58, ____, ____, ____]>;
defm V_CMPS  : Conditions<OrderedConditions,   "F64", ToMask<CompareF64>, [0x60, 0x60, ____, ____, ____]>;
defm V_CMPS  : Conditions<UnorderedConditions, "F64", ToMask<CompareF64>, [0x68, 0x68, ____, ____, ____]>;
defm V_CMPSX : Conditions<OrderedConditions,   "F64", ToExec<CompareF64>, [0x70, 0x70, ____, ____, ____]>;
defm V_CMPSX : Conditions<UnorderedConditions, "F64", ToExec<CompareF64>, [0x78, 0x78, ____, ____, ____]>;
defm V_CMP   : Conditions<OrderedConditions,   "F16", ToMask<CompareF16>, [____, ____, 0x20, 0x20, 0xc8]>;
defm V_CMP   : Conditions<UnorderedConditions, "F16", ToMask<CompareF16>, [____, ____, 0x28, 0x28, 0xe8]>;
defm V_CMPX  : Conditions<OrderedConditions,   "F16", ToExec<CompareF16>, [____, ____, 0x30, 0x30, 0xd8]>;
defm V_CMPX  : Conditions<UnorderedConditions, "F16", ToExec<CompareF16>, [____, ____, 0x38, 0x38, 0xf8]>;

//===-- Integers ----------------------------------------------------------===//

//                                                                      GFX6  GFX7  GFX8  GFX9  GFX10
defm V_CMP  : Conditions<IntegerConditions, "I32", ToMask<CompareI32>, [0x80, 0x80, 0xc0, 0xc0, 0x80]>;
defm V_CMPX : Conditions<IntegerConditions, "I32", ToExec<CompareI32>, [0x90, 0x90, 0xd0, 0xd0, 0x90]>;
defm V_CMP  : Conditions<IntegerConditions, "I64", ToMask<CompareI64>, [0xa0, 0xa0, 0xe0, 0xe0, 0xa0]>;
defm V_CMPX : Conditions<IntegerConditions, "I64", ToExec<CompareI64>, [0xb0, 0xb0, 0xf0, 0xf0, 0xb0]>;
defm V_CMP  : Conditions<IntegerConditions, "U32", ToMask<CompareI32>, [0xc0, 0xc0, 0xc8, 0xc8, 0xc0]>;
defm V_CMPX : Conditions<IntegerConditions, "U32", ToExec<CompareI32>, [0xd0, 0xd0, 0xd8, 0xd8, 0xd0]>;
defm V_CMP  : Conditions<IntegerConditions, "U64", ToMask<CompareI64>, [0xe0, 0xe0, 0xe8, 0xe8, 0xe0]>;
defm V_CMPX : Conditions<IntegerConditions, "U64", ToExec<CompareI64>, [0xf0, 0xf0, 0xf8, 0xf8, 0xf0]>;
defm V_CMP  : Conditions<IntegerConditions, "I16", ToMask<CompareI16>, [____, ____, 0xa0, 0xa0, 0x88]>;
defm V_CMPX : Conditions<IntegerConditions, "I16", ToExec<CompareI16>, [____, ____, 0xb0, 0xb0, 0x98]>;
defm V_CMP  : Conditions<IntegerConditions, "U16", ToMask<CompareI16>, [____, ____, 0xa8, 0xa8, 0xa8]>;
defm V_CMPX : Conditions<IntegerConditions, "U16", ToExec<CompareI16>, [____, ____, 0xb8, 0xb8, 0xb8]>;

//===-- Classes -----------------------------------------------------------===//

//                                                GFX6  GFX7  GFX8  GFX9  GFX10
defm V_CMP_CLASS_F32  : Row<ToMask<ClassifyF32>, [0x88, 0x88, 0x10, 0x10, 0x88]>;
defm V_CMPX_CLASS_F32 : Row<ToExec<ClassifyF32>, [0x98, 0x98, 0x11, 0x11, 0x98]>;
defm V_CMP_CLASS_F64  : Row<ToMask<ClassifyF64>, [0xa8, 0xa8, 0x12, 0x12, 0xa8]>, DoubleRate;
defm V_CMPX_CLASS_F64 : Row<ToExec<ClassifyF64>, [0xb8, 0xb8, 0x13, 0x13, 0xb8]>, DoubleRate;
defm V_CMP_CLASS_F16  : Row<ToMask<ClassifyF16>, [____, ____, 0x14, 0x14, 0x8f]>;
defm V_CMPX_CLASS_F16 : Row<ToExec<ClassifyF16>, [____, ____, 0x15, 0x15, 0x9f]>;
