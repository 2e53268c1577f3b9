; RUN: llc -mtriple=amdgcn -mcpu=gfx700 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=BARE,GFX7
; RUN: llc -mtriple=amdgcn -mcpu=gfx1010 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=BARE,GFX10
; RUN: llc -mtriple=amdgcn--amdpal -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s --check-prefix=PAL

; BARE: s_mov_b32 s[[LOW:[0-9]+]], SCRATCH_RSRC_DWORD0
; GFX7: s_mov_b32 s[[HIGH:[0-9]+]], 0xe8f000
; GFX10: s_mov_b32 s[[HIGH:[0-9]+]], 0x31c16000
; BARE: s_add_u32 s[[LOW]], s[[LOW]],
; BARE: buffer_store_dword v0, off, s[[[LOW]]:[[HIGH]]], 0

; PAL: s_getpc_b64 s[4:5]
; PAL-NEXT: s_mov_b32 s4, s0
; PAL-NEXT: s_load_dwordx4 s[4:7], s[4:5], 0x10
; PAL: buffer_store_dword v0, off, s[4:7], 0
define amdgpu_cs void @shader(i32 %x) {
  %slot = alloca i32, addrspace(5)
  store volatile i32 %x, ptr addrspace(5) %slot
  ret void
}
