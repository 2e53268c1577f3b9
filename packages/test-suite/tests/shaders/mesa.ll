; RUN: llc -mtriple=amdgcn-mesa-mesa3d -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s

; s0 and s1 point to the driver's buffers, so arguments start at s2.
; CHECK-LABEL: vertex:
; CHECK: v_mov_b32_e32 v0, s2
define amdgpu_vs float @vertex(float inreg %x) {
  ret float %x
}

; CHECK:      .amdgpu_hsa_kernel kernel
; CHECK-NEXT: kernel:
; CHECK-NEXT: .amd_kernel_code_t
; CHECK:      enable_sgpr_kernarg_segment_ptr = 1
; CHECK:      kernarg_segment_byte_size = {{8|24}}
; CHECK:      .end_amd_kernel_code_t
define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
  store i32 0, ptr addrspace(1) %out
  ret void
}
