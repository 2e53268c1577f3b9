// How an instruction is written as bytes and as text. The encoder, decoder, printer and assembly parser are all
// generated from these records.

#ifndef CORE_ENCODING_TD
#define CORE_ENCODING_TD

//===-- Code that the target supplies -------------------------------------===//

// Parses and prints one kind of operand: a member, named as the def, of the generated interface `OperandSyntaxes`.
class OperandSyntax;

// Turns an operand into the number in its field, and back: a member of the generated `OperandCoders`.
class OperandCoder;

// Checks a whole instruction for what no single operand shows: a member of the generated `InstructionRules`.
class InstructionRule;

// What an operand type that is no AsmOperand gets, by whether it takes registers.
def RegisterSyntax : OperandSyntax;
def RegisterCoder : OperandCoder;
def IntegerSyntax : OperandSyntax;
def UnsignedCoder : OperandCoder;

//===-- Operands ----------------------------------------------------------===//

// Mixed into an Operand or a RegisterOperand.
class AsmOperand<OperandSyntax syntax, OperandCoder coder = UnsignedCoder> {
  OperandSyntax Syntax = syntax;
  OperandCoder Coder = coder;
  // The words that can open it, if it is a modifier. Modifiers follow the other operands in any order, and print
  // their own leading space.
  list<string> Keywords = [];
  bit isOptional = false;
  // Its value where the text or the bits leave it out.
  int Default = 0;
  // It needs no field: its coder appends it to the instruction.
  bit isTrailing = false;
  // It needs no field: its syntax keeps the value in other operands.
  bit isHeldElsewhere = false;
  // Its syntax also writes the operand that follows it, which the text therefore does not name.
  bit coversNext = false;
  // Only some of its bits need a place: it is a set of flags, and a format may lack some.
  bit isFlagSet = false;
  // A modifier that takes several of its keywords at once.
  bit isRepeatable = false;
  // A modifier that may also stand among the other operands.
  bit mayComeEarly = false;
}

// A word of assembly that stands for a number, on the processors that satisfy the predicates.
class NamedValue<string name, int value, list<Predicate> predicates = []> {
  string Name = name;
  int Value = value;
  list<Predicate> Predicates = predicates;
}

// A register that is not one of a numbered file, with its code.
class NamedRegister<Register register, list<Predicate> predicates = [], int number = register.HWEncoding>
    : NamedValue<register.AsmName, number, predicates> {
  Register Reg = register;
}

// Becomes a constant of the same name in names.ts, for the target's syntaxes.
class NamedValues<list<NamedValue> values> {
  list<NamedValue> Values = values;
}

// The numbers from 0 on, in the order of their names.
class Enumeration<list<string> names, string prefix = "">
    : NamedValues<!foreach(index, !range(names), NamedValue<prefix#names[index], index>)>;

//===-- Instructions ------------------------------------------------------===//

def fields;
def ignored;

// A layout of bits, as a manual draws it. Declare each field as `bits<N> name;`, and place it with
// `let Inst{7-0} = name;`. A bit left unset is written as 0 and ignored when read. Bytes are little-endian.
//
// For each Encoding, a field holds the first of these that exists:
//   - what the Encoding's `Fields` says;
//   - the Encoding's `Op`, if the field is called `op`;
//   - the instruction's operand of the same name;
//   - zero.
class Format<int size> {
  int Size = size;
  field bits<192> Inst;
  // Fields that the decoder ignores when the instruction has no operand for them.
  list<string> IgnoredIfUnused = [];
  // As an Encoding's, which overrides it field by field.
  dag Fields = (fields);
  list<InstructionRule> Rules = [];
}

// Tells apart the forms that share a mnemonic. The text may give the suffix or leave it out, whether or not it is
// printed. Without it, the lowest rank that fits the operands wins.
class AsmVariant<string suffix, int rank> {
  string Suffix = suffix;
  int Rank = rank;
}
def PlainVariant : AsmVariant<"", 0>;

// The bits and the text of an instruction on the processors that satisfy the predicates. An instruction whose field
// `EncodedAs` names another with the same operands is written as that one. An operand that has neither bits nor text
// is a copy of the one it is tied to, or has its default.
class Encoding<Instruction instruction, Format format, int op, list<Predicate> predicates, string text> {
  Instruction Instr = instruction;
  Format Layout = format;
  int Op = op;
  list<Predicate> Predicates = predicates;

  // The mnemonic as printed, then the operands:
  //   $name, ${name}   an operand
  //   ${name:Type}     an operand, written and coded as another operand type
  //   ${:Type}         text that stands for no operand, such as an implicit register
  //   word             itself; after the last comma-separated operand, a modifier that must be given
  string AsmString = text;
  AsmVariant Variant = PlainVariant;
  // Other mnemonics that the parser takes, without the variant's suffix.
  list<string> Aliases = [];

  // Exceptions to the format's rule for fields:
  //   1:$offen            a constant; an operand of that name must have this code, even if it has no field
  //   {1, ?}:$cpol        only these low bits are constant, and the operand supplies the rest
  //   "sdst":$vdst        the field `vdst` holds the operand `sdst`
  //   ?:$vaddr            written as 0 and ignored when read
  //   (ignored 1):$high   written as 1 and ignored when read
  dag Fields = (fields);

  // In addition to those of the format.
  list<InstructionRule> Rules = [];
  // Of two encodings that match the same bytes, the decoder takes the one that fixes more bits. Any other overlap is a
  // mistake, unless one is never decoded, or both are chosen by rule: the decoder then takes the first that its rules
  // accept, or else the one in which they blame the latest operand.
  bit isNeverDecoded = false;
  bit isChosenByRule = false;
}

#endif
