// The stack above the frame, and the way back. selection/stack.ts selects those that move the stack pointer.

// Gives the address of so many new bytes, with a constant alignment. Every lane gets room for the largest size.
def grow_stack : Operation<i32, [i32, i32], [HasSideEffects, AlwaysUniform]>;
def stack_save : Intrinsic<"llvm.stacksave", i32, [], [HasSideEffects, AlwaysUniform]>;
def stack_restore : Intrinsic<"llvm.stackrestore", Effect, [i32], [HasSideEffects]>;

// The argument counts calls outwards. Nothing links a frame to its caller's, so only 0 has an answer.
def return_address : Intrinsic<"llvm.returnaddress", i64, [i32], [AlwaysUniform]>;
