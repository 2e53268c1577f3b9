; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o - | FileCheck %s

; CHECK-LABEL: apart:
; CHECK: global_load_dword
; CHECK: global_load_dword
; CHECK: global_store_dword
define i32 @apart(ptr addrspace(1) noalias %to, ptr addrspace(1) %first, ptr addrspace(1) %second) {
  %x = load i32, ptr addrspace(1) %first
  store i32 %x, ptr addrspace(1) %to
  %y = load i32, ptr addrspace(1) %second
  ret i32 %y
}

; CHECK-LABEL: may_alias:
; CHECK: global_load_dword
; CHECK: global_store_dword
; CHECK: global_load_dword
define i32 @may_alias(ptr addrspace(1) %to, ptr addrspace(1) %first, ptr addrspace(1) %second) {
  %x = load i32, ptr addrspace(1) %first
  store i32 %x, ptr addrspace(1) %to
  %y = load i32, ptr addrspace(1) %second
  ret i32 %y
}
