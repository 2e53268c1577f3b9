; RUN: run %s -mcpu=gfx1100 --kernel matrices --grid 32 --block 32 --arg out:%t:1024 && words %t | FileCheck %s
; RUN: run %s -mcpu=gfx1100 --kernel mixed_signs --grid 1 --block 1 --arg out:%t:4 --arg u32:0x02ff && words %t | FileCheck %s --check-prefix=DOT

; Row i of A is all i, column j of B is all j, and C is all 1. Lane 17 has the odd rows of column 1: 16 i + 1.
; CHECK: {{17\s+49\s+81\s+113\s+145\s+177\s+209\s+241}}
define amdgpu_kernel void @matrices(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %index = and i32 %id, 15
  %bytes = mul i32 %index, 16843009
  %first = insertelement <4 x i32> poison, i32 %bytes, i32 0
  %line = shufflevector <4 x i32> %first, <4 x i32> poison, <4 x i32> zeroinitializer
  %d = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32(i1 false, <4 x i32> %line, i1 false, <4 x i32> %line, <8 x i32> splat (i32 1), i1 false)
  %place = getelementptr <8 x i32>, ptr addrspace(1) %out, i32 %id
  store <8 x i32> %d, ptr addrspace(1) %place
  ret void
}

; -1 * 255 + 2 * 2 + 1000
; DOT: 749
define amdgpu_kernel void @mixed_signs(ptr addrspace(1) %out, i32 %bytes) {
  %sum = call i32 @llvm.amdgcn.sudot4(i1 true, i32 %bytes, i1 false, i32 %bytes, i32 1000, i1 false)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
