; RUN: run %s --grid 4 --block 4 --arg out:%t:16 --arg u32:3 && words %t | FileCheck %s
; RUN: run %s -mtriple=amdgcn -mcpu=gfx600 --grid 4 --block 4 --arg out:%t:16 --arg u32:3 && words %t | FileCheck %s

; CHECK: {{0\s+3\s+6\s+9}}
define amdgpu_kernel void @multiples(ptr addrspace(1) %out, i32 %step) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %multiple = mul i32 %id, %step
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %multiple, ptr addrspace(1) %place
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
