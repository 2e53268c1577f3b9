; RUN: llc -mtriple=amdgcn -mcpu=gfx900 %s -o - | FileCheck %s

; With no stack, no scalar register has to be free for a descriptor.
; CHECK-LABEL: all_scalars:
; CHECK-NOT: SCRATCH_RSRC
; CHECK: s_endpgm
define amdgpu_kernel void @all_scalars() {
  call void asm sideeffect "", "~{s[0:31]},~{s[32:63]},~{s[64:95]},~{s[96:99]}"()
  ret void
}
