# RUN: mc --target-description %S/../Starter.td -show-encoding %s | FileCheck %s

# CHECK: add r1, r2, r3 # encoding: [0x01,0x21,0x03,0x00]
add r1, r2, r3
# CHECK: lw r1, -4(r14) # encoding: [0x22,0xe1,0xfc,0xff]
lw r1, -4(r14)
# CHECK: lui r5, 4661
lui r5, %hi(0x12348000)
