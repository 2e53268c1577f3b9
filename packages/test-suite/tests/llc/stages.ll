; Stopping at any stage and going on from its MIR gives the code of one whole run.
; RUN: llc -mcpu=gfx1010 %s -o %t.whole
; RUN: llc -mcpu=gfx1010 -stop-after=amdgpu-isel %s -o - | llc -x mir -mcpu=gfx1010 -start-after=amdgpu-isel -o %t.1 && cmp %t.whole %t.1
; RUN: llc -mcpu=gfx1010 -stop-before=greedy %s -o - | llc -x mir -mcpu=gfx1010 -start-before=greedy -o %t.2 && cmp %t.whole %t.2
; RUN: llc -mcpu=gfx1010 -stop-after=si-insert-waitcnts %s -o - | llc -x mir -mcpu=gfx1010 -start-after=si-insert-waitcnts -o %t.3 && cmp %t.whole %t.3
; RUN: not llc -mcpu=gfx1010 -stop-after=greedo %s -o - 2>&1 | FileCheck %s

; CHECK: error: unknown pass 'greedo'; did you mean 'greedy'?
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store volatile i32 %i, ptr addrspace(1) %slot
  %next = add i32 %i, 1
  %c = icmp ugt i32 %next, %id
  br i1 %c, label %exit, label %loop
exit:
  ret void
}
