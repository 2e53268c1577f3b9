; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -verify-machineinstrs %s -o - | FileCheck %s

; Lanes leave with the old value or go round with the new, and none needs both. The loop saves EXEC once.
; CHECK-LABEL: two_exits:
; CHECK: s_mov_b32 [[ALL:s[0-9]+]], exec_lo
; CHECK-NOT: v_mov_b32
; CHECK: s_cbranch_execnz
; CHECK-NEXT: s_or_b32 exec_lo, exec_lo, [[ALL]]
; CHECK-NEXT: s_setpc_b64
define i32 @two_exits(i32 %start, i32 %limit, ptr addrspace(3) %slot) {
entry:
  br label %loop
loop:
  %x = phi i32 [ %start, %entry ], [ %y, %step ]
  %isFar = icmp ugt i32 %x, %limit
  br i1 %isFar, label %exit, label %step
step:
  %more = load volatile i32, ptr addrspace(3) %slot
  %y = add i32 %x, %more
  %isZero = icmp eq i32 %more, 0
  br i1 %isZero, label %exit, label %loop
exit:
  %r = phi i32 [ %x, %loop ], [ %y, %step ]
  ret i32 %r
}

; The condition is negated in a block where the variable that it compared is no longer alive.
; CHECK-LABEL: earlier_condition:
; CHECK: v_cmp_{{..}}_u32{{.*}} 0x4d,
; CHECK-NOT: v_cmp{{.*}} 0x4d
; CHECK: s_xor_b32 {{.*}}, -1
define i32 @earlier_condition(i32 %start, i32 %limit, ptr addrspace(3) %slot) {
entry:
  %x = load volatile i32, ptr addrspace(3) %slot
  %isOther = icmp eq i32 %start, 0
  br i1 %isOther, label %other, label %join
other:
  %z = load volatile i32, ptr addrspace(3) %slot
  br label %join
join:
  %v = phi i32 [ %x, %entry ], [ %z, %other ]
  %scaled = icmp ugt i32 %v, 77
  br label %loop
loop:
  %n = load volatile i32, ptr addrspace(3) %slot
  br i1 %scaled, label %exit, label %step
step:
  %m = load volatile i32, ptr addrspace(3) %slot
  %isDone = icmp eq i32 %m, %limit
  br i1 %isDone, label %loop, label %exit
exit:
  ret i32 %n
}

; The inner choice writes straight into the outer one's mask.
; CHECK-LABEL: nested_truth:
; CHECK: s_and_saveexec_b32
; CHECK: s_and_b32 exec_lo, exec_lo,
; CHECK: s_or_b32 [[TRUTH:s[0-9]+]], [[TRUTH]], vcc_lo
; CHECK-NOT: s_andn2_b32
; CHECK: v_cndmask_b32_e64 v0, 0, 1, [[TRUTH]]
define i32 @nested_truth(i32 %a, i32 %b, i1 %before, ptr addrspace(3) %slot) {
entry:
  %outer = icmp ne i32 %a, 0
  br i1 %outer, label %choose, label %exit
choose:
  store volatile i32 %a, ptr addrspace(3) %slot
  %inner = icmp ne i32 %b, 0
  br i1 %inner, label %test, label %chosen
test:
  %c = load volatile i32, ptr addrspace(3) %slot
  %isSame = icmp eq i32 %c, %b
  br label %chosen
chosen:
  %p = phi i1 [ false, %choose ], [ %isSame, %test ]
  br label %exit
exit:
  %q = phi i1 [ %before, %entry ], [ %p, %chosen ]
  %r = zext i1 %q to i32
  ret i32 %r
}
