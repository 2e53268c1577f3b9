; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,PACKED
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,SPREAD
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs -filetype=hsaco %s -o %t
; RUN: run %t --kernel fat_pointers --grid 1 --block 1 --arg out:%t.out:16
; RUN: words %t.out | FileCheck %s --check-prefix=RESULT

; CHECK-LABEL: halves:
; PACKED: buffer_load_format_d16_xyz v[{{\d+:\d+}}], v0, s[{{\d+:\d+}}], 0 idxen offset:8
; SPREAD: buffer_load_format_d16_xyz v[0:2], v0, s[{{\d+:\d+}}], 0 idxen offset:8
define <3 x half> @halves(<4 x i32> inreg %buffer, i32 %index) {
  %value = call <3 x half> @llvm.amdgcn.struct.buffer.load.format.v3f16(<4 x i32> %buffer, i32 %index, i32 8, i32 0, i32 0)
  ret <3 x half> %value
}

; CHECK-LABEL: typed:
; CHECK: tbuffer_store_format_x v0, v1, s[{{\d+:\d+}}], 0 format:[BUF_DATA_FORMAT_32,BUF_NUM_FORMAT_FLOAT] offen slc
define void @typed(<4 x i32> inreg %buffer, float %value, i32 %offset) {
  call void @llvm.amdgcn.raw.tbuffer.store.f32(float %value, <4 x i32> %buffer, i32 %offset, i32 0, i32 116, i32 2)
  ret void
}

; CHECK-LABEL: status:
; CHECK: v_mov_b32_e32 v{{\d+}}, 0
; CHECK: buffer_load_dword v[0:1], off, s[{{\d+:\d+}}], 0 tfe
define { i32, i32 } @status(<4 x i32> inreg %buffer) {
  %both = call { i32, i32 } @llvm.amdgcn.raw.buffer.load.sl_i32i32s(<4 x i32> %buffer, i32 0, i32 0, i32 0)
  ret { i32, i32 } %both
}

; CHECK-LABEL: atomics:
; CHECK: buffer_atomic_add v0, off, s[{{\d+:\d+}}], 0 offset:4 slc{{$}}
; CHECK: buffer_atomic_cmpswap v[0:1], off, s[{{\d+:\d+}}], 0 glc{{$}}
define i32 @atomics(<4 x i32> inreg %buffer, i32 %new, i32 %expected) {
  call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %new, <4 x i32> %buffer, i32 4, i32 0, i32 2)
  %old = call i32 @llvm.amdgcn.raw.buffer.atomic.cmpswap.i32(i32 %new, i32 %expected, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  ret i32 %old
}

; A scalar load falls back to the vector unit when lanes have different offsets.
; CHECK-LABEL: scalar_loads:
; CHECK-DAG: s_buffer_load_dword s{{\d+}}, s[{{\d+:\d+}}], 0x10
; CHECK-DAG: buffer_load_dword v{{\d+}}, v0, s[{{\d+:\d+}}], 0 offen
define i32 @scalar_loads(<4 x i32> inreg %buffer, i32 %offset) {
  %shared = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %buffer, i32 16, i32 0)
  %own = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %buffer, i32 %offset, i32 0)
  %sum = add i32 %shared, %own
  ret i32 %sum
}

; RESULT: 0 12 7 768
define amdgpu_kernel void @fat_pointers(ptr %out) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr %out, i16 0, i64 16, i32 159744)
  %start = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %second = getelementptr i32, ptr addrspace(7) %start, i32 1
  %third = getelementptr i32, ptr addrspace(7) %second, i32 1
  %byte = getelementptr i8, ptr addrspace(7) %third, i32 5
  store i32 7, ptr addrspace(7) %second
  %old = atomicrmw add ptr addrspace(7) %second, i32 5 monotonic
  store i32 %old, ptr addrspace(7) %third
  atomicrmw add ptr addrspace(7) %byte, i8 3 monotonic
  ret void
}
