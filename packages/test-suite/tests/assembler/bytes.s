# RUN: not mc -triple=amdgcn -mcpu=gfx1030 -disassemble %s 2> %t | FileCheck %s
# RUN: cat %t | FileCheck %s --check-prefix=ERROR
# RUN: not objdump %s 2>&1 | FileCheck %s --check-prefix=ELF

# ELF: bytes.s: not an ELF file

# CHECK: s_mov_b32 s0, 0x1234
0xff,0x03,0x80,0xbe
0x34 0x12 0x00 0x00
# ERROR: bytes.s:[[@LINE+1]]:2: error: these bytes are no instruction, or end too soon
[0xff,0x03,0x80,0xbe]
# CHECK-NEXT: s_endpgm
[0x00,0x00,0x81,0xbf]
