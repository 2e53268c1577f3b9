; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: short_arm:
; CHECK-NOT: exec
; CHECK: v_cndmask_b32
define i32 @short_arm(i32 %x, i1 %c) {
entry:
  br i1 %c, label %then, label %exit
then:
  %more = add i32 %x, 1
  br label %exit
exit:
  %r = phi i32 [ %more, %then ], [ %x, %entry ]
  ret i32 %r
}

; CHECK-LABEL: same_divisor:
; CHECK: v_rcp
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK-NOT: v_rcp
; CHECK: s_cbranch_execnz [[LOOP]]
define i32 @same_divisor(i32 %n, i32 %d) {
entry:
  br label %loop
loop:
  %x = phi i32 [ %n, %entry ], [ %next, %loop ]
  %next = udiv i32 %x, %d
  %c = icmp ult i32 %next, 10
  br i1 %c, label %exit, label %loop
exit:
  ret i32 %next
}

; The index is held within the run of registers.
; CHECK-LABEL: uniform_index:
; CHECK: s_min_u32 {{.*}}, s16, 7
; CHECK: v_movrels_b32_e32 v0, v0
define i32 @uniform_index(<8 x i32> %list, i32 inreg %index) {
  %r = extractelement <8 x i32> %list, i32 %index
  ret i32 %r
}
