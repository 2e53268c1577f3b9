// Shorthands for patterns. Their tests and transforms are in packages/passes/src/patterns/generic-hooks.ts.

class ImmLeaf<string test = ""> : PatFrag<(ops), (constant), test>;
class ImmRange<int least, int greatest> : ImmLeaf { let Range = [least, greatest]; }

def imm : ImmLeaf;
def power_of_two : ImmLeaf<"isPowerOfTwo">;
// Ones from bit 0 up, and zeros above.
def low_mask : ImmLeaf<"isLowMask">;
// Zero or normal.
def plain_float : ImmLeaf<"isPlainFloat">;
def below_32 : ImmRange<0, 31>;
def from_32_to_63 : ImmRange<32, 63>;
def word_constant : ImmRange<0, 0xffffffff>;

// Any value of which a test holds.
class Where<string test> : PatFrag<(ops $x), (the $x), test>;

def unused : Where<"isUnused">;
// Read by a node of the graph, and so not one that the right side of a pattern has just made.
def used : Where<"isUsed">;
def scalar : Where<"isScalar">;
def vector : Where<"isVector">;
def non_negative : Where<"isNonNegative">;
def within_12_signed_bits : Where<"fitsIn12SignedBits">;
def within_16_bits : Where<"fitsIn16Bits">;
def within_16_signed_bits : Where<"fitsIn16SignedBits">;
def within_24_bits : Where<"fitsIn24Bits">;
def within_30_bits : Where<"fitsIn30Bits">;
def contractable : Where<"mayContract">;
def approximate : Where<"mayApproximate">;
def reciprocal_allowed : Where<"mayUseReciprocal">;
// A merge_lanes whose second input is false in the lanes that are off.
def masked : Where<"isMasked">;
def sign_extending : Where<"extendsSign">;
def to_nearest : Where<"roundsToNearest">;
// May be off by 2.5 units in the last place.
def relaxed : Where<"isRelaxed">;
// In a function that takes single-precision denormals for zero.
def flushing : Where<"flushesDenormals">;

def lo : PatFrag<(ops $x), (i32 (slice (i64 $x), 0))>;
def hi : PatFrag<(ops $x), (i32 (slice (i64 $x), 1))>;
def zext : PatFrag<(ops $x), (concat $x, 0)>;
def sext : PatFrag<(ops $x), (concat $x, (sra $x, 31))>;
def invert : PatFrag<(ops $x), (xor $x, -1)>;
def negate : PatFrag<(ops $x), (sub 0, $x)>;

def logarithm : Transform;
def maskWidth : Transform;
// Its first input, of which the compiler may from now on assume that it is less than the second.
def assumeBelow : Transform;
