// RUN: tblgen -I %S/Inputs -DWIDE %s -o %t -d %t.d -write-if-changed && cat %t.d %t | FileCheck %s
// CHECK: {{.+}}: {{.*}}Inputs/included.td
// CHECK: def wide {

// RUN: tblgen -I%S/Inputs %s -o %t -write-if-changed && cat %t | FileCheck %s --check-prefix=NARROW
// RUN: not tblgen %s -o %t && cat %t | FileCheck %s --check-prefix=NARROW
// RUN: tblgen -I=%S/Inputs -null-backend -print-records < %s | FileCheck %s --check-prefix=NARROW
// NARROW: def narrow {

// RUN: tblgen -I %S/Inputs -null-backend %s | FileCheck %s --check-prefix=NOTHING --allow-empty
// NOTHING-NOT: def

// RUN: not tblgen %s -d %t.d 2>&1 | FileCheck %s --check-prefix=DEPENDENCIES
// DEPENDENCIES: error: -d needs an output file

// RUN: not tblgen %s -DWIDE=1 2>&1 | FileCheck %s --check-prefix=MACRO
// MACRO: error: 'WIDE=1' is not a macro name

include "included.td"

#ifdef WIDE
def wide : Included;
#else
def narrow : Included;
#endif
