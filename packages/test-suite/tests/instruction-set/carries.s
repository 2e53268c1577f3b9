// v_add_u32 writes a carry on GFX8 and none on GFX9, so code for one must not assemble for the other.
// RUN: not mc -triple=amdgcn -mcpu=gfx803 -show-encoding %s 2>&1 | FileCheck %s --check-prefix=GFX8
// RUN: not mc -triple=amdgcn -mcpu=gfx900 -show-encoding %s 2>&1 | FileCheck %s --check-prefix=GFX9

// GFX8-DAG: :[[@LINE+2]]:{{[0-9]+}}: error:
// GFX9-DAG: v_add_u32_e32 v1, v2, v3 ; encoding: [0x02,0x07,0x02,0x68]
v_add_u32 v1, v2, v3

// GFX8-DAG: v_add_u32_e32 v1, vcc, v2, v3 ; encoding: [0x02,0x07,0x02,0x32]
// GFX9-DAG: :[[@LINE+1]]:{{[0-9]+}}: error:
v_add_u32 v1, vcc, v2, v3

// GFX8-DAG: :[[@LINE+2]]:{{[0-9]+}}: error:
// GFX9-DAG: v_add_co_u32_e32 v1, vcc, v2, v3 ; encoding: [0x02,0x07,0x02,0x32]
v_add_co_u32 v1, v2, v3
