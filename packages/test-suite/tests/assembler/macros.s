; RUN: mc -triple=amdgcn -mcpu=gfx900 -defsym=WIDE=1 %s | grep '^\s*(\.byte|[sv]_|loop)' | FileCheck %s --match-full-lines

.macro move to:req, from=0
  v_mov_b32 v\to, \from
.endm
; CHECK: v_mov_b32_e32 v1, 0
; CHECK-NEXT: v_mov_b32_e32 v2, 7
; CHECK-NEXT: v_mov_b32_e32 v3, s4
move 1
move 2 3 + 4
move from=s4, to=3

.macro sum first, rest:vararg
  .ifb \rest
    .byte \first
    .exitm
  .endif
  sum (\first + 1), \rest
.endm
.macro bytes values:vararg
  .byte \values
.endm
; CHECK-NEXT: .byte 5
; CHECK-NEXT: .byte 6
; CHECK-NEXT: .byte 7
sum 5
bytes 6, 7

.macro spin type
loop\@: s_and_\type\()32 s0, s0, s1
.endm
; CHECK-NEXT: loop5:
; CHECK-NEXT: s_and_b32 s0, s0, s1
spin b

; CHECK-NEXT: s_nop 1
; CHECK-NEXT: s_nop 2
; CHECK-NEXT: s_nop 11
; CHECK-NEXT: s_nop 12
.set base, 0
.rept 2
  .irp step, 1, 2
    s_nop base + \step
  .endr
  .set base, base + 10
.endr

; CHECK-NEXT: .byte 2
.if WIDE == 0
  .if 1
    this is never read
  .endif
.elseif WIDE
  .byte 2
.else
  .byte 3
.endif

; CHECK-NEXT: v_mov_b32_e32 v20, 0
.altmacro
move %base
.noaltmacro

; CHECK-NEXT: .byte 42
.include "Inputs/constants.inc"
from_include
