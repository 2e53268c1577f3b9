; RUN: mc -triple=amdgcn -mcpu=gfx900 %s | FileCheck %s --match-full-lines

; CHECK: .long 7
.long 1 + 2 * 3
; `&` binds tighter than `+`, a true comparison is -1, and `>>` brings in zeros.
; CHECK-NEXT: .long 3
; CHECK-NEXT: .long -1
; CHECK-NEXT: .long 15
.long 1 + 6 & 3, 2 < 3, -1 >> 60
; CHECK-NEXT: .byte 8
; CHECK-NEXT: .byte 5
; CHECK-NEXT: .byte 10
.byte 010, 0b101, '\n'
; CHECK-NEXT: .quad -9223372036854775808
.quad 0x7fffffffffffffff + 1

; CHECK-NEXT: .set n, 1
; CHECK-NEXT: .set n, 2
; CHECK-NEXT: s_mov_b32 s2, 16
n = 1
.set n, n + 1
s_mov_b32 s[n], alignto(max(n, 9), 8) /* a block comment */ // and another

; CHECK-NEXT: .long (later*2)+4
.long later * 2 + 4
; CHECK-NEXT: s_add_u32 s0, s0, table@rel32@lo+4
s_add_u32 s0, s0, table@rel32@lo + 4
