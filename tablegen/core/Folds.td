// Rewrites that simplify, on every target. A constant is always the second input of a commutative operation.

//===-- Identities --------------------------------------------------------===//

foreach op = [add, sub, or, xor, shl, srl, sra] in
  def : Rewrite<(op $x, 0), (the $x)>;
foreach op = [mul, mulhu, and] in
  def : Rewrite<(op $x, 0), (the 0)>;
foreach op = [shl, srl, sra] in
  def : Rewrite<(op 0, $x), (the 0)>;
foreach op = [and, or, smin, smax, umin, umax] in
  def : Rewrite<(op $x, $x), (the $x)>;
foreach op = [sub, xor] in
  def : Rewrite<(op $x, $x), (the 0)>;
def : Rewrite<(and $x, -1), (the $x)>;
def : Rewrite<(or $x, -1), (the -1)>;

//===-- Constants move out and together -----------------------------------===//

def : Rewrite<(sub $x, imm:$c), (add $x, (negate $c))>;
foreach op = [add, mul, and, or, xor] in
  def : Rewrite<(op (op $x, imm:$c), imm:$d), (op $x, (op $c, $d))>;
def : Rewrite<(mul $x, power_of_two:$c), (shl $x, (logarithm $c))>;

def below_16 : ImmRange<0, 15>;
foreach op = [shl, srl, sra] in
  def : Rewrite<(op (op $x, below_16:$c), below_16:$d), (op $x, (add $c, $d))>;
def : Rewrite<(srl (shl i32:$x, below_32:$c), $c), (and $x, (srl -1, $c))>;
def : Rewrite<(shl (srl i32:$x, below_32:$c), $c), (and $x, (shl -1, $c))>;
def : Rewrite<(sra (shl i32:$x, below_32:$c), $c), (sext_inreg $x, (sub 32, $c))>;
def : Rewrite<(sext_inreg (srl i32:$x, 16), 16), (sra $x, 16)>;
def : Rewrite<(sext_inreg (srl i32:$x, 24), 8), (sra $x, 24)>;
def : Rewrite<(add $a, (negate $b)), (sub $a, $b)>;
def : Rewrite<(sub $a, (negate $b)), (add $a, $b)>;
def : Rewrite<(sub (add $a, $b), $b), (the $a)>;
def : Rewrite<(or (and i32:$x, imm:$c), (and $x, imm:$d)), (and $x, (or $c, $d))>;
def : Rewrite<(mul $x, -1), (negate $x)>;
// Shifts look at no more of their count than this.
foreach op = [shl, srl, sra] in {
  def : Rewrite<(op i32:$x, (and $count, 31)), (op $x, $count)>;
  def : Rewrite<(op i64:$x, (and $count, 63)), (op $x, $count)>;
}

//===-- Known bits --------------------------------------------------------===//

def idle_and : PatFrag<(ops $x), (and (i32 $x), imm), "masksNothing">;
def idle_sext_inreg : PatFrag<(ops $x), (sext_inreg (i32 $x), imm), "extendsNothing">;
def : Rewrite<(idle_and $x), (the $x)>;
def : Rewrite<(idle_sext_inreg $x), (the $x)>;
def : Rewrite<(sext_inreg (sext_inreg $x, $bits):$extended, $bits), (the $extended)>;
def decided : Where<"isDecided">;
def decision : Transform<i1>;
foreach op = [seteq, setne, setult, setule] in
  def : Rewrite<(decided (op i32:$x, imm)), (decision)>;
foreach op = [setult, setule] in
  def : Rewrite<(decided (op imm, i32:$x)), (decision)>;
def : Rewrite<(sra (non_negative i32:$x), $count), (srl $x, $count)>;

//===-- Choices and comparisons -------------------------------------------===//

let AddedComplexity = 10 in {
  def : Rewrite<(select -1, $a, $b), (the $a)>;
  def : Rewrite<(select 0, $a, $b), (the $b)>;
  def : Rewrite<(select $c, $a, $a), (the $a)>;
  def : Rewrite<(select $c, $a, (undef)), (the $a)>;
  def : Rewrite<(select $c, (undef), $b), (the $b)>;
  def : Rewrite<(select (invert $c), $a, $b), (select $c, $b, $a)>;
}
def : Rewrite<(select $c, -1, i1:$b), (or $c, $b)>;
def : Rewrite<(select $c, i1:$a, -1), (or (invert $c), $a)>;
def : Rewrite<(select $c, i1:$a, $b), (or (and $c, $a), (and (invert $c), $b))>;

