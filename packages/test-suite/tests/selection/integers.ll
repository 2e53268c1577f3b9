; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,GFX10
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,GFX7

; CHECK-LABEL: exclusive_or:
; CHECK: v_xor_b32_e32 v0, v0, v1
define i32 @exclusive_or(i32 %a, i32 %b) {
  %r = xor i32 %a, %b
  ret i32 %r
}

; Uniform work stays on the scalar unit.
; CHECK-LABEL: uniform:
; CHECK: s_mul_i32 [[R:s[0-9]+]], s16, s17
; CHECK: v_mov_b32_e32 v0, [[R]]
define i32 @uniform(i32 inreg %a, i32 inreg %b) {
  %r = mul i32 %a, %b
  ret i32 %r
}

; A pattern is usable only where its instructions exist.
; CHECK-LABEL: sum_of_three:
; GFX10: v_add3_u32 v0, v0, v1, v2
; GFX7-COUNT-2: v_add_i32_e32
define i32 @sum_of_three(i32 %a, i32 %b, i32 %c) {
  %ab = add i32 %a, %b
  %r = add i32 %ab, %c
  ret i32 %r
}

; A sum that something else needs is not computed twice.
; CHECK-LABEL: shared_sum:
; CHECK-NOT: v_add3_u32
; CHECK: s_setpc_b64
define i32 @shared_sum(i32 %a, i32 %b, i32 %c) {
  %ab = add i32 %a, %b
  %abc = add i32 %ab, %c
  %r = mul i32 %ab, %abc
  ret i32 %r
}

; CHECK-LABEL: by_constant:
; CHECK-NOT: v_rcp
; CHECK: 0xcccccccd
; CHECK: v_lshrrev_b32_e32 v0, 3, v0
define i32 @by_constant(i32 %a) {
  %r = udiv i32 %a, 10
  ret i32 %r
}

; The constant bus has room for two scalar values on GFX10, and for one before.
; CHECK-LABEL: constant_bus:
; GFX10: v_alignbit_b32 v0, s16, s17, v0
; GFX7: v_mov_b32_e32 [[LOW:v[0-9]+]], s17
; GFX7: v_alignbit_b32 v0, s16, [[LOW]], v0
define i32 @constant_bus(i32 inreg %high, i32 inreg %low, i32 %count) {
  %r = call i32 @llvm.fshr.i32(i32 %high, i32 %low, i32 %count)
  ret i32 %r
}

; The bits above a loaded byte are known to be zero.
; CHECK-LABEL: known_bits:
; CHECK: load_ubyte
; CHECK-NOT: v_and
; CHECK: s_setpc_b64
define i32 @known_bits(ptr addrspace(1) %p) {
  %byte = load i8, ptr addrspace(1) %p
  %r = zext i8 %byte to i32
  ret i32 %r
}

; The two rewrites of a sum with a wide product once undid each other for ever.
; CHECK-LABEL: product_plus_high_word:
; CHECK: v_mad_u64_u32
define i64 @product_plus_high_word(i64 %a, i64 %b, i64 %c) {
  %product = mul i64 %a, %b
  %high = shl i64 %c, 32
  %r = add i64 %product, %high
  ret i64 %r
}
