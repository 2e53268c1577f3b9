; RUN: run %s --grid 3 --block 2 --arg out:%t:12 --arg i32:-5 --stats - | FileCheck %s --check-prefix=STATS
; RUN: words %t | FileCheck %s --check-prefix=ONCE
; RUN: mc %s -filetype=hsaco -o %t.hsaco
; RUN: run %t.hsaco --kernel add --grid 2 --block 2 --arg inout:%t:%t.2 --arg u32:0x10
; RUN: words %t.2 | FileCheck %s --check-prefix=TWICE
; RUN: run %s --grid 1 --block 1 --arg in:%t --arg u32:1 --trace | FileCheck %s --check-prefix=TRACE
; RUN: not run %s --grid 4 --block 2 --arg inout:%t:%t --arg u32:1 2>&1 | FileCheck %s --check-prefix=OUTSIDE
; RUN: words %t | FileCheck %s --check-prefix=ONCE
; RUN: not run %s --grid 1 --block 1 --arg u32:1.5 2>&1 | FileCheck %s --check-prefix=VALUE
; RUN: not run %s --grid 1 --block 1 --arg out:%t 2>&1 | FileCheck %s --check-prefix=FORM

; STATS: "instructions": 18,
; STATS: "cycles": {{[0-9]+}},
; ONCE: {{-5\s+-5\s+-5}}
; TWICE: {{11\s+11\s+-5}}
; TRACE: group 0,0,0 wave 0 add+0x0 exec=00000001 s_load_dwordx4 s[4:7], s[0:1], null s4=
; VALUE: error: '1.5' is not an integer
; FORM: error: expected --arg out:PATH:BYTES

  .amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
  .type add,@function
add:
  s_load_dwordx4 s[4:7], s[0:1], 0
  v_lshl_add_u32 v0, s2, 1, v0
  v_lshlrev_b32 v0, 2, v0
  s_waitcnt lgkmcnt(0)
; OUTSIDE: command.s:[[@LINE+2]]:3: error: a 4-byte access outside any buffer, at offset 12 of argument 1 (12 bytes)
; OUTSIDE-SAME: in lane 1 of wave 0 of work-group 1,0,0
  global_load_dword v1, v0, s[4:5]
  s_waitcnt vmcnt(0)
  v_add_nc_u32 v1, s6, v1
  global_store_dword v0, v1, s[4:5]
  s_endpgm

  .rodata
  .amdhsa_kernel add
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .amdhsa_next_free_vgpr 2
    .amdhsa_next_free_sgpr 8
  .end_amdhsa_kernel
