// What only graphics shaders do: export, interpolate, discard pixels, and choose which lanes run.

//===-- Exports -----------------------------------------------------------===//

// The target, the channels that are enabled, four words, and then: done, valid mask, compressed.
def export_words : Operation<Effect, [i32, i32, i32, i32, i32, i32, i32, i32, i32], [HasSideEffects]>;

foreach done = [0, 1] in {
  defvar export = !if(done, EXP_DONE, EXP);
  def : Pat<(export_words $tgt, $en, $x, $y, $z, $w, done, $vm, 0),
            (export $tgt, $x, $y, $z, $w, 0:$vm, 0:$compr, $en)>, Requires<[isGFX11Plus]>;
  def : Pat<(export_words $tgt, $en, $x, $y, $z, $w, done, $vm, $compr),
            (export $tgt, $x, $y, $z, $w, $vm, $compr, $en)>, Requires<[isNotGFX11Plus]>;
}

//===-- Interpolation -----------------------------------------------------===//

// Each ends with the channel, the attribute, and the value for m0, which says where the primitive's data are in LDS.
class Interpolation<string name, ValueType result, list<ValueType> inputs>
    : GpuIntrinsic<"interp."#name, result, inputs # [i32, i32, i32], [Divergent]>;
def interp_mov : Interpolation<"mov", f32, [i32]>;
def interp_p1 : Interpolation<"p1", f32, [f32]>;
def interp_p2 : Interpolation<"p2", f32, [f32, f32]>;

def : Pat<(interp_mov $slot, $attrchan, $attr, $m0),
          (steps (assign M0, $m0), (V_INTERP_MOV_F32 $slot, $attr, $attrchan))>;
def : Pat<(interp_p1 $i, $attrchan, $attr, $m0),
          (steps (assign M0, $m0), (V_INTERP_P1_F32_16bank $i, $attr, $attrchan))>;
def : Pat<(interp_p1 $i, $attrchan, $attr, $m0), (steps (assign M0, $m0), (V_INTERP_P1_F32 $i, $attr, $attrchan))>;
def : Pat<(interp_p2 $first, $j, $attrchan, $attr, $m0),
          (steps (assign M0, $m0), (V_INTERP_P2_F32 $first, $j, $attr, $attrchan))>;

// The same for an attribute of 16 bits. Before m0 comes whether it is in the high half of its word.
def interp_p1_half : Operation<f32, [f32, i32, i32, i32, i32], [Divergent]>;
def interp_p2_half : Operation<i32, [f32, f32, i32, i32, i32, i32], [Divergent]>;

// These round as MODE says for doubles and halves, and have to round towards zero.
class TowardsZero<dag instruction> {
  defvar roundingField = 0x881;
  dag Steps = (steps (assign M0, $m0), (S_SETREG_IMM32_B32_mode 3, roundingField), instruction:$result,
                     (S_SETREG_IMM32_B32_mode 0, roundingField), $result);
}
// With 16 banks, one instruction cannot read both of the values that it needs from LDS.
def : Pat<(interp_p1_half $i, $attrchan, $attr, $high, $m0),
          TowardsZero<(V_INTERP_P1LV_F16 $i, $attr, $attrchan, (V_INTERP_MOV_F32 2, $attr, $attrchan), $high)>.Steps>,
      Requires<[Has16BankLDS]>;
def : Pat<(interp_p1_half $i, $attrchan, $attr, $high, $m0),
          TowardsZero<(V_INTERP_P1LL_F16 $i, $attr, $attrchan, $high)>.Steps>;
def : Pat<(interp_p2_half $first, $j, $attrchan, $attr, $high, $m0),
          TowardsZero<(V_INTERP_P2_F16 $j, $attr, $attrchan, $first, $high)>.Steps>;

//===-- Which lanes run: si-wqm lowers what these select ------------------===//

def kill : GpuIntrinsic<"kill", Effect, [i1], [HasSideEffects]>;
def demote : GpuIntrinsic<"wqm.demote", Effect, [i1], [HasSideEffects]>;
foreach row = [[kill, SI_KILL_I1_PSEUDO], [demote, SI_DEMOTE_I1]] in {
  def : Pat<!setdagop((ops (invert $goes)), row[0]), !setdagop((ops $goes, -1), row[1])>;
  def : Pat<!setdagop((ops $stays), row[0]), !setdagop((ops $stays, 0), row[1])>;
}

def is_live : GpuIntrinsic<"live.mask", i1, [], [Divergent, HasSideEffects]>;
def was_live : GpuIntrinsic<"ps.live", i1, [], [Divergent, Convergent]>;
def : Pat<(is_live), (SI_LIVE_MASK)>;
def : Pat<(was_live), (SI_PS_LIVE)>;

// Whether it holds in any lane of the quad.
def quad_vote : GpuIntrinsic<"wqm.vote", i1, [i1], [Divergent, Convergent]>;
foreach wave = [Wave32, Wave64] in
  def : Pat<(quad_vote $c),
            (Named<"S_WQM"#wave.Suffix>.instruction (Named<"S_AND"#wave.Suffix>.instruction $c, wave.Exec))>,
        Requires<[wave.Condition]>;

defm init_exec            : Direct<SI_INIT_EXEC,            Effect, [i64],      [HasSideEffects]>;
defm init_exec_from_input : Direct<SI_INIT_EXEC_FROM_INPUT, Effect, [i32, i32], [HasSideEffects]>;
defm endpgm               : Direct<ENDPGM_TRAP,             Effect, [],         [HasSideEffects]>;

// A word, with a demand on the lanes that compute it. selection/shaders.ts selects these.
foreach name = ["in_quads", "in_quads_if_any", "in_strict_quads", "in_whole_wave"] in
  def name : Operation<i32, [i32], [Convergent]>;
// The first word in the active lanes, and the second in the others.
def set_inactive : Operation<i32, [i32, i32], [Convergent, Divergent]>;

//===-- Images: selection/images.ts chooses among their many forms --------===//

def image_read : Operation<T, [], [ReadsMemory, Convergent]>;
def image_write : Operation<T, [], [HasSideEffects, Divergent]>;
