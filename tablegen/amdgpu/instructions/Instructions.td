// The instruction set of GFX6 to GFX10.3. docs/instruction-set.md explains how to read the tables.

include "amdgpu/instructions/Base.td"
