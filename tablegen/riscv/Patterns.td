// Selection. A 32-bit value is held sign-extended, which is what the instructions that end in W give.

defm : ExpandMinimumAndMaximum<i32>;
defm : ExpandMinimumAndMaximum<i64>;
defm : ExpandFunnelShift;
defm : ExpandBitCounts;
defm : ExpandReversals;
defm : FloatsByRuntime;

def : Rewrite<(mul_wide $a, $b), (mul (zext $a), (zext $b))>;

let Predicates = [LacksMultiply] in {
  def : Rewrite<(mul i32:$a, $b), (lo (mul (sext $a), (sext $b)))>;
  def : RuntimeFunction<"__muldi3", mul, i64, [i64, i64]>;
  def : Rewrite<(mulhu i32:$a, $b), (hi (mul (zext $a), (zext $b)))>;
  def : Rewrite<(mulhs i32:$a, $b), (hi (mul (sext $a), (sext $b)))>;
}
let Predicates = [LacksDivide] in {
  foreach op = [udiv, urem] in def : Rewrite<(op i32:$a, $b), (lo (op (zext $a), (zext $b)))>;
  foreach op = [sdiv, srem] in def : Rewrite<(op i32:$a, $b), (lo (op (sext $a), (sext $b)))>;
  defm : DivisionByRuntime<i64, "di">;
}

//===-- Constants and addresses -------------------------------------------===//

defvar Least32 = -2147483648;
def small : ImmRange<-2048, 2047>;
// A lui gives the rest, as its sign extension does no harm.
def near_zero : ImmRange<Least32, 0x7ffff7ff>;
def low12 : PatFrag<(ops $c), (sext_inreg $c, 12)>;
def high20 : PatFrag<(ops $c), (and (srl (add $c, 0x800), 12), 0xfffff)>;
def upper_immediate : ImmLeaf<"isMultipleOf4096"> { let Range = [Least32, 0x7fffffff]; }

let AddedComplexity = 2 in {
  def : Pat<(the small:$c), (ADDI X0, $c)>;
  def : Pat<(the upper_immediate:$c), (LUI (high20 $c))>;
}
let AddedComplexity = 1 in
def : Pat<(the near_zero:$c), (ADDI (LUI (high20 $c)), (low12 $c))>;
def : Pat<(i32 imm:$c), (ADDIW (LUI (high20 $c)), (low12 $c))>;
// What is left of a longer one is selected in its turn.
def : Pat<(i64 multiple_of_4096:$c), (SLLI (sra $c, (trailingZeros $c)), (trailingZeros $c))>;
def : Pat<(i64 imm:$c), (ADDI (sub $c, (low12 $c)), (low12 $c))>;

def : Pat<(the symbol:$s), (ADDI (LUI $s), $s)>;
def : Pat<(the frameindex:$object), (ADDI $object, 0)>;

//===-- Arithmetic --------------------------------------------------------===//

multiclass Binary<Operation op, Instruction long, Instruction word> {
  def : Pat<(op i64:$a, $b), (long $a, $b)>;
  def : Pat<(op i32:$a, $b), (word $a, $b)>;
}
defm : Binary<add, ADD, ADDW>;
defm : Binary<sub, SUB, SUBW>;
defm : Binary<mul, MUL, MULW>;
defm : Binary<udiv, DIVU, DIVUW>;
defm : Binary<sdiv, DIV, DIVW>;
defm : Binary<urem, REMU, REMUW>;
defm : Binary<srem, REM, REMW>;
def : Pat<(add i64:$a, small:$c), (ADDI $a, $c)>;
def : Pat<(add i32:$a, small:$c), (ADDIW $a, $c)>;

def : Pat<(mulhu i64:$a, $b), (MULHU $a, $b)>;
def : Pat<(mulhs i64:$a, $b), (MULH $a, $b)>;
def : Pat<(mulhs i32:$a, $b), (SRAI (MUL $a, $b), 32)>;
// With both factors in the high word, the high half of the product is the whole product of the words.
def raised : PatFrag<(ops $x), (concat 0, $x)>;
def : Pat<(mulhu i32:$a, $b), (SRAI (MULHU (raised $a), (raised $b)), 32)>;
def : Pat<(srl (mulhu i32:$a, $b), ImmRange<1, 31>:$count), (SRLI (MULHU (raised $a), (raised $b)), (add $count, 32))>;

multiclass Shift<Operation op, Instruction long, Instruction word, Instruction longBy, Instruction wordBy> {
  defm : Binary<op, long, word>;
  def : Pat<(op i64:$x, imm:$count), (longBy $x, (and $count, 63))>;
  def : Pat<(op i32:$x, imm:$count), (wordBy $x, (and $count, 31))>;
}
defm : Shift<shl, SLL, SLLW, SLLI, SLLIW>;
defm : Shift<srl, SRL, SRLW, SRLI, SRLIW>;
defm : Shift<sra, SRA, SRAW, SRAI, SRAIW>;

multiclass Bitwise<Operation op, Instruction registers, Instruction immediate> {
  def : Pat<(op $a, $b), (registers $a, $b)>;
  def : Pat<(op $a, small:$c), (immediate $a, $c)>;
}
defm : Bitwise<and, AND, ANDI>;
defm : Bitwise<or, OR, ORI>;
defm : Bitwise<xor, XOR, XORI>;

