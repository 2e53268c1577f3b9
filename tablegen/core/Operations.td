// The operations that IR is lowered to, for every target.

#ifndef CORE_OPERATIONS_TD
#define CORE_OPERATIONS_TD

class UnaryOperation : Operation<T, [T]>;
class BinaryOperation<list<OperationProperty> properties = []> : Operation<T, [T, T], properties>;
class Comparison<list<OperationProperty> properties = []> : Operation<i1, [T, T], properties>;
class Conversion : Operation<T, [U]>;

let isGeneric = true in {
  //===-- Leaves and plumbing ---------------------------------------------===//

  def constant : Operation<T, []>;
  def undef : Operation<T, []>;
  def symbol : Operation<T, []>;
  def frameindex : Operation<T, []>;
  def label : Operation<Effect, []>;
  def phi : Operation<T, []>;
  // What an instruction on the right of a pattern gives.
  def in_register : Operation<T, []>;
  // What a physical register holds at this point.
  def read_register : Operation<T, [], [HasSideEffects]>;

  // 32-bit words, the lowest first.
  let isVariadic = true in def concat : Operation<T, [i32]>;
  // The part of a value that starts at a given word.
  def slice : Operation<T, [U, i32]>;
  // The word at an index that is known only at run time, and the value with another word there.
  def pick : Operation<i32, [T, i32]>;
  def replace : Operation<T, [T, i32, i32]>;
  // A half from the low bits of a word, and back with the high bits unspecified.
  def trunc : Operation<f16, [i32]>;
  def anyext : Operation<i32, [f16]>;
  def select : Operation<T, [i1, T, T]>;

  //===-- Integers --------------------------------------------------------===//

  // mulhu and mulhs are the high half of the product.
  foreach name = ["add", "mul", "mulhu", "mulhs", "and", "or", "xor", "smin", "smax", "umin", "umax"] in
    def name : BinaryOperation<[Commutative]>;
  foreach name = ["sub", "udiv", "sdiv", "urem", "srem"] in
    def name : BinaryOperation;
  // The count is taken modulo the width.
  foreach name = ["shl", "srl", "sra"] in
    def name : Operation<T, [T, i32]>;
  // The low word of `high:low` shifted right by a count modulo 32.
  def fshr : Operation<i32, [i32, i32, i32]>;
  // ctlz and cttz of 0 are 32.
  foreach name = ["ctpop", "ctlz", "cttz", "bswap", "bitreverse"] in
    def name : Operation<i32, [i32]>;
  // The whole product of two unsigned words.
  def mul_wide : Operation<i64, [i32, i32], [Commutative]>;
  // Extends the sign of that many low bits.
  def sext_inreg : Operation<T, [T, i32]>;

  foreach name = ["seteq", "setne"] in
    def name : Comparison<[Commutative]>;
  foreach name = ["setlt", "setle", "setult", "setule"] in
    def name : Comparison;

  //===-- Floats ----------------------------------------------------------===//

  let IrNames = ["fadd"] in def fadd : BinaryOperation<[Commutative]>;
  let IrNames = ["fmul"] in def fmul : BinaryOperation<[Commutative]>;
  let IrNames = ["fsub"] in def fsub : BinaryOperation;
  def fdiv : BinaryOperation;
  // These two change only the sign bit.
  def fneg : UnaryOperation;
  def fabs : UnaryOperation;

  foreach name = ["fpextend", "fpround", "fp_to_sint", "fp_to_uint", "sint_to_fp", "uint_to_fp"] in
    def name : Conversion;
  // An inexact result has its last bit set, so rounding it again to fewer bits gives what one rounding would.
  def round_to_odd : Operation<f32, [f64]>;
  // The bfloat is in the low bits.
  def round_to_bfloat : Operation<i32, [f32]>;

  foreach name = ["oeq", "one", "ord", "ueq", "une", "uno"] in
    def fcmp_#name : Comparison<[Commutative]>;
  foreach name = ["olt", "ole", "ult", "ule"] in
    def fcmp_#name : Comparison;

  //===-- Memory ----------------------------------------------------------===//

  // An access of one or two bytes loads with zeros above, and stores the low bits.
  def load : Operation<T, [U], [ReadsMemory]>;
  // The value, then the address.
  def store : Operation<Effect, [T, U], [HasSideEffects]>;
  // The address, the value expected and the new one. Like every atomic, it gives the old value.
  def atomic_cmp_swap : Operation<T, [U, T, T], [HasSideEffects, Divergent]>;

  //===-- Control flow ----------------------------------------------------===//

  foreach name = ["call", "inline_asm", "ret"] in
    def name : Operation<Effect, [], [HasSideEffects]>;
  def br : Operation<Effect, [Effect], [HasSideEffects]>;
  // All lanes agree on the condition.
  def brcond : Operation<Effect, [i1, Effect], [HasSideEffects]>;

  // A copy that each active lane keeps for itself.
  def escape : Operation<T, [T], [Convergent]>;
  // The second input in the active lanes, and the first in the others.
  def merge_lanes : Operation<i1, [i1, i1], [Convergent]>;
  // Leaves active the lanes where the condition holds, or goes to the label if there are none. Gives the other lanes.
  def mask_if : Operation<i1, [i1, Effect], [HasSideEffects]>;
  // Swaps the active lanes with those that a mask_if left out.
  def mask_else : Operation<i1, [i1, Effect], [HasSideEffects]>;
  // Adds the active lanes where the condition holds to those that have left a loop.
  def mask_break : Operation<i1, [i1, i1], [Convergent]>;
  // Turns those lanes off, and goes to the label if any remain.
  def mask_loop : Operation<Effect, [i1, Effect], [HasSideEffects]>;
  // Turns lanes on again.
  def mask_end : Operation<Effect, [i1], [HasSideEffects]>;
}

