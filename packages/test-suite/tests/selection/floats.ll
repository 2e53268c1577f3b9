; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,GFX7

; CHECK-LABEL: modifiers:
; CHECK: v_mul_f32_e64 v0, -|v0|, 0.5
define float @modifiers(float %x) {
  %size = call float @llvm.fabs.f32(float %x)
  %negative = fneg float %size
  %r = fmul float %negative, 0.5
  ret float %r
}

; CHECK-LABEL: fuses_when_allowed:
; GFX9: v_fma_f32 v0, v0, v1, v2
define float @fuses_when_allowed(float %a, float %b, float %c) {
  %product = fmul contract float %a, %b
  %r = fadd contract float %product, %c
  ret float %r
}

; CHECK-LABEL: rounds_twice_otherwise:
; CHECK: v_mul_f32
; CHECK-NEXT: v_add_f32
define float @rounds_twice_otherwise(float %a, float %b, float %c) {
  %product = fmul float %a, %b
  %r = fadd float %product, %c
  ret float %r
}

; Each operation rounds to half, even with no instruction for it.
; CHECK-LABEL: halves:
; GFX9: v_mul_f16
; GFX9-NEXT: v_add_f16
; GFX7: v_mul_f32
; GFX7: v_cvt_f16_f32
; GFX7: v_cvt_f32_f16
; GFX7: v_add_f32
define half @halves(half %a) {
  %square = fmul half %a, %a
  %r = fadd half %square, %a
  ret half %r
}

; CHECK-LABEL: exact_division:
; CHECK: v_div_fmas_f32
; CHECK: v_div_fixup_f32
define float @exact_division(float %a, float %b) {
  %r = fdiv float %a, %b
  ret float %r
}

; CHECK-LABEL: approximate_division:
; CHECK: v_rcp_f32
; CHECK-NEXT: v_mul_f32
; CHECK-NEXT: s_setpc_b64
define float @approximate_division(float %a, float %b) {
  %r = fdiv afn float %a, %b
  ret float %r
}
