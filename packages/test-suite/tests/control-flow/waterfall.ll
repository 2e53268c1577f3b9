; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 -stop-after=si-fix-sgpr-copies %s -o - | FileCheck %s --check-prefix=MIR
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 -verify-machineinstrs %s -o - | FileCheck %s -check-prefixes=CHECK,WAVE32
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 -mattr=+wavefrontsize64 -verify-machineinstrs %s -o - \
; RUN:   | FileCheck %s -check-prefixes=CHECK,WAVE64

; MIR: SI_WATERFALL_LOOP
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK: v_readfirstlane_b32
; WAVE32: s_and_saveexec_b32
; WAVE64: s_and_saveexec_b64
; CHECK: buffer_load_dword
; CHECK: s_cbranch_execnz [[LOOP]]
define i32 @divergent_descriptor(<4 x i32> %descriptor) {
  %r = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %descriptor, i32 0, i32 0, i32 0)
  ret i32 %r
}
