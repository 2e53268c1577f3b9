; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -filetype=obj %s -o %t.o
; RUN: run %t.o --kernel second --grid 2 --block 2 --arg out:%t.bin:8 && words %t.bin | FileCheck %s

; A reader pairs the parts of .AMDGPU.config with the functions in order, so each function needs one.
; CHECK: 0
; CHECK: 7
define void @callable() {
  ret void
}

define amdgpu_kernel void @first() {
  ret void
}

define amdgpu_kernel void @second(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %value = mul i32 %lane, 7
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %value, ptr addrspace(1) %place
  ret void
}