foreach op = [seteq, setne, setlt, setle, setult, setule, and, or, xor, add, mul, shl, srl, sra, sext_inreg] in
  def : Rewrite<(op (select $c, imm:$a, imm:$b), imm:$k), (select $c, (op $a, $k), (op $b, $k))>;
foreach op = [setlt, setle, setult, setule, sub] in
  def : Rewrite<(op imm:$k, (select $c, imm:$a, imm:$b)), (select $c, (op $k, $a), (op $k, $b))>;
def : Rewrite<(and (select $c, -1, 0), i32:$x), (select $c, $x, 0)>;
def : Rewrite<(and (select $c, 0, -1), i32:$x), (select $c, 0, $x)>;

multiclass Extremes<list<Operation> comparisons, Operation least, Operation greatest> {
  foreach less = comparisons in {
    def : Rewrite<(select (less i32:$a, $b), $a, $b), (least $a, $b)>;
    def : Rewrite<(select (less i32:$a, $b), $b, $a), (greatest $a, $b)>;
  }
}
// For a target that has instructions for them.
multiclass FormExtremes {
  defm : Extremes<[setlt, setle], smin, smax>;
  defm : Extremes<[setult, setule], umin, umax>;
}

def : Rewrite<(setlt $x, $x), (the 0)>;
def : Rewrite<(seteq $x, $x), (the -1)>;
def : Rewrite<(setne $x, $x), (the 0)>;
foreach op = [seteq, setne] in {
  def : Rewrite<(op (and (srl i32:$x, below_32:$n), imm:$mask), 0), (op (and $x, (shl $mask, $n)), 0)>;
  def : Rewrite<(op (xor i32:$a, $b), 0), (op $a, $b)>;
}
def : Rewrite<(setult $x, 0), (the 0)>;
def : Rewrite<(setult 0, $x), (setne $x, 0)>;

// With its inputs swapped, each of a pair is the opposite of the other.
defvar Opposites = [[seteq, setne], [setlt, setle], [setult, setule], [fcmp_oeq, fcmp_une], [fcmp_one, fcmp_ueq],
                    [fcmp_ord, fcmp_uno], [fcmp_olt, fcmp_ule], [fcmp_ole, fcmp_ult]];
foreach pair = Opposites in
  foreach side = [0, 1] in
    def : Rewrite<(invert (pair[side] $a, $b)), (pair[!sub(1, side)] $b, $a)>;

//===-- Floats ------------------------------------------------------------===//

def : Rewrite<(trunc (anyext $x)), (the $x)>;
def : Rewrite<(anyext (trunc $x)), (the $x)>;
def invertible : ImmLeaf<"hasExactReciprocal">;
def exactReciprocal : Transform<T>;
def : Rewrite<(fdiv $x, invertible:$c), (fmul $x, (exactReciprocal $c))> { let AddedComplexity = 20; }

def : Rewrite<(fneg (fneg $x)), (the $x)>;
def : Rewrite<(fabs (fneg $x)), (fabs $x)>;
def : Rewrite<(fabs (fabs $x)), (fabs $x)>;

// What arithmetic gives is canonical already.
def : Rewrite<(fcanonicalize plain_float:$x), (the $x)>;
foreach op = [fadd, fsub, fmul] in
  def : Rewrite<(fcanonicalize (op $a, $b):$result), (the $result)>;
foreach op = [fpextend, fpround, sint_to_fp, uint_to_fp, fcanonicalize] in
  def : Rewrite<(fcanonicalize (op $a):$result), (the $result)>;
def : Rewrite<(fcanonicalize (fma $a, $b, $c):$result), (the $result)>;
foreach op = [fminnum, fmaxnum] in
  foreach other = [(fcanonicalize $b), (the plain_float)] in
    def : Rewrite<(fcanonicalize (op (fcanonicalize $a), other):$result), (the $result)>;
