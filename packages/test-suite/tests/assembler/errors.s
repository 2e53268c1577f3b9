; RUN: not mc -triple=amdgcn-amd-amdhsa -mcpu=gfx900 %s 2>&1 | FileCheck %s

; CHECK: errors.s:[[@LINE+1]]:1: error: unknown directive '.lomg'; did you mean '.long'?
.lomg 1
; CHECK: errors.s:[[@LINE+1]]:10: error: 256 does not fit in 8 bits
.byte 1, 256
; CHECK: errors.s:[[@LINE+1]]:9: error: division by zero
.long 1 / 0
twice:
; CHECK: errors.s:[[@LINE+1]]:1: error: the symbol 'twice' is already defined
twice:
; CHECK: errors.s:[[@LINE+1]]:10: error: cannot find the file 'missing.inc'
.include "missing.inc"
; CHECK: errors.s:[[@LINE+1]]:16: error: this does not match the target, which is "amdgcn-amd-amdhsa--gfx900"
.amdgcn_target "amdgcn-amd-amdhsa--gfx1030"

.macro emit value
; CHECK: errors.s:[[@LINE+2]]:9: error: 300 does not fit in 8 bits
; CHECK: note: the line expands to: .byte 300
  .byte \value
.endm
; CHECK: errors.s:[[@LINE+1]]:1: note: in the macro 'emit', used here
emit 300

.amdhsa_kernel k
; CHECK: errors.s:[[@LINE+1]]:3: error: gfx900 has no '.amdhsa_wavefront_size32'
  .amdhsa_wavefront_size32 1
; CHECK: errors.s:[[@LINE+1]]:3: error: .amdhsa_ieee_mode must be from 0 to 1, not 2
  .amdhsa_ieee_mode 2
.end_amdhsa_kernel

.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
; CHECK: errors.s:[[@LINE+1]]:5: error: the key '.symbol' is missing
  - .name: k
.end_amdgpu_metadata

; CHECK: errors.s:[[@LINE+1]]:1: error: this has no '.endif'
.if 1
; CHECK-NOT: error:
