; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,RETRY

@first = addrspace(2) global i32 poison
@second = addrspace(2) global i64 poison

; CHECK-LABEL: counts:
; CHECK: ds_add_rtn_u64 {{.*}} offset:8 gds
define amdgpu_kernel void @counts() {
  atomicrmw add ptr addrspace(2) @second, i64 1 monotonic
  ret void
}

; CHECK-LABEL: meets:
; RETRY: s_setreg_imm32_b32 hwreg(HW_REG_TRAPSTS, 8, 1), 0
; CHECK: ds_gws_barrier v{{\d+}} gds
; CHECK-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; RETRY: s_getreg_b32 s{{\d+}}, hwreg(HW_REG_TRAPSTS, 8, 1)
define amdgpu_kernel void @meets(i32 %waves) {
  call void @llvm.amdgcn.ds.gws.barrier(i32 %waves, i32 3)
  ret void
}
