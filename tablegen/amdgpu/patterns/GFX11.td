// The intrinsics that came with GFX11.

def s_sendmsg_rtn : GpuIntrinsic<"s.sendmsg.rtn", T, [i32], WaveState>;
def : ScalarPat<(i32 (s_sendmsg_rtn $message)), (S_SENDMSG_RTN_B32 $message)>;
def : ScalarPat<(i64 (s_sendmsg_rtn $message)), (S_SENDMSG_RTN_B64 $message)>;

// The scalar memory unit no longer has the clocks.
let AddedComplexity = 1, Predicates = [isGFX11Plus] in {
  defvar GetRealTime = 0x83;
  def : Rewrite<(readsteadycounter), (i64 (s_sendmsg_rtn GetRealTime))>;
  def : Rewrite<(readcyclecounter), (concat (s_getreg HardwareField<29, 0, 20>.operand), 0)>;
}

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

// neg_lo, the lowest bit of its modifiers, says that a source is signed.
multiclass MixedDotProduct<Instruction instruction, Operation signed> {
  def NAME : GpuIntrinsic<NAME, i32, [i1, i32, i1, i32, i32, i1]>;
  def : Pat<(!cast<Operation>(NAME) $aIsSigned, $a, $bIsSigned, $b, $sum, $isClamped),
            (instruction (as_bit $aIsSigned):$src0_modifiers, $a, (as_bit $bIsSigned):$src1_modifiers, $b, $sum,
                         (as_bit $isClamped):$clamp)>;
  def : Pat<(signed $a, $b, $sum, $isClamped),
            (instruction 1:$src0_modifiers, $a, 1:$src1_modifiers, $b, $sum, (as_bit $isClamped):$clamp)>;
}
defm sudot4 : MixedDotProduct<V_DOT4_I32_IU8, sdot4>;
defm sudot8 : MixedDotProduct<V_DOT8_I32_IU4, sdot8>;

defm fdot2_f16_f16   : Direct<V_DOT2_F16_F16_fake16_e64,   f16, [i32, i32, f16]>;
defm fdot2_bf16_bf16 : Direct<V_DOT2_BF16_BF16_fake16_e64, i32, [i32, i32, i32]>;

def fdot2_f32_bf16 : GpuIntrinsic<"fdot2.f32.bf16", f32, [i32, i32, f32, i1]>;
def : Pat<(fdot2_f32_bf16 $a, $b, $sum, $isClamped),
          (V_DOT2_F32_BF16 8:$src0_modifiers, $a, 8:$src1_modifiers, $b, 8:$src2_modifiers, $sum,
                           (as_bit $isClamped):$clamp)>;

//===-- Matrices, each as the words that one lane holds of it -------------===//

class MatrixProduct<string name, list<ValueType> inputs>
    : GpuIntrinsic<"wmma."#name, T, inputs, [Convergent, Divergent]>;
foreach type = ["f16", "bf16"] in {
  def wmma_f32_#type : MatrixProduct<"f32.16x16x16."#type, [v8i32, v8i32, T]>;
  // The last argument picks the half of each word.
  def wmma_#type : MatrixProduct<type#".16x16x16."#type, [v8i32, v8i32, T, i1]>;
  def wmma_#type#_tied : MatrixProduct<type#".16x16x16."#type#".tied", [v8i32, v8i32, T, i1]>;
}
def wmma_iu8 : MatrixProduct<"i32.16x16x16.iu8", [i1, v4i32, i1, v4i32, T, i1]>;
def wmma_iu4 : MatrixProduct<"i32.16x16x16.iu4", [i1, i64, i1, i64, T, i1]>;

foreach lanes = [32, 64] in {
  defvar sum = !if(!eq(lanes, 32), v8i32, v4i32);
  defvar suffix = "_twoaddr_w"#lanes;
  foreach type = ["f16", "bf16"] in {
    def : Pat<(!cast<Operation>("wmma_f32_"#type) $a, $b, sum:$c),
              (Named<"V_WMMA_F32_16X16X16_"#!toupper(type)#suffix>.instruction $a, $b, $c)>;
    foreach tie = ["", "_tied"] in
      def : Pat<(!cast<Operation>("wmma_"#type#tie) $a, $b, sum:$c, $isHigh),
                (Named<"V_WMMA_"#!toupper(type#"_16x16x16_"#type)#suffix>.instruction
                     8:$src0_modifiers, $a, 8:$src1_modifiers, $b, (i32 (select $isHigh, 12, 8)):$src2_modifiers, $c)>;
  }
  foreach type = ["iu8", "iu4"] in
    def : Pat<(!cast<Operation>("wmma_"#type) $aIsSigned, $a, $bIsSigned, $b, sum:$c, $isClamped),
              (Named<"V_WMMA_I32_16X16X16_"#!toupper(type)#suffix>.instruction
                   (as_bit $aIsSigned):$src0_modifiers, $a, (as_bit $bIsSigned):$src1_modifiers, $b, $c,
                   (as_bit $isClamped):$clamp)>;
}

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

// The last argument picks the high half of the attribute: op_sel is 4 in a source's modifiers.
def half_if : PatFrag<(ops $truth), (i32 (select $truth, 4, 0))>;
foreach mark = ["", "_rtz"] in {
  defvar rest = !toupper(mark)#"_F16_F32_inreg_fake16";
  let Properties = [Divergent, Convergent] in {
    def interp_half_p10#mark : GpuIntrinsic<!if(!empty(mark), "interp.inreg.p10.f16", "interp.p10.rtz.f16"), f32,
                                            [f32, f32, f32, i1]>;
    def interp_half_p2#mark : GpuIntrinsic<!if(!empty(mark), "interp.inreg.p2.f16", "interp.p2.rtz.f16"), f16,
                                           [f32, f32, f32, i1]>;
  }
  def : Pat<(!cast<Operation>("interp_half_p10"#mark) $p, $i, $base, $isHigh),
            (Named<"V_INTERP_P10"#rest>.instruction (half_if $isHigh):$src0_modifiers, $p, $i,
                                                    (half_if $isHigh):$src2_modifiers, $base, 7:$waitexp)>;
  def : Pat<(!cast<Operation>("interp_half_p2"#mark) $p, $j, $first, $isHigh),
            (Named<"V_INTERP_P2"#rest>.instruction (half_if $isHigh):$src0_modifiers, $p, $j, $first, 7:$waitexp)>;
}

// The target, the channels that are enabled, four words, whether it is the last, and the row.
def exp_row : GpuIntrinsic<"exp.row", Effect, [i32, i32, i32, i32, i32, i32, i1, i32], [HasSideEffects]>;
foreach done = [0, -1] in
  def : Pat<(exp_row $tgt, $en, $x, $y, $z, $w, done, $m0),
            (steps fillM0,
                   !setdagop((ops $tgt, $x, $y, $z, $w, 0:$vm, 0:$compr, $en), !if(done, EXP_ROW_DONE, EXP_ROW)))>;
