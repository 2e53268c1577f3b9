; RUN: llc -mtriple=amdgcn -mcpu=gfx700 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 %s -o - 2>&1 | FileCheck %s --check-prefix=HSA

; Integers return in scalar registers and floats in vector ones. The shader runs on into the driver's code, so it has
; no s_endpgm, and has to wait for the export before it changes a register that the export reads.
; CHECK-LABEL: mixed:
; CHECK:       exp mrt0 v0, off, off, off
; CHECK-DAG:   s_waitcnt expcnt(0)
; CHECK-DAG:   v_readfirstlane_b32 s1, v1
; CHECK-DAG:   v_mov_b32_e32 v0, 2.0
; CHECK-NOT:   s_endpgm
; CHECK:       .Lfunc_end0:
; HSA: error: unsupported: the convention amdgpu_vs on HSA
define amdgpu_vs { i32, float, i32 } @mixed(i32 inreg %kept, float %color, i32 %count) {
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %color, float 0.0, float 0.0, float 0.0, i1 false, i1 false)
  %a = insertvalue { i32, float, i32 } poison, i32 %kept, 0
  %b = insertvalue { i32, float, i32 } %a, float 2.0, 1
  %c = insertvalue { i32, float, i32 } %b, i32 %count, 2
  ret { i32, float, i32 } %c
}
declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)
