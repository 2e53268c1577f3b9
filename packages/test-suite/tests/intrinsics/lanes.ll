; Four lanes move values among themselves, and each writes what it gets.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs -filetype=hsaco %s -o %t
; RUN: run %t --kernel lanes --grid 4 --block 4 --arg out:%t.out:128 --arg u32:2
; RUN: words %t.out | FileCheck %s --match-full-lines
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -verify-machineinstrs -filetype=hsaco %s -o %t
; RUN: run %t --kernel lanes --grid 4 --block 4 --arg out:%t.out:128 --arg u32:2
; RUN: words %t.out | FileCheck %s --match-full-lines
; GENERATED

define amdgpu_kernel void @lanes(ptr addrspace(1) %out, i32 %chosen) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %x = add i32 %lane, 10
  %read = call i32 @llvm.amdgcn.readlane.i32(i32 %x, i32 %chosen)
  %written = call i32 @llvm.amdgcn.writelane.i32(i32 %read, i32 %chosen, i32 %lane)
  %reversed = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 27, i32 15, i32 15, i1 false)
  %shifted = call i32 @llvm.amdgcn.update.dpp.i32(i32 -1, i32 %x, i32 273, i32 15, i32 15, i1 false)
  %fetched = call i32 @llvm.amdgcn.ds.bpermute(i32 4, i32 %x)
  %sum = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %x, i32 0)
  %above = call i32 @llvm.amdgcn.icmp.i32.i32(i32 %x, i32 11, i32 34)
  %isIn = call i1 @llvm.amdgcn.inverse.ballot.i64(i64 5)
  %member = zext i1 %isIn to i32

  %v0 = insertelement <8 x i32> poison, i32 %read, i32 0
  %v1 = insertelement <8 x i32> %v0, i32 %written, i32 1
  %v2 = insertelement <8 x i32> %v1, i32 %reversed, i32 2
  %v3 = insertelement <8 x i32> %v2, i32 %shifted, i32 3
  %v4 = insertelement <8 x i32> %v3, i32 %fetched, i32 4
  %v5 = insertelement <8 x i32> %v4, i32 %sum, i32 5
  %v6 = insertelement <8 x i32> %v5, i32 %above, i32 6
  %v7 = insertelement <8 x i32> %v6, i32 %member, i32 7
  %slot = getelementptr <8 x i32>, ptr addrspace(1) %out, i32 %lane
  store <8 x i32> %v7, ptr addrspace(1) %slot
  ret void
}

; CHECK:      12 0 13 -1 11 46 12 1 12 1 12 10 11 46 12 0 12 12 11 11 11 46 12 1 12 3 10 12 11 46 12 0