//===-- Atomics: the address and the operand ------------------------------===//

foreach name = ["xchg", "add", "sub", "and", "or", "xor", "min", "max", "umin", "umax", "uinc_wrap", "udec_wrap",
                "fadd", "fmin", "fmax"] in
  def atomic_#name : Intrinsic<"atomicrmw."#name, T, [U, T], [HasSideEffects, Divergent]>;

//===-- LLVM's floating-point intrinsics ----------------------------------===//

class FloatIntrinsic<string name, int arity, list<OperationProperty> properties = []>
    : Intrinsic<"llvm."#name, T, !listsplat(T, arity), [Elementwise] # properties>;

def fma : FloatIntrinsic<"fma", 3, [Commutative]>;
// Fused or not, whichever is faster.
def fmuladd : FloatIntrinsic<"fmuladd", 3, [Commutative]>;
foreach name = ["minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum"] in
  def f#name : FloatIntrinsic<name, 2, [Commutative]>;
foreach name = ["sqrt", "floor", "ceil", "trunc", "round", "canonicalize", "sin", "cos", "exp", "exp2", "exp10", "log",
                "log2", "log10"] in
  def f#name : FloatIntrinsic<name, 1>;
def frint : FloatIntrinsic<"rint", 1> { let IrNames = ["llvm.rint", "llvm.nearbyint", "llvm.roundeven"]; }
def fpow : FloatIntrinsic<"pow", 2>;
def fldexp : Intrinsic<"llvm.ldexp", T, [T, i32], [Elementwise]>;

// The two results of llvm.frexp.
def frexp_mantissa : Intrinsic<"frexp.mantissa", T, [T]>;
def frexp_exponent : Intrinsic<"frexp.exponent", i32, [T]>;
// The mask is that of llvm.is.fpclass.
def is_fpclass : Intrinsic<"is.fpclass", i1, [T, i32]>;

def trap : Intrinsic<"llvm.trap", Effect, [], [HasSideEffects]>;
def debugtrap : Intrinsic<"llvm.debugtrap", Effect, [], [HasSideEffects]>;
def readcyclecounter : Intrinsic<"llvm.readcyclecounter", i64, [], [HasSideEffects]>;

#endif
