; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs %s -o - | FileCheck %s --check-prefix=CODE
; RUN: run %s -mcpu=gfx1100 --grid 2,2 --block 2,2 --arg out:%t:16 && words %t | FileCheck %s
; RUN: run %s -mcpu=gfx1101 -mattr=+wavefrontsize64 --grid 2,2 --block 2,2 --arg out:%t:16 && words %t | FileCheck %s

; CODE-NOT: buffer_
; CODE: scratch_store_b32
; CODE: .amdhsa_enable_private_segment 1
; CHECK: {{10\s+11\s+12\s+13}}
define i32 @through_own_frame(ptr addrspace(5) %theirs) noinline {
  %own = alloca i32, addrspace(5)
  %given = load volatile i32, ptr addrspace(5) %theirs
  store volatile i32 %given, ptr addrspace(5) %own
  %kept = load volatile i32, ptr addrspace(5) %own
  %sum = add i32 %kept, 10
  ret i32 %sum
}

define amdgpu_kernel void @ids_through_the_stack(ptr addrspace(1) %out) {
  %far = alloca [2000 x i32], addrspace(5)
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %row = shl i32 %y, 1
  %id = add i32 %row, %x
  %slot = getelementptr i32, ptr addrspace(5) %far, i32 1999
  store volatile i32 %id, ptr addrspace(5) %slot
  %result = call i32 @through_own_frame(ptr addrspace(5) %slot)
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %place
  ret void
}
