// The instruction set of GFX6 to GFX11. docs/instruction-set.md explains how to read the tables.

include "amdgpu/instructions/Base.td"
include "amdgpu/instructions/Generations.td"
include "amdgpu/instructions/Rows.td"
include "amdgpu/instructions/Requirements.td"

include "amdgpu/instructions/ScalarALU.td"

include "amdgpu/instructions/forms/VectorALU.td"
include "amdgpu/instructions/VOP1.td"
include "amdgpu/instructions/VOP2.td"
include "amdgpu/instructions/VOP3.td"
include "amdgpu/instructions/VOPC.td"
include "amdgpu/instructions/VOP3P.td"
include "amdgpu/instructions/Matrix.td"

include "amdgpu/instructions/ScalarMemory.td"
include "amdgpu/instructions/VectorMemory.td"
include "amdgpu/instructions/Image.td"
include "amdgpu/instructions/DataShare.td"
include "amdgpu/instructions/Graphics.td"
include "amdgpu/instructions/Unencoded.td"
include "amdgpu/instructions/VOPD.td"

include "amdgpu/instructions/Relations.td"
