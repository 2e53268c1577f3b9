import { formatTraceEntry, runKernel } from '../index';
import { assemble, faultOf, kernelText, launch } from '../testing/harness';

/** Stores a register of each work-item, at the index in v3. */
const store = (register: string) =>
  `s_load_dwordx2 s[20:21], s[0:1], 0 | v_lshlrev_b32 v3, 2, v3 | v_mov_b32 v4, ${register} | s_waitcnt 0 | global_store_dword v3, v4, s[20:21]`;

describe('the grid', () => {
  it.each(['gfx900', 'gfx1030', 'gfx1030/64'])('has three dimensions and partial groups on %s', (gpu) => {
    const body = `v_mad_u32_u24 v0, s2, 6, v0 | v_mad_u32_u24 v1, s3, 4, v1 | v_mad_u32_u24 v2, s4, 3, v2
      v_mad_u32_u24 v3, v2, 5, v1 | v_mad_u32_u24 v3, v3, 7, v0 | v_add3_u32 v5, v3, 1, 0 | ${store('v5')}`;
    const out = new Uint32Array(7 * 5 * 4);
    const directives = { system_sgpr_workgroup_id_y: 1, system_sgpr_workgroup_id_z: 1, system_vgpr_workitem_id: 2 };
    expect(launch(gpu, body, { grid: [7, 5, 4], block: [6, 4, 3], args: [out], directives }).workgroups).toBe(8);
    expect(out).toEqual(out.map((_, index) => index + 1));
  });

  it.each([
    [{ block: 2048 }, 'may have 1024 work-items, not 2048'],
    [{ grid: 0 }, 'the grid must be one to three sizes'],
    [{ lds: 70000 }, '65536 bytes of LDS, not 70000'],
    [{ kernel: 'K' }, "there is no kernel 'K'; did you mean 'k'?"],
    [{ args: [{ u8: 256 }] }, '256 is not a value of the type u8'],
  ])('refuses %j', (options, message) => expect(() => launch('gfx900', '', options)).toThrow(message));
});

describe('the launch state', () => {
  it('has the dispatch packet', () => {
    const out = new Uint32Array(3);
    const body = `s_load_dwordx2 s[8:9], s[2:3], 0 | s_load_dwordx8 s[12:19], s[0:1], 0 | s_waitcnt 0
      v_mov_b32 v1, s13 | v_mov_b32 v2, s16 | v_mov_b32 v3, s19 | v_mov_b32 v0, 0 | global_store_dwordx3 v0, v[1:3], s[8:9]`;
    launch('gfx900', body, {
      grid: [8, 6],
      block: [4, 2],
      lds: 32,
      args: [out],
      directives: { user_sgpr_dispatch_ptr: 1, group_segment_fixed_size: 16 },
    });
    expect([...out]).toEqual([0x20004, 6, 48]);
  });

  it('places arguments and hidden ones where the metadata says', () => {
    const metadata = `.amdgpu_metadata
      { amdhsa.version: [1, 2], amdhsa.kernels: [{ .name: k, .symbol: k.kd, .kernarg_segment_size: 32, .kernarg_segment_align: 8,
        .group_segment_fixed_size: 0, .private_segment_fixed_size: 0, .wavefront_size: 64, .sgpr_count: 32, .vgpr_count: 16,
        .max_flat_workgroup_size: 64, .args: [{ .offset: 0, .size: 8, .value_kind: global_buffer },
        { .offset: 20, .size: 4, .value_kind: by_value }, { .offset: 24, .size: 4, .value_kind: hidden_block_count_x },
        { .offset: 28, .size: 2, .value_kind: hidden_remainder_x }] }] }
      .end_amdgpu_metadata`;
    const body = `v_mov_b32 v3, v0 | v_lshlrev_b32 v1, 2, v0 | global_load_dword v5, v1, s[0:1] offset:20 | s_waitcnt 0 | ${store('v5')}`;
    const code = assemble('gfx900', `${kernelText(body)}\n${metadata}`);
    const out = new Uint32Array(3);
    runKernel(code, { grid: 17, block: 3, args: [out, { f32: 1 }] });
    expect([...out]).toEqual([0x3f800000, 5, 2]);
    expect(() => runKernel(code, { grid: 1, block: 1, args: [out] })).toThrow("'k' takes 2 arguments, not 1");
    expect(() => runKernel(code, { grid: 1, block: 1, args: [out, { f64: 1 }] })).toThrow(
      "argument 2 of 'k' has 4 bytes, not 8",
    );
  });

  it.each(['s9', 'v9', 'vcc_lo'])('leaves %s undefined', (register) => {
    const out = new Uint32Array(64);
    launch('gfx900', `v_mov_b32 v3, v0 | ${store(register)}`, { args: [out] });
    expect(out).not.toContain(0);
  });

  it('gives each work-group LDS that is undefined', () => {
    const out = new Uint32Array(2);
    const body = `v_mov_b32 v3, s2 | ds_read_b32 v5, v0 | ds_write_b32 v0, v0 | s_waitcnt 0 | ${store('v5')}`;
    launch('gfx900', body, { grid: 2, block: 1, lds: 4, args: [out] });
    expect(out).not.toContain(0);
  });

  it('relocates the addresses in its data, and calls through them', () => {
    const body = `s_getpc_b64 s[4:5] | s_add_u32 s4, s4, table@rel32@lo+4 | s_addc_u32 s5, s5, table@rel32@hi+12
      s_load_dwordx2 s[4:5], s[4:5], 0 | s_waitcnt 0 | s_swappc_b64 s[4:5], s[4:5] | v_mov_b32 v3, 0 | ${store('s6')} | s_endpgm
      callee: | s_mov_b32 s6, 42 | s_setpc_b64 s[4:5] | .data | table: .quad callee | .text`;
    const out = new Uint32Array(1);
    launch('gfx900', body, { args: [out] });
    expect(out[0]).toBe(42);
  });
});

