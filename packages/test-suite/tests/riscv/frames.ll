; RUN: llc -mtriple=riscv64 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc -mtriple=riscv64 -stop-before=greedy %s -o %t.mir && llc -mtriple=riscv64 -start-before=greedy %t.mir -o - | FileCheck %s

declare void @use(ptr)
declare void @many(i64, i64, i64, i64, i64, i64, i64, i128, i64)
declare void @variadic(i64, ...)

; Half of the i128 takes the last register.
; CHECK-LABEL: stack_arguments:
; CHECK-DAG: li a7, 7
; CHECK-DAG: sd zero, 0(
; CHECK-DAG: sd {{.*}}, 8(
; CHECK: call many
define void @stack_arguments() {
  call void @many(i64 0, i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i128 7, i64 8)
  ret void
}

; CHECK-LABEL: even_pair:
; CHECK: li a2, 5
define void @even_pair() {
  call void (i64, ...) @variadic(i64 1, i128 5)
  ret void
}

; CHECK-LABEL: large_frame:
; CHECK-NEXT: addi sp, sp, -16
; CHECK-NEXT: sd ra, 8(sp)
; CHECK-NEXT: lui t6, 1048575
; CHECK-NEXT: addiw t6, t6, -912
; CHECK-NEXT: add t6, t6, sp
; CHECK-NEXT: mv sp, t6
define void @large_frame() {
  %buffer = alloca [5008 x i8]
  call void @use(ptr %buffer)
  ret void
}

; CHECK-LABEL: growing_frame:
; CHECK: addi s0, sp, 16
; CHECK: mv sp,
; CHECK: call use
; CHECK-NEXT: addi sp, s0, -16
define void @growing_frame(i64 %size) {
  %buffer = alloca i8, i64 %size
  call void @use(ptr %buffer)
  ret void
}

; CHECK-LABEL: takes_more:
; CHECK-NEXT: addi sp, sp, -80
; CHECK-DAG: sd a1, 24(sp)
; CHECK-DAG: sd a7, 72(sp)
define void @takes_more(i64 %first, ...) {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  call void @use(ptr %list)
  ret void
}

; CHECK-LABEL: without_m:
; CHECK: call __udivdi3
define i64 @without_m(i64 %a, i64 %b) {
  %quotient = udiv i64 %a, %b
  ret i64 %quotient
}
