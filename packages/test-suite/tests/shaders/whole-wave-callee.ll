; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s

; The caller may have values in the lanes that are off, so all lanes of a whole-wave register are saved.
; CHECK:      s_or_saveexec_b64 {{.*}}, -1
; CHECK-NEXT: buffer_store_dword [[OWN:v[0-9]+]]
; CHECK:      s_or_saveexec_b64 [[ACTIVE:s\[[0-9:]+\]]], -1
; CHECK:      v_cndmask_b32_e64 [[OWN]], 0, v0, [[ACTIVE]]
; CHECK:      s_mov_b64 exec, [[ACTIVE]]
; CHECK:      v_mov_b32_e32 v0, [[OWN]]
; CHECK:      buffer_load_dword [[OWN]]
define amdgpu_gfx i32 @callee(i32 %x) {
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 0)
  %kept = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %all)
  ret i32 %kept
}
