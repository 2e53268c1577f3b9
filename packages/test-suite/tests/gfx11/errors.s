// RUN: not mc -triple=amdgcn -mcpu=gfx1100 %s 2>&1 | FileCheck %s

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: op_sel asks for the high half of this register
v_add_f16_e64 v1.l, v2.l, v3.l op_sel:[1,0,0]

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: one result has to be in an even register and the other in an odd one
v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v2, v3

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the two operations read this source from the same bank of registers
v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v3, v5

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: gfx1100 does not have the message 'MSG_GS_DONE'
s_sendmsg sendmsg(MSG_GS_DONE, GS_OP_NOP)
