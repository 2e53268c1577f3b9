; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs -filetype=hsaco %s -o %t
; RUN: run %t --kernel computes --grid 3 --block 3 --arg out:%t.out:12 --arg u32:100
; RUN: words %t.out | FileCheck %s --check-prefix=RESULT

; CHECK: .macro twice register
module asm ".macro twice register"
module asm "v_lshlrev_b32 \5Cregister, 1, \5Cregister"
module asm ".endm"

; Lane n gives 2 * (n + 100) + 1000.
; RESULT: 1200 1202 1204
define amdgpu_kernel void @computes(ptr addrspace(1) %out, i32 %base) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %sum = call i32 asm "v_mov_b32 $0, $1\0Av_add_u32 $0, $0, $2", "=&v,s,v"(i32 %base, i32 %lane)
  %doubled = call i32 asm "twice $0", "=v,0"(i32 %sum)
  %result = call i32 asm "s_mov_b32 s20, $2\0Av_add_u32 v7, s20, v9", "={v7},{v9},n,~{s20}"(i32 %doubled, i32 1000)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: references:
; CHECK: ;;#ASMSTART
; CHECK-NEXT: ; s[{{\d+:\d+}}] 0x3e8 1000 -1000 -3 computes $
; CHECK-NEXT: ;;#ASMEND
define void @references() {
  call void asm sideeffect "; $0 $1 ${1:c} ${1:n} $2 $3 $$", "s,i,I,i"(i64 5, i32 1000, i32 -3, ptr @computes)
  ret void
}

; A scalar operand gets the first lane's value.
; CHECK-LABEL: divergent_scalar:
; CHECK: v_readfirstlane_b32 [[FIRST:s\d+]], v0
; CHECK: ; use [[FIRST]]
define void @divergent_scalar(i32 %x) {
  call void asm sideeffect "; use $0", "s"(i32 %x)
  ret void
}

; A callable function saves what its assembly overwrites.
; CHECK-LABEL: clobbers:
; CHECK: buffer_store_dword v40
; CHECK: ; overwrite
; CHECK: buffer_load_dword v40
define void @clobbers() {
  call void asm sideeffect "; overwrite", "~{v40},~{memory}"()
  ret void
}

; CHECK-LABEL: named_registers:
; CHECK: s_mov_b32 m0,
; CHECK: , exec_hi
define i32 @named_registers() {
  call void @llvm.write_register.i32(metadata !{!"m0"}, i32 7)
  %high = call i32 @llvm.read_register.i32(metadata !{!"exec_hi"})
  ret i32 %high
}
