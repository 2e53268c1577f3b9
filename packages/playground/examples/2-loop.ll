; Each lane halves its number until nothing is left, so the low lanes
; leave the loop first and wait for the others.
define amdgpu_kernel void @bit_length(ptr addrspace(1) %data) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %data, i32 %lane
  %start = load i32, ptr addrspace(1) %slot
  br label %loop

loop:
  %n = phi i32 [ %start, %entry ], [ %half, %loop ]
  %count = phi i32 [ 0, %entry ], [ %counted, %loop ]
  %half = lshr i32 %n, 1
  %counted = add i32 %count, 1
  %isDone = icmp eq i32 %half, 0
  br i1 %isDone, label %exit, label %loop

exit:
  store i32 %counted, ptr addrspace(1) %slot
  ret void
}
