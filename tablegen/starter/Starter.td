// Starter: a 32-bit load/store machine with 16 registers. This one file gives it a compiler, an assembler and a
// disassembler. The classes are explained in core/Cpu.td, core/Encoding.td and core/Patterns.td.

include "core/Cpu.td"

def : Processor<"generic", []>;

//===-- Registers ---------------------------------------------------------===//

foreach number = !range(16) in
  def R#number : Register<"r"#number> { let HWEncoding = number; }

// The allocator takes them in this order, and passes over those that have a role below.
def GPR : RegisterClass<"Starter", [i32], 32, (sequence "R%u", 0, 15)>;
def GPRBank : RegisterBank<"GPR", [GPR]>;

//===-- Operands, and how symbols get into them ---------------------------===//

def Address : Base<GPR>;
def Signed16 : Immediate<16, true>;
def Upper16 : Immediate<16, false>;
// In bytes, of which the two lowest bits are always 0.
def Label : Distance<18, 2>;

def R_32 : DataRelocation<1, 4>;
def R_LABEL : Relocation<2, Label>;
def R_LO : Relocation<3, Signed16, "lo">;
// The low half is added with its sign, so the high half rounds.
def R_HI : Relocation<4, Upper16, "hi"> { let Bias = 0x8000; let Shift = 16; }

//===-- Layouts -----------------------------------------------------------===//

// A field holds the operand of the same name, and `op` the instruction's number.
class Word : Format<4> {
  bits<8> op;
  let Inst{7-0} = op;
}
def Registers3 : Word { bits<4> rd; bits<4> ra; bits<4> rb; let Inst{19-8} = {rb, ra, rd}; }
def WithNumber : Word { bits<4> rd; bits<4> ra; bits<16> number; let Inst{31-8} = {number, ra, rd}; }
def TwoSources : Word { bits<4> rb; bits<4> ra; bits<16> number; let Inst{31-8} = {number, ra, rb}; }

//===-- Instructions ------------------------------------------------------===//

class Plain<dag outputs, dag inputs> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Size = 4;
}

// Gives an instruction its bits and its text. The mnemonic is its name in lower case.
class Written<Instruction instruction, Format format, int op, string operands>
    : Encoding<instruction, format, op, [], !tolower(!cast<string>(instruction))#" "#operands>;

multiclass Arithmetic<int op> {
  def NAME : Plain<(outs GPR:$rd), (ins GPR:$ra, GPR:$rb)>;
  def : Written<!cast<Instruction>(NAME), Registers3, op, "$rd, $ra, $rb">;
}
multiclass Load<int op> {
  let mayLoad = true in def NAME : Plain<(outs GPR:$rd), (ins Address:$ra, Signed16:$number)>;
  def : Written<!cast<Instruction>(NAME), WithNumber, op, "$rd, $ra">;
}
multiclass Store<int op> {
  let mayStore = true in def NAME : Plain<(outs), (ins GPR:$rb, Address:$ra, Signed16:$number)>;
  def : Written<!cast<Instruction>(NAME), TwoSources, op, "$rb, $ra">;
}
multiclass Branch<int op> {
  let isBranch = true, isTerminator = true in def NAME : Plain<(outs), (ins GPR:$ra, GPR:$rb, Label:$number)>;
  def : Written<!cast<Instruction>(NAME), TwoSources, op, "$ra, $rb, $number">;
}

defm ADD  : Arithmetic<0x01>;
defm SUB  : Arithmetic<0x02>;
defm AND  : Arithmetic<0x03>;
defm OR   : Arithmetic<0x04>;
defm XOR  : Arithmetic<0x05>;
// Shifts take their count modulo 32.
defm SHL  : Arithmetic<0x06>;
defm SHR  : Arithmetic<0x07>;
defm SAR  : Arithmetic<0x08>;
defm MUL  : Arithmetic<0x09>;
// The high word of the product, unsigned and signed.
defm MULHU : Arithmetic<0x0a>;
defm MULHS : Arithmetic<0x0b>;
// 1 if $ra is less than $rb, signed and unsigned, and otherwise 0.
defm SLT  : Arithmetic<0x0c>;
defm SLTU : Arithmetic<0x0d>;

def ADDI : Plain<(outs GPR:$rd), (ins GPR:$ra, Signed16:$number)>;
def : Written<ADDI, WithNumber, 0x10, "$rd, $ra, $number">;
// Puts the number in the high half.
def LUI : Plain<(outs GPR:$rd), (ins Upper16:$number)>;
def : Written<LUI, WithNumber, 0x11, "$rd, $number">;

// Bytes and halves load with zeros above.
defm LB : Load<0x20>;
defm LH : Load<0x21>;
defm LW : Load<0x22>;
defm SB : Store<0x24>;
defm SH : Store<0x25>;
defm SW : Store<0x26>;

defm BEQ : Branch<0x30>;
defm BNE : Branch<0x31>;
defm BLT : Branch<0x32>;
defm BGE : Branch<0x33>;

