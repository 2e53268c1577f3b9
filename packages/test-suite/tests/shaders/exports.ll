; RUN: llc -mtriple=amdgcn -mcpu=gfx1030 -verify-machineinstrs %s -o - | FileCheck %s

; The last export is ready long before the first, and still has to come after it.
; CHECK-LABEL: done_stays_last:
; CHECK: exp mrt0 v{{[0-9]+}}, off, off, off{{$}}
; CHECK: exp mrt1 v0, v0, off, off done compr vm
define amdgpu_ps void @done_stays_last(ptr addrspace(1) inreg %colors, <2 x half> %ready) {
  %slow = load float, ptr addrspace(1) %colors
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %slow, float %slow, float %slow, float %slow, i1 false, i1 false)
  call void @llvm.amdgcn.exp.compr.v2f16(i32 1, i32 3, <2 x half> %ready, <2 x half> poison, i1 true, i1 true)
  ret void
}
