// AMD's GPUs, from GFX6 to GFX10.3.

include "core/Target.td"

include "amdgpu/Features.td"
include "amdgpu/Processors.td"
include "amdgpu/Registers.td"
include "amdgpu/Operands.td"
include "amdgpu/instructions/Instructions.td"
include "amdgpu/Syntax.td"
include "amdgpu/Pseudos.td"
include "amdgpu/Spills.td"
include "amdgpu/ExecMask.td"
include "amdgpu/Schedule.td"
include "amdgpu/Waits.td"
include "amdgpu/Hazards.td"
include "amdgpu/patterns/Patterns.td"
