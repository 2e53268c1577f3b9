; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 %s -o - | grep '\.long' | FileCheck %s --check-prefix=CONFIG

; An input that is not read gets no registers, so the third input starts at v0.
; CHECK-LABEL: skips_unread:
; CHECK: v_add_f32_e32 v0, v0, v1
; CONFIG:      .long 165580
; CONFIG-NEXT: .long 4
; CONFIG-NEXT: .long 165584
; CONFIG-NEXT: .long 4
define amdgpu_ps float @skips_unread(<2 x float> %sample, <2 x float> %center, <2 x float> %centroid) {
  %i = extractelement <2 x float> %centroid, i32 0
  %j = extractelement <2 x float> %centroid, i32 1
  %sum = fadd float %i, %j
  ret float %sum
}

; The driver may ask for the registers all the same.
; CHECK-LABEL: keeps_addressed:
; CHECK: v_mov_b32_e32 v0, v2
; CONFIG:      .long 165580
; CONFIG-NEXT: .long 2
; CONFIG-NEXT: .long 165584
; CONFIG-NEXT: .long 3
define amdgpu_ps float @keeps_addressed(<2 x float> %sample, <2 x float> %center) "InitialPSInputAddr"="1" {
  %i = extractelement <2 x float> %center, i32 0
  ret float %i
}

; The hardware hangs without barycentrics, so the first kind is turned on, and takes v0 and v1.
; CHECK-LABEL: only_position:
; CHECK: v_mov_b32_e32 v0, v2
; CONFIG:      .long 165580
; CONFIG-NEXT: .long 257
define amdgpu_ps float @only_position(<2 x i32> %a, <2 x i32> %b, <2 x i32> %c, <3 x i32> %d, <2 x i32> %e,
                                      <2 x i32> %f, <2 x i32> %g, float %stipple, float %x) {
  ret float %x
}
