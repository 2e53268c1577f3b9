// RUN: tblgen -null-backend %s 2>&1 | FileCheck %s
// RUN: tblgen -null-backend -no-warn-on-unused-template-args -no-warn-on-lost-lets %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=QUIET --allow-empty
// QUIET-NOT: warning

// CHECK: warnings.td:[[@LINE+1]]:14: warning: unused template argument: Op:spare
class Op<int spare = 0> { int Cost = 0; }

multiclass Sizes { let Cost = 2 in def _64 : Op; }

// CHECK: warnings.td:[[@LINE+2]]:5: warning: this 'let' replaces the value 2
// CHECK: warnings.td:[[@LINE-3]]:24: note:
let Cost = 1 in defm Mul : Sizes;
