; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj %s -o %t 2>&1 | FileCheck %s

define void @misspelt(i32 %x) {
  ; CHECK: <inline asm>:1:1: error: unknown instruction 'v_mov_b33'; did you mean 'v_mov_b32'?
  ; CHECK: :[[@LINE+1]]:{{\d+}}: note: in this inline assembly
  call void asm sideeffect "v_mov_b33 v0, $0", "v"(i32 %x)
  ret void
}
