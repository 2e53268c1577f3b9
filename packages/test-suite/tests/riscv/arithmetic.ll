; RUN: llc -mtriple=riscv64 -mattr=+m -verify-machineinstrs %s -o - | FileCheck %s

; A 32-bit value is held sign-extended, so only zero extension costs anything.
; CHECK-LABEL: widen:
; CHECK-NEXT: addw [[SUM:.*]], a0, a1
; CHECK-NEXT: slli [[HIGH:.*]], [[SUM]], 32
; CHECK-NEXT: srli a0, [[HIGH]], 32
; CHECK-NEXT: ret
define i64 @widen(i32 signext %a, i32 signext %b) {
  %sum = add i32 %a, %b
  %wide = zext i32 %sum to i64
  ret i64 %wide
}

; Nothing is known of the high bits of an argument with no attribute, and a comparison reads them.
; CHECK-LABEL: unextended:
; CHECK-NEXT: sext.w [[LOW:.*]], a0
; CHECK-NEXT: slti a0, [[LOW]], 5
define zeroext i1 @unextended(i32 %a) {
  %less = icmp slt i32 %a, 5
  ret i1 %less
}

; CHECK-LABEL: long_constant:
; CHECK-NEXT: li [[A:.*]], 1
; CHECK-NEXT: slli [[B:.*]], [[A]], 40
; CHECK-NEXT: addi a0, [[B]], -1
define i64 @long_constant() {
  ret i64 1099511627775
}

; CHECK-LABEL: least:
; CHECK-NEXT: bltu a0, a1, [[END:.*]]
; CHECK-NEXT: mv a0, a1
; CHECK-NEXT: [[END]]:
define i64 @least(i64 %a, i64 %b) {
  %least = call i64 @llvm.umin.i64(i64 %a, i64 %b)
  ret i64 %least
}

; CHECK-LABEL: floats:
; CHECK: call __floatsidf
; CHECK: call __adddf3
define double @floats(double %a, i32 signext %b) {
  %converted = sitofp i32 %b to double
  %sum = fadd double %a, %converted
  ret double %sum
}

@counter = global i32 0

; CHECK-LABEL: count:
; CHECK-NEXT: lui [[PAGE:.*]], %hi(counter)
; CHECK-NEXT: lw a0, %lo(counter)([[PAGE]])
define signext i32 @count() {
  %value = load i32, ptr @counter
  ret i32 %value
}
