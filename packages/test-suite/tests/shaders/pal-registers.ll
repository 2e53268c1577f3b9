; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s -o - | FileCheck %s

; The oldest format is a list of registers and values.
; CHECK: .amd_amdgpu_pal_metadata 0x2c4a,0x2f0000,0x2c4b,0x40,0x10000025,0x1,0x1000002c,0x{{[0-9]}},0x10000048,0x0
define amdgpu_vs void @vertex() {
  ret void
}

!amdgpu.pal.metadata = !{!0}
!0 = !{i32 11339, i32 64}
