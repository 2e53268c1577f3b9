; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s

; The store comes after the last derivative, but the end of the else side brings helpers back. So they are off only
; around the store, and go off for good once the region has ended.
; CHECK:      s_mov_b64 [[LIVE:s\[[0-9:]+\]]], exec
; CHECK-NEXT: s_wqm_b64 exec, exec
; CHECK:      s_and_saveexec_b64 [[SAVED:s\[[0-9:]+\]]], [[LIVE]]
; CHECK:      global_store_dword
; CHECK:      s_mov_b64 exec, [[SAVED]]
; CHECK:      s_or_b64 exec, exec,
; CHECK:      s_and_b64 exec, exec, [[LIVE]]
define amdgpu_ps float @sides(<8 x i32> inreg %image, <4 x i32> inreg %sampler, ptr addrspace(1) inreg %out, float %s) {
entry:
  %dark = fcmp olt float %s, 0.5
  br i1 %dark, label %sample, label %store
sample:
  %texel = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %s, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  br label %join
store:
  store float %s, ptr addrspace(1) %out
  br label %join
join:
  %result = phi float [ %texel, %sample ], [ %s, %store ]
  ret float %result
}
