; RUN: mc -filetype=obj %s | objdump | FileCheck %s --check-prefixes=CHECK,OBJECT
; RUN: mc -filetype=hsaco %s -o %t.hsaco && objdump %t.hsaco | FileCheck %s
; RUN: mc %s | mc -filetype=hsaco -o %t.again && cmp %t.hsaco %t.again
; RUN: run %t.hsaco --kernel copy --grid 1 --block 1 --arg out:%t.out:4 && words %t.out | FileCheck %s --check-prefix=RESULT

; CHECK: file format elf64-amdgpu, for amdgcn-amd-amdhsa--gfx900:xnack-
; CHECK: <copy>:
; OBJECT: R_AMDGPU_GOTPCREL32_LO answer+0x4
; CHECK: .amdhsa_kernel copy
; CHECK: .amdhsa_user_sgpr_count 2
; CHECK: .amdhsa_next_free_vgpr 8
; CHECK: .name: !str n
; RESULT: 42

.amdgcn_target "amdgcn-amd-amdhsa--gfx900:xnack-"
.amdhsa_code_object_version 5

.text
.globl copy
.p2align 8
.type copy,@function
copy:
  s_getpc_b64 s[2:3]
  s_add_u32 s2, s2, answer@gotpcrel32@lo+4
  s_addc_u32 s3, s3, answer@gotpcrel32@hi+12
  s_load_dwordx2 s[2:3], s[2:3], 0
  s_load_dwordx2 s[0:1], s[0:1], 0
  s_waitcnt lgkmcnt(0)
  s_load_dword s2, s[2:3], 0
  s_waitcnt lgkmcnt(0)
  v_mov_b32 v0, 0
  v_mov_b32 v4, s2
  global_store_dword v0, v4, s[0:1]
  s_endpgm
.Lend:
.size copy, .Lend - copy

.rodata
.p2align 6
.amdhsa_kernel copy
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_kernarg_size argument_bytes
  .amdhsa_next_free_vgpr .amdgcn.next_free_vgpr
  .amdhsa_next_free_sgpr .amdgcn.next_free_sgpr
.end_amdhsa_kernel
.set argument_bytes, 8

.data
.globl answer
answer: .long 42

.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: copy ; a comment
    .symbol: copy.kd
    .kernarg_segment_size: 8
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .wavefront_size: 64
    .sgpr_count: 4
    .vgpr_count: 5
    .max_flat_workgroup_size: 64
    .args:
      - { .name: !str n, .offset: 0, .size: 8, .value_kind: global_buffer, .address_space: global }
.end_amdgpu_metadata
