; RUN: llc --target-description %S/../Starter.td -verify-machineinstrs %s -o - | FileCheck %s

declare i32 @weigh(i32)

; The return address is saved, the loop calls and branches back, and the sum comes out in r1.
; CHECK-LABEL: total:
; CHECK: sw r15, {{[0-9]+}}(r14)
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK: lw r1, 0(
; CHECK: call weigh
; CHECK: blt {{.*}}, [[LOOP]]
; CHECK: lw r15, {{[0-9]+}}(r14)
; CHECK: ret
define i32 @total(ptr %items, i32 %count) {
entry:
  br label %loop

loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %place = getelementptr i32, ptr %items, i32 %index
  %item = load i32, ptr %place
  %weight = call i32 @weigh(i32 %item)
  %more = add i32 %sum, %weight
  %next = add i32 %index, 1
  %again = icmp slt i32 %next, %count
  br i1 %again, label %loop, label %done

done:
  ret i32 %more
}
