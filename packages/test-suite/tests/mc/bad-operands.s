; A bad instruction gets an error at the operand to blame, with the reason.
; RUN: not mc -triple=amdgcn -mcpu=gfx803 %s 2>&1 | FileCheck %s

v_add_f32 v0, s1, s2
; CHECK: :[[@LINE-1]]:19: error: the constant bus carries only one scalar register or literal

v_cndmask_b32 v0, s1, v2, vcc
; CHECK: :[[@LINE-1]]:19: error: the constant bus carries only one

v_add_f32 s0, v1, v2
; CHECK: :[[@LINE-1]]:11: error: expected a vector register of 32 bits

v_add_f32 v0, v1
; CHECK: :[[@LINE-1]]:17: error: too few operands

v_add_f32 v0, v1, v2, v3
; CHECK: :[[@LINE-1]]:23: error: too many operands

v_add_f32 v0, v1, 1.5
; CHECK: :[[@LINE-1]]:19: error: this operand takes an inline constant, but no literal on gfx803

v_add_f32 v0, 1e40, v1
; CHECK: :[[@LINE-1]]:15: error: this number is out of the range of a 32-bit float

v_add_f32_e32 v0, -v1, v2
; CHECK: :[[@LINE-1]]:19: error: this operand takes no neg or abs

v_add_f32 v0, v1, v2 clmp
; CHECK: :[[@LINE-1]]:22: error: this instruction has no modifier 'clmp'; did you mean 'clamp'?

v_ad_f32 v0, v1, v2
; CHECK: :[[@LINE-1]]:1: error: unknown instruction 'v_ad_f32'; did you mean 'v_add_f32'?

v_mad_f32_e32 v0, v1, v2, v3
; CHECK: :[[@LINE-1]]:1: error: 'v_mad_f32' has no _e32 form

v_pk_add_f16 v0, v1, v2
; CHECK: :[[@LINE-1]]:1: error: 'v_pk_add_f16' needs gfx900 or later

v_add_u32 v0, v1, v2
; CHECK: :[[@LINE-1]]:15: error: expected a scalar register of 64 bits (a lane mask in wave64)

v_subrev_f32 v0, lds_direct, v1
; CHECK: :[[@LINE-1]]:18: error: this instruction cannot read lds_direct

v_mov_b32 v0, s1 row_shl:1
; CHECK: :[[@LINE-1]]:15: error: expected a vector register

v_mov_b32 v0, s1 dst_sel:BYTE_0
; CHECK: :[[@LINE-1]]:15: error: an SDWA source has to be a vector register before gfx900

v_mov_b32 v0, v1 row_share:1
; CHECK: :[[@LINE-1]]:18: error: gfx803 does not have the DPP control 'row_share:1'

s_mov_b64 s[1:2], 0
; CHECK: :[[@LINE-1]]:11: error: 2 scalar registers have to start at a multiple of 2

s_mov_b32 s102, 0
; CHECK: :[[@LINE-1]]:11: error: gfx803 has only s0 to s101

s_mov_b32 scc, 0
; CHECK: :[[@LINE-1]]:11: error: src_scc can only be the source of an operation

s_add_u32 s0, 100, 200
; CHECK: :[[@LINE-1]]:20: error: an instruction can have only one literal

s_waitcnt vmcnt(16)
; CHECK: :[[@LINE-1]]:17: error: vmcnt must be from 0 to 15, not 16

s_getreg_b32 s0, hwreg(HW_REG_TBA_LO)
; CHECK: :[[@LINE-1]]:24: error: gfx803 does not have the hardware register 'HW_REG_TBA_LO'

s_sendmsg sendmsg(MSG_GS)
; CHECK: :[[@LINE-1]]:19: error: MSG_GS needs an operation

buffer_load_dword v0, off, s[0:3], 0 offset:4096
; CHECK: :[[@LINE-1]]:38: error: offset must be from 0 to 4095, not 4096

buffer_load_dword v0, off, s[0:3], 0 dlc
; CHECK: :[[@LINE-1]]:38: error: dlc needs gfx1010 or later

flat_atomic_add v0, v[1:2], v3
; CHECK: :[[@LINE-1]]:31: error: expected 'glc'

ds_read_b32 v0, v1 offset:1 offset:2
; CHECK: :[[@LINE-1]]:29: error: 'offset' repeats an earlier modifier

image_load v0, v0, s[0:7] dmask:3
; CHECK: :[[@LINE-1]]:12: error: dmask, d16 and tfe ask for 2 registers of data
