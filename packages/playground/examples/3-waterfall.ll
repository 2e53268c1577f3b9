; A buffer's descriptor has to be scalar, but the lanes have three between
; them. A waterfall loop serves the lanes of one descriptor at a time.
define amdgpu_kernel void @waterfall(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %which = urem i32 %lane, 3
  %base = getelementptr [100 x i32], ptr addrspace(1) %in, i32 %which
  ; The last word describes a raw buffer on GFX10.
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(
      ptr addrspace(1) %base, i16 0, i64 400, i32 u0x31014000)
  %value = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(
      ptr addrspace(8) %buffer, i32 4, i32 0, i32 0)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %value, ptr addrspace(1) %slot
  ret void
}
