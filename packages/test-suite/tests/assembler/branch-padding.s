; GFX10.1 gets the offset 0x3f wrong. A no-op lengthens the branch, which here brings the outer one to 0x3f in turn.
; RUN: mc -triple=amdgcn -mcpu=gfx1010 -filetype=obj %s | objdump | FileCheck %s
; RUN: mc -triple=amdgcn -mcpu=gfx1030 -filetype=obj %s | objdump | FileCheck %s --check-prefix=SOUND

; CHECK: s_branch 64 {{.*}} <first>
; CHECK-NEXT: s_nop 0
; CHECK-NEXT: s_cbranch_scc0 64 {{.*}} <second>
; CHECK-NEXT: s_nop 0
; CHECK: 0000000000000120 <aligned>:
; CHECK-NEXT: s_endpgm

; SOUND: s_branch 62
; SOUND-NEXT: s_cbranch_scc0 63
  s_branch first
  s_cbranch_scc0 second
.rept 61
  s_nop 1
.endr
first:
  s_nop 1
  s_nop 1
second:
.p2align 5
aligned:
  s_endpgm