describe('scratch memory', () => {
  const directives = {
    user_sgpr_private_segment_buffer: 1,
    user_sgpr_flat_scratch_init: 1,
    system_sgpr_private_segment_wavefront_offset: 1,
    private_segment_fixed_size: 16,
  };
  const SET_UP = {
    gfx803: 's_add_u32 s6, s6, s9 | s_lshr_b32 flat_scratch_hi, s6, 8 | s_mov_b32 flat_scratch_lo, s7',
    gfx900: 's_add_u32 flat_scratch_lo, s6, s9 | s_addc_u32 flat_scratch_hi, s7, 0',
    gfx1030: 's_add_u32 s6, s6, s9 | s_addc_u32 s7, s7, 0 | s_setreg_b32 hwreg(20), s6 | s_setreg_b32 hwreg(21), s7',
  };
  /** Stores through the descriptor, with a stack pointer of 8 bytes a lane, and loads through the aperture. */
  const roundTrip = (gpu: string, offset: number) => `${SET_UP[gpu]} | s_add_u32 s0, s0, s9 | s_addc_u32 s1, s1, 0
    s_movk_i32 s10, ${gpu === 'gfx1030' ? 256 : 512} | buffer_store_dword v0, off, s[0:3], s10 offset:${offset - 8} | s_waitcnt 0 | s_barrier
    v_mov_b32 v2, ${offset} | v_mov_b32 v3, 0x20000 | flat_load_dword v4, v[2:3] | s_waitcnt 0
    v_cmp_ne_u32 ${gpu === 'gfx1030' ? 'vcc_lo' : 'vcc'}, v4, v0 | s_cbranch_vccz same | s_trap 2 | same:`;

  it.each(Object.keys(SET_UP))("is each lane's own on %s, however it is reached", (gpu) =>
    expect(faultOf(() => launch(gpu, roundTrip(gpu, 12), { grid: 128, block: 128, directives }))).toBeUndefined(),
  );

  it('ends where the descriptor says, unless the stack is dynamic', () => {
    const run = (more: object, stack?: number) =>
      faultOf(() => launch('gfx900', roundTrip('gfx900', 100), { stack, directives: { ...directives, ...more } }));
    expect(run({})?.message).toContain('offset 100 of scratch memory, of which a lane has 16 bytes');
    expect(run({ uses_dynamic_stack: 1 })).toBeUndefined();
    expect(run({ uses_dynamic_stack: 1 }, 64)?.kind).toBe('beyond-declared');
  });
});

