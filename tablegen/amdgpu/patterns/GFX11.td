// The intrinsics that came with GFX11.

defm s_sendmsg_rtn : Direct<S_SENDMSG_RTN_B32, i32, [i32], WaveState>;

def s_wait_event_export_ready : GpuIntrinsic<"s.wait.event.export.ready", Effect, [], [HasSideEffects]>;
def : Pat<(s_wait_event_export_ready), (S_WAIT_EVENT 0)>;

defm permlane64 : Direct<V_PERMLANE64_B32, i32, [i32], [Convergent, Divergent]>;

// The result has 32 or 64 bits.
foreach name = ["add", "sub"] in {
  def name#_gs_reg : GpuIntrinsic<"ds."#name#".gs.reg.rtn", T, [i32, i32], [HasSideEffects, Divergent]>;
  defvar counter = (Named<"DS_"#!toupper(name)#"_GS_REG_RTN">.instruction $amount, $offset);
  def : Pat<(i64 (!cast<Operation>(name#"_gs_reg") $amount, $offset)), counter>;
  def : Pat<(i32 (!cast<Operation>(name#"_gs_reg") $amount, $offset)), (lo counter)>;
}

//===-- Products ----------------------------------------------------------===//

// neg_lo says that a source is signed, and 8 in its modifiers leaves its halves in place.
def signed_if : PatFrag<(ops $truth), (i32 (select $truth, 9, 8))>;

multiclass MixedDotProduct<Instruction instruction, Operation signed> {
  def NAME : GpuIntrinsic<NAME, i32, [i1, i32, i1, i32, i32, i1]>;
  def : Pat<(!cast<Operation>(NAME) $aIsSigned, $a, $bIsSigned, $b, $sum, $isClamped),
            (instruction (signed_if $aIsSigned):$src0_modifiers, $a, (signed_if $bIsSigned):$src1_modifiers, $b, $sum,
                         (as_bit $isClamped):$clamp)>;
  def : Pat<(signed $a, $b, $sum, $isClamped),
            (instruction 9:$src0_modifiers, $a, 9:$src1_modifiers, $b, $sum, (as_bit $isClamped):$clamp)>;
}
defm sudot4 : MixedDotProduct<V_DOT4_I32_IU8, sdot4>;
defm sudot8 : MixedDotProduct<V_DOT8_I32_IU4, sdot8>;

defm fdot2_f16_f16   : Direct<V_DOT2_F16_F16_fake16_e64,   f16, [i32, i32, f16]>;
defm fdot2_bf16_bf16 : Direct<V_DOT2_BF16_BF16_fake16_e64, i16, [i32, i32, i16]>;

def fdot2_f32_bf16 : GpuIntrinsic<"fdot2.f32.bf16", f32, [i32, i32, f32, i1]>;
def : Pat<(fdot2_f32_bf16 $a, $b, $sum, $isClamped),
          (V_DOT2_F32_BF16 8:$src0_modifiers, $a, 8:$src1_modifiers, $b, 8:$src2_modifiers, $sum,
                           (as_bit $isClamped):$clamp)>;

//===-- Shaders -----------------------------------------------------------===//

// The channel, the attribute, and the value for m0. With wait_vdst:0 it overwrites no register that is still in use.
def lds_param_load : GpuIntrinsic<"lds.param.load", f32, [i32, i32, i32], [Divergent, Convergent]>;
def lds_direct_load : GpuIntrinsic<"lds.direct.load", i32, [i32], [Divergent, HasSideEffects]>;
def : Pat<(lds_param_load $attrchan, $attr, $m0),
          (in_strict_quads (steps fillM0, (LDS_PARAM_LOAD $attr, $attrchan)))>;
def : Pat<(lds_direct_load $m0), (in_strict_quads (steps fillM0, (LDS_DIRECT_LOAD)))>;

// wait_exp:7 leaves the waiting to s_waitcnt.
foreach step = ["p10", "p2"] in {
  def interp_inreg_#step : GpuIntrinsic<"interp.inreg."#step, f32, [f32, f32, f32], [Divergent, Convergent]>;
  def : Pat<(!cast<Operation>("interp_inreg_"#step) $p, $i, $base),
            (Named<"V_INTERP_"#!toupper(step)#"_F32_inreg">.instruction $p, $i, $base, 7:$waitexp)>;
}

// The target, the channels that are enabled, four words, whether it is the last, and the row.
def exp_row : GpuIntrinsic<"exp.row", Effect, [i32, i32, i32, i32, i32, i32, i1, i32], [HasSideEffects]>;
foreach done = [0, -1] in
  def : Pat<(exp_row $tgt, $en, $x, $y, $z, $w, done, $m0),
            (steps fillM0, !setdagop((ops $tgt, $x, $y, $z, $w, 0:$vm, 0:$compr, $en), !if(done, EXP_ROW_DONE, EXP_ROW)))>;
