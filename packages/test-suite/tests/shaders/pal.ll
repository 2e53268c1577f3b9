; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 %s -o - | FileCheck %s

; What the front end gave is kept: a hash of 64 bits, and bits of a register to which the compiler adds its own.
; CHECK:      .amdgpu_pal_metadata
; CHECK:      .ps:
; CHECK-NEXT:   .entry_point: _amdgpu_ps_main
; CHECK-NEXT:   .entry_point_symbol: pixel
; CHECK-NEXT:   .scratch_memory_size: 0x{{[1-9]}}
; CHECK:      0xfedcba9876543210
; CHECK:      .registers:
; CHECK-NEXT:   {{0x2c0a.*}}: 0x22f0000
; CHECK-NEXT:   {{0x2c0b.*}}: 0x42000001
; CHECK-NEXT:   {{0xa1b3.*}}: 0x1
; CHECK-NEXT:   {{0xa1b4.*}}: 0x1
; CHECK-NEXT:   {{0xa1b6.*}}: 0x8000
; CHECK:      .shader_functions:
; CHECK-NEXT:   helper:
define amdgpu_ps void @pixel(i32 inreg %table, i32 %x) {
  %slot = alloca i32, addrspace(5)
  store volatile i32 %x, ptr addrspace(5) %slot
  ret void
}

define amdgpu_gfx void @helper() {
  ret void
}

!amdgpu.pal.metadata.msgpack = !{!0}
!0 = !{!"\81\B0amdpal.pipelines\91\82\A5.hash\CF\FE\DC\BA\98\76\54\32\10\AA.registers\81\CD\2C\0B\CE\42\00\00\00"}
