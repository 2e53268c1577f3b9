; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs -filetype=hsaco %s -o %t
; RUN: run %t --kernel floats --grid 1 --block 1 --arg out:%t.out:36 --arg f32:-2 --arg f32:-0.1 --arg u32:5
; RUN: words %t.out | FileCheck %s

define amdgpu_kernel void @floats(ptr addrspace(1) %out, float %minusTwo, float %tenth, i32 %five) {
  ; powi of -2 and 5 is -32
  ; CHECK: -1040187392
  %r0 = call float @llvm.powi.f32.i32(float %minusTwo, i32 %five)
  %w0 = bitcast float %r0 to i32
  %slot0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %w0, ptr addrspace(1) %slot0

  ; powi of -2 and -2 is 0.25
  ; CHECK-SAME: 1048576000
  %r1 = call float @llvm.powi.f32.i32(float %minusTwo, i32 -2)
  %w1 = bitcast float %r1 to i32
  %slot1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %w1, ptr addrspace(1) %slot1

  ; -0.1 rounds down to the half 0xae67
  ; CHECK-SAME: 44647
  %r2 = call half @llvm.fptrunc.round.f16.f32(float %tenth, metadata !"round.downward")
  %h2 = bitcast half %r2 to i16
  %w2 = zext i16 %h2 to i32
  %slot2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %w2, ptr addrspace(1) %slot2

  ; and towards zero to 0xae66
  ; CHECK-SAME: 44646
  %r3 = call half @llvm.fptrunc.round.f16.f32(float %tenth, metadata !"round.towardzero")
  %h3 = bitcast half %r3 to i16
  %w3 = zext i16 %h3 to i32
  %slot3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %w3, ptr addrspace(1) %slot3

  ; -(2^100 + 2^76 + 5) lies just past a tie
  ; CHECK-SAME: -243269631
  %wide = zext i32 %five to i128
  %big = sub i128 -1267650675786093127411026624512, %wide
  %huge = sitofp i128 %big to float
  %w4 = bitcast float %huge to i32
  %slot4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %w4, ptr addrspace(1) %slot4

  ; and comes back as -(2^100 + 2^77)
  ; CHECK-SAME: -8388609
  %back = fptosi float %huge to i128
  %top = ashr i128 %back, 77
  %w5 = trunc i128 %top to i32
  %slot5 = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %w5, ptr addrspace(1) %slot5

  ; the rounding mode that was set is read back, mixed or not
  ; CHECK-SAME: 15
  %mixed = add i32 %five, 10
  call void @llvm.set.rounding(i32 %mixed)
  %w6 = call i32 @llvm.get.rounding()
  %slot6 = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %w6, ptr addrspace(1) %slot6

  ; to the nearest again
  ; CHECK-SAME: 1
  call void @llvm.set.rounding(i32 1)
  %w7 = call i32 @llvm.get.rounding()
  %slot7 = getelementptr i32, ptr addrspace(1) %out, i32 7
  store i32 %w7, ptr addrspace(1) %slot7

  ; a constrained product
  ; CHECK-SAME: 1082130432
  %r8 = call float @llvm.experimental.constrained.fmul.f32(float %minusTwo, float %minusTwo, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %w8 = bitcast float %r8 to i32
  %slot8 = getelementptr i32, ptr addrspace(1) %out, i32 8
  store i32 %w8, ptr addrspace(1) %slot8
  ret void
}
