// Loads, stores and atomics. Lowering has cut each access to a size and alignment that its address space allows.

def : KeywordOperands<["addr", "vaddr", "saddr", "sbase", "vdata", "srsrc", "ssamp", "soffset", "offset"]>;

defvar Flat = 0;
defvar Global = 1;
defvar Region = 2;
defvar Local = 3;
defvar Constant = 4;
defvar Private = 5;

class AccessTo<list<int> spaces, int bytes, int alignment = 0> : PatFrag<(ops $access), (the $access)> {
  let AddressSpaces = spaces;
  let MemoryBytes = bytes;
  let MinAlignment = alignment;
}

// An instruction's operands, with those of an address after them.
class WithAddress<dag instruction, dag address> {
  dag result = !con(instruction, !setdagop(address, !getdagop(instruction)));
}

// The glc, slc and dlc bits that the access needs.
def cachePolicy : Transform;

//===-- Vector memory -----------------------------------------------------===//

class AccessSize<int bytes, string loadName, string storeName = loadName> {
  int Bytes = bytes;
  string Load = loadName;
  string Store = storeName;
}
defvar AccessSizes = [AccessSize<1, "UBYTE", "BYTE">, AccessSize<2, "USHORT", "SHORT">, AccessSize<4, "DWORD">,
                      AccessSize<8, "DWORDX2">, AccessSize<12, "DWORDX3">, AccessSize<16, "DWORDX4">];

class AtomicName<Operation op, string vectorName, string localName> {
  Operation Op = op;
  string Vector = vectorName;
  // With the letter of its type, and without the width.
  string Local = localName;
}
defvar AtomicNames = [
  AtomicName<atomic_add,       "ADD",  "ADD_U">,  AtomicName<atomic_sub,       "SUB",  "SUB_U">,
  AtomicName<atomic_and,       "AND",  "AND_B">,  AtomicName<atomic_or,        "OR",   "OR_B">,
  AtomicName<atomic_xor,       "XOR",  "XOR_B">,  AtomicName<atomic_xchg,      "SWAP", "WRXCHG_B">,
  AtomicName<atomic_min,       "SMIN", "MIN_I">,  AtomicName<atomic_max,       "SMAX", "MAX_I">,
  AtomicName<atomic_umin,      "UMIN", "MIN_U">,  AtomicName<atomic_umax,      "UMAX", "MAX_U">,
  AtomicName<atomic_uinc_wrap, "INC",  "INC_U">,  AtomicName<atomic_udec_wrap, "DEC",  "DEC_U">,
];

// One way to write an address. Instructions are named PREFIX_LOAD_DWORD_SUFFIX and so on.
class AddressMode<string prefix, string suffix, list<int> spaces, dag match, dag operands> {
  string Prefix = prefix;
  string Suffix = suffix;
  list<int> Spaces = spaces;
  dag Match = match;
  dag Operands = operands;
}

