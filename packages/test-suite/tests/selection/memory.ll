; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: offset:
; CHECK: global_load_dword v0, v[0:1], off offset:-16
define i32 @offset(ptr addrspace(1) %p) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 -4
  %r = load i32, ptr addrspace(1) %q
  ret i32 %r
}

; CHECK-LABEL: acquire:
; CHECK: global_load_dword v0, v[0:1], off glc dlc
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK: buffer_gl1_inv
; CHECK-NEXT: buffer_gl0_inv
define i32 @acquire(ptr addrspace(1) %p) {
  %r = load atomic i32, ptr addrspace(1) %p syncscope("agent") acquire, align 4
  ret i32 %r
}

; CHECK-LABEL: no_such_atomic:
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK: global_atomic_cmpswap
; CHECK: s_cbranch_execnz [[LOOP]]
define i32 @no_such_atomic(ptr addrspace(1) %p, i32 %x) {
  %r = atomicrmw nand ptr addrspace(1) %p, i32 %x monotonic
  ret i32 %r
}

; CHECK-LABEL: scalar_base:
; CHECK: global_store_dword v{{[0-9]+}}, v0, s[{{[0-9:]+}}]
define amdgpu_kernel void @scalar_base(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %id, ptr addrspace(1) %slot
  ret void
}

; The scalar cache would not see the store, so only the first load may use it.
; CHECK-LABEL: load_after_store:
; CHECK: s_load_dword s
; CHECK: global_store_dword
; CHECK: global_load_dword
define amdgpu_kernel void @load_after_store(ptr addrspace(1) %a, ptr addrspace(1) %b) {
  %first = load i32, ptr addrspace(1) %a
  store i32 %first, ptr addrspace(1) %b
  %second = load i32, ptr addrspace(1) %a
  store volatile i32 %second, ptr addrspace(1) %b
  ret void
}
