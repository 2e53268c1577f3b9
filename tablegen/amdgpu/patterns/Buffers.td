// Accesses through a buffer descriptor, from the llvm.amdgcn.raw and llvm.amdgcn.struct intrinsics.
//
// After any data, each operation takes the descriptor, the index (undef for a raw buffer), the offset, the scalar
// offset and the intrinsic's last argument, which has the cache policy.

defvar BufferInputs = [v4i32, i32, i32, i32, i32];

def buffer_load : Operation<T, BufferInputs, [ReadsMemory]>;
def buffer_store : Operation<Effect, [T] # BufferInputs, [HasSideEffects]>;

// A variable part, and a constant that an instruction can hold.
def BufferOffset : ComplexPattern<[i32, i32]>;
def held_offset : ImmRange<0, 4095>;

class BufferMode<string suffix, dag index, dag offset, dag address> {
  string Suffix = suffix;
  dag Match = !con((ops $srsrc), index, offset, (ops $soffset, $aux));
  dag Operands = !con(address, (ops $srsrc, $soffset, $offset));
}
defvar BufferModes = [
  BufferMode<"_OFFSET", (ops (undef)), (ops (i32 held_offset:$offset)), (ops)>,
  BufferMode<"_OFFEN",  (ops (undef)), (ops (BufferOffset $vaddr, $offset)), (ops $vaddr)>,
  BufferMode<"_IDXEN",  (ops $vaddr), (ops (i32 held_offset:$offset)), (ops $vaddr)>,
  BufferMode<"_BOTHEN", (ops $index), (ops (BufferOffset $variable, $offset)), (ops (concat $index, $variable):$vaddr)>,
];

// The bits of the last argument that are the cache policy on this GPU, and the bit that says the buffer is swizzled.
def bufferPolicy : Transform;
defvar bufferFlags = (ops (bufferPolicy $aux):$cpol, (and (srl $aux, 3), 1):$swz);

class Sized<int bytes> : PatFrag<(ops $access), (the $access)> { let MemoryBytes = bytes; }

foreach mode = BufferModes in
  foreach size = AccessSizes in {
    def : Pat<(Sized<size.Bytes> !setdagop(mode.Match, buffer_load)),
              !setdagop(!con(mode.Operands, bufferFlags), Named<"BUFFER_LOAD_"#size.Load#mode.Suffix>.instruction)>;
    def : Pat<(Sized<size.Bytes> !setdagop(!con((ops $vdata), mode.Match), buffer_store)),
              !setdagop(!con((ops $vdata), mode.Operands, bufferFlags),
                        Named<"BUFFER_STORE_"#size.Store#mode.Suffix>.instruction)>;
  }
