; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 -verify-machineinstrs %s -filetype=hsaco -o %t.hsaco
; RUN: run %t.hsaco --kernel k --grid 4 --block 4 --arg out:%t.out:16 --stack 65536 && words %t.out | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs %s -filetype=hsaco -o %t.hsaco
; RUN: run %t.hsaco --kernel k --grid 4 --block 4 --arg out:%t.out:16 --stack 65536 && words %t.out | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -verify-machineinstrs %s -filetype=hsaco -o %t.hsaco
; RUN: run %t.hsaco --kernel k --grid 4 --block 4 --arg out:%t.out:16 --stack 65536 && words %t.out | FileCheck %s

; Objects beyond the reach of an instruction's offset, in a kernel and in a function that also realigns its frame.
; CHECK: {{^}}12 14 16 18{{$}}

define internal i32 @peek(ptr addrspace(5) %place) noinline {
  %value = load volatile i32, ptr addrspace(5) %place
  ret i32 %value
}

define internal i32 @aligned(i32 %x) noinline {
  %near = alloca [1100 x i32], addrspace(5)
  %far = alloca [1200 x i32], align 256, addrspace(5)
  store volatile i32 5, ptr addrspace(5) %near
  store volatile i32 %x, ptr addrspace(5) %far
  %five = call i32 @peek(ptr addrspace(5) %near)
  %same = call i32 @peek(ptr addrspace(5) %far)
  %slot = alloca i32, addrspace(5)
  %address = ptrtoint ptr addrspace(5) %far to i32
  store volatile i32 %address, ptr addrspace(5) %slot
  %seen = load volatile i32, ptr addrspace(5) %slot
  %misalignment = and i32 %seen, 255
  %sum = add i32 %five, %same
  %result = add i32 %sum, %misalignment
  ret i32 %result
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %near = alloca [1100 x i32], addrspace(5)
  %far = alloca [1200 x i32], addrspace(5)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  store volatile i32 7, ptr addrspace(5) %near
  store volatile i32 %lane, ptr addrspace(5) %far
  %inner = call i32 @aligned(i32 %lane)
  %seven = load volatile i32, ptr addrspace(5) %near
  %same = call i32 @peek(ptr addrspace(5) %far)
  %sum = add i32 %seven, %same
  %result = add i32 %sum, %inner
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %place
  ret void
}
