// The intrinsics that move values between lanes, or that work on lane masks. Lowering cuts values into words.

defvar AcrossLanes = [Convergent, Divergent];

//===-- One lane ----------------------------------------------------------===//

def read_lane : Operation<i32, [i32, i32], [Convergent, AlwaysUniform]>;
// The value, the lane, and what the other lanes keep.
def write_lane : Operation<i32, [i32, i32, i32], AcrossLanes>;

// A scalar is the same in every lane, even in one that is not active.
let AddedComplexity = 10 in
def : ScalarPat<(read_lane (scalar $x), $lane), (the $x)>;
def : ScalarPat<(read_lane $x, imm:$lane), (V_READLANE_B32 $x, (and $lane, 63))>;
def : ScalarPat<(read_lane $x, $lane), (V_READLANE_B32 $x, (first_lane $lane))>;

def : Pat<(write_lane $x, imm:$lane, $old), (V_WRITELANE_B32 (first_lane $x), (and $lane, 63), $old)>;
def : Pat<(write_lane $x, $lane, $old), (V_WRITELANE_B32 (first_lane $x), (first_lane $lane), $old)>,
      Requires<[isGFX10Plus]>;
// The constant bus has room for only the value, but m0 does not take it.
def : Pat<(write_lane $x, $m0, $old), (steps (first_lane $x):$value, fillM0, (V_WRITELANE_B32 $value, M0, $old))>;

//===-- Every lane --------------------------------------------------------===//

// What disabled lanes keep, the value, and then the modifiers.
def update_dpp : Operation<i32, [i32, i32, i32, i32, i32, i1], AcrossLanes>;
def : Pat<(update_dpp $old, $src0, $dpp_ctrl, $rows, $banks, $isZeroed),
          (V_MOV_B32_dpp $old, $src0, $dpp_ctrl, (and $rows, 15):$row_mask, (and $banks, 15):$bank_mask,
                         (as_bit $isZeroed):$bound_ctrl)>;

def move_dpp8 : Operation<i32, [i32, i32], AcrossLanes>;
def : Pat<(move_dpp8 $x, $dpp8), (V_MOV_B32_dpp8 $x, $x, $dpp8)>;

// Its op_sel bits, which are 4 in a source's modifiers, stand for fi and bound_ctrl.
multiclass PermuteRows<Instruction instruction> {
  def NAME : Operation<i32, [i32, i32, i32, i32, i1, i1], AcrossLanes>;
  def : Pat<(!cast<Operation>(NAME) $old, $x, $low, $high, $fetchesInactive, $isZeroed),
            (instruction (shl (as_bit $fetchesInactive), 2):$src0_modifiers, $x,
                         (shl (as_bit $isZeroed), 2):$src1_modifiers, (first_lane $low), (first_lane $high), $old)>;
}
defm permlane16 : PermuteRows<V_PERMLANE16_B32_e64>;
defm permlanex16 : PermuteRows<V_PERMLANEX16_B32_e64>;

def ds_swizzle : GpuIntrinsic<"ds.swizzle", i32, [i32, i32], AcrossLanes>;
def : Pat<(ds_swizzle $addr, $offset), (DS_SWIZZLE_B32 $addr, $offset)>;
defm ds_permute  : Direct<DS_PERMUTE_B32, i32, [i32, i32], AcrossLanes>;
defm ds_bpermute : Direct<DS_BPERMUTE_B32, i32, [i32, i32], AcrossLanes>;

//===-- Masks -------------------------------------------------------------===//

def inverse_ballot : GpuIntrinsic<"inverse.ballot", i1, [T], AcrossLanes>;
def s_wqm : GpuIntrinsic<"s.wqm", T, [T], [Convergent, AlwaysUniform]>;
def s_quadmask : GpuIntrinsic<"s.quadmask", T, [T], [Convergent, AlwaysUniform]>;
def s_bitreplicate : GpuIntrinsic<"s.bitreplicate", i64, [i32], [Convergent, AlwaysUniform]>;

def : Pat<(inverse_ballot i32:$mask), (S_MOV_B32 (first_lane $mask))>, Requires<[isWave32]>;
def : Pat<(inverse_ballot i64:$mask), (S_MOV_B32 (first_lane (lo $mask)))>, Requires<[isWave32]>;
def : Pat<(inverse_ballot i64:$mask), (S_MOV_B64 (first_lane $mask))>, Requires<[isWave64]>;
foreach type = [i32, i64] in {
  def : ScalarPat<(s_wqm type:$mask), (Named<"S_WQM_B"#type.Size>.instruction (first_lane $mask))>;
  def : ScalarPat<(s_quadmask type:$mask), (Named<"S_QUADMASK_B"#type.Size>.instruction (first_lane $mask))>;
}
def : ScalarPat<(s_bitreplicate $bits), (S_BITREPLICATE_B64_B32 (first_lane $bits))>;
