; RUN: run %s -mcpu=gfx803 --grid 2 --block 2 --arg out:%t:8 && words %t | FileCheck %s
; RUN: run %s -mcpu=gfx1030 --grid 2 --block 2 --arg out:%t:8 && words %t | FileCheck %s
; CHECK: 4320 4322

target triple = "amdgcn-amd-amdhsa"

; The first argument counts twice: once through a copy of the list.
define i32 @sum(i32 %fixed, ...) {
  %list = alloca ptr, addrspace(5)
  %copy = alloca ptr, addrspace(5)
  call void @llvm.va_start.p5(ptr addrspace(5) %list)
  call void @llvm.va_copy.p5(ptr addrspace(5) %copy, ptr addrspace(5) %list)
  %word = va_arg ptr addrspace(5) %list, i32
  %double = va_arg ptr addrspace(5) %list, double
  %long = va_arg ptr addrspace(5) %list, i64
  %again = va_arg ptr addrspace(5) %copy, i32
  call void @llvm.va_end.p5(ptr addrspace(5) %list)
  %whole = fptosi double %double to i32
  %short = trunc i64 %long to i32
  %a = add i32 %fixed, %word
  %b = add i32 %a, %whole
  %c = add i32 %b, %short
  %r = add i32 %c, %again
  ret i32 %r
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 (i32, ...) @sum(i32 20, i32 %lane, double 300.0, i64 4000)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %slot
  ret void
}