it('launches a kernel of the bare triple from .AMDGPU.config', () => {
  const [twoUserSgprs, scratch, groupId] = [2 << 1, 1, 1 << 7];
  const text = `.section .AMDGPU.config | .long 0xb848, 0x41, 0xb84c, ${twoUserSgprs | scratch | groupId}, 0xb860, 0x1000, 4, 0, 8, 0
    .text | .type k,@function | k:
    s_mov_b32 s8, SCRATCH_RSRC_DWORD0 | s_mov_b32 s9, SCRATCH_RSRC_DWORD1 | s_mov_b32 s10, -1 | s_mov_b32 s11, 0xe8f000
    s_load_dwordx2 s[4:5], s[0:1], 9 | s_load_dword s12, s[0:1], 3 | s_load_dword s13, s[0:1], 11 | s_waitcnt 0
    v_mad_u32_u24 v2, v0, s13, 0 | v_add_i32 v2, vcc, s12, v2 | buffer_store_dword v2, off, s[8:11], s3 offset:12
    buffer_load_dword v3, off, s[8:11], s3 offset:12 | v_lshlrev_b32 v0, 2, v0 | v_mov_b32 v1, 0 | s_mov_b64 s[6:7], 0 | s_waitcnt 0
    buffer_store_dword v3, v[0:1], s[4:7], 0 addr64 | s_endpgm`;
  const out = new Uint32Array(3);
  runKernel(assemble('gfx600', text, 'amdgcn'), { grid: 3, block: 3, args: [out, { u32: 10 }] });
  expect([...out]).toEqual([3, 13, 23]);
});

describe('statistics', () => {
  const cycles = (gpu: string, body: string) =>
    launch(gpu, body, { grid: 1, block: 1, args: [new Uint32Array(1)] }).cycles;

  it('sums instructions over waves', () =>
    expect(launch('gfx1030', 's_nop 0 | s_nop 0', { grid: 128 })).toMatchObject({
      instructions: 12,
      waves: 4,
      workgroups: 2,
    }));

  it('stalls for a result that is not ready', () =>
    expect(
      cycles('gfx1030', 'v_mov_b32 v1, 0 | v_mov_b32 v2, v1') - cycles('gfx1030', 'v_mov_b32 v1, 0 | v_mov_b32 v2, v0'),
    ).toBe(4));

  it('hides work behind a load', () => {
    const load = 's_load_dwordx2 s[4:5], s[0:1], 0 | s_waitcnt 0 | global_load_dword v1, v0, s[4:5]';
    const work = '.rept 10 | v_mov_b32 v2, 0 | .endr';
    const alone = cycles('gfx900', `${load} | s_waitcnt 0`);
    expect(alone).toBeGreaterThan(320);
    expect(cycles('gfx900', `${load} | ${work} | s_waitcnt 0`)).toBe(alone);
    expect(cycles('gfx900', `${load} | s_waitcnt 0 | ${work}`)).toBe(alone + 40);
  });
});

it('traces each instruction with EXEC and what it changed', () => {
  const lines: string[] = [];
  launch('gfx1030', 'v_mov_b32 v1, 0 | v_cmpx_lt_u32 1, v0 | v_mov_b32 v1, v0', {
    grid: 32,
    block: 32,
    onStep: (entry) => lines.push(formatTraceEntry(entry)),
  });
  expect(lines).toHaveLength(4);
  expect(lines[1]).toMatch(/^group 0,0,0 wave 0 +k\+0x4 +exec=ffffffff +v_cmpx_lt_u32_e32 1, v0 +exec_lo=0xfffffffc$/);
  expect(lines[2]).toMatch(/exec=fffffffc +v_mov_b32_e32 v1, v0 +v1=\[0x0×2 0x2 0x3 /);
});

it('reports progress in a long run', () => {
  const onProgress = jest.fn();
  launch('gfx900', 's_mov_b32 s4, 200000 | again: | s_sub_u32 s4, s4, 1 | s_cbranch_scc0 again', {
    grid: 256,
    onProgress,
  });
  expect(onProgress.mock.calls.map(([, total]) => total)).toEqual([4]);
});
