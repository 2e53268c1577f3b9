// The llvm.amdgcn intrinsics that compute within a lane, or that read and change the state of the wave.

class GpuIntrinsic<string name, ValueType result, list<ValueType> inputs, list<OperationProperty> properties = []>
    : Intrinsic<"llvm.amdgcn."#name, result, inputs, properties>;

// Declares llvm.amdgcn.NAME, with dots for underscores, and selects it.
multiclass Direct<Instruction instruction, ValueType result, list<ValueType> inputs,
                  list<OperationProperty> properties = []> {
  def NAME : GpuIntrinsic<!subst("_", ".", NAME), result, inputs, properties>;
  defvar names = !foreach(index, !range(inputs), "input"#index);
  def : Pat<!dag(!cast<Operation>(NAME), inputs, names), !dag(instruction, inputs, names)> {
    let isScalar = !not(!empty(!filter(property, properties, !eq(property, AlwaysUniform))));
  }
}

// With no result, and only constant arguments.
multiclass DirectEffect<Instruction instruction, int arguments = 0> {
  defm NAME : Direct<instruction, Effect, !listsplat(i32, arguments), [HasSideEffects]>;
}

// On whole words, whether they hold integers, floats or packed values.
multiclass DirectOnWords<Instruction instruction, int arguments> {
  defm NAME : Direct<instruction, i32, !listsplat(i32, arguments)>;
}

//===-- The wave and its caches -------------------------------------------===//

defm s_barrier           : DirectEffect<S_BARRIER>;
defm wave_barrier        : DirectEffect<WAVE_BARRIER>;
defm s_sleep             : DirectEffect<S_SLEEP, 1>;
defm s_nop               : DirectEffect<S_NOP, 1>;
defm s_waitcnt           : DirectEffect<S_WAITCNT, 1>;
defm s_sethalt           : DirectEffect<S_SETHALT, 1>;
defm s_setprio           : DirectEffect<S_SETPRIO, 1>;
defm s_incperflevel      : DirectEffect<S_INCPERFLEVEL, 1>;
defm s_decperflevel      : DirectEffect<S_DECPERFLEVEL, 1>;
defm s_ttracedata_imm    : DirectEffect<S_TTRACEDATA_IMM, 1>;
defm s_dcache_inv        : DirectEffect<S_DCACHE_INV>;
defm s_dcache_inv_vol    : DirectEffect<S_DCACHE_INV_VOL>;
defm s_dcache_wb         : DirectEffect<S_DCACHE_WB>;
defm s_dcache_wb_vol     : DirectEffect<S_DCACHE_WB_VOL>;
defm buffer_wbinvl1      : DirectEffect<BUFFER_WBINVL1>;
defm buffer_wbinvl1_sc   : DirectEffect<BUFFER_WBINVL1_SC>;
defm buffer_wbinvl1_vol  : DirectEffect<BUFFER_WBINVL1_VOL>;
defm sched_barrier       : DirectEffect<SCHED_BARRIER, 1>;
defm sched_group_barrier : DirectEffect<SCHED_GROUP_BARRIER, 3>;
defm iglp_opt            : DirectEffect<IGLP_OPT, 1>;

defvar WaveState = [HasSideEffects, AlwaysUniform];
defm s_getreg                  : Direct<S_GETREG_B32, i32, [i32], WaveState>;
defm s_memtime                 : Direct<S_MEMTIME, i64, [], WaveState>;
defm s_memrealtime             : Direct<S_MEMREALTIME, i64, [], WaveState>;
defm s_getpc                   : Direct<S_GETPC_B64_pseudo, i64, [], WaveState>;
defm s_get_waveid_in_workgroup : Direct<S_GET_WAVEID_IN_WORKGROUP, i32, [], WaveState>;

def pops_exiting_wave_id : GpuIntrinsic<"pops.exiting.wave.id", i32, [], WaveState>;
def : ScalarPat<(pops_exiting_wave_id), (S_MOV_B32_sideeffects SRC_POPS_EXITING_WAVE_ID)>, Requires<[isGFX9Plus]>;

def s_setreg : GpuIntrinsic<"s.setreg", Effect, [i32, i32], [HasSideEffects]>;
def : Pat<(s_setreg $field, imm:$value), (S_SETREG_IMM32_B32 $value, $field)>;
def : Pat<(s_setreg $field, $value), (S_SETREG_B32 (first_lane $value), $field)>;

// The last argument of these goes in m0.
def s_sendmsg : GpuIntrinsic<"s.sendmsg", Effect, [i32, i32], [HasSideEffects]>;
def s_sendmsghalt : GpuIntrinsic<"s.sendmsghalt", Effect, [i32, i32], [HasSideEffects]>;
def s_ttracedata : GpuIntrinsic<"s.ttracedata", Effect, [i32], [HasSideEffects]>;
defvar fillM0 = (assign M0, (first_lane (i32 $m0)));
def : Pat<(s_sendmsg $message, $m0), (steps fillM0, (S_SENDMSG $message))>;
def : Pat<(s_sendmsghalt $message, $m0), (steps fillM0, (S_SENDMSGHALT $message))>;
def : Pat<(s_ttracedata $m0), (steps fillM0, (S_TTRACEDATA))>;

def : Pat<(trap), (S_TRAP 2)>;
def : Pat<(debugtrap), (S_TRAP 3)>;
def : Rewrite<(readcyclecounter), (s_memtime)>;
def readsteadycounter : Intrinsic<"llvm.readsteadycounter", i64, [], [HasSideEffects]>;
def : Rewrite<(readsteadycounter), (s_memrealtime)>, Requires<[isGFX8Plus]>;
def : Rewrite<(readsteadycounter), (the 0)>;

// The high word of the flat addresses at which LDS (0) or the stack (1) appears.
def aperture : Operation<i32, [i32]>;
def : ScalarPat<(aperture 0), (hi (S_MOV_B64 SRC_SHARED_BASE))>, Requires<[isGFX9Plus]>;
def : ScalarPat<(aperture 1), (hi (S_MOV_B64 SRC_PRIVATE_BASE))>, Requires<[isGFX9Plus]>;

//===-- The floating-point environment ------------------------------------===//

class HardwareField<int register, int offset, int size> {
  int operand = !or(register, !shl(offset, 6), !shl(!sub(size, 1), 11));
}
defvar RoundingField = HardwareField<1, 0, 4>.operand;
defvar ModeField = HardwareField<1, 0, 19>.operand;
defvar WholeModeField = HardwareField<1, 0, 23>.operand;
defvar ExceptionsField = HardwareField<3, 0, 5>.operand;

def get_fpmode : Intrinsic<"llvm.get.fpmode", i32, [], [HasSideEffects]>;
def get_fpenv : Intrinsic<"llvm.get.fpenv", i64, [], [HasSideEffects]>;
def get_rounding : Intrinsic<"llvm.get.rounding", i32, [], [HasSideEffects]>;
def set_fpenv : Intrinsic<"llvm.set.fpenv", Effect, [i64], [HasSideEffects]>;
def set_rounding : Intrinsic<"llvm.set.rounding", Effect, [i32], [HasSideEffects]>;

def : Rewrite<(get_fpmode), (and (s_getreg ModeField), 0x7f3ff)>;
def : Rewrite<(get_fpenv), (concat (s_getreg WholeModeField), (s_getreg ExceptionsField))>;
def : Rewrite<(set_fpenv $state), (steps (s_setreg WholeModeField, (lo $state)), (s_setreg ExceptionsField, (hi $state)))>;

// The hardware has two bits for singles and two for the other formats, each one less than C's number, modulo 4.
// The twelve ways in which the two can differ are numbered from 8, in order.
def : Rewrite<(get_rounding),
              (steps (s_getreg RoundingField):$bits, (and $bits, 3):$single, (srl $bits, 2):$double,
                     (add (mul $single, 3), (add $double, (select (setult $single, $double), 7, 8))):$mixed,
                     (select (seteq $single, $double), (and (add $single, 1), 3), $mixed))>;
def : Rewrite<(set_rounding $mode),
              (steps (udiv (sub $mode, 8), 3):$single, (urem (sub $mode, 8), 3):$rest,
                     (or $single, (shl (select (setult $rest, $single), $rest, (add $rest, 1)), 2)):$mixed,
                     (s_setreg RoundingField, (select (setult $mode, 4), (mul (and (sub $mode, 1), 3), 5), $mixed)))>;

//===-- Integers ----------------------------------------------------------===//

defm mbcnt_lo : Direct<V_MBCNT_LO_U32_B32_e64, i32, [i32, i32], [Divergent]>;
defm mbcnt_hi : Direct<V_MBCNT_HI_U32_B32_e64, i32, [i32, i32], [Divergent]>;

defm alignbyte : DirectOnWords<V_ALIGNBYTE_B32_e64, 3>;
def : Pat<(alignbyte $high, $low, $count), (V_ALIGNBYTE_B32_opsel_e64 $high, $low, $count)>;
defm perm      : DirectOnWords<V_PERM_B32_e64, 3>;
defm sbfe      : DirectOnWords<V_BFE_I32_e64, 3>;
defm ubfe      : DirectOnWords<V_BFE_U32_e64, 3>;
defm sffbh     : DirectOnWords<V_FFBH_I32_e64, 1>;
defm mulhi_i24 : DirectOnWords<V_MUL_HI_I32_I24_e64, 2>;
defm mulhi_u24 : DirectOnWords<V_MUL_HI_U32_U24_e64, 2>;
defm lerp      : DirectOnWords<V_LERP_U8_e64, 3>;
defm sad_u8    : DirectOnWords<V_SAD_U8_e64, 3>;
defm sad_hi_u8 : DirectOnWords<V_SAD_HI_U8_e64, 3>;
defm sad_u16   : DirectOnWords<V_SAD_U16_e64, 3>;
defm msad_u8   : DirectOnWords<V_MSAD_U8_e64, 3>;
defm qsad_pk_u16_u8  : Direct<V_QSAD_PK_U16_U8_e64, i64, [i64, i32, i64]>;
defm mqsad_pk_u16_u8 : Direct<V_MQSAD_PK_U16_U8_e64, i64, [i64, i32, i64]>;
defm mqsad_u32_u8    : Direct<V_MQSAD_U32_U8_e64, v4i32, [i64, i32, v4i32]>;

// The product has 32 or 64 bits.
multiclass Multiply24<Instruction low, Operation high> {
  def NAME : GpuIntrinsic<!subst("_", ".", NAME), T, [i32, i32]>;
  defvar product = !cast<Operation>(NAME);
  def : Pat<(i32 (product $a, $b)), (low $a, $b)>;
  def : Rewrite<(i64 (product $a, $b)), (concat (i32 (product $a, $b)), (high $a, $b))>;
}
defm mul_i24 : Multiply24<V_MUL_I32_I24_e64, mulhi_i24>;
defm mul_u24 : Multiply24<V_MUL_U32_U24_e64, mulhi_u24>;

// A truth value that is a constant, as the 1 or 0 of a modifier.
def as_bit : PatFrag<(ops $truth), (i32 (select $truth, 1, 0))>;

// The last argument asks for clamping. 8 in a source's modifiers leaves its halves in place.
multiclass DotProduct<Instruction instruction, int modifiers> {
  def NAME : GpuIntrinsic<NAME, i32, [i32, i32, i32, i1]>;
  def : Pat<(!cast<Operation>(NAME) $a, $b, $sum, $isClamped),
            (instruction modifiers:$src0_modifiers, $a, modifiers:$src1_modifiers, $b, modifiers:$src2_modifiers, $sum,
                         (as_bit $isClamped):$clamp)>;
}
defm fdot2 : DotProduct<V_DOT2_F32_F16, 8>;
defm sdot2 : DotProduct<V_DOT2_I32_I16, 8>;
defm udot2 : DotProduct<V_DOT2_U32_U16, 8>;
defm sdot4 : DotProduct<V_DOT4_I32_I8, 0>;
defm udot4 : DotProduct<V_DOT4_U32_U8, 0>;
defm sdot8 : DotProduct<V_DOT8_I32_I4, 0>;
defm udot8 : DotProduct<V_DOT8_U32_U4, 0>;

// The products of all four bytes of two words, added one by one.
def SignedBytes : ComplexPattern<[i32, i32, i32]>;
def UnsignedBytes : ComplexPattern<[i32, i32, i32]>;
class SumOfBytes<ComplexPattern bytes, Operation dot>
    : Pat<(i32 (add (mul $x, $y), (bytes $a, $b, $sum))), (dot $a, $b, $sum, 0)> {
  let AddedComplexity = 20;
}
def : SumOfBytes<SignedBytes, sdot4>, Requires<[HasDot1Insts]>;
def : SumOfBytes<SignedBytes, sdot4>, Requires<[HasDot8Insts]>;
def : SumOfBytes<UnsignedBytes, udot4>, Requires<[HasDot7Insts]>;

def ByteDistances : ComplexPattern<[i32, i32, i32]>;
def : Pat<(i32 (add (smax $x, $y), (ByteDistances $a, $b, $sum))), (V_SAD_U8_e64 $a, $b, $sum)>;

//===-- Floats ------------------------------------------------------------===//

defm cubeid         : DirectOnWords<V_CUBEID_F32_e64, 3>;
defm cubema         : DirectOnWords<V_CUBEMA_F32_e64, 3>;
defm cubesc         : DirectOnWords<V_CUBESC_F32_e64, 3>;
defm cubetc         : DirectOnWords<V_CUBETC_F32_e64, 3>;
defm cvt_pkrtz      : DirectOnWords<V_CVT_PKRTZ_F16_F32_e64, 2>;
defm cvt_pknorm_i16 : DirectOnWords<V_CVT_PKNORM_I16_F32_e64, 2>;
defm cvt_pknorm_u16 : DirectOnWords<V_CVT_PKNORM_U16_F32_e64, 2>;
defm cvt_pk_i16     : DirectOnWords<V_CVT_PK_I16_I32_e64, 2>;
defm cvt_pk_u16     : DirectOnWords<V_CVT_PK_U16_U32_e64, 2>;
defm cvt_pk_u8_f32  : DirectOnWords<V_CVT_PK_U8_F32_e64, 3>;
defm cvt_off_f32_i4 : DirectOnWords<V_CVT_OFF_F32_I4_e64, 1>;
defm fmul_legacy    : DirectOnWords<V_MUL_LEGACY_F32_e64, 2>;
defm fma_legacy     : DirectOnWords<V_FMA_LEGACY_F32_e64, 3>;
defm rcp_legacy     : DirectOnWords<V_RCP_LEGACY_F32_e64, 1>;
defm rsq_legacy     : DirectOnWords<V_RSQ_LEGACY_F32_e64, 1>;
defm log_clamp      : DirectOnWords<V_LOG_CLAMP_F32_e64, 1>;
defm trig_preop     : Direct<V_TRIG_PREOP_F64_e64, f64, [f64, i32]>;

def fmed3 : GpuIntrinsic<"fmed3", T, [T, T, T], [Elementwise]>;
defm : ForEachFormat<(fmed3 $a, $b, $c), "MED3", [F16, F32]>;
def : Rewrite<(fmed3 f16:$a, $b, $c), (narrow (fmed3 (widen $a), (widen $b), (widen $c)))>, Requires<[isGFX6GFX7GFX8]>;

def fmad_ftz : GpuIntrinsic<"fmad.ftz", T, [T, T, T], [Elementwise]>;
def : Pat<(fmad_ftz f16:$a, $b, $c), (V_MAD_F16_gfx9_e64 $a, $b, $c)>;
defm : ForEachFormat<(fmad_ftz $a, $b, $c), "MAD", [F16, F32]>;

// An infinite result becomes the greatest finite one.
def rsq_clamp : GpuIntrinsic<"rsq.clamp", T, [T], [Elementwise]>;
defm : ForEachFormat<(rsq_clamp $x), "RSQ_CLAMP", [F32, F64]>;
class ClampedRoot<ValueType type, int greatest>
    : Rewrite<(rsq_clamp type:$x), (fneg (fminnum (fneg (fminnum (rsq $x), greatest)), greatest))>, Requires<[isGFX8Plus]>;
def : ClampedRoot<f32, 0x7f7fffff>;
def : ClampedRoot<f64, 0x7fefffffffffffff>;

// A divisor above 2^96 is scaled by 2^-32, so that its inverse is no denormal.
def fdiv_fast : GpuIntrinsic<"fdiv.fast", f32, [f32, f32]>;
def : Rewrite<(fdiv_fast $n, $d),
              (steps (f32 (select (fcmp_olt 0x6f800000, (fabs $d)), 0x2f800000, F32.One)):$scale,
                     (fmul $scale, (fmul $n, (rcp (fmul $d, $scale)))))>;

// The two results of llvm.amdgcn.div.scale. The last input says whether to scale the numerator or the denominator.
def div_scale : Operation<T, [T, T, i1]>;
def div_scale_flag : Operation<i1, [T, T, i1]>;
def div_fmas : GpuIntrinsic<"div.fmas", T, [T, T, T, i1]>;

foreach type = [f32, f64] in {
  defvar Scale = Named<"V_DIV_SCALE_F"#type.Size#"_e64">.instruction;
  foreach isNumerator = [0, -1] in {
    defvar scaled = (steps (in_vector $n):$top, (in_vector $d):$bottom,
                           !if(isNumerator, (Scale $top, $bottom, $top), (Scale $bottom, $bottom, $top)));
    def : Pat<(div_scale type:$n, $d, isNumerator), scaled>;
    def : Pat<(div_scale_flag type:$n, $d, isNumerator), (second_output scaled)>;
  }
  def : Pat<(div_fmas type:$a, $b, $c, $wasScaled),
            (steps (assign VCC, $wasScaled), (Named<"V_DIV_FMAS_F"#type.Size#"_e64">.instruction $a, $b, $c))>;
}

// The name that LLVM 16 and earlier have for llvm.ldexp.
def gpu_ldexp : GpuIntrinsic<"ldexp", T, [T, i32], [Elementwise]>;
def : Rewrite<(gpu_ldexp $x, $n), (fldexp $x, $n)>;
