; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -filetype=obj %s -o %t
; RUN: check %t --json | FileCheck %s

; CHECK: "name": "caller"
define amdgpu_kernel void @caller() {
  call void @elsewhere()
  ret void
}

declare hidden void @elsewhere()
