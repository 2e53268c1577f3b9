// How operations become instructions. The code named here is in packages/amdgpu/src/selection/pattern-hooks.ts.
//
// A vector instruction is always selected in its 64-bit form, and shortened after register allocation. Patterns need
// not mention constants, fneg or fabs: an operand takes those in wherever it can.

def : ImpliedOperands<[FPInputMods, IntInputMods, OpSelMods]>;

class Named<string name> { Instruction instruction = !cast<Instruction>(name); }

// One operation on both units.
multiclass OnBothUnits<dag match, dag scalarResult, dag vectorResult> {
  def : ScalarPat<match, scalarResult>;
  def : Pat<match, vectorResult>;
}

include "amdgpu/patterns/Moves.td"
include "amdgpu/patterns/Masks.td"
include "amdgpu/patterns/Integers.td"
include "amdgpu/patterns/Floats.td"
include "amdgpu/patterns/Packed.td"
include "amdgpu/patterns/Parts.td"
include "amdgpu/patterns/Division.td"
include "amdgpu/patterns/Transcendentals.td"
include "amdgpu/patterns/Indexing.td"
include "amdgpu/patterns/Memory.td"
include "amdgpu/patterns/Stack.td"
include "amdgpu/patterns/Intrinsics.td"
include "amdgpu/patterns/Buffers.td"
include "amdgpu/patterns/Lanes.td"
include "amdgpu/patterns/GlobalShare.td"
include "amdgpu/patterns/Shaders.td"
include "amdgpu/patterns/GFX11.td"
