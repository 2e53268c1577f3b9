; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 -verify-machineinstrs %s -o - | FileCheck %s

; The caller may have made a memory access and branched, and may branch and make one afterwards.
; CHECK-LABEL: with_lds:
; CHECK: s_waitcnt_vscnt null, 0x0
; CHECK-NEXT: ds_write_b32
; CHECK: s_waitcnt_vscnt null, 0x0
; CHECK-NEXT: s_setpc_b64
define void @with_lds(ptr addrspace(3) %p) {
  store i32 1, ptr addrspace(3) %p
  ret void
}

; CHECK-LABEL: without_lds:
; CHECK-NOT: s_waitcnt_vscnt
; CHECK: s_setpc_b64
define void @without_lds(ptr addrspace(1) %p) {
  store i32 1, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: caller:
; CHECK: s_swappc_b64
; CHECK: s_waitcnt_vscnt null, 0x0
; CHECK-NEXT: ds_write_b32
define amdgpu_kernel void @caller(ptr addrspace(3) %p) {
  call void @elsewhere()
  store i32 1, ptr addrspace(3) %p
  ret void
}

declare void @elsewhere()
