; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 %s -o - 2>&1 | FileCheck %s

define half @f(half %x) {
; CHECK: no-pattern.ll:[[@LINE+3]]:3: error: unsupported on gfx700: no pattern selects 'rcp' (16 bits in, 16 out)
; CHECK: ^
; CHECK-NEXT: note: the pattern at patterns/Division.td:{{[0-9]+}} needs {{.*}}, which gfx700 lacks
  %r = call half @llvm.amdgcn.rcp.f16(half %x)
  ret half %r
}
