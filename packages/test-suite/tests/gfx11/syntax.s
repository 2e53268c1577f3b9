// RUN: mc -triple=amdgcn -mcpu=gfx1100 -show-encoding %s | FileCheck %s

// CHECK: v_add_f16_e32 v1.h, v2.l, v3.h ; encoding: [0x02,0x07,0x03,0x65]
v_add_f16 v1.h, v2.l, v3.h

// CHECK: v_add_f16_e64 v1.h, v200.l, v3.h op_sel:[0,1,1] ; encoding: [0x01,0x50,0x32,0xd5,0xc8,0x07,0x02,0x00]
v_add_f16 v1.h, v200.l, v3.h

// CHECK: v_add_f16_e32 v1, v2, v3 ; encoding: [0x02,0x07,0x02,0x64]
v_add_f16 v1, v2, v3

// CHECK: v_add_f32_e64_dpp v1, v2, -v3 row_shl:1 row_mask:0xf bank_mask:0xf ; encoding: [0x01,0x00,0x03,0xd5,0xfa,0x06,0x02,0x40,0x02,0x01,0x01,0xff]
v_add_f32_e64_dpp v1, v2, -v3 row_shl:1 row_mask:0xf bank_mask:0xf

// CHECK: v_dual_fmaak_f32 v0, s1, v2, 0x1234 :: v_dual_mov_b32 v3, v7 ; encoding: [0x01,0x04,0x50,0xc8,0x07,0x01,0x02,0x00,0x34,0x12,0x00,0x00]
v_dual_fmaak_f32 v0, s1, v2, 0x1234 :: v_dual_mov_b32 v3, v7

// CHECK: v_dot2_bf16_bf16 v1.h, 0x4040, 0.5, v2.h op_sel:[0,0,1,1] ; encoding: [0x01,0x60,0x67,0xd6,0xff,0xe0,0x09,0x04,0x40,0x40,0x00,0x00]
v_dot2_bf16_bf16 v1.h, 3.0, 0.5, v2.h

// CHECK: s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(SALU_CYCLE_3) ; encoding: [0x92,0x05,0x87,0xbf]
s_delay_alu instid1(SALU_CYCLE_3) | instid0(VALU_DEP_2) | instskip(NEXT)

// CHECK: s_waitcnt vmcnt(1) lgkmcnt(2) ; encoding: [0x27,0x04,0x89,0xbf]
s_waitcnt vmcnt(1) lgkmcnt(2)

// CHECK: s_mov_b32 m0, null ; encoding: [0x7c,0x00,0xfd,0xbe]
s_mov_b32 m0, null

// CHECK: s_sendmsg_rtn_b32 s0, sendmsg(MSG_RTN_GET_TBA) ; encoding: [0x85,0x4c,0x80,0xbe]
s_sendmsg_rtn_b32 s0, sendmsg(MSG_RTN_GET_TBA)

// CHECK: global_load_b64 v[0:1], v2, s[4:5] ; encoding: [0x00,0x00,0x56,0xdc,0x02,0x00,0x04,0x00]
global_load_dwordx2 v[0:1], v2, s[4:5]

// CHECK: tbuffer_load_format_x v0, off, s[0:3], 0 format:[BUF_FMT_32_32_FLOAT] ; encoding: [0x00,0x00,0x90,0xe9,0x00,0x00,0x00,0x80]
tbuffer_load_format_x v0, off, s[0:3], 0 format:[BUF_FMT_32_32_FLOAT]

// CHECK: image_sample_d v[0:3], [v4, v6, v8, v10, v[12:13]], s[0:7], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_2D ; encoding: [0x05,0x0f,0x70,0xf0,0x04,0x00,0x00,0x08,0x06,0x08,0x0a,0x0c]
image_sample_d v[0:3], [v4, v6, v8, v10, v[12:13]], s[0:7], s[8:11] dmask:0xf dim:2D

// CHECK: v_cmpx_le_f16_e64 v1.h, v7.l op_sel:[1,0] ; encoding: [0x7e,0x08,0x83,0xd4,0x01,0x0f,0x02,0x00]
v_cmpx_le_f16_e64 v1.h, v7.l

// CHECK: v_cmp_le_f16_e64_dpp s0, v1.h, v7.l op_sel:[1,0] row_xmask:3 row_mask:0xf bank_mask:0xf ; encoding
v_cmp_le_f16_e64_dpp s0, v1.h, v7.l row_xmask:3

// CHECK: v_cndmask_b16 v8.h, v1.l, v114.h, s9 ; encoding: [0x08,0x50,0x5d,0xd6,0x01,0xe5,0x26,0x00]
v_cndmask_b16 v8.h, v1.l, v114.h, s9

// CHECK: v_fmac_f16_e64 v1.h, v2.l, v3.h op_sel:[0,1,1,1] ; encoding: [0x01,0x50,0x36,0xd5,0x02,0x07,0x02,0x00]
v_fmac_f16_e64 v1.h, v2.l, v3.h op_sel:[0,1,1,1]
