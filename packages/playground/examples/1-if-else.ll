; Every third lane takes one arm, and the others the other.
define amdgpu_kernel void @if_else(ptr addrspace(1) %data) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %data, i32 %lane
  %rest = urem i32 %lane, 3
  %isThird = icmp eq i32 %rest, 0
  br i1 %isThird, label %square, label %copy

square:
  %squared = mul i32 %lane, %lane
  store i32 %squared, ptr addrspace(1) %slot
  br label %exit

copy:
  %far = getelementptr i32, ptr addrspace(1) %slot, i32 100
  %value = load i32, ptr addrspace(1) %far
  %more = add i32 %value, 1
  store i32 %more, ptr addrspace(1) %slot
  br label %exit

exit:
  ret void
}
