// RUN: tblgen %s | FileCheck %s
// RUN: not tblgen -DBROKEN %s 2>&1 | FileCheck %s --check-prefix=ERROR

class Sized<int words> {
  int Bytes = !mul(words, 4);
}

// CHECK-LABEL: def Pair {
// CHECK-NEXT: int Bytes = 8;
def Pair : Sized<2>;

#ifdef BROKEN
// ERROR: records.td:[[@LINE+1]]:{{[0-9]+}}: error:
def Lost : Missing;
#endif
