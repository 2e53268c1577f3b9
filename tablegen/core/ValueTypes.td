// The types of the values that registers and operands hold.

class ValueType<int size> {
  // In bits.
  int Size = size;
  bit isInteger = false;
  bit isFP = false;
  bit isVector = false;
  int nElem = 1;
  ValueType ElementType = ?;
}

class VTInt<int size> : ValueType<size> { let isInteger = true; }
class VTFP<int size> : ValueType<size> { let isFP = true; }

class VTVec<int count, ValueType element> : ValueType<!mul(count, element.Size)> {
  let isInteger = element.isInteger;
  let isFP = element.isFP;
  let isVector = true;
  let nElem = count;
  let ElementType = element;
}

// What is no value at all, such as a branch's destination.
def OtherVT : ValueType<0>;
// Bits with no meaning of their own.
def untyped : ValueType<0>;

foreach size = [1, 8, 16, 32, 64, 128] in
  def i#size : VTInt<size>;
foreach size = [16, 32, 64] in
  def f#size : VTFP<size>;
def bf16 : VTFP<16>;

foreach element = [i32, f32] in
  foreach count = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 32] in
    def v#count#element : VTVec<count, element>;
foreach element = [i8, i16, f16, bf16, i64, f64] in
  foreach count = [2, 3, 4, 8, 16, 32] in
    def v#count#element : VTVec<count, element>;
