// The llvm.amdgcn intrinsics that are one instruction with the same operands.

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

defm s_barrier    : Direct<S_BARRIER,    Effect, [], [HasSideEffects]>;
defm wave_barrier : Direct<WAVE_BARRIER, Effect, [], [HasSideEffects]>;
defm s_sleep      : Direct<S_SLEEP,      Effect, [i32], [HasSideEffects]>;
defm s_waitcnt    : Direct<S_WAITCNT,    Effect, [i32], [HasSideEffects]>;
defm s_getreg     : Direct<S_GETREG_B32, i32, [i32], [HasSideEffects, AlwaysUniform]>;
defm s_memtime    : Direct<S_MEMTIME,    i64, [], [HasSideEffects, AlwaysUniform]>;

defm mbcnt_lo : Direct<V_MBCNT_LO_U32_B32_e64, i32, [i32, i32], [Divergent]>;
defm mbcnt_hi : Direct<V_MBCNT_HI_U32_B32_e64, i32, [i32, i32], [Divergent]>;

def : Pat<(trap), (S_TRAP 2)>;
def : Pat<(debugtrap), (S_TRAP 3)>;
def : Rewrite<(readcyclecounter), (s_memtime)>;

// The high word of the flat addresses at which LDS (0) or the stack (1) appears.
def aperture : Operation<i32, [i32]>;
def : ScalarPat<(aperture 0), (hi (S_MOV_B64 SRC_SHARED_BASE))>, Requires<[isGFX9Plus]>;
def : ScalarPat<(aperture 1), (hi (S_MOV_B64 SRC_PRIVATE_BASE))>, Requires<[isGFX9Plus]>;
