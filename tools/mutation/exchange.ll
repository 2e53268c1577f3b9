; Work-items pass values round through global memory, which takes a wait for stores before each barrier.
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %unused) "amdgpu-flat-work-group-size"="1,128" {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %source = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %first = load i32, ptr addrspace(1) %source
  %mine = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %neighbour = xor i32 %id, 64
  %theirs = getelementptr i32, ptr addrspace(1) %out, i32 %neighbour
  store i32 %first, ptr addrspace(1) %mine
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %received = load i32, ptr addrspace(1) %theirs
  %sum = add i32 %received, %first
  %result = getelementptr i32, ptr addrspace(1) %mine, i32 128
  store i32 %sum, ptr addrspace(1) %result
  ret void
}
