; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -verify-machineinstrs %s -filetype=hsaco -o %t.hsaco
; RUN: run %t.hsaco --kernel k --grid 4 --block 4 --arg out:%t.out:16  && words %t.out | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 -verify-machineinstrs %s -filetype=hsaco -o %t.hsaco
; RUN: run %t.hsaco --kernel k --grid 4 --block 4 --arg out:%t.out:16  && words %t.out | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o - | FileCheck %s --check-prefix=CODE

; CHECK: {{^}}3 6 9 12{{$}}

define hidden i32 @triple(i32 %x) noinline {
  %product = mul i32 %x, 3
  ret i32 %product
}

; CODE-LABEL: jumps:
; CODE-NOT: s32
; CODE-NOT: s_swappc_b64
; CODE: s_setpc_b64 s[{{[0-9]:[0-9]|1[0-9]:1[0-9]}}]
define hidden i32 @jumps(i32 %x) noinline {
  %next = add i32 %x, 1
  %result = musttail call i32 @triple(i32 %next)
  ret i32 %result
}

; The other lanes have to be turned on again after the call.
; CODE-LABEL: some_lanes:
; CODE: s_swappc_b64
; CODE: s_setpc_b64 s[30:31]
define hidden i32 @some_lanes(i32 %x) noinline {
  %isFirst = icmp eq i32 %x, 0
  br i1 %isFirst, label %first, label %others
first:
  ret i32 3
others:
  %result = tail call i32 @jumps(i32 %x)
  ret i32 %result
}

; CODE-LABEL: where_from:
; CODE: v_writelane_b32 [[LANES:v[0-9]+]], s30, [[LANE:[0-9]+]]
; CODE: s_swappc_b64
; CODE: v_readlane_b32 [[LOW:s[0-9]+]], [[LANES]], [[LANE]]
; CODE: v_mov_b32_e32 v0, [[LOW]]
define hidden ptr @where_from() {
  call i32 @triple(i32 1)
  %address = call ptr @llvm.returnaddress(i32 0)
  ret ptr %address
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %result = call i32 @some_lanes(i32 %lane)
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %place
  ret void
}
