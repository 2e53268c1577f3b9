// The classes from which every target is described. They carry LLVM's class and field names.

#ifndef CORE_TARGET_TD
#define CORE_TARGET_TD

include "core/ValueTypes.td"
include "core/Features.td"
include "core/Registers.td"
include "core/Instructions.td"
include "core/GenericOpcodes.td"
include "core/Queries.td"
include "core/Schedule.td"
include "core/Encoding.td"
include "core/Patterns.td"

#endif
