// Vector comparisons, which give a lane mask. V_CMPX writes it to exec as well, and from GFX10 on to exec alone: MIR
// calls those forms `_nosdst`. V_CMPS raises an exception for a quiet NaN too.

include "amdgpu/instructions/forms/VectorCompares.td"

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
    // From GFX10 on there is no 16-bit integer comparison with a constant outcome.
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

//                                                                         GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm V_CMP   : Conditions<OrderedConditions,   "F32", ToMask<CompareF32>, [0x00, 0x00, 0x40, 0x40, 0x00, 0x10]>;
defm V_CMP   : Conditions<UnorderedConditions, "F32", ToMask<CompareF32>, [0x08, 0x08, 0x48, 0x48, 0x08, 0x18]>;
defm V_CMPX  : Conditions<OrderedConditions,   "F32", ToExec<CompareF32>, [0x10, 0x10, 0x50, 0x50, 0x10, 0x90]>;
defm V_CMPX  : Conditions<UnorderedConditions, "F32", ToExec<CompareF32>, [0x18, 0x18, 0x58, 0x58, 0x18, 0x98]>;
defm V_CMP   : Conditions<OrderedConditions,   "F64", ToMask<CompareF64>, [0x20, 0x20, 0x60, 0x60, 0x20, 0x20]>;
defm V_CMP   : Conditions<UnorderedConditions, "F64", ToMask<CompareF64>, [0x28, 0x28, 0x68, 0x68, 0x28, 0x28]>;
defm V_CMPX  : Conditions<OrderedConditions,   "F64", ToExec<CompareF64>, [0x30, 0x30, 0x70, 0x70, 0x30, 0xa0]>;
defm V_CMPX  : Conditions<UnorderedConditions, "F64", ToExec<CompareF64>, [0x38, 0x38, 0x78, 0x78, 0x38, 0xa8]>;
defm V_CMPS  : Conditions<OrderedConditions,   "F32", ToMask<CompareF32>, [0x40, 0x40, ____, ____, ____]>;
defm V_CMPS  : Conditions<UnorderedConditions, "F32", ToMask<CompareF32>, [0x48, 0x48, ____, ____, ____]>;
defm V_CMPSX : Conditions<OrderedConditions,   "F32", ToExec<CompareF32>, [0x50, 0x50, ____, ____, ____]>;
defm V_CMPSX : Conditions<UnorderedConditions, "F32", ToExec<CompareF32>, [0x58, 0x58, ____, ____, ____]>;
defm V_CMPS  : Conditions<OrderedConditions,   "F64", ToMask<CompareF64>, [0x60, 0x60, ____, ____, ____]>;
defm V_CMPS  : Conditions<UnorderedConditions, "F64", ToMask<CompareF64>, [0x68, 0x68, ____, ____, ____]>;
defm V_CMPSX : Conditions<OrderedConditions,   "F64", ToExec<CompareF64>, [0x70, 0x70, ____, ____, ____]>;
defm V_CMPSX : Conditions<UnorderedConditions, "F64", ToExec<CompareF64>, [0x78, 0x78, ____, ____, ____]>;
defm V_CMP   : Conditions<OrderedConditions,   "F16", ToMask<CompareF16>, [____, ____, 0x20, 0x20, 0xc8, 0x00]>;
defm V_CMP   : Conditions<UnorderedConditions, "F16", ToMask<CompareF16>, [____, ____, 0x28, 0x28, 0xe8, 0x08]>;
defm V_CMPX  : Conditions<OrderedConditions,   "F16", ToExec<CompareF16>, [____, ____, 0x30, 0x30, 0xd8, 0x80]>;
defm V_CMPX  : Conditions<UnorderedConditions, "F16", ToExec<CompareF16>, [____, ____, 0x38, 0x38, 0xf8, 0x88]>;

//===-- Integers ----------------------------------------------------------===//

//                                                                      GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm V_CMP  : Conditions<IntegerConditions, "I32", ToMask<CompareI32>, [0x80, 0x80, 0xc0, 0xc0, 0x80, 0x40]>;
defm V_CMPX : Conditions<IntegerConditions, "I32", ToExec<CompareI32>, [0x90, 0x90, 0xd0, 0xd0, 0x90, 0xc0]>;
defm V_CMP  : Conditions<IntegerConditions, "I64", ToMask<CompareI64>, [0xa0, 0xa0, 0xe0, 0xe0, 0xa0, 0x50]>;
defm V_CMPX : Conditions<IntegerConditions, "I64", ToExec<CompareI64>, [0xb0, 0xb0, 0xf0, 0xf0, 0xb0, 0xd0]>;
defm V_CMP  : Conditions<IntegerConditions, "U32", ToMask<CompareI32>, [0xc0, 0xc0, 0xc8, 0xc8, 0xc0, 0x48]>;
defm V_CMPX : Conditions<IntegerConditions, "U32", ToExec<CompareI32>, [0xd0, 0xd0, 0xd8, 0xd8, 0xd0, 0xc8]>;
defm V_CMP  : Conditions<IntegerConditions, "U64", ToMask<CompareI64>, [0xe0, 0xe0, 0xe8, 0xe8, 0xe0, 0x58]>;
defm V_CMPX : Conditions<IntegerConditions, "U64", ToExec<CompareI64>, [0xf0, 0xf0, 0xf8, 0xf8, 0xf0, 0xd8]>;
defm V_CMP  : Conditions<IntegerConditions, "I16", ToMask<CompareI16>, [____, ____, 0xa0, 0xa0, 0x88, 0x30]>;
defm V_CMPX : Conditions<IntegerConditions, "I16", ToExec<CompareI16>, [____, ____, 0xb0, 0xb0, 0x98, 0xb0]>;
defm V_CMP  : Conditions<IntegerConditions, "U16", ToMask<CompareI16>, [____, ____, 0xa8, 0xa8, 0xa8, 0x38]>;
defm V_CMPX : Conditions<IntegerConditions, "U16", ToExec<CompareI16>, [____, ____, 0xb8, 0xb8, 0xb8, 0xb8]>;

//===-- Classes -----------------------------------------------------------===//

//                                                GFX6  GFX7  GFX8  GFX9  GFX10 GFX11
defm V_CMP_CLASS_F32  : Row<ToMask<ClassifyF32>, [0x88, 0x88, 0x10, 0x10, 0x88, 0x7e]>;
defm V_CMPX_CLASS_F32 : Row<ToExec<ClassifyF32>, [0x98, 0x98, 0x11, 0x11, 0x98, 0xfe]>;
defm V_CMP_CLASS_F64  : Row<ToMask<ClassifyF64>, [0xa8, 0xa8, 0x12, 0x12, 0xa8, 0x7f]>, DoubleRate;
defm V_CMPX_CLASS_F64 : Row<ToExec<ClassifyF64>, [0xb8, 0xb8, 0x13, 0x13, 0xb8, 0xff]>, DoubleRate;
defm V_CMP_CLASS_F16  : Row<ToMask<ClassifyF16>, [____, ____, 0x14, 0x14, 0x8f, 0x7d]>;
defm V_CMPX_CLASS_F16 : Row<ToExec<ClassifyF16>, [____, ____, 0x15, 0x15, 0x9f, 0xfd]>;
