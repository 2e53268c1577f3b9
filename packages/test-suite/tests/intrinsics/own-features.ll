; Each function is compiled for its own features.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -verify-machineinstrs -filetype=hsaco %s -o %t
; RUN: run %t --kernel narrow --grid 64 --block 64 --arg out:%t.narrow:8
; RUN: run %t --kernel wide --grid 64 --block 64 --arg out:%t.wide:8
; RUN: words %t.narrow | FileCheck %s --match-full-lines --check-prefix=NARROW
; RUN: words %t.wide | FileCheck %s --match-full-lines --check-prefix=WIDE

; NARROW: -1431655766 0
define amdgpu_kernel void @narrow(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %isOdd = trunc i32 %lane to i1
  %mask = call i64 @llvm.amdgcn.ballot.i64(i1 %isOdd)
  store i64 %mask, ptr addrspace(1) %out
  ret void
}

; WIDE: -1431655766 -1431655766
define amdgpu_kernel void @wide(ptr addrspace(1) %out) "target-features"="+wavefrontsize64" {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %isOdd = trunc i32 %lane to i1
  %mask = call i64 @llvm.amdgcn.ballot.i64(i1 %isOdd)
  store i64 %mask, ptr addrspace(1) %out
  ret void
}
