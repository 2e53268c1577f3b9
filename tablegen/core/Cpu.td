// A load/store machine with one file of 32-bit or 64-bit registers. From these records @wavesmith/cpu makes a compiler,
// an assembler and a disassembler, with no TypeScript of the target's own. docs/new-target.md is the guide.
//
// A truth value is held as 0 or 1. On a 64-bit machine a 32-bit value is held sign-extended. The stack grows down.

#ifndef CORE_CPU_TD
#define CORE_CPU_TD

include "core/Target.td"

//===-- Operands ----------------------------------------------------------===//

def ImmediateSyntax : OperandSyntax;
def AddressSyntax : OperandSyntax;
def ImmediateCoder : OperandCoder;

// A number of so many bits. The lowest `LowZeros` of them have to be 0, and the field holds the rest.
class Immediate<int width, bit signed, int lowZeros = 0> : Operand<i32>, AsmOperand<ImmediateSyntax, ImmediateCoder> {
  int Width = width;
  bit isSigned = signed;
  int LowZeros = lowZeros;
  // If it is written as a word: one for each value from 0 on.
  list<string> Names = [];
  let OperandType = "OPERAND_IMMEDIATE";
}

// How many bytes lie from the instruction to a label.
class Distance<int width, int lowZeros> : Immediate<width, true, lowZeros> {
  let OperandType = "OPERAND_PCREL";
}

// The register of an address. The next operand is its offset, and `$base` in the text stands for `offset(base)`.
class Base<RegisterClass registers> : RegisterOperand<registers>, AsmOperand<AddressSyntax, RegisterCoder> {
  let coversNext = true;
}

// A register of which only the low 32 bits are read, so that a 64-bit value need not be narrowed for it.
class LowWord<RegisterClass registers> : RegisterOperand<registers>;

//===-- Relocations -------------------------------------------------------===//

// How a symbol goes into an operand of one type. A pattern that puts a symbol there gets the first for that type.
class Relocation<int type, Immediate operand, string specifier = ""> {
  int Type = type;
  Immediate Field = operand;
  // The `hi` of `%hi(symbol)`. With none, the symbol is written alone.
  string Specifier = specifier;
  // Of a number x, the operand takes the low bits of (x + Bias) >> Shift.
  int Bias = 0;
  int Shift = 0;
}

// How an address goes into data of so many bytes.
class DataRelocation<int type, int bytes> {
  int Type = type;
  int Bytes = bytes;
}

//===-- Sequences ---------------------------------------------------------===//

// A sequence is a list of instructions with all their operands, outputs first, as in `[(ADDI $to, $from, 0)]`.
// An operand is a `$name`, a number, a register, `(RELOCATION $name)` for that part of a number, or this label:
def end_of_sequence;

// An instruction that the passes see as one, and that is written out as a sequence over the names of its operands.
class Expands<list<dag> sequence> {
  list<dag> Expansion = sequence;
}

//===-- Calls -------------------------------------------------------------===//

// Arguments go in these registers a word at a time, and then on the stack. A value of two words starts at an even one
// if it is all on the stack or is a variable argument.
class CallingConv {
  list<Register> Arguments;
  list<Register> Results;
  list<Register> Preserved;
  // In bytes.
  int StackAlignment;
}

// An operation that a function of the runtime library does, where no rewrite applies to it.
class RuntimeFunction<string name, Operation operation, ValueType result, list<ValueType> inputs> {
  string Name = name;
  Operation Op = operation;
  ValueType Result = result;
  list<ValueType> Inputs = inputs;
  list<Predicate> Predicates = [];
}

//===-- The machine -------------------------------------------------------===//

// A description has exactly one. Its first Processor is the one that it gets without -mcpu.
class Cpu<string architecture, RegisterClass registers, CallingConv convention> {
  // The first part of its triples.
  string Architecture = architecture;
  string DataLayout;
  int ElfMachine = 0;
  int ElfFlags = 0;

  // In allocation order. The five registers below are never allocated, nor are the `Reserved` ones.
  RegisterClass Registers = registers;
  CallingConv Convention = convention;
  Register StackPointer;
  Register ReturnAddress;
  // For offsets that no instruction can hold.
  Register Scratch;
  // One that always reads 0, if there is one.
  Register Zero = ?;
  // This one is set aside only in a function whose frame grows as it runs. It has to be preserved by calls.
  Register FramePointer;
  list<Register> Reserved = [];

  // What the passes emit by themselves.
  dag Move;           // $to, $from
  dag Load;           // $to, $base, $offset: a whole register
  dag Store;          // $from, $base, $offset
  dag AddSmall;       // $to, $base, $offset
  list<dag> AddLarge; // $to, $base, $offset: any of 32 bits. $to is not $base.
  dag Jump;           // $target
  dag Call;           // $target
  dag CallIndirect;   // $target
  dag Return;
  dag Nop;
  // Pairs of conditional branches with the same operands, of which exactly one is taken.
  list<list<Instruction>> OppositeBranches;

  // Assembly: the character that opens a comment, and text that is read before every file, such as macros.
  string Comment = "#";
  code Prelude = [{}];
}

//===-- Patterns ----------------------------------------------------------===//

// Orders all earlier accesses before all later ones.
def memory_fence : Intrinsic<"fence", Effect, [], [HasSideEffects]>;
// Shared code selects these two, which move the stack pointer and give the lowest address that is free for use.
def set_stack_pointer : Intrinsic<"stack.set", Effect, [T], [HasSideEffects]>;
def bottom_of_stack : Intrinsic<"stack.bottom", T, [], [HasSideEffects]>;

// How many low bits of a constant are 0.
def trailingZeros : Transform;
def multiple_of_4096 : ImmLeaf<"isMultipleOf4096">;
def multiple_of_65536 : ImmLeaf<"isMultipleOf65536">;

// A load or a store of so many bytes.
class SizedLoad<int bytes> : PatFrag<(ops $address), (load $address)> { let MemoryBytes = bytes; }
class SizedStore<int bytes> : PatFrag<(ops $value, $address), (store $value, $address)> { let MemoryBytes = bytes; }
foreach bytes = [1, 2, 4, 8] in {
  def load#bytes : SizedLoad<bytes>;
  def store#bytes : SizedStore<bytes>;
}

// What IR needs of a machine. `generate` lists those that no pattern, rewrite or runtime function takes in every case.
class NeededOperations<list<Operation> operations, list<int> widths = [0]> {
  list<Operation> Operations = operations;
  // Of the last input, or for a shift of the first. 0 stands for whichever it has.
  list<int> Widths = widths;
}
def : NeededOperations<[constant, symbol, frameindex, br, brcond, sext_inreg, fshr, ctpop, ctlz, cttz, bswap,
                        bitreverse, fpextend, fpround, memory_fence, trap]>;
def : NeededOperations<[and, or, xor], [1, 32, 64]>;
def : NeededOperations<[add, sub, mul, mulhu, mulhs, udiv, sdiv, urem, srem, shl, srl, sra, smin, smax, umin, umax,
                        seteq, setne, setlt, setle, setult, setule, select, fadd, fsub, fmul, fdiv, fneg, fcmp_oeq,
                        fcmp_olt, fp_to_sint, fp_to_uint, sint_to_fp, uint_to_fp], [32, 64]>;

include "core/CpuExpansions.td"

#endif
