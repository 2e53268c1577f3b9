; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -verify-machineinstrs %s -o - | FileCheck %s

; In version 4 the flat address of LDS is in the queue, and the hidden arguments have eight bytes each.
; CHECK:      .amdhsa_code_object_version 4
; CHECK:      s_load_dword s{{[0-9]+}}, s[{{.*}}], 0x40
; CHECK:      .amdhsa_user_sgpr_queue_ptr 1
; CHECK:      .offset: 8
; CHECK-NEXT: .size: 8
; CHECK-NEXT: .value_kind: hidden_global_offset_x
; CHECK:      .value_kind: hidden_none
; CHECK:      .kernarg_segment_size: 64
define amdgpu_kernel void @kernel(ptr addrspace(3) %local) "amdgpu-no-hostcall-ptr" {
  %flat = addrspacecast ptr addrspace(3) %local to ptr
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  store volatile ptr addrspace(4) %hidden, ptr %flat
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 400}
