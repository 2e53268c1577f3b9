; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 -stop-after=amdgpu-isel -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: {{^}}name: uniform
; CHECK-NOT: SI_IF
; CHECK: S_CBRANCH_SCC
define void @uniform(ptr addrspace(1) %p, i32 inreg %n) {
  %c = icmp eq i32 %n, 0
  br i1 %c, label %then, label %exit
then:
  store i32 1, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: {{^}}name: if_else
; CHECK: [[IF:%[0-9]+]]:{{.*}} = SI_IF
; CHECK: [[ELSE:%[0-9]+]]:{{.*}} = SI_ELSE [[IF]],
; CHECK: SI_END_CF [[ELSE]],
define void @if_else(ptr addrspace(1) %p, ptr addrspace(3) %q, i1 %c) {
  br i1 %c, label %then, label %else
then:
  store i32 1, ptr addrspace(1) %p
  ret void
else:
  store i32 2, ptr addrspace(3) %q
  ret void
}

; The counter is the same in all lanes that are still in the loop, but each lane leaves with its own.
; CHECK-LABEL: {{^}}name: counter_leaves_loop
; CHECK: [[NEXT:%[0-9]+]]:sreg{{.*}} = S_ADD_I32
; CHECK: [[KEPT:%[0-9]+]]:vgpr_32 = COPY [[NEXT]]
; CHECK: [[LEFT:%[0-9]+]]:{{.*}} = SI_IF_BREAK
; CHECK: SI_LOOP [[LEFT]],
; CHECK: SI_END_CF [[LEFT]],
; CHECK: $vgpr0 = COPY [[KEPT]]
define i32 @counter_leaves_loop(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %c = icmp uge i32 %next, %n
  br i1 %c, label %exit, label %loop
exit:
  ret i32 %next
}

; A uniform loop keeps its scalar branch, whatever diverges inside it.
; CHECK-LABEL: {{^}}name: uniform_loop
; CHECK: SI_IF
; CHECK-NOT: SI_LOOP
; CHECK: S_CBRANCH_SCC
define void @uniform_loop(ptr addrspace(1) %p, i32 %x, i32 inreg %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %hit = icmp eq i32 %i, %x
  br i1 %hit, label %then, label %latch
then:
  store i32 %i, ptr addrspace(1) %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %c = icmp eq i32 %next, %n
  br i1 %c, label %exit, label %loop
exit:
  ret void
}
