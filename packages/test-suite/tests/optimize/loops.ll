; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -verify-machineinstrs %s -o - | FileCheck %s

; The constant and the limit of LDS are set before the loop, and the counter needs no copy.
; CHECK-LABEL: counted:
; CHECK: s_mov_b32 m0, -1
; CHECK: {{^}}[[LOOP:.LBB[0-9_]+]]:
; CHECK-NOT: s_mov
; CHECK: s_add_i32 [[COUNT:s[0-9]+]], [[COUNT]], 1
; CHECK-NEXT: s_cmp_eq_u32 [[COUNT]],
; CHECK-NOT: s_mov
; CHECK: s_cbranch_scc0 [[LOOP]]
define void @counted(i32 inreg %last, ptr addrspace(3) %slot) {
entry:
  store volatile i32 0, ptr addrspace(3) %slot
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load volatile i32, ptr addrspace(3) %slot
  %y = mul i32 %x, 1000003
  store volatile i32 %y, ptr addrspace(3) %slot
  %next = add i32 %i, 1
  %isDone = icmp eq i32 %i, %last
  br i1 %isDone, label %exit, label %loop
exit:
  ret void
}

@table = internal addrspace(4) constant [4 x i32] [i32 1, i32 2, i32 3, i32 5]

; CHECK-LABEL: one_address:
; CHECK: s_getpc_b64
; CHECK-NOT: s_getpc_b64
; CHECK: s_setpc_b64
define i32 @one_address(i32 %i, i32 %j) {
entry:
  %first = getelementptr i32, ptr addrspace(4) @table, i32 %i
  %x = load i32, ptr addrspace(4) %first
  %isOne = icmp eq i32 %x, 1
  br i1 %isOne, label %again, label %exit
again:
  %second = getelementptr i32, ptr addrspace(4) @table, i32 %j
  %y = load i32, ptr addrspace(4) %second
  br label %exit
exit:
  %r = phi i32 [ %x, %entry ], [ %y, %again ]
  ret i32 %r
}
