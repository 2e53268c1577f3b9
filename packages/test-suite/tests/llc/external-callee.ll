; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o - | FileCheck %s

; A work-group of 1,024 leaves each lane 64 registers, and a function from elsewhere may use them all.
; CHECK-LABEL: .amdhsa_kernel outward
; CHECK: .amdhsa_next_free_vgpr 64
; CHECK-NEXT: .amdhsa_next_free_sgpr 102
define amdgpu_kernel void @outward() {
  call void @relay()
  ret void
}

; CHECK-LABEL: .amdhsa_kernel inward
; CHECK: .amdhsa_next_free_vgpr {{[1-3]?[0-9]$}}
define amdgpu_kernel void @inward() {
  call void @leaf()
  ret void
}

define void @relay() {
  call void @elsewhere()
  ret void
}

define void @leaf() {
  ret void
}

declare void @elsewhere()
