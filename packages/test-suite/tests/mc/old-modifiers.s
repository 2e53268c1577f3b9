; GFX6 and GFX7 have room for these bits, but ignore them.
; RUN: not mc -triple=amdgcn -mcpu=gfx700 %s 2>&1 | FileCheck %s

image_load v0, v0, s[0:7] dmask:1 d16
; CHECK: :[[@LINE-1]]:35: error: d16 needs gfx801 or later

v_cmp_lt_f32_e64 vcc, v0, v1 clamp
; CHECK: :[[@LINE-1]]:30: error: clamping a result that is no float needs gfx801 or later
