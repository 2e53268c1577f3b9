; RUN: llc -mtriple=amdgcn -mcpu=gfx700 -verify-machineinstrs %s -o - | FileCheck %s

; The saved scalar register has its lane in a vector register that the assembly leaves alone.
; CHECK-LABEL: high_vectors:
; CHECK: v_writelane_b32 v{{[0-7]}}, s34, 0
define void @high_vectors(ptr addrspace(1) %out, ptr addrspace(1) %in) "amdgpu-flat-work-group-size"="1,64" {
  %value = load <4 x i32>, ptr addrspace(1) %in
  call void asm sideeffect "", "~{s34},~{v6},~{v7},~{v[8:15]},~{v[16:23]},~{v[24:31]},~{v[32:39]},~{v[40:47]},~{v[48:55]},~{v[56:63]},~{v[64:71]},~{v[72:79]},~{v[80:87]},~{v[88:95]},~{v[96:103]},~{v[104:111]},~{v[112:119]},~{v[120:127]},~{v[128:135]},~{v[136:143]},~{v[144:151]},~{v[152:159]},~{v[160:167]},~{v[168:175]},~{v[176:183]},~{v[184:191]},~{v[192:199]},~{v[200:207]},~{v[208:215]},~{v[216:223]},~{v[224:231]},~{v[232:239]},~{v[240:247]},~{v[248:255]}"()
  store <4 x i32> %value, ptr addrspace(1) %out
  ret void
}

; This GPU has 104 scalar registers with VCC, so the kernel gets them all: 12 << 6 in the first word.
; CHECK-LABEL: absent_scalars:
; CHECK: .long 47176
; CHECK-NEXT: .long 11469568
define amdgpu_kernel void @absent_scalars() {
  call void asm sideeffect "", "~{s[100:104]},~{s105},~{vcc}"()
  ret void
}