let isTerminator = true, isBarrier = true in {
  let isBranch = true in def JUMP : Plain<(outs), (ins Label:$number)>;
  let isReturn = true in def RET : Plain<(outs), (ins)>;
}
// A call leaves the return address in r15.
let isCall = true, Defs = [R15] in {
  def CALL : Plain<(outs), (ins Label:$number)>;
  def CALLR : Plain<(outs), (ins GPR:$ra)>;
}
def : Written<JUMP, WithNumber, 0x38, "$number">;
def : Written<RET, WithNumber, 0x39, "">;
def : Written<CALL, WithNumber, 0x3a, "$number">;
def : Written<CALLR, WithNumber, 0x3b, "$ra">;

//===-- The calling convention and the frame ------------------------------===//

def StarterCalls : CallingConv {
  let Arguments = [R1, R2, R3, R4];
  let Results = [R1, R2];
  let Preserved = [R7, R8, R9, R10, R11, R12];
  let StackAlignment = 8;
}

def StarterCpu : Cpu<"starter", GPR, StarterCalls> {
  let DataLayout = "e-p:32:32-i64:64-n32-S64";

  let Zero = R0;
  let FramePointer = R12;
  let Scratch = R13;
  let StackPointer = R14;
  let ReturnAddress = R15;

  let Move = (ADDI $to, $from, 0);
  let Load = (LW $to, $base, $offset);
  let Store = (SW $from, $base, $offset);
  let AddSmall = (ADDI $to, $base, $offset);
  let AddLarge = [(LUI $to, (R_HI $offset)), (ADDI $to, $to, (R_LO $offset)), (ADD $to, $to, $base)];
  let Jump = (JUMP $target);
  let Call = (CALL $target);
  let CallIndirect = (CALLR $target);
  let Return = (RET);
  let Nop = (ADDI R0, R0, 0);
  let OppositeBranches = [[BEQ, BNE], [BLT, BGE]];
}

//===-- What the machine lacks, in terms of what it has -------------------===//

defm : Expand64BitIntegers;
defm : ExpandMinimumAndMaximum<i32>;
defm : ExpandFunnelShift;
defm : ExpandBitCounts;
defm : ExpandReversals;
defm : DivisionByRuntime<i32, "si">;
defm : DivisionByRuntime<i64, "di">;

//===-- Patterns: of those that fit, the largest wins ---------------------===//

def small : ImmRange<-32768, 32767>;

def : Pat<(the small:$c), (ADDI R0, $c)>;
def : Pat<(i32 imm:$c), (ADDI (LUI (srl (add $c, 0x8000), 16)), (sext_inreg $c, 16))>;
def : Pat<(the symbol:$s), (ADDI (LUI $s), $s)>;
def : Pat<(the frameindex:$object), (ADDI $object, 0)>;

class Selects<Operation op, Instruction instruction> : Pat<(op $a, $b), (instruction $a, $b)>;
def : Selects<add, ADD>;
def : Selects<sub, SUB>;
def : Selects<and, AND>;
def : Selects<or, OR>;
def : Selects<xor, XOR>;
def : Selects<shl, SHL>;
def : Selects<srl, SHR>;
def : Selects<sra, SAR>;
def : Selects<mul, MUL>;
def : Selects<mulhu, MULHU>;
def : Selects<mulhs, MULHS>;
def : Selects<setlt, SLT>;
def : Selects<setult, SLTU>;
def : Pat<(add $a, small:$c), (ADDI $a, $c)>;
def : Pat<(sext_inreg i32:$x, imm:$bits), (SAR (SHL $x, (sub 32, $bits)), (sub 32, $bits))>;

// A truth value is 0 or 1.
def : Pat<(i1 imm:$c), (ADDI R0, $c)>;
def : Pat<(and i1:$a, $b), (AND $a, $b)>;
def : Pat<(or i1:$a, $b), (OR $a, $b)>;
def : Pat<(xor i1:$a, $b), (XOR $a, $b)>;
def : Pat<(setle $a, $b), (XOR (SLT $b, $a), 1)>;
def : Pat<(setule $a, $b), (XOR (SLTU $b, $a), 1)>;
def : Pat<(seteq $a, $b), (SLTU (XOR $a, $b), 1)>;
def : Pat<(setne $a, $b), (SLTU R0, (XOR $a, $b))>;
def : Pat<(select $condition, $yes, $no), (XOR $no, (AND (XOR $yes, $no), (SUB R0, $condition)))>;

def : Pat<(br $label), (JUMP $label)>;
def : Pat<(brcond $condition, $label), (BNE $condition, R0, $label)>;
def : Pat<(brcond (seteq $a, $b), $label), (BEQ $a, $b, $label)>;
def : Pat<(brcond (setne $a, $b), $label), (BNE $a, $b, $label)>;
def : Pat<(brcond (setlt $a, $b), $label), (BLT $a, $b, $label)>;
def : Pat<(brcond (setle $a, $b), $label), (BGE $b, $a, $label)>;

multiclass Accesses<PatFrag loads, Instruction load, PatFrag stores, Instruction store> {
  def : Pat<(loads $base), (load $base, 0)>;
  def : Pat<(loads (shared (add $base, small:$offset))), (load $base, $offset)>;
  def : Pat<(stores $value, $base), (store $value, $base, 0)>;
  def : Pat<(stores $value, (shared (add $base, small:$offset))), (store $value, $base, $offset)>;
}
defm : Accesses<load1, LB, store1, SB>;
defm : Accesses<load2, LH, store2, SH>;
defm : Accesses<load4, LW, store4, SW>;