multiclass LoadsAndStores<AddressMode mode, int mostBytes = 16> {
  defvar operands = !con(mode.Operands, (ops (cachePolicy):$cpol));
  foreach size = !filter(size, AccessSizes, !le(size.Bytes, mostBytes)) in {
    defvar access = AccessTo<mode.Spaces, size.Bytes>;
    def : Pat<(access (load mode.Match)),
              WithAddress<(Named<mode.Prefix#"_LOAD_"#size.Load#mode.Suffix>.instruction), operands>.result>;
    if !lt(size.Bytes, 4) then
      def : Pat<(sign_extending (access (load mode.Match))),
                WithAddress<(Named<mode.Prefix#"_LOAD_S"#size.Store#mode.Suffix>.instruction), operands>.result>;
    def : Pat<(access (store $vdata, mode.Match)),
              WithAddress<(Named<mode.Prefix#"_STORE_"#size.Store#mode.Suffix>.instruction $vdata), operands>.result>;
  }
}

// A buffer instruction gives back all of its data, of which the old value is the first part.
multiclass Atomic<dag match, string name, dag operands> {
  def : Pat<(unused match), !setdagop(operands, Named<name>.instruction)>;
  def : Pat<match, (slice !setdagop(operands, Named<name#"_RTN">.instruction), 0)>;
}

def words_of_both : PatFrag<(ops $a, $b), (concat (lo $a), (hi $a), (lo $b), (hi $b))>;

multiclass Accesses<AddressMode mode> : LoadsAndStores<mode> {
  foreach type = [i32, i64] in {
    defvar access = AccessTo<mode.Spaces, !div(type.Size, 8)>;
    defvar suffix = !if(!eq(type, i64), "_X2", "")#mode.Suffix;
    foreach atomic = AtomicNames in
      defm : Atomic<(access (atomic.Op mode.Match, type:$vdata)), mode.Prefix#"_ATOMIC_"#atomic.Vector#suffix,
                    !con((ops $vdata), mode.Operands)>;
    foreach extreme = ["MIN", "MAX"] in
      defm : Atomic<(access (!cast<Operation>("atomic_f"#!tolower(extreme)) mode.Match, type:$vdata)),
                    mode.Prefix#"_ATOMIC_"#!if(!eq(type, i64), extreme#"_F64", "F"#extreme)#mode.Suffix,
                    !con((ops $vdata), mode.Operands)>;
    defvar both = !if(!eq(type, i64), (words_of_both $new, $expected), (concat $new, $expected));
    defm : Atomic<(access (atomic_cmp_swap mode.Match, type:$expected, $new)), mode.Prefix#"_ATOMIC_CMPSWAP"#suffix,
                  !con((ops both:$vdata), mode.Operands)>;
  }
}

// Each takes as much of a constant offset as its instructions can hold.
def ScalarBaseAddress : ComplexPattern<[i64, i32, i32]>;
def GlobalAddress : ComplexPattern<[i64, i32]>;
def FlatAddress : ComplexPattern<[i64, i32]>;
def BufferAddress : ComplexPattern<[i64, i64, i32]>;
def ScalarBufferAddress : ComplexPattern<[i64, i32]>;
def StackAddress : ComplexPattern<[i32, i32]>;
def stackDescriptor : Transform<v4i32>;

// A buffer of 32-bit items. A 64-bit address has no range check.
def descriptor_at : PatFrag<(ops $base), (concat (lo $base), (hi $base), -1, 0xf000)>;

defvar Shared = [Global, Constant];
defm : Accesses<AddressMode<"GLOBAL", "_SADDR", Shared, (ScalarBaseAddress $saddr, $vaddr, $offset),
                            (ops $saddr, $vaddr, $offset)>>;
defm : Accesses<AddressMode<"GLOBAL", "", Shared, (GlobalAddress $vaddr, $offset), (ops $vaddr, $offset)>>;
defm : Accesses<AddressMode<"FLAT", "", [Flat] # Shared, (FlatAddress $vaddr, $offset), (ops $vaddr, $offset)>>;
defm : Accesses<AddressMode<"BUFFER", "_OFFSET", Shared, (ScalarBufferAddress $base, $offset),
                            (ops (descriptor_at $base):$srsrc, 0:$soffset, $offset)>>;
defm : Accesses<AddressMode<"BUFFER", "_ADDR64", Shared, (BufferAddress $base, $vaddr, $offset),
                            (ops (descriptor_at $base):$srsrc, $vaddr, 0:$soffset, $offset)>>;

def HasStackDescriptor : Predicate<(not FeatureArchitectedFlatScratch), "a GPU before gfx1100">;
def HasNoStackDescriptor : Has<FeatureArchitectedFlatScratch>;
defm : LoadsAndStores<AddressMode<"BUFFER", "_OFFEN", [Private], (StackAddress $vaddr, $offset),
                                  (ops (stackDescriptor):$srsrc, $vaddr, 0:$soffset, $offset)>, 4>,
       Requires<[HasStackDescriptor]>;
defm : LoadsAndStores<AddressMode<"SCRATCH", "", [Private], (StackAddress $vaddr, $offset), (ops $vaddr, $offset)>>,
       Requires<[HasNoStackDescriptor]>;

// Where a callee will find the arguments that registers have no room for. The stack pointer counts for the whole wave.
// A dynamic alloca moves it, so each reading stays where it is.
def outgoing_arguments : Operation<i32, [], [Convergent]>;
def OutgoingAddress : ComplexPattern<[i32]>;
def : ScalarPat<(outgoing_arguments), (S_MOV_B32 SGPR32)>, Requires<[HasNoStackDescriptor]>;
def : ScalarPat<(outgoing_arguments), (S_LSHR_B32 SGPR32, 5)>, Requires<[isWave32]>;
def : ScalarPat<(outgoing_arguments), (S_LSHR_B32 SGPR32, 6)>, Requires<[isWave64]>;
let AddedComplexity = 1 in {
  defvar outgoing = (AccessTo<[Private], 4> (store $vdata, (OutgoingAddress $offset)));
  def : Pat<outgoing, (SCRATCH_STORE_DWORD_SADDR $vdata, SGPR32, $offset)>, Requires<[HasNoStackDescriptor]>;
  def : Pat<outgoing, (BUFFER_STORE_DWORD_OFFSET $vdata, (stackDescriptor), SGPR32, $offset)>;
}

//===-- Scalar loads ------------------------------------------------------===//

// The scalar cache does not see vector stores, so it serves only memory that nothing has written since the launch.
def unwritten : Where<"isUnwritten">;
// Its offset is in the instruction's own units.
def ScalarAddress : ComplexPattern<[i64, i32]>;

class ScalarLoadPat<int bytes, dag result>
    : ScalarPat<(unwritten (AccessTo<Shared, bytes, 4> (load (ScalarAddress $sbase, $offset)))), result>;

def : ScalarLoadPat<4,  (S_LOAD_DWORD_IMM $sbase, $offset)>;
def : ScalarLoadPat<1,  (and (S_LOAD_DWORD_IMM $sbase, $offset), 0xff)>;
def : ScalarLoadPat<2,  (and (S_LOAD_DWORD_IMM $sbase, $offset), 0xffff)>;
foreach bytes = [1, 2] in
  def : ScalarPat<(sign_extending (unwritten (AccessTo<Shared, bytes, 4> (load (ScalarAddress $sbase, $offset))))),
                  (sext_inreg (S_LOAD_DWORD_IMM $sbase, $offset), !mul(bytes, 8))>;

// A load that may be replayed must not overwrite its own address.
def MayReplay : Has<FeatureSupportsXNACK>;
foreach words = [2, 4, 8, 16] in {
  defvar name = "S_LOAD_DWORDX"#words#"_IMM";
  def : ScalarLoadPat<!mul(words, 4), (Named<name#"_ec">.instruction $sbase, $offset)>, Requires<[MayReplay]>;
  def : ScalarLoadPat<!mul(words, 4), (Named<name>.instruction $sbase, $offset)>;
}

//===-- The local data share ----------------------------------------------===//

def LocalAddress : ComplexPattern<[i32, i32]>;
// For two halves that are side by side. Offsets count halves.
def LocalPairAddress : ComplexPattern<[i32, i32, i32]>;

// Before GFX9, m0 limits the addresses.
multiclass LocalAccess<dag match, string name, dag operands> {
  def : Pat<match, !setdagop(operands, Named<name#"_gfx9">.instruction)>;
  def : Pat<match, (steps (assign M0, -1), !setdagop(operands, Named<name>.instruction))>;
}

defvar local = (LocalAddress $addr, $offset);
foreach size = [AccessSize<1, "U8", "B8">, AccessSize<2, "U16", "B16">, AccessSize<4, "B32">, AccessSize<8, "B64">,
                AccessSize<16, "B128">] in {
  defvar access = AccessTo<[Local], size.Bytes, size.Bytes>;
  defm : LocalAccess<(access (load local)), "DS_READ_"#size.Load, (ops $addr, $offset)>;
  if !lt(size.Bytes, 4) then
    defm : LocalAccess<(sign_extending (access (load local))), "DS_READ_I"#!mul(size.Bytes, 8), (ops $addr, $offset)>;
  defm : LocalAccess<(access (store $data, local)), "DS_WRITE_"#size.Store, (ops $addr, $data, $offset)>;
}

foreach half = [i32, i64] in {
  defvar access = AccessTo<[Local], !div(half.Size, 4)>;
  defvar pair = (LocalPairAddress $addr, $offset0, $offset1);
  defvar halves = (ops (half (slice $data, 0)), (half (slice $data, !div(half.Size, 32))));
  defm : LocalAccess<(access (load pair)), "DS_READ2_B"#half.Size, (ops $addr, $offset0, $offset1)>;
  defm : LocalAccess<(access (store $data, pair)), "DS_WRITE2_B"#half.Size, !con((ops $addr, $offset0, $offset1), halves)>;
}

// Two accesses of one size at any two offsets, which count elements, or steps of 64 elements if the last input is 1.
def load_pair : Operation<T, [i32, i32, i32, i32], [ReadsMemory]>;
def store_pair : Operation<Effect, [T, T, i32, i32, i32, i32], [HasSideEffects]>;
foreach element = [i32, i64] in
  foreach isSpread = [0, 1] in {
    defvar suffix = !if(isSpread, "2ST64_B", "2_B")#element.Size;
    defvar both = !if(!eq(element, i32), i64, i128);
    defm : LocalAccess<(both (load_pair $addr, $offset0, $offset1, isSpread)), "DS_READ"#suffix,
                       (ops $addr, $offset0, $offset1)>;
    defm : LocalAccess<(store_pair element:$first, $second, $addr, $offset0, $offset1, isSpread), "DS_WRITE"#suffix,
                       (ops $addr, $first, $second, $offset0, $offset1)>;
  }

// `name` is like "ADD_U": the instructions are DS_ADD_U32, DS_ADD_RTN_U32 and so on.
multiclass LocalAtomic<dag match, string name, ValueType type, dag data> {
  defvar access = AccessTo<[Local], !div(type.Size, 8)>;
  defvar split = !sub(!size(name), 2);
  defvar operands = !con((ops $addr, $offset), data);
  if !ne(name, "WRXCHG_B") then
    defm : LocalAccess<(unused (access match)), "DS_"#name#type.Size, operands>;
  defm : LocalAccess<(access match), "DS_"#!substr(name, 0, split)#"_RTN"#!substr(name, split)#type.Size, operands>;
}

foreach type = [i32, i64] in {
  foreach atomic = AtomicNames # [AtomicName<atomic_fmin, "", "MIN_F">, AtomicName<atomic_fmax, "", "MAX_F">] in
    defm : LocalAtomic<(atomic.Op local, type:$data), atomic.Local, type, (ops $data)>;
  defm : LocalAtomic<(atomic_cmp_swap local, type:$expected, $new), "CMPST_B", type, (ops $expected, $new)>;
  defvar swap = (AccessTo<[Local], !div(type.Size, 8)> (atomic_cmp_swap local, type:$expected, $new));
  def : Pat<swap, (Named<"DS_CMPSTORE_RTN_B"#type.Size#"_gfx9">.instruction $addr, $offset, $new, $expected)>;
}
defm : LocalAtomic<(atomic_fadd local, f32:$data), "ADD_F", f32, (ops $data)>;

//===-- What the memory model puts around accesses ------------------------===//

// Its input is that of s_waitcnt.
def wait_for_counters : Operation<Effect, [i32], [HasSideEffects]>;
def wait_for_stores : Operation<Effect, [], [HasSideEffects]>;
// Its input is 1 for the cache that a work-group's waves may not share, and 2 for all that are not coherent on the GPU.
def invalidate_caches : Operation<Effect, [i32], [HasSideEffects]>;
// Keeps only the compiler from moving accesses.
def compiler_barrier : Operation<Effect, [], [HasSideEffects]>;

def : Pat<(wait_for_counters $counts), (S_WAITCNT_soft $counts)>;
def : Pat<(wait_for_stores), (S_WAITCNT_VSCNT_soft SGPR_NULL, 0)>;
def : Pat<(invalidate_caches 1), (BUFFER_GL0_INV)>;
def : Pat<(invalidate_caches 2), (steps (BUFFER_GL1_INV), (BUFFER_GL0_INV))>;
def : Pat<(invalidate_caches 2), (BUFFER_WBINVL1)>;
def : Pat<(compiler_barrier), (MEMBARRIER)>;
