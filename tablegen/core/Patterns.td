// Patterns say how operations become instructions, and rewrites how they become other operations.
//
// The left side of both is a tree of operations. Its leaves are
//   $x, i32:$x       any value; a name used twice is the same value
//   7                that constant
//   imm:$c           a PatFrag with no operands
// and any part may be given a name, as in `(add $a, $b):$sum`, or a type, as in `(i32 (add $a, $b))`.
//
// A value is just bits, so types only fix widths: i32 and f32 are one type, and the operation gives the meaning.

//===-- Operations --------------------------------------------------------===//

// Stands for any width, the same one throughout one signature.
class TypeVariable : ValueType<0>;
def T : TypeVariable;
def U : TypeVariable;
// No value: the result of an effect.
def Effect : ValueType<0>;

class OperationProperty;
// Its first two inputs may change places.
def Commutative : OperationProperty;
def HasSideEffects : OperationProperty;
def ReadsMemory : OperationProperty;
// Its result depends on which lanes are active.
def Convergent : OperationProperty;
// Lanes may disagree on it whatever its inputs are.
def Divergent : OperationProperty;
// Lanes agree on it whatever its inputs are.
def AlwaysUniform : OperationProperty;
// When lanes agree on it, it is scalar even if its inputs are in vector registers.
def ScalarWhenUniform : OperationProperty;
// An intrinsic that applies to each element of a vector.
def Elementwise : OperationProperty;

class Operation<ValueType result, list<ValueType> inputs, list<OperationProperty> properties = []> {
  ValueType Result = result;
  list<ValueType> Inputs = inputs;
  list<OperationProperty> Properties = properties;
  // Takes any number of its last input, and is as wide as they are together.
  bit isVariadic = false;
  // A member of the `Op` enum, since shared code builds it.
  bit isGeneric = false;
  // The IR intrinsics, without type suffixes, that are just this operation on their arguments.
  list<string> IrNames = [];
}

class Intrinsic<string name, ValueType result, list<ValueType> inputs, list<OperationProperty> properties = []>
    : Operation<result, inputs, properties> {
  let IrNames = [name];
}

//===-- Both sides --------------------------------------------------------===//

// Stands for a tree. On the left it may add conditions on the top of that tree.
class PatFrag<dag operands, dag fragment, string test = ""> {
  dag Operands = operands;
  dag Fragment = fragment;
  // A function among the target's `PatternHooks`.
  string Test = test;
  // For a constant: the least and the greatest value, signed.
  list<int> Range = [];
  // For a memory access.
  list<int> AddressSpaces = [];
  int MemoryBytes = 0;
  int MinAlignment = 0;
}

// `(the X)` is X. It lets a lone value be a whole tree, or have a second name.
def the;

//===-- The left side -----------------------------------------------------===//

// An instruction takes in an inner operation only if nothing else uses that, unless it is marked `(shared …)`.
def shared;

// Code among the `PatternHooks` that takes a value apart, as `(Address $base, $offset)`, or refuses it.
class ComplexPattern<list<ValueType> parts> {
  list<ValueType> Parts = parts;
}

//===-- The right side ----------------------------------------------------===//

// The operation that was matched.
def root;
// `(steps A:$a, B, C)` does each in turn, and is the last. A name lets later steps use a value.
def steps;
// `(second_output INSTRUCTION)`, such as a carry.
def second_output;
// `(assign M0, X)` puts a value in a particular register.
def assign;

// Code among the `PatternHooks` that makes a value from its inputs and the root.
class Transform<ValueType result = i32> {
  ValueType Result = result;
}

// An instruction's arguments go to its operands in order, passing over those that are optional or of one of these
// types. An argument with the name of such an operand, as `$offset` or `1:$clamp`, goes to it.
class ImpliedOperands<list<DAGOperand> types> {
  list<DAGOperand> Types = types;
}

// More operands that take an argument by its name, for families of instructions that have them in different orders.
class KeywordOperands<list<string> names> {
  list<string> Names = names;
}

//===-- Patterns ----------------------------------------------------------===//

// Of those that fit, the largest wins, and then the first.
class Pattern<dag match, dag result> {
  dag PatternToMatch = match;
  dag Result = result;
  // A Pat also needs all that its instructions need.
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
}

// Applies as each operation is built, before anything is known of divergence or of other uses.
class Rewrite<dag match, dag result> : Pattern<match, result>;

// Selects instructions. An operation on the right is selected in its turn.
class Pat<dag match, dag result> : Pattern<match, result> {
  bit isScalar = false;
}

// For a value that all lanes share and whose inputs are in scalar registers. It is tried before any other.
class ScalarPat<dag match, dag result> : Pat<match, result> {
  let isScalar = true;
}

include "core/Operations.td"
include "core/Fragments.td"
include "core/Folds.td"
include "core/Expansions.td"
