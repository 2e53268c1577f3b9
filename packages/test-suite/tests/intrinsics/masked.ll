; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs -filetype=hsaco %s -o %t
; RUN: run %t --kernel masked --grid 1 --block 1 --arg out:%t.out:16 --arg u32:5
; RUN: words %t.out | FileCheck %s --match-full-lines
; RUN: run %t --kernel fixed_point --grid 1 --block 1 --arg out:%t.out:12 --arg i32:-24
; RUN: words %t.out | FileCheck %s --match-full-lines --check-prefix=FIXED

; Elements 0 and 2 are stored and loaded, and the others come from the defaults.
; CHECK: 11 -10 13 -30
define amdgpu_kernel void @masked(ptr addrspace(1) %out, i32 %bits) {
  %narrow = trunc i32 %bits to i4
  %mask = bitcast i4 %narrow to <4 x i1>
  call void @llvm.masked.store.v4i32.p1(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, ptr addrspace(1) align 4 %out, <4 x i1> %mask)
  %loaded = call <4 x i32> @llvm.masked.load.v4i32.p1(ptr addrspace(1) %out, i32 4, <4 x i1> %mask, <4 x i32> <i32 0, i32 -20, i32 0, i32 -40>)
  %sum = add <4 x i32> %loaded, splat (i32 10)
  store <4 x i32> %sum, ptr addrspace(1) %out
  ret void
}

; In sixteenths: -1.5 times 2.5, -1.5 over 7 rounded down, and a product that saturates.
; FIXED: -60 -4 -2147483648
define amdgpu_kernel void @fixed_point(ptr addrspace(1) %out, i32 %x) {
  %product = call i32 @llvm.smul.fix.i32(i32 %x, i32 40, i32 4)
  %quotient = call i32 @llvm.sdiv.fix.i32(i32 %x, i32 112, i32 4)
  %limited = call i32 @llvm.smul.fix.sat.i32(i32 %x, i32 2147483647, i32 4)
  %v0 = insertelement <3 x i32> poison, i32 %product, i32 0
  %v1 = insertelement <3 x i32> %v0, i32 %quotient, i32 1
  %v2 = insertelement <3 x i32> %v1, i32 %limited, i32 2
  store <3 x i32> %v2, ptr addrspace(1) %out
  ret void
}
