; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 %s -o - | FileCheck %s
; Before GFX9 m0 bounds each LDS access, so it is set again after it has served as an index.

; CHECK: s_mov_b32 m0, -1
; CHECK: ds_write_b32
; CHECK: v_movrels_b32
; CHECK: s_mov_b32 m0, -1
; CHECK: ds_write_b32
define void @f(<16 x i32> %all, i32 inreg %index, ptr addrspace(3) %p) {
  store volatile i32 1, ptr addrspace(3) %p
  %one = extractelement <16 x i32> %all, i32 %index
  store volatile i32 %one, ptr addrspace(3) %p
  ret void
}
