; The ways that people write an instruction by hand, each with the form that is printed.
; RUN: mc -triple=amdgcn -mcpu=gfx1010 -show-encoding %s | FileCheck %s
; GENERATED

width = 2
v_add_f32 v0, v1, v2
v_add_f32 v0, v1, s2
V_ADD_F32 v0 v[1] [v2]
v_mad_f32_e64 v0, neg(v1), abs(v2), neg(abs(v3))
v_add_f32 v0, v1, v2 mul:2 clamp
v_add_f32 v0, -|1.0|, v1
v_add_f32_e64 v0, neg(1), |-4.0|
v_add_f32 v0, 0.1, v1
v_add_f16 v0, 0.1, v1
v_add_f64 v[0:1], 1.5, v[0:1]
v_add_f32 v0, lit(1.0), v1
v_madak_f32 v0, v1, v2, 1.0
v_cmp_eq_u32 v1, v2
v_cmp_eq_u32 s0, v1, v2
v_cndmask_b32 v0, v1, v2
v_add_co_ci_u32 v0, v1, v2
v_mov_b32 v0, sext(v1) dst_sel:WORD_1
v_mov_b32 v0, v1 row_shl:1 bound_ctrl:0
v_mov_b32 v0, v1 dpp8:[7,6,5,4,3,2,1,0] fi:1
v_pk_add_f16 v0, v1, v2 op_sel_hi:[1] neg_lo:[0,1]
v_mov_b32 v0, scc
s_mov_b64 [exec_lo, exec_hi], [s2, s3]
s_mov_b64 s[width:width+1], (width << 4) | 1
s_add_u32 s0, s0, table@rel32@lo+4
s_waitcnt vmcnt(1) & lgkmcnt_sat(100), expcnt(width)
s_getreg_b32 s0, {id: 1, size: 3}
s_sendmsg sendmsg(MSG_GS, 1, 3)
s_version UC_VERSION_GFX10 | UC_VERSION_W64_BIT
s_load_dword s0, s[0:1]
buffer_load_dword v0, v1, s[0:3], 0 slc glc offset:4*width offen
tbuffer_load_format_x v0, off, s[0:3], format:22, s0
tbuffer_load_format_x v0, off, s[0:3], s0 format:[BUF_NUM_FORMAT_FLOAT,BUF_DATA_FORMAT_32]
ds_swizzle_b32 v0, v1 offset:swizzle(BITMASK_PERM, "01pip")
image_load v0, [v1, v2], s[0:7] dmask:1 dim:2D
exp mrt0 v0, v0, off, off compr
