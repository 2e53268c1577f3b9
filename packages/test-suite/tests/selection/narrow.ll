; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: byte_plus_half:
; CHECK: v_add_nc_u32_sdwa v0, v0, sext(v1) {{.*}} src0_sel:BYTE_2 src1_sel:WORD_1
; CHECK-NEXT: s_setpc_b64
define i32 @byte_plus_half(i32 %a, i32 %b) {
  %shifted = lshr i32 %a, 16
  %byte = and i32 %shifted, 255
  %half = ashr i32 %b, 16
  %r = add i32 %byte, %half
  ret i32 %r
}

; CHECK-LABEL: swapped_and_negated:
; CHECK: v_pk_fma_f16 v0, v0, v1, 1.0 op_sel:[1,0,0] op_sel_hi:[0,1,0] neg_lo:[0,1,0] neg_hi:[0,1,0]
; CHECK-NEXT: s_setpc_b64
define <2 x half> @swapped_and_negated(<2 x half> %a, <2 x half> %b) {
  %swapped = shufflevector <2 x half> %a, <2 x half> poison, <2 x i32> <i32 1, i32 0>
  %negated = fneg <2 x half> %b
  %r = call <2 x half> @llvm.fma.v2f16(<2 x half> %swapped, <2 x half> %negated, <2 x half> splat (half 1.0))
  ret <2 x half> %r
}

; CHECK-LABEL: packed_round_a_loop:
; CHECK-NOT: v_perm_b32
; CHECK: v_pk_add_u16 v0, v0, {{v[0-9]+}} clamp
; CHECK-NOT: v_perm_b32
; CHECK: s_setpc_b64
define <2 x i16> @packed_round_a_loop(<2 x i16> %start, ptr addrspace(3) %slot) {
entry:
  br label %loop
loop:
  %sum = phi <2 x i16> [ %start, %entry ], [ %next, %loop ]
  %word = load volatile i32, ptr addrspace(3) %slot
  %pair = bitcast i32 %word to <2 x i16>
  %next = call <2 x i16> @llvm.uadd.sat.v2i16(<2 x i16> %sum, <2 x i16> %pair)
  %isDone = icmp eq i32 %word, 0
  br i1 %isDone, label %exit, label %loop
exit:
  ret <2 x i16> %next
}

; The operands of mixed precision would take a constant for a half.
; CHECK-LABEL: mixed:
; CHECK: v_fma_mix_f32 v0, v0, v1, v1 op_sel_hi:[1,0,0]
; CHECK-NOT: v_fma_mix_f32
; CHECK: 0x3f22f983
define float @mixed(half %a, float %b, half %c) {
  %wideA = fpext half %a to float
  %sum = call float @llvm.fma.f32(float %wideA, float %b, float %b)
  %wideC = fpext half %c to float
  %r = call float @llvm.fma.f32(float %wideC, float 0x3FE45F3060000000, float %sum)
  ret float %r
}

; CHECK-LABEL: extended_already:
; CHECK-NEXT: s_waitcnt
; CHECK-NEXT: s_setpc_b64
define signext i16 @extended_already(i8 signext %x) {
  %r = sext i8 %x to i16
  ret i16 %r
}

; CHECK-LABEL: four_products:
; CHECK: v_dot4_i32_i8 v0, v0, v1, v2
; CHECK-NEXT: s_setpc_b64
define i32 @four_products(i32 %a, i32 %b, i32 %s0) {
  %bytesA = bitcast i32 %a to <4 x i8>
  %bytesB = bitcast i32 %b to <4 x i8>
  %wideA = sext <4 x i8> %bytesA to <4 x i32>
  %wideB = sext <4 x i8> %bytesB to <4 x i32>
  %a0 = extractelement <4 x i32> %wideA, i32 0
  %b0 = extractelement <4 x i32> %wideB, i32 0
  %p0 = mul i32 %a0, %b0
  %s1 = add i32 %p0, %s0
  %a1 = extractelement <4 x i32> %wideA, i32 1
  %b1 = extractelement <4 x i32> %wideB, i32 1
  %p1 = mul i32 %a1, %b1
  %s2 = add i32 %p1, %s1
  %a2 = extractelement <4 x i32> %wideA, i32 2
  %b2 = extractelement <4 x i32> %wideB, i32 2
  %p2 = mul i32 %a2, %b2
  %s3 = add i32 %p2, %s2
  %a3 = extractelement <4 x i32> %wideA, i32 3
  %b3 = extractelement <4 x i32> %wideB, i32 3
  %p3 = mul i32 %a3, %b3
  %s4 = add i32 %p3, %s3
  ret i32 %s4
}
