; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 -verify-machineinstrs %s -filetype=hsaco -o %t.hsaco
; RUN: run %t.hsaco --kernel k --grid 4 --block 4 --arg out:%t.out:16  && words %t.out | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs %s -filetype=hsaco -o %t.hsaco
; RUN: run %t.hsaco --kernel k --grid 4 --block 4 --arg out:%t.out:16  && words %t.out | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 -verify-machineinstrs %s -filetype=hsaco -o %t.hsaco
; RUN: run %t.hsaco --kernel k --grid 4 --block 4 --arg out:%t.out:16  && words %t.out | FileCheck %s

; Each lane asks for a different amount in every trip. Lane i sums the last word of each, 100 * i + trip, and finds the
; stack where it left it.
; CHECK: {{^}}3 303 603 903{{$}}

define internal void @scribble() noinline {
  %local = alloca [64 x i32], addrspace(5)
  call void @llvm.memset.p5.i32(ptr addrspace(5) %local, i8 -1, i32 256, i1 true)
  ret void
}

define internal i32 @work(i32 %lane) noinline {
entry:
  %first = call ptr addrspace(5) @llvm.stacksave.p5()
  %last = mul i32 %lane, 37
  %count = add i32 %last, 1
  %value = mul i32 %lane, 100
  br label %loop
loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %mark = call ptr addrspace(5) @llvm.stacksave.p5()
  %array = alloca i32, i32 %count, align 64, addrspace(5)
  %place = getelementptr i32, ptr addrspace(5) %array, i32 %last
  %word = add i32 %value, %trip
  store volatile i32 %word, ptr addrspace(5) %place
  call void @scribble()
  %kept = load volatile i32, ptr addrspace(5) %place
  %address = ptrtoint ptr addrspace(5) %array to i32
  %misalignment = and i32 %address, 63
  %checked = add i32 %kept, %misalignment
  %total = add i32 %sum, %checked
  call void @llvm.stackrestore.p5(ptr addrspace(5) %mark)
  %next = add i32 %trip, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %done
done:
  %after = call ptr addrspace(5) @llvm.stacksave.p5()
  %same = icmp eq ptr addrspace(5) %first, %after
  %result = select i1 %same, i32 %total, i32 -1
  ret i32 %result
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %result = call i32 @work(i32 %lane)
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %place
  ret void
}
