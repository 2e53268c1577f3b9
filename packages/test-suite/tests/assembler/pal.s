; RUN: mc -triple=amdgcn--amdpal -mcpu=gfx900 -filetype=obj %s | objdump --metadata | FileCheck %s

; CHECK: - .registers:
; CHECK-NEXT: 0x2c0a: 0x2f0000
; CHECK-NEXT: 0x2e12: 0
.amdgpu_pal_metadata
amdpal.pipelines:
  - .registers:
      0x2e12 (COMPUTE_PGM_RSRC1): 0
      '0x2c0a (SPI_SHADER_PGM_RSRC1_PS)': 0x2f0000
.end_amdgpu_pal_metadata
