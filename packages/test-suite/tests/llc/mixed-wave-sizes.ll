; Each function gets the wave size that its attributes ask for.
; RUN: llc %s -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -o - | FileCheck %s
; RUN: llc %s -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -filetype=hsaco -o %t
; RUN: not llc %S/Inputs/call-across-wave-sizes.ll -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -o - 2>&1 | FileCheck %s --check-prefix=CALL

; CHECK-LABEL: narrow:
; CHECK: v_cmp_{{.*}} vcc_lo,
; CHECK: .amdhsa_wavefront_size32 1
define amdgpu_kernel void @narrow(ptr addrspace(1) %out) {
  %value = call i32 @llvm.amdgcn.workitem.id.x()
  %isSeven = icmp eq i32 %value, 7
  %chosen = select i1 %isSeven, i32 10, i32 %value
  store i32 %chosen, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: wide:
; CHECK: v_cmp_{{.*}} vcc,
; CHECK: .amdhsa_wavefront_size32 0
define amdgpu_kernel void @wide(ptr addrspace(1) %out) "target-features"="+wavefrontsize64" {
  %value = call i32 @llvm.amdgcn.workitem.id.x()
  %isSeven = icmp eq i32 %value, 7
  %chosen = select i1 %isSeven, i32 10, i32 %value
  store i32 %chosen, ptr addrspace(1) %out
  ret void
}

; CALL: error: unsupported: 'caller' is for wave32 and uses 'callee', which is for wave64

declare i32 @llvm.amdgcn.workitem.id.x()
