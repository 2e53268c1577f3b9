; Each lane counts the steps that take its own number to 1, so lanes leave the loop at different times.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @collatz(ptr addrspace(1) %steps) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %start = add i32 %lane, 2
  br label %loop

loop:
  %n = phi i32 [ %start, %entry ], [ %next, %loop ]
  %count = phi i32 [ 0, %entry ], [ %counted, %loop ]
  %isOdd = trunc i32 %n to i1
  %tripled = mul i32 %n, 3
  %up = add i32 %tripled, 1
  %down = lshr i32 %n, 1
  %next = select i1 %isOdd, i32 %up, i32 %down
  %counted = add i32 %count, 1
  %isDone = icmp eq i32 %next, 1
  br i1 %isDone, label %exit, label %loop

exit:
  %index = zext i32 %lane to i64
  %slot = getelementptr i32, ptr addrspace(1) %steps, i64 %index
  store i32 %counted, ptr addrspace(1) %slot
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
