; RUN: not check %s 2>&1 | FileCheck %s --check-prefix=TEXT
; RUN: mc %s -filetype=hsaco -o %t.hsaco && not check %t.hsaco 2>&1 | FileCheck %s --check-prefix=OBJECT
; RUN: not check %s --json | FileCheck %s --check-prefix=JSON
; RUN: not run %s --grid 1 --block 1 --arg out:%t:4 2>&1 | FileCheck %s --check-prefix=EMULATED
; RUN: check %s --fix -o %t.s 2>&1 | FileCheck %s --check-prefix=FIX
; RUN: check %t.s && run %t.s --grid 1 --block 1 --arg out:%t:4
; RUN: not check %t.hsaco --fix 2>&1 | FileCheck %s --check-prefix=BINARY

; OBJECT: error: missing 's_waitcnt lgkmcnt(0)' before this instruction; at 'global_store_dword v0, v0, s[4:5]' (k+0x8)
; JSON: "name": "k",
; JSON: "occupancy": 16,
; JSON-NEXT: "limitedBy": "waves"
; JSON: "kind": "missing-wait",
; EMULATED: error: missing s_waitcnt lgkmcnt(0)
; FIX: note: inserted 's_waitcnt lgkmcnt(0)'
; BINARY: error: --fix needs assembly

  .amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
  .type k,@function
k:
  s_load_dwordx2 s[4:5], s[0:1], 0
; TEXT: check.s:[[@LINE+2]]:3: error: missing 's_waitcnt lgkmcnt(0)' before this instruction
; TEXT: check.s:[[@LINE-2]]:3: note: it has to wait for 's_load_dwordx2
  global_store_dword v0, v0, s[4:5]
  s_endpgm

  .rodata
  .amdhsa_kernel k
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .amdhsa_next_free_vgpr 1
    .amdhsa_next_free_sgpr 6
  .end_amdhsa_kernel
