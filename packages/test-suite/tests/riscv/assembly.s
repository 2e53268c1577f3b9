# RUN: mc -triple=riscv64 -mattr=+m -show-encoding %s | FileCheck %s
# RUN: mc -triple=riscv64 -mattr=+m -filetype=obj %s | objdump | FileCheck %s --check-prefix=OBJECT
# RUN: not mc -triple=riscv64 %s 2>&1 | FileCheck %s --check-prefix=BASE

start:
# CHECK: sub a0, s0, t6 # encoding: [0x33,0x05,0xf4,0x41]
  sub x10, fp, t6
# CHECK: srai a0, a1, 63 # encoding: [0x13,0xd5,0xf5,0x43]
  srai a0, a1, 63
# CHECK: sd ra, -8(sp) # encoding: [0x23,0x3c,0x11,0xfe]
  sd ra, -8(sp)
# CHECK: lwu a0, 0(a1) # encoding: [0x03,0xe5,0x05,0x00]
  lwu a0, (a1)
# CHECK: remuw a0, a1, a2 # encoding: [0x3b,0xf5,0xc5,0x02]
# BASE: assembly.s:[[@LINE+1]]:3: error: {{.*}}needs the extension M
  remuw a0, a1, a2
# CHECK: mv a0, a1 # encoding: [0x13,0x85,0x05,0x00]
  addi a0, a1, 0
# CHECK: fence rw, w # encoding: [0x0f,0x00,0x10,0x03]
  fence rw, w

# CHECK: lui a0, 524288
# CHECK-NEXT: addiw a0, a0, -1
  li a0, 0x7fffffff

# OBJECT: blt a1, a0, -36 {{.*}} FCA5CEE3 <start>
  bgt a0, a1, start
# OBJECT-NEXT: j 8 {{.*}} 0080006F
  j 1f
# OBJECT: R_RISCV_LO12_S table+0x4
  sw a0, %lo(table + 4)(a1)
# OBJECT: R_RISCV_PCREL_HI20 table
# OBJECT: R_RISCV_PCREL_LO12_I .Lpcrel_hi
1: la a0, table
# OBJECT: R_RISCV_CALL_PLT elsewhere
  call elsewhere; ret

.data
.align 3
table: .dword start
