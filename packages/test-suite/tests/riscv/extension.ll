; An instruction and its pattern are added by a .td file alone.
; RUN: llc --target-description %S/Inputs/Zba.td -mattr=+zba -filetype=obj %s -o %t.o
; RUN: objdump --target-description %S/Inputs/Zba.td %t.o | FileCheck %s

; CHECK: sh2add a0, a1, a0 {{.*}} 20A5C533
define ptr @element(ptr %base, i64 %index) {
  %address = getelementptr i32, ptr %base, i64 %index
  ret ptr %address
}
