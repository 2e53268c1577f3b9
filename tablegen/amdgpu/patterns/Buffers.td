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

// `before` and `after` are the inputs around those of every buffer operation. They go to the operands of their names.
multiclass BufferAccess<Operation op, int bytes, string name, dag before = (ops), dag after = (ops)> {
  foreach mode = BufferModes in
    def : Pat<(Sized<bytes> !setdagop(!con(before, mode.Match, after), op)),
              !setdagop(!con(before, mode.Operands, after, bufferFlags), Named<name#mode.Suffix>.instruction)>;
}

foreach size = AccessSizes in {
  defm : BufferAccess<buffer_load, size.Bytes, "BUFFER_LOAD_"#size.Load>;
  defm : BufferAccess<buffer_store, size.Bytes, "BUFFER_STORE_"#size.Store, (ops $vdata)>;
}

//===-- Accesses that convert ---------------------------------------------===//

// The format is the descriptor's or, for a typed access, the last input. Components have 32 bits, or 16 with d16.
foreach kind = ["_format", "_format_d16"] in {
  def buffer_load#kind : Operation<T, BufferInputs, [ReadsMemory]>;
  def buffer_store#kind : Operation<Effect, [T] # BufferInputs, [HasSideEffects]>;
  def tbuffer_load#kind : Operation<T, BufferInputs # [i32], [ReadsMemory]>;
  def tbuffer_store#kind : Operation<Effect, [T] # BufferInputs # [i32], [HasSideEffects]>;
}

multiclass ConvertingAccesses<string kind, int bytes, string suffix> {
  foreach family = ["buffer", "tbuffer"] in
    foreach direction = ["_load", "_store"] in
      defm : BufferAccess<!cast<Operation>(family#direction#kind), bytes, !toupper(family#direction#kind)#suffix,
                          !if(!eq(direction, "_store"), (ops $vdata), (ops)),
                          !if(!eq(family, "tbuffer"), (ops $format), (ops))>;
}

foreach count = 1...4 in {
  defvar components = "_"#!substr("XYZW", 0, count);
  defm : ConvertingAccesses<"_format", !mul(count, 4), components>;
  defm : ConvertingAccesses<"_format_d16", !mul(count, 2), components>;
  defm : ConvertingAccesses<"_format_d16", !mul(count, 2), components#"_gfx80">;
}

//===-- Loads that also give a status, in a word after the data -----------===//

def givesStatus : Family<"^BUFFER_LOAD_.*_TFE_">;

foreach kind = ["", "_format", "_format_d16"] in
  def buffer_load#kind#_tfe : Operation<T, BufferInputs, [ReadsMemory]>;

foreach size = AccessSizes in
  defm : BufferAccess<buffer_load_tfe, size.Bytes, "BUFFER_LOAD_"#size.Load#"_TFE">;
foreach count = 1...4 in {
  defvar components = !substr("XYZW", 0, count);
  defm : BufferAccess<buffer_load_format_tfe, !mul(count, 4), "BUFFER_LOAD_FORMAT_"#components#"_TFE">;
  foreach suffix = ["_TFE", "_gfx80_TFE"] in
    defm : BufferAccess<buffer_load_format_d16_tfe, !mul(count, 2), "BUFFER_LOAD_FORMAT_D16_"#components#suffix>;
}

//===-- Fat pointers ------------------------------------------------------===//

// An offset that remembers its descriptor, so that lowering can treat it as any address of 32 bits.
def in_buffer : Operation<i32, [i32, v4i32]>;
let AddedComplexity = 10 in
  foreach op = [add, and] in
    def : Rewrite<(op (in_buffer $offset, $descriptor), $x), (in_buffer (op $offset, $x), $descriptor)>;
defm : OnBothUnits<(in_buffer $offset, $descriptor), (the $offset), (the $offset)>;

defvar FatPointer = 7;
defm : Accesses<AddressMode<"BUFFER", "_OFFEN", [FatPointer], (shared (in_buffer (BufferOffset $vaddr, $offset), $srsrc)),
                            (ops $srsrc, $vaddr, 0:$soffset, $offset)>>;

//===-- Atomics -----------------------------------------------------------===//

// The result is the first part of the data, which for cmpswap is the new value and then the one expected.
// `names` are those of the instructions for 32 bits and for 64.
multiclass BufferAtomic<string name, list<string> names = [!toupper(name), !toupper(name)#"_X2"]> {
  def NAME : Intrinsic<"buffer.atomic."#name, T, [U] # BufferInputs, [HasSideEffects, Divergent]>;
  foreach index = !range(names) in
    foreach mode = BufferModes in {
      defvar match = (Sized<!shl(4, index)> !setdagop(!con((ops $data), mode.Match), !cast<Operation>(NAME)));
      defvar instruction = "BUFFER_ATOMIC_"#names[index]#mode.Suffix;
      defvar operands = !con((ops $data), mode.Operands);
      // Of the cache policy only slc is left to choose: glc asks for the result.
      if !ne(name, "csub") then
        def : Pat<(unused match), !setdagop(!con(operands, (ops (and $aux, 2):$cpol)), Named<instruction>.instruction)>;
      def : Pat<match, (slice !setdagop(!con(operands, (ops (or (and $aux, 2), 1):$cpol)),
                                        Named<instruction#"_RTN">.instruction), 0)>;
    }
}

foreach name = ["swap", "cmpswap", "add", "sub", "smin", "umin", "smax", "umax", "and", "or", "xor", "inc", "dec"] in
  defm buffer_atomic_#name : BufferAtomic<name>;
defm buffer_atomic_fmin : BufferAtomic<"fmin", ["FMIN", "MIN_F64"]>;
defm buffer_atomic_fmax : BufferAtomic<"fmax", ["FMAX", "MAX_F64"]>;
defm buffer_atomic_csub : BufferAtomic<"csub", ["CSUB"]>;

//===-- Scalar loads ------------------------------------------------------===//

// The descriptor, the offset and the cache policy. Nothing writes what it reads, and the offset's low bits are ignored.
def scalar_buffer_load : Operation<T, [v4i32, i32, i32]>;

def short_word_offset : ImmRange<0, 1023>;
def short_byte_offset : ImmRange<0, 0xfffff>;

multiclass ScalarBufferLoad<int bytes, string name, string suffix, list<Predicate> predicates> {
  defvar policy = (ops (and (bufferPolicy $aux), 5):$cpol);
  defvar Immediate = Named<"S_BUFFER_LOAD_"#name#"_IMM"#suffix>.instruction;
  defvar FromRegister = Named<"S_BUFFER_LOAD_"#name#"_SGPR"#suffix>.instruction;
  def : ScalarPat<(Sized<bytes> (scalar_buffer_load $sbase, short_byte_offset:$offset, $aux)),
                  !setdagop(!con((ops $sbase, $offset), policy), Immediate)>, Requires<predicates # [isGFX8Plus]>;
  def : ScalarPat<(Sized<bytes> (scalar_buffer_load $sbase, $soffset, $aux)),
                  !setdagop(!con((ops $sbase, $soffset), policy), FromRegister)>, Requires<predicates # [isGFX8Plus]>;
}

foreach size = [AccessSize<4, "DWORD">, AccessSize<8, "DWORDX2">, AccessSize<16, "DWORDX4">] in {
  if !gt(size.Bytes, 4) then
    defm : ScalarBufferLoad<size.Bytes, size.Load, "_ec", [MayReplay]>;
  defm : ScalarBufferLoad<size.Bytes, size.Load, "", []>;
  // Before GFX8 a constant offset counts words, and there is no cache policy.
  let Predicates = [isGFX6GFX7] in {
    def : ScalarPat<(Sized<size.Bytes> (scalar_buffer_load $sbase, short_word_offset:$bytes, $aux)),
                    (Named<"S_BUFFER_LOAD_"#size.Load#"_IMM">.instruction $sbase, (srl $bytes, 2):$offset)>;
    def : ScalarPat<(Sized<size.Bytes> (scalar_buffer_load $sbase, $soffset, $aux)),
                    (Named<"S_BUFFER_LOAD_"#size.Load#"_SGPR">.instruction $sbase, $soffset)>;
  }
  def : Pat<(Sized<size.Bytes> (scalar_buffer_load $srsrc, (BufferOffset $vaddr, $offset), $aux)),
            (Named<"BUFFER_LOAD_"#size.Load#"_OFFEN">.instruction $vaddr, $srsrc, 0:$soffset, $offset,
                                                                  (bufferPolicy $aux):$cpol)>;
}

//===-- Loads straight into LDS -------------------------------------------===//

// Each lane's bytes go to a word of its own, from the LDS address on. The constant offset is added to both addresses.
def raw_lds_load : GpuIntrinsic<"raw.buffer.load.lds", Effect, [v4i32] # !listsplat(i32, 6), [HasSideEffects]> {
  let IrNames = ["llvm.amdgcn.raw.buffer.load.lds", "llvm.amdgcn.raw.ptr.buffer.load.lds"];
}
def struct_lds_load : GpuIntrinsic<"struct.buffer.load.lds", Effect, [v4i32] # !listsplat(i32, 7), [HasSideEffects]> {
  let IrNames = ["llvm.amdgcn.struct.buffer.load.lds", "llvm.amdgcn.struct.ptr.buffer.load.lds"];
}
def global_lds_load : GpuIntrinsic<"global.load.lds", Effect, [i64] # !listsplat(i32, 4), [HasSideEffects]> {
  let IrNames = ["llvm.amdgcn.global.load.lds", "llvm.amdgcn.load.to.lds"];
}

foreach size = !filter(size, AccessSizes, !le(size.Bytes, 4)) in {
  defvar operands = !con((ops $srsrc, $soffset, $offset), bufferFlags);
  defvar name = "BUFFER_LOAD_"#size.Load#"_LDS";
  def : Pat<(raw_lds_load $srsrc, $m0, size.Bytes, $vaddr, $soffset, $offset, $aux),
            (steps fillM0, !setdagop(!con((ops $vaddr), operands), Named<name#"_OFFEN">.instruction))>;
  def : Pat<(struct_lds_load $srsrc, $m0, size.Bytes, $index, $variable, $soffset, $offset, $aux),
            (steps fillM0, !setdagop(!con((ops (concat $index, $variable):$vaddr), operands),
                                     Named<name#"_BOTHEN">.instruction))>;
  def : Pat<(global_lds_load $vaddr, $m0, size.Bytes, $offset, $aux),
            (steps fillM0, (Named<"GLOBAL_LOAD_LDS_"#size.Load>.instruction $vaddr, $offset, (bufferPolicy $aux):$cpol))>;
}
