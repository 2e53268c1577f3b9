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

; CHECK:        .set width, 2
; CHECK-NEXT:   v_add_f32_e32 v0, v1, v2                ; encoding: [0x01,0x05,0x00,0x06]
; CHECK-NEXT:   v_add_f32_e64 v0, v1, s2                ; encoding: [0x00,0x00,0x03,0xd5,0x01,0x05,0x00,0x00]
; CHECK-NEXT:   v_add_f32_e32 v0, v1, v2                ; encoding: [0x01,0x05,0x00,0x06]
; CHECK-NEXT:   v_mad_f32 v0, -v1, |v2|, -|v3|          ; encoding: [0x00,0x06,0x41,0xd5,0x01,0x05,0x0e,0xa4]
; CHECK-NEXT:   v_add_f32_e64 v0, v1, v2 clamp mul:2    ; encoding: [0x00,0x80,0x03,0xd5,0x01,0x05,0x02,0x08]
; CHECK-NEXT:   v_add_f32_e32 v0, -1.0, v1              ; encoding: [0xf3,0x02,0x00,0x06]
; CHECK-NEXT:   v_add_f32_e64 v0, neg(1), |-4.0|        ; encoding: [0x00,0x02,0x03,0xd5,0x81,0xee,0x01,0x20]
; CHECK-NEXT:   v_add_f32_e32 v0, 0x3dcccccd, v1        ; encoding: [0xff,0x02,0x00,0x06,0xcd,0xcc,0xcc,0x3d]
; CHECK-NEXT:   v_add_f16_e32 v0, 0x2e66, v1            ; encoding: [0xff,0x02,0x00,0x64,0x66,0x2e,0x00,0x00]
; CHECK-NEXT:   v_add_f64 v[0:1], 0x3ff80000, v[0:1]    ; encoding: [0x00,0x00,0x64,0xd5,0xff,0x00,0x02,0x00,0x00,0x00,0xf8,0x3f]
; CHECK-NEXT:   v_add_f32_e32 v0, lit(0x3f800000), v1   ; encoding: [0xff,0x02,0x00,0x06,0x00,0x00,0x80,0x3f]
; CHECK-NEXT:   v_madak_f32 v0, v1, v2, 0x3f800000      ; encoding: [0x01,0x05,0x00,0x42,0x00,0x00,0x80,0x3f]
; CHECK-NEXT:   v_cmp_eq_u32_e32 vcc_lo, v1, v2         ; encoding: [0x01,0x05,0x84,0x7d]
; CHECK-NEXT:   v_cmp_eq_u32_e64 s0, v1, v2             ; encoding: [0x00,0x00,0xc2,0xd4,0x01,0x05,0x02,0x00]
; CHECK-NEXT:   v_cndmask_b32_e32 v0, v1, v2, vcc_lo    ; encoding: [0x01,0x05,0x00,0x02]
; CHECK-NEXT:   v_add_co_ci_u32_e32 v0, vcc_lo, v1, v2, vcc_lo ; encoding: [0x01,0x05,0x00,0x50]
; CHECK-NEXT:   v_mov_b32_sdwa v0, sext(v1) dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:DWORD ; encoding: [0xf9,0x02,0x00,0x7e,0x01,0x15,0x0e,0x00]
; CHECK-NEXT:   v_mov_b32_dpp v0, v1 row_shl:1 row_mask:0xf bank_mask:0xf bound_ctrl:1 ; encoding: [0xfa,0x02,0x00,0x7e,0x01,0x01,0x09,0xff]
; CHECK-NEXT:   v_mov_b32_dpp v0, v1 dpp8:[7,6,5,4,3,2,1,0] fi:1 ; encoding: [0xea,0x02,0x00,0x7e,0x01,0x77,0x39,0x05]
; CHECK-NEXT:   v_pk_add_f16 v0, v1, v2 op_sel_hi:[1,0] neg_lo:[0,1] ; encoding: [0x00,0x40,0x0f,0xcc,0x01,0x05,0x02,0x48]
; CHECK-NEXT:   v_mov_b32_e32 v0, src_scc               ; encoding: [0xfd,0x02,0x00,0x7e]
; CHECK-NEXT:   s_mov_b64 exec, s[2:3]                  ; encoding: [0x02,0x04,0xfe,0xbe]
; CHECK-NEXT:   s_mov_b64 s[2:3], 33                    ; encoding: [0xa1,0x04,0x82,0xbe]
; CHECK-NEXT:   s_add_u32 s0, s0, table@rel32@lo+4      ; encoding: [0x00,0xff,0x00,0x80,A,A,A,A]
; CHECK-NEXT:                                         ;   fixup A - offset: 4, value: table@rel32@lo+4
; CHECK-NEXT:   s_waitcnt vmcnt(1) expcnt(2)            ; encoding: [0x21,0x3f,0x8c,0xbf]
; CHECK-NEXT:   s_getreg_b32 s0, hwreg(HW_REG_MODE, 0, 3) ; encoding: [0x01,0x10,0x00,0xb9]
; CHECK-NEXT:   s_sendmsg sendmsg(MSG_GS, GS_OP_CUT, 3) ; encoding: [0x12,0x03,0x90,0xbf]
; CHECK-NEXT:   s_version 0x2004                        ; encoding: [0x04,0x20,0x80,0xb0]
; CHECK-NEXT:   s_load_dword s0, s[0:1], 0x0            ; encoding: [0x00,0x00,0x00,0xf4,0x00,0x00,0x00,0xfa]
; CHECK-NEXT:   buffer_load_dword v0, v1, s[0:3], 0 offen offset:8 glc slc ; encoding: [0x08,0x50,0x30,0xe0,0x01,0x00,0x40,0x80]
; CHECK-NEXT:   tbuffer_load_format_x v0, off, s[0:3], s0 format:[BUF_FMT_32_FLOAT] ; encoding: [0x00,0x00,0xb0,0xe8,0x00,0x00,0x00,0x00]
; CHECK-NEXT:   tbuffer_load_format_x v0, off, s[0:3], s0 format:[BUF_FMT_32_FLOAT] ; encoding: [0x00,0x00,0xb0,0xe8,0x00,0x00,0x00,0x00]
; CHECK-NEXT:   ds_swizzle_b32 v0, v1 offset:swizzle(BITMASK_PERM,"01pip") ; encoding: [0x07,0x09,0xd4,0xd8,0x01,0x00,0x00,0x00]
; CHECK-NEXT:   image_load v0, [v1, v2], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D ; encoding: [0x0a,0x01,0x00,0xf0,0x01,0x00,0x00,0x00,0x02,0x00,0x00,0x00]
; CHECK-NEXT:   exp mrt0 v0, v0, off, off compr         ; encoding: [0x03,0x04,0x00,0xf8,0x00,0x00,0x00,0x00]
