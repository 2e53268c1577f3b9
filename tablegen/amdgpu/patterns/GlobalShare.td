// The global data share, which IR calls region memory, and the counters and semaphores that come with it.

// m0 has the base of the wave's part in its high half, and the size in its low. The hardware limits both.
defvar wholeShare = (assign M0, 0xffff);

class RegionAccess<int bytes, dag match, string name, dag operands>
    : Pat<(AccessTo<[Region], bytes> match),
          (steps wholeShare, !setdagop(!con(operands, (ops $addr, $offset, 1:$gds)), Named<"DS_"#name>.instruction))>;

foreach size = [AccessSize<1, "U8", "B8">, AccessSize<2, "U16", "B16">, AccessSize<4, "B32">, AccessSize<8, "B64">] in {
  def : RegionAccess<size.Bytes, (load local), "READ_"#size.Load, (ops)>;
  def : RegionAccess<size.Bytes, (store $data, local), "WRITE_"#size.Store, (ops $data)>;
}

foreach type = [i32, i64] in {
  defvar bytes = !div(type.Size, 8);
  foreach atomic = AtomicNames in
    def : RegionAccess<bytes, (atomic.Op local, type:$data), !subst("_", "_RTN_", atomic.Local)#type.Size, (ops $data)>;
  def : RegionAccess<bytes, (atomic_cmp_swap local, type:$expected, $new), "CMPST_RTN_B"#type.Size, (ops $expected, $new)>;
}

// The address of the counter, and whether that is in the global share or in LDS.
def ds_append : Operation<i32, [i32, i32], [HasSideEffects, Divergent]>;
def ds_consume : Operation<i32, [i32, i32], [HasSideEffects, Divergent]>;
def : Pat<(ds_append $m0, $gds), (steps fillM0, (DS_APPEND $gds))>;
def : Pat<(ds_consume $m0, $gds), (steps fillM0, (DS_CONSUME $gds))>;

// The address, the value, and the bits that say what to do.
def ds_ordered_count : Operation<i32, [i32, i32, i32], [HasSideEffects, Divergent]>;
def : Pat<(ds_ordered_count $m0, $addr, $offset), (steps fillM0, (DS_ORDERED_COUNT $addr, $offset))>;

// The last input is the number of the resource. The next instruction has to wait for all counters.
multiclass WaveSync<string name, dag data> {
  def NAME : Intrinsic<"gws."#name, Effect, !listsplat(i32, !add(!size(data), 1)), [HasSideEffects]>;
  defvar instruction = Named<"DS_GWS_"#!toupper(!subst(".", "_", name))>.instruction;
  def : Pat<!setdagop(!con(data, (ops $resource)), !cast<Operation>(NAME)),
            (steps (assign M0, (shl (first_lane $resource), 16)), !setdagop(data, instruction), (S_WAITCNT 0))>;
}
defm gws_init         : WaveSync<"init", (ops $count)>;
defm gws_barrier      : WaveSync<"barrier", (ops $count)>;
defm gws_release_many : WaveSync<"sema.br", (ops $count)>;
defm gws_release      : WaveSync<"sema.v", (ops)>;
defm gws_acquire      : WaveSync<"sema.p", (ops)>;
defm gws_release_all  : WaveSync<"sema.release.all", (ops)>;
