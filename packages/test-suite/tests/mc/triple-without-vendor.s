; RUN: mc -triple=amdgcn-amdhsa -mcpu=gfx803 %s | FileCheck %s

; CHECK: .amdgcn_target "amdgcn-unknown-amdhsa--gfx803"
.amdgcn_target "amdgcn-unknown-amdhsa--gfx803"
