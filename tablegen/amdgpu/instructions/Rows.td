// How a line of an opcode table becomes instructions and encodings:
//
//   defm V_ADD_F32 : Row<VOP2<F32_F32_F32>, [0x03, 0x03, 0x01, 0x01, 0x03, 0x03]>, Commutes;
//        operation       its forms           GFX6  GFX7  GFX8  GFX9  GFX10 GFX11   traits
//
// Each form that some generation has becomes an instruction, with an Encoding for each of those generations.

//===-- Layouts -----------------------------------------------------------===//

// The layout that a form has in some generations. `constants` adds to the form's.
class On<Generations generations, Format layout, dag constants = (fields)> {
  Generations When = generations;
  Format Layout = layout;
  dag Fields = constants;
  // Added to an opcode that is below `LongOpcode`.
  int OpcodeBase = 0;
  bit takesLongOpcodes = false;
  bit isNeverDecoded = false;
  bit isChosenByRule = false;
  bit printsSuffix = true;
}
defvar LongOpcode = 0x100;

// For bits that the decoder gives to another form.
class OnlyEncodedOn<Generations generations, Format layout> : On<generations, layout> {
  let isNeverDecoded = true;
}

class UnsuffixedOn<Generations generations, Format layout, dag constants = (fields)>
    : On<generations, layout, constants> {
  let printsSuffix = false;
}

class Everywhere<Format layout> {
  list<On> Layouts = [On<GFX6_7, layout>, On<GFX8_9, layout>, On<GFX10_11, layout>];
}

//===-- Forms -------------------------------------------------------------===//

// What all instructions of a format share. `unit` and `format` name bits of InstSI.
class FormatFamily<string unit, string format, int size, SchedWrite cost, AsmVariant variant = PlainVariant> {
  string Unit = unit;
  string FormatBit = format;
  int Size = size;
  SchedWrite Cost = cost;
  AsmVariant Variant = variant;
  string Segment = "";
  bit isDPP = !eq(format, "DPP");
}

class Access<bit loads, bit stores> {
  bit Loads = loads;
  bit Stores = stores;
}
def NoAccess : Access<false, false>;
def LoadAccess : Access<true, false>;
def StoreAccess : Access<false, true>;
def LoadStoreAccess : Access<true, true>;
def AtomicAccess : Access<true, true>;
// Between memory and LDS, with no register between them.
def LdsTransfer : Access<true, true>;

// glc, the lowest bit of `$cpol`, asks an atomic for the old value.
defvar ClearBit = {0};
defvar SetBit = {1};
defvar WithoutGlc = (fields ClearBit:$cpol);
defvar WithGlc = (fields SetBit:$cpol);

// One way to write an operation, which is one opcode in MIR. `text` follows the mnemonic.
class Form<FormatFamily family, string suffix, dag outputs, dag inputs, string text, list<On> layouts,
           dag constants = (fields), string constraints = "", list<Register> uses = [], list<Register> defs = [],
           Access access = NoAccess> {
  FormatFamily Kind = family;
  string Suffix = suffix;
  dag Outputs = outputs;
  dag Inputs = inputs;
  string Text = text;
  list<On> Layouts = layouts;
  dag Fields = constants;
  string Constraints = constraints;
  list<Register> Uses = uses;
  list<Register> Defs = defs;
  Access Memory = access;

  // Masks of generations: those that may have it, and those whose decoder gives its bits to another form.
  int Within = AllGenerations;
  int UndecodedIn = 0;
  // Those in which it has a layout, and one that takes long opcodes.
  int Covers = !and(Within, !foldl(0, Layouts, mask, on, !or(mask, on.When.Mask)));
  int CoversLong = !and(Within, !foldl(0, Layouts, mask, on, !if(on.takesLongOpcodes, !or(mask, on.When.Mask), mask)));

  // In addition to what the row needs.
  list<Predicate> Needs = [];
  string AddressMode = "";
  // What the mnemonic gains with a short opcode, and with a long one.
  string PrintedSuffix = "";
  string LongSuffix = "";
  // A twin uses the encodings of the form with the suffix `Original`.
  bit isTwin = false;
  string Original = suffix;
  bit mayRaiseFPException = false;
  bit isReMaterializable = false;
  bit isConvergent = family.isDPP;
}

// A form that only the compiler tells from the original.
class Twin<Form original, string suffix, list<Register> uses = original.Uses, string constraints = original.Constraints,
           list<Predicate> needs = []>
    : Form<original.Kind, original.Suffix#suffix, original.Outputs, original.Inputs, "", [],
           (fields), constraints, uses, original.Defs, original.Memory> {
  let isTwin = true;
  let Original = original.Suffix;
  let Covers = original.Covers;
  let Needs = needs;
  let AddressMode = original.AddressMode;
  let isReMaterializable = original.isReMaterializable;
}

