; RUN: not mc -triple=amdgcn -mcpu=gfx900 -filetype=obj %s -o %t 2>&1 | FileCheck %s

; CHECK: late-errors.s:[[@LINE+1]]:1: error: the label 'nowhere' is not defined
s_branch nowhere
; CHECK: late-errors.s:[[@LINE+1]]:1: error: no label '1' comes after this
s_branch 1f
; CHECK: late-errors.s:[[@LINE+1]]:1: error: a branch reaches 128 KiB
s_branch far
.zero 131072
; CHECK: late-errors.s:[[@LINE+1]]:6: error: this is neither a number nor an address
far: .long far * 2
