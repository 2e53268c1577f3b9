// RUN: explain %s add.Size | FileCheck %s --check-prefix=EXPLAIN
// RUN: not lint %s 2>&1 | FileCheck %s --check-prefix=LINT
// RUN: format --check %s
// RUN: format < %s > %t && cmp %s %t

// RUN: echo 'class Op; def add : Op { int Size = 8; }' > %t.old
// RUN: not diff %t.old %s --exit-code | FileCheck %s --check-prefix=DIFF
// RUN: diff %s %s --exit-code

// RUN: echo 'def  a;' > %t.table && format --check %t.table
// RUN: echo ' def a ;' > %t.messy && not format --check %t.messy 2>&1 | FileCheck %s --check-prefix=MESSY
// RUN: format %t.messy && cat %t.messy | FileCheck %s --check-prefix=TIDY --match-full-lines
// MESSY: :1:1: error: this file is not formatted
// TIDY: def a;

// EXPLAIN: int Size = 4
// EXPLAIN-NEXT: tools.td:[[@LINE+1]]:26: declared = Op:size
class Op<int size> { int Size = size; }

// EXPLAIN-NEXT: tools.td:[[@LINE+4]]:11: inherited from class Op
// EXPLAIN-NEXT: tools.td:[[@LINE+3]]:14: argument Op:size = 4
// DIFF: ~ add : Op ({{.*}}tools.td:[[@LINE+2]]:5)
// DIFF-NEXT: Size: 8 -> 4
def add : Op<4>;

// LINT: tools.td:[[@LINE+1]]:7: warning: unused class: Spare
class Spare;