//===-- Parts of a register -----------------------------------------------===//

def long_mask : ImmLeaf<"isLowMask"> { let Range = [0xfff, 0xffffffffffff]; }
def : Pat<(and $x, long_mask:$mask), (steps (sub 64, (maskWidth $mask)):$gap, (SRLI (SLLI $x, $gap), $gap))>;
def : Pat<(sext_inreg $x, imm:$bits), (steps (sub 64, $bits):$gap, (SRAI (SLLI $x, $gap), $gap))>;
def : Pat<(sext_inreg i64:$x, 32), (ADDIW $x, 0)>;

def : Pat<(lo $x), (ADDIW $x, 0)>;
def : Pat<(lo (shared (and $x, ImmRange<0, 2047>:$mask))), (ANDI $x, $mask)>;
def : Pat<(hi $x), (SRAI $x, 32)>;
def : Pat<(concat $x, (shared (sra $x, 31))), (COPY $x)>;
def : Pat<(i64 (zext (non_negative $x))), (COPY $x)>;
def : Pat<(i64 (concat $x, (undef))), (COPY $x)>;
def : Pat<(i64 (zext $x)), (SRLI (SLLI $x, 32), 32)>;
def : Pat<(i64 (zext (shared (lo $x)))), (SRLI (SLLI $x, 32), 32)>;
def : Pat<(i64 (raised $x)), (SLLI $x, 32)>;
def : Pat<(i64 (concat $low, $high)), (OR (zext $low), (SLLI $high, 32))>;
def : Pat<(i64 (shl (shared (zext $x)), below_32:$count)), (SRLI (SLLI $x, 32), (sub 32, $count))>;
def : Pat<(i64 (shl (shared (zext (non_negative $x))), below_32:$count)), (SLLI $x, $count)>;

//===-- Comparisons, choices and branches ---------------------------------===//

def : Pat<(setlt $a, $b), (SLT $a, $b)>;
def : Pat<(setult $a, $b), (SLTU $a, $b)>;
def : Pat<(setlt $a, small:$c), (SLTI $a, $c)>;
def : Pat<(setult $a, small:$c), (SLTIU $a, $c)>;
def : Pat<(setle $a, $b), (XORI (SLT $b, $a), 1)>;
def : Pat<(setule $a, $b), (XORI (SLTU $b, $a), 1)>;
def : Pat<(seteq $a, 0), (SLTIU $a, 1)>;
def : Pat<(setne $a, 0), (SLTU X0, $a)>;
def : Pat<(seteq $a, $b), (SLTIU (xor $a, $b), 1)>;
def : Pat<(setne $a, $b), (SLTU X0, (xor $a, $b))>;

multiclass Condition<Operation op, Instruction branch, dag operands> {
  defvar choice = !cast<Instruction>("PseudoSelect"#branch);
  def : Pat<(brcond (shared (op $a, $b)), $target), !con(!setdagop(operands, branch), (branch $target))>;
  def : Pat<(select (shared (op $a, $b)), $yes, $no), !con(!setdagop(operands, choice), (choice $yes, $no))>;
}
defm : Condition<seteq, BEQ, (ops $a, $b)>;
defm : Condition<setne, BNE, (ops $a, $b)>;
defm : Condition<setlt, BLT, (ops $a, $b)>;
defm : Condition<setult, BLTU, (ops $a, $b)>;
defm : Condition<setle, BGE, (ops $b, $a)>;
defm : Condition<setule, BGEU, (ops $b, $a)>;

def : Pat<(brcond $condition, $target), (BNE $condition, X0, $target)>;
def : Pat<(brcond (invert $condition), $target), (BEQ $condition, X0, $target)>;
def : Pat<(br $target), (PseudoBR $target)>;
def : Pat<(select $condition, $yes, $no), (PseudoSelectBNE $condition, X0, $yes, $no)>;
def : Pat<(select $condition, 1, 0), (COPY $condition)>;
def : Pat<(select $condition, -1, 0), (SUB X0, $condition)>;
def : Pat<(select $condition, 0, 1), (XORI $condition, 1)>;

//===-- Memory ------------------------------------------------------------===//

// An access in each way of forming its address, which is its last input.
multiclass Addressed<dag access, Instruction instruction, dag stored = (ops)> {
  defvar before = !setdagop(stored, instruction);
  foreach mode = [[(the $base), (instruction $base, 0)],
                  [(shared (add $base, small:$offset)), (instruction $base, $offset)],
                  [(the symbol:$s), (instruction (LUI $s), $s)]] in
    def : Pat<!con(access, !setdagop((ops mode[0]), !getdagop(access))), !con(before, mode[1])>;
}

defm : Addressed<(load1), LBU>;
defm : Addressed<(load2), LHU>;
defm : Addressed<(load4), LW>;
defm : Addressed<(load8), LD>;
defm : Addressed<(store1 $value), SB, (ops $value)>;
defm : Addressed<(store2 $value), SH, (ops $value)>;
defm : Addressed<(store4 $value), SW, (ops $value)>;
defm : Addressed<(store8 $value), SD, (ops $value)>;

def : Pat<(memory_fence), (FENCE 3, 3)>;
def : Pat<(trap), (UNIMP)>;
def : Pat<(debugtrap), (EBREAK)>;