// All the forms of an operation.
class Signature<list<Form> forms> {
  list<Form> Forms = forms;
}

// " $first, $second, …"
class OperandText<dag operands> {
  string Text = !interleave(!foreach(index, !range(!size(operands)), " $" # !getdagname(operands, index)), ",");
}

class VectorRegisters<int size> {
  RegisterClass Class = !cast<RegisterClass>(!if(!le(size, 32), "VGPR_32", "VReg_"#size));
}

//===-- Rows --------------------------------------------------------------===//

class RowInstruction<Form form, string operation, list<Predicate> predicates = []>
    : InstSI<form.Outputs, form.Inputs, operation> {
  // The operation that gives the same result with the first two sources swapped, if it is another.
  string Reverse = "";
  string AddressMode = form.AddressMode;

  let Predicates = predicates;
  let Constraints = form.Constraints;
  let Uses = form.Uses;
  let Defs = form.Defs;
  let Size = form.Kind.Size;
  let SchedRW = [form.Kind.Cost];
  let mayRaiseFPException = form.mayRaiseFPException;
  let isReMaterializable = form.isReMaterializable;
  let isConvergent = form.isConvergent;

  let mayLoad = form.Memory.Loads;
  let mayStore = form.Memory.Stores;
  let IsAtomicRet = !and(!eq(form.Memory, AtomicAccess), !not(!empty(form.Outputs)));
  let IsAtomicNoRet = !and(!eq(form.Memory, AtomicAccess), !empty(form.Outputs));
  let IsLdsTransfer = !eq(form.Memory, LdsTransfer);

  defvar unit = form.Kind.Unit;
  let SALU = !eq(unit, "SALU");
  let VALU = !eq(unit, "VALU");
  let SMRD = !eq(unit, "SMRD");
  let VMEM = !eq(unit, "VMEM");

  defvar format = form.Kind.FormatBit;
  let SOP1 = !eq(format, "SOP1");
  let SOP2 = !eq(format, "SOP2");
  let SOPC = !eq(format, "SOPC");
  let SOPK = !eq(format, "SOPK");
  let SOPP = !eq(format, "SOPP");
  let VOP1 = !eq(format, "VOP1");
  let VOP2 = !eq(format, "VOP2");
  let VOPC = !eq(format, "VOPC");
  let VOP3 = !or(!eq(format, "VOP3"), !eq(format, "VOP3P"));
  let VOP3P = !eq(format, "VOP3P");
  let SDWA = !eq(format, "SDWA");
  let DPP = form.Kind.isDPP;
  let VOPD = !eq(format, "VOPD");
  let VINTERP = !eq(format, "VINTERP");
  let LDSDIR = !eq(format, "LDSDIR");
  let VINTRP = !eq(format, "VINTRP");
  let MUBUF = !eq(format, "MUBUF");
  let MTBUF = !eq(format, "MTBUF");
  let MIMG = !eq(format, "MIMG");
  let FLAT = !eq(format, "FLAT");
  let DS = !eq(format, "DS");
  let EXP = !eq(format, "EXP");
  let FlatGlobal = !eq(form.Kind.Segment, "global");
  let FlatScratch = !eq(form.Kind.Segment, "scratch");
}

class RowEncoding<string name, Form form, On on, int opcode, list<Predicate> predicates, string mnemonic,
                  int when = 0, bit isLong = !ge(opcode, LongOpcode)>
    : Encoding<!cast<Instruction>(name#form.Suffix), on.Layout, !if(isLong, opcode, !add(on.OpcodeBase, opcode)),
               predicates,
               mnemonic # !if(on.printsSuffix, !if(isLong, form.LongSuffix, form.PrintedSuffix), "") # form.Text> {
  let Variant = form.Kind.Variant;
  let Fields = !con(form.Fields, on.Fields);
  let isChosenByRule = on.isChosenByRule;
  let isNeverDecoded = !or(on.isNeverDecoded, !ne(!and(form.UndecodedIn, when), 0));
}

// What a row says of each generation.
class Cells<list<int> numbers, list<string> names, list<list<string>> aliases> {
  list<int> Opcodes = numbers # !listsplat(numbers[!sub(!size(numbers), 1)], !sub(!size(Columns), !size(numbers)));
  list<string> Mnemonics = !foldl(names, !filter(at, Columns, !ge(at.Column, !size(names))), earlier, at,
                                  earlier # [!foldl(earlier[!sub(at.Column, 1)], at.Respellings, spelling, pair,
                                                    !subst(pair[0], pair[1], spelling))]);

  // As masks: those with a long opcode, a short one, another mnemonic than the one before, and any difference.
  int Long = !foldl(0, Columns, mask, at, !if(!ge(Opcodes[at.Column], LongOpcode), !or(mask, at.Mask), mask));
  int Short = !xor(Long, !foldl(0, Columns, mask, at, !if(!ge(Opcodes[at.Column], 0), !or(mask, at.Mask), mask)));
  int Renamed = !foldl(0, !tail(Columns), mask, at,
                       !if(!eq(Mnemonics[at.Column], Mnemonics[!sub(at.Column, 1)]), mask, !or(mask, at.Mask)));
  int Changes = !foldl(Renamed, !tail(Columns), mask, at,
                       !if(!eq(Opcodes[at.Column], Opcodes[!sub(at.Column, 1)]), mask, !or(mask, at.Mask)));

  list<list<string>> Aliases =
      !foreach(at, Columns, aliases[!if(!lt(at.Column, !size(aliases)), at.Column, !sub(!size(aliases), 1))]
                              # !if(!or(!empty(at.Respellings), !eq(!and(Renamed, at.Mask), 0)), []<string>,
                                    [Mnemonics[!sub(at.Column, 1)]]));
}

// Neighbouring generations share an Encoding where they agree.
class Split<Generations whole, int present, int changes> {
  defvar breaks = !or(changes, !xor(present, !shl(present, 1)));
  defvar agree = !eq(!and(breaks, whole.Mask, !shl(whole.Mask, 1)), 0);
  list<Generations> Parts = !filter(part, !if(agree, [whole], whole.Parts), !ne(!and(part.Mask, present), 0));
}

class OnlyIn<int generations> {
  list<Predicate> Predicates = !foreach(other, !filter(at, Columns, !eq(!and(at.Mask, generations), 0)),
                                        !cast<Predicate>("isNot"#other));
}

// `opcodes`, the mnemonics if they are `spelled` otherwise than the name, and the `aliases` that the assembler also
// takes: each of these lists goes by generation, and stops where no later one differs. `needs` is what a processor
// must have besides its generation.
multiclass Row<Signature signature, list<int> opcodes, list<Predicate> needs = [], list<string> spelled = [],
               list<list<string>> aliases = [[]<string>]> {
  assert !le(!size(opcodes), !size(Columns)), NAME # " has more opcodes than there are generations";
  // MIR marks the rows that only restate an operation with other operands.
  defvar operation = !foldl(!tolower(NAME), ["_gfx9", "_gfx80", "_gfx11", "_opsel", "_inreg"], name, mark,
                            !subst(mark, "", name));
  defvar cells = Cells<opcodes, !if(!empty(spelled), [operation], spelled), aliases>;

  foreach form = signature.Forms in {
    defvar present = !or(!and(cells.Short, form.Covers), !and(cells.Long, form.CoversLong));
    defvar required = needs # form.Needs;
    if present then {
      def NAME#form.Suffix : RowInstruction<form, operation, OnlyIn<present>.Predicates # required> {
        let EncodedAs = !if(form.isTwin, !cast<Instruction>(NAME#form.Original), ?);
      }
      foreach on = form.Layouts in
        foreach when = Split<on.When, present, !or(cells.Changes, form.UndecodedIn)>.Parts in
          def : RowEncoding<NAME, form, on, cells.Opcodes[when.Column], [when.Condition] # required,
                            cells.Mnemonics[when.Column], when.Mask> {
            let Aliases = cells.Aliases[when.Column];
          }
    }
  }
}

//===-- Traits, which follow a row ----------------------------------------===//

class Reads<list<Register> registers> { list<Register> Uses = registers; }
class Writes<list<Register> registers> { list<Register> Defs = registers; }
class Updates<list<Register> registers> : Reads<registers>, Writes<registers>;
class Costs<SchedWrite cost> { list<SchedReadWrite> SchedRW = [cost]; }

class Commutes { bit isCommutable = true; }
class CommutesTo<string reverse> : Commutes { string Reverse = reverse; }
class Compares { bit isCompare = true; }
// Running it again gives the same result.
class Repeatable { bit isReMaterializable = true; }
class Unrepeatable { bit isReMaterializable = false; }
class Cheap : Repeatable { bit isAsCheapAsAMove = true; }
class MovesImmediate { bit isMoveImm = true; }

class SideEffects { bit hasSideEffects = true; }
class OrdersMemory : SideEffects {
  bit mayLoad = true;
  bit mayStore = true;
}
class CrossLane : Unrepeatable { bit isConvergent = true; }
