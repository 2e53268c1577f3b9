; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 %s -o - | FileCheck %s

; From version 3 on, settings have names rather than places in registers.
; CHECK:      .cs:
; CHECK:        .ieee_mode: false
; CHECK-NEXT:   .lds_size: 0x400
; CHECK:      .registers: {}
@shared = internal addrspace(3) global [600 x i8] poison

define amdgpu_cs void @compute(i8 %x) {
  store i8 %x, ptr addrspace(3) @shared
  ret void
}

!amdgpu.pal.metadata.msgpack = !{!0}
!0 = !{!"\81\AEamdpal.version\92\03\00"}
