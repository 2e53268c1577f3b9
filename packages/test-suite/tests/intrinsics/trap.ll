; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc -mtriple=amdgcn-mesa-mesa3d -mcpu=gfx900 -verify-machineinstrs -filetype=obj %s -o %t
; RUN: run %t --grid 2 --block 2 --arg out:%t.out:8 --arg u32:1
; RUN: words %t.out | FileCheck %s --check-prefix=TRAPPED
; RUN: run %t --grid 2 --block 2 --arg out:%t.out:8 --arg u32:2
; RUN: words %t.out | FileCheck %s --check-prefix=PASSED

; With no handler, the wave ends when a lane traps, and only then.
; CHECK: s_trap 2
; TRAPPED: 1 0
; PASSED: 1 2
define amdgpu_kernel void @guarded(ptr addrspace(1) %out, i32 %bad) {
  store volatile i32 1, ptr addrspace(1) %out
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %isBad = icmp eq i32 %lane, %bad
  br i1 %isBad, label %trap, label %end
trap:
  call void @llvm.trap()
  br label %end
end:
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store volatile i32 2, ptr addrspace(1) %second
  ret void
}
