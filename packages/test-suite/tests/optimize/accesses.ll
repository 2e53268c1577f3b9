; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: neighbours:
; CHECK: global_load_dwordx2
; CHECK: global_store_dwordx2
define void @neighbours(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %from1 = getelementptr i32, ptr addrspace(1) %from, i64 1
  %to1 = getelementptr i32, ptr addrspace(1) %to, i64 1
  %a = load i32, ptr addrspace(1) %from
  %b = load i32, ptr addrspace(1) %from1
  store i32 %b, ptr addrspace(1) %to
  store i32 %a, ptr addrspace(1) %to1
  ret void
}

; The store may change the second word.
; CHECK-LABEL: store_between:
; CHECK-NOT: dwordx2
; CHECK: s_setpc_b64
define i32 @store_between(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %from1 = getelementptr i32, ptr addrspace(1) %from, i64 1
  %a = load i32, ptr addrspace(1) %from
  store i32 %a, ptr addrspace(1) %to
  %b = load i32, ptr addrspace(1) %from1
  ret i32 %b
}

; CHECK-LABEL: local_pair:
; CHECK: ds_read2_b32 v[0:1], v0 offset1:9
define i32 @local_pair(ptr addrspace(3) %p) {
  %q = getelementptr i32, ptr addrspace(3) %p, i32 9
  %a = load i32, ptr addrspace(3) %p
  %b = load i32, ptr addrspace(3) %q
  %r = add i32 %a, %b
  ret i32 %r
}

; The index may wrap round, so its two elements need not be neighbours.
; CHECK-LABEL: index_wraps:
; CHECK-NOT: dwordx2
; CHECK: s_setpc_b64
define i32 @index_wraps(ptr addrspace(1) %base, i32 %i) {
  %j = add i32 %i, 1
  %wide.i = zext i32 %i to i64
  %wide.j = zext i32 %j to i64
  %p = getelementptr i32, ptr addrspace(1) %base, i64 %wide.i
  %q = getelementptr i32, ptr addrspace(1) %base, i64 %wide.j
  %a = load i32, ptr addrspace(1) %p
  %b = load i32, ptr addrspace(1) %q
  %r = add i32 %a, %b
  ret i32 %r
}

; The sum may wrap, but not within the zeros at the end of its first term. The second load of a word shares the first's work.
; CHECK-LABEL: past_the_zeros:
; CHECK: global_load_dwordx2
; CHECK-NOT: global_load
; CHECK: v_cvt_f32_u32
; CHECK: v_cvt_f32_u32
; CHECK-NOT: v_cvt_f32_u32
; CHECK: s_setpc_b64
define float @past_the_zeros(ptr addrspace(1) %words, i32 %row) {
  %start = mul i32 %row, 24
  %i = add i32 %start, 10
  %j = add i32 %start, 11
  %wideI = zext i32 %i to i64
  %wideJ = zext i32 %j to i64
  %first = getelementptr i32, ptr addrspace(1) %words, i64 %wideI
  %second = getelementptr i32, ptr addrspace(1) %words, i64 %wideJ
  %a = load i32, ptr addrspace(1) %first
  %b = load i32, ptr addrspace(1) %second
  %again = load i32, ptr addrspace(1) %first
  %x = uitofp i32 %a to float
  %y = uitofp i32 %b to float
  %z = uitofp i32 %again to float
  %sum = fadd float %x, %y
  %r = fmul float %sum, %z
  ret float %r
}
