; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK:     amdgcn.device.init:
; CHECK:     __init_array_start
; CHECK:     s_swappc_b64
; CHECK-NOT: amdgcn.device.fini
; CHECK:     .section .init_array.7,
; CHECK:     .quad set_up
; CHECK:     .kind: init
@llvm.global_ctors = appending addrspace(1) global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @set_up, ptr null }]

define internal void @set_up() {
  ret void
}
