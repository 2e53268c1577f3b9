; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -stop-after=prologepilog %s -o - | FileCheck %s --check-prefix=MIR

define internal i32 @known(i32 %x) noinline {
  %next = add i32 %x, 1
  ret i32 %next
}

declare i32 @unknown(i32)

; A value stays where it is across a call that leaves its register alone.
; CHECK-LABEL: calls_known:
; CHECK-NOT: v40
; CHECK: s_swappc_b64
; CHECK: v_xor_b32_e32 v0, v0, v1
; MIR: SI_CALL {{.*}} CustomRegMask({{.*}}$vgpr1,
define i32 @calls_known(i32 %x, i32 %kept) {
  %result = call i32 @known(i32 %x)
  %mixed = xor i32 %result, %kept
  ret i32 %mixed
}

; CHECK-LABEL: calls_unknown:
; CHECK: buffer_store_dword v40, off, s[0:3], s32
; CHECK: s_or_saveexec_b64 vcc, -1
; CHECK-NEXT: buffer_store_dword v41, off, s[0:3], s32
; CHECK: v_writelane_b32 v41, s30, 0
; CHECK: s_mov_b32 s33, s32
; CHECK-NEXT: s_add{{.*}} s32, s33, 0x400
; CHECK: v_mov_b32_e32 v40, v1
; CHECK: s_swappc_b64
; CHECK: v_readlane_b32 s30, v41, 0
; CHECK: buffer_load_dword v40, off, s[0:3], s32
define i32 @calls_unknown(i32 %x, i32 %kept) {
  %result = call i32 @unknown(i32 %x)
  %mixed = xor i32 %result, %kept
  ret i32 %mixed
}
