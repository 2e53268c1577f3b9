; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: llc -mtriple=amdgcn -mcpu=gfx1030 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,GFX10

; CHECK-LABEL: layered:
; CHECK: s_wqm_b{{32|64}}
; GFX9:  image_sample_c v[{{.*}}], v[{{.*}}], s[0:7], s[8:11] dmask:0x5 da
; GFX10: image_sample_c v[{{.*}}], [v3, v2, v1, v0], s[0:7], s[8:11] dmask:0x5 dim:SQ_RSRC_IMG_2D_ARRAY
define amdgpu_ps <2 x float> @layered(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %layer, float %t, float %s, float %depth) {
  %texel = call <2 x float> @llvm.amdgcn.image.sample.c.2darray.v2f32.f32(i32 5, float %depth, float %s, float %t, float %layer, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret <2 x float> %texel
}

; A given level needs no derivatives. Halves share words, in the address and in the result.
; CHECK-LABEL: halves:
; CHECK-NOT: s_wqm
; CHECK: image_sample_lz v0, v0, s[0:7], s[8:11] dmask:0x3 {{.*}}a16 d16
define amdgpu_ps <2 x half> @halves(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <2 x half> %at) {
  %s = extractelement <2 x half> %at, i32 0
  %t = extractelement <2 x half> %at, i32 1
  %texel = call <2 x half> @llvm.amdgcn.image.sample.lz.2d.v2f16.f16(i32 3, half %s, half %t, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret <2 x half> %texel
}

; A fetch that fails writes only the status.
; CHECK-LABEL: sparse:
; CHECK: v_mov_b32_e32 v{{[0-9]+}}, 0
; CHECK:     image_load v[{{[0-9]+:[0-9]+}}], {{.*}} tfe
define amdgpu_ps float @sparse(<8 x i32> inreg %image, i32 %x) {
  %both = call { float, i32 } @llvm.amdgcn.image.load.1d.sl_f32i32s.i32(i32 1, i32 %x, <8 x i32> %image, i32 1, i32 0)
  %status = extractvalue { float, i32 } %both, 1
  %result = bitcast i32 %status to float
  ret float %result
}

; CHECK-LABEL: atomics:
; CHECK: image_atomic_cmpswap v[{{.*}}] dmask:0x3 {{.*}}unorm glc
; CHECK: image_atomic_add {{.*}} dmask:0x1 {{.*}}unorm{{$}}
define amdgpu_ps void @atomics(<8 x i32> inreg %image, i32 %new, i32 %expected, i32 %x) {
  %old = call i32 @llvm.amdgcn.image.atomic.cmpswap.1d.i32.i32(i32 %new, i32 %expected, i32 %x, <8 x i32> %image, i32 0, i32 0)
  %unused = call i32 @llvm.amdgcn.image.atomic.add.1d.i32.i32(i32 %old, i32 %x, <8 x i32> %image, i32 0, i32 0)
  ret void
}

; Helpers stay on through the loop, which restores the lanes that it started with.
; CHECK-LABEL: divergent_image:
; CHECK: s_wqm_b{{32|64}}
; CHECK: v_readfirstlane_b32
; CHECK: image_sample
; CHECK: s_cbranch_execnz
; CHECK: s_mov_b{{32|64}} exec
; CHECK: s_and_b{{32|64}} exec
define amdgpu_ps float @divergent_image(<4 x i32> inreg %sampler, <8 x i32> %image, float %s) {
  %texel = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %s, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %texel
}

; The mask has y, z and w, and the shader reads the second and third of those.
; CHECK-LABEL: unread_channels:
; CHECK: image_load v[0:1], {{.*}} dmask:0xc
define amdgpu_ps <2 x float> @unread_channels(<8 x i32> inreg %image, i32 %x) {
  %texel = call <4 x float> @llvm.amdgcn.image.load.1d.v4f32.i32(i32 14, i32 %x, <8 x i32> %image, i32 0, i32 0)
  %pair = shufflevector <4 x float> %texel, <4 x float> poison, <2 x i32> <i32 1, i32 2>
  ret <2 x float> %pair
}
