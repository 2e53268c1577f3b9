import { faultOf, launch } from '../testing/harness';

/** s[4:5] points to a buffer, v[2:3] to each work-item's word of it, and v1 is that word's offset. */
const PROLOGUE = `s_load_dwordx2 s[4:5], s[0:1], 0 | v_lshlrev_b32 v1, 2, v0 | s_waitcnt 0
  v_mov_b32 v2, s4 | v_mov_b32 v3, s5 | v_or_b32 v2, v2, v1 | s_mov_b32 m0, -1 | s_nop 0`;

function check(gpu: string, body: string, { directives = {}, ...options } = {}) {
  const all = {
    args: [new Uint32Array(256)],
    directives: { group_segment_fixed_size: 512, ...directives },
    ...options,
  };
  return faultOf(() => launch(gpu, `${PROLOGUE} | ${body}`, all));
}

const LOAD = (register: string) => `global_load_dword ${register}, v1, s[4:5]`;
const SHARED_POINTER = 's_mov_b64 s[6:7], src_shared_base | v_mov_b32 v2, v1 | v_mov_b32 v3, s7';

describe('waits', () => {
  it.each([
    ['gfx900', `${LOAD('v4')} | v_mov_b32 v5, v4`, 'missing s_waitcnt vmcnt(0): v4 is read before'],
    ['gfx900', `${LOAD('v4')} | v_mov_b32 v4, 0`, 'vmcnt(0): v4 is overwritten before'],
    ['gfx900', `${LOAD('v4')} | ${LOAD('v5')} | s_waitcnt vmcnt(2) | v_mov_b32 v6, v4`, 'vmcnt(1): v4'],
    [
      'gfx1030',
      `${LOAD('v4')} | global_store_dword v1, v0, s[4:5] | s_waitcnt vmcnt(1) | v_mov_b32 v6, v4`,
      'vmcnt(0): v4',
    ],
    [
      'gfx900',
      's_load_dword s6, s[4:5], 0 | s_load_dword s7, s[4:5], 4 | s_waitcnt lgkmcnt(1) | s_mov_b32 s8, s6',
      'lgkmcnt(0): s6',
    ],
    ['gfx900', 's_load_dword s6, s[4:5], 0 | s_load_dword s6, s[4:5], 4', 'lgkmcnt(0): s6 is overwritten'],
    [
      'gfx900',
      'ds_read_b32 v4, v1 | s_load_dword s6, s[4:5], 0 | s_waitcnt lgkmcnt(1) | v_mov_b32 v5, v4',
      'lgkmcnt(0): v4',
    ],
    ['gfx900', `ds_read_b32 v4, v1 | ${LOAD('v4')}`, 'lgkmcnt(0): v4 is overwritten'],
    ['gfx900', 'flat_load_dword v4, v[2:3] | s_waitcnt lgkmcnt(0) | v_mov_b32 v5, v4', 'vmcnt(0): v4'],
    [
      'gfx900',
      `${SHARED_POINTER} | flat_load_dword v4, v[2:3] | s_waitcnt vmcnt(0) | v_mov_b32 v5, v4`,
      'lgkmcnt(0): v4',
    ],
    ['gfx900', `${LOAD('v4')} | s_mov_b64 exec, 0 | v_readlane_b32 s6, v4, 3`, 'vmcnt(0): v4'],
    ['gfx1030', `${LOAD('v6')} | s_mov_b32 m0, 2 | v_movrels_b32 v7, v4`, 'vmcnt(0): v6'],
    [
      'gfx600',
      's_mov_b64 s[6:7], -1 | buffer_store_dword v0, v1, s[4:7], 0 offen | v_mov_b32 v0, 0',
      'expcnt(0): v0 is overwritten before it has been sent',
    ],
    [
      'gfx900',
      's_load_dword s6, s[4:5], 8 | global_store_dword v1, v0, s[4:5]',
      'lgkmcnt(0): offset 8 of argument 1 (1024 bytes) is written',
    ],
  ])('%s: reports %s', (gpu, body, message) => {
    expect(check(gpu, body)?.message).toContain(message);
    expect(check(gpu, body, { unchecked: true })).toBeUndefined();
  });

  it.each([
    ['gfx900', `${LOAD('v4')} | ${LOAD('v5')} | s_waitcnt vmcnt(1) | v_mov_b32 v6, v4`],
    ['gfx900', `${LOAD('v4')} | global_store_dword v1, v0, s[4:5] | s_waitcnt vmcnt(1) | v_mov_b32 v6, v4`],
    ['gfx900', `${LOAD('v4')} | ${LOAD('v4')}`],
    ['gfx900', 'global_load_short_d16 v4, v1, s[4:5] | global_load_short_d16_hi v4, v1, s[4:5]'],
    [
      'gfx900',
      'ds_read_b32 v4, v1 | s_load_dword s6, s[4:5], 0 | ds_read_b32 v5, v1 | s_waitcnt lgkmcnt(1) | v_mov_b32 v6, v4',
    ],
    ['gfx900', 'flat_load_dword v4, v[2:3] | s_waitcnt vmcnt(0) | v_mov_b32 v5, v4'],
    ['gfx900', `${SHARED_POINTER} | flat_load_dword v4, v[2:3] | s_waitcnt lgkmcnt(0) | v_mov_b32 v5, v4`],
    ['gfx900', `s_mov_b64 exec, 15 | ${LOAD('v4')} | s_not_b64 exec, exec | v_mov_b32 v4, 0`],
    ['gfx803', 'flat_load_dword v4, v[2:3] | .rept 15 | flat_load_dword v5, v[2:3] | .endr | v_mov_b32 v6, v4'],
    ['gfx900', 's_load_dword s6, s[4:5], 512 | global_store_dword v1, v0, s[4:5]'],
  ])('%s: accepts %s', (gpu, body) => expect(check(gpu, body)).toBeUndefined());

  it('names the instruction, the wave, the lane and what it waits for', () => {
    const fault = check('gfx1030', `v_cmpx_lt_u32 40, v0 | ${LOAD('v4')} | v_mov_b32 v5, v4`);
    expect(fault).toMatchObject({ kind: 'missing-wait', lane: 9, position: { wave: 1, workgroup: [0, 0, 0] } });
    expect(fault?.message).toMatch(
      /at 'v_mov_b32_e32 v5, v4' \(k\+0x\w+\), in lane 9 of wave 1.*\nnote: it has to wait for 'global_load_dword v4/,
    );
  });
});

describe('barriers', () => {
  const exchange = (write: string, wait: string, distance: number, read: string) =>
    `${write} | ${wait} | s_barrier | v_xor_b32 v1, ${4 * distance}, v1 | ${read}`;
  const inLds = (wait: string, distance: number) =>
    exchange('ds_write_b32 v1, v0', wait, distance, 'ds_read_b32 v4, v1');
  const inMemory = (wait: string) => exchange('global_store_dword v1, v0, s[4:5]', wait, 32, LOAD('v4'));

  it('reports a write that is pending when another wave reads it', () => {
    expect(check('gfx1030', inLds('s_nop 0', 32))?.message).toContain('lgkmcnt(0) before a barrier');
    expect(check('gfx1030', inMemory('s_waitcnt 0'))?.message).toContain('s_waitcnt_vscnt null, 0 before a barrier');
  });

  it('reports it even when the writer waits just after the barrier', () =>
    expect(
      check('gfx1030', exchange('ds_write_b32 v1, v0', 's_nop 0', 32, 's_waitcnt 0 | ds_read_b32 v4, v1'))?.kind,
    ).toBe('race'));

  it('accepts one that was waited for, that its own wave reads, or that goes through the same cache', () => {
    expect(check('gfx1030', inLds('s_waitcnt lgkmcnt(0)', 32))).toBeUndefined();
    expect(check('gfx1030', inLds('s_nop 0', 1))).toBeUndefined();
    expect(check('gfx1030', inMemory('s_waitcnt_vscnt null, 0'))).toBeUndefined();
    expect(check('gfx1030', inMemory('s_nop 0'), { directives: { workgroup_processor_mode: 0 } })).toBeUndefined();
  });

  it('reports one that a wave never reaches', () =>
    expect(check('gfx1030', 'v_cmpx_gt_u32 32, v0 | s_cbranch_execz end | s_barrier | end:')?.message).toContain(
      'wave 1 never reaches this barrier',
    ));

  it('lets one wave spin until another sets a flag', () => {
    const body = `v_mov_b32 v4, 0 | v_readfirstlane_b32 s6, v0 | s_cmp_eq_u32 s6, 0 | s_cbranch_scc1 spin
      global_store_dword v4, v0, s[4:5] | s_endpgm
      spin: | global_load_dword v5, v4, s[4:5] glc | s_waitcnt 0 | v_cmp_eq_u32 vcc_lo, 0, v5 | s_cbranch_vccnz spin`;
    expect(check('gfx1030', body, { maxSteps: 100_000 })).toBeUndefined();
  });
});

describe('hazards', () => {
  const readLane = (between: string) => `v_readfirstlane_b32 s6, v0 | ${between} | v_readlane_b32 s7, v0, s6`;

  it('counts wait states', () => {
    expect(check('gfx900', readLane('s_nop 2'))?.message).toMatch(
      /hazard: .* needs 1 more wait state;.*\nnote: .* 'v_readfirstlane_b32/,
    );
    expect(check('gfx900', readLane('s_nop 3'))).toBeUndefined();
    expect(check('gfx900', readLane('s_nop 2'), { unchecked: true })).toBeUndefined();
    expect(check('gfx1030', readLane(''))).toBeUndefined();
  });

  it('follows the path that is taken', () => {
    const skipping = (condition: number) =>
      `s_cmp_eq_u32 0, ${condition} | ${readLane('s_cbranch_scc1 near | s_nop 3 | near:')}`;
    expect(check('gfx900', skipping(0))?.kind).toBe('hazard');
    expect(check('gfx900', skipping(1))).toBeUndefined();
  });

  it('names the fix of an erratum', () =>
    expect(check('gfx1010', `${LOAD('v4')} | s_mov_b32 s4, 0`)?.message).toContain("needs 's_waitcnt_depctr"));
});

describe('limits', () => {
  it.each([
    [
      'global_load_dword v4, v1, s[4:5] offset:1000',
      'bad-address',
      'a 4-byte access outside any buffer, at offset 1024 of argument 1 (1024 bytes)',
    ],
    ['global_store_dword v1, v0, s[0:1]', 'bad-address', 'a store to read-only memory'],
    ['s_setpc_b64 s[4:5]', 'bad-address', 'which is not code'],
    ['v_mov_b32 v16, 0', 'beyond-declared', 'v16 is used, but the wave has 16 VGPRs'],
    ['s_mov_b32 s40, 0', 'beyond-declared', 's40 is used, but the wave has 40 SGPRs'],
    ['s_set_gpr_idx_on 16, gpr_idx(DST) | v_mov_b32 v1, 0', 'beyond-declared', 'v17 is used'],
    ['ds_read_b32 v4, v1 offset:260', 'beyond-declared', 'offset 512 of LDS, which has 512 bytes'],
    ['scratch_load_dword v4, v1, off', 'beyond-declared', "base is not the wave's scratch memory"],
    ['s_setvskip s0, 0', 'unimplemented', 'does not implement s_setvskip'],
    ['.long 0xffffffff', 'unimplemented', 'not an instruction of gfx900'],
    ['s_trap 2', 'trap', 'trapped'],
    ['again: | s_branch again', 'step-limit', 'past its limit of 1000 steps'],
  ])('reports %s', (body, kind, message) =>
    expect(check('gfx900', body, { maxSteps: 1000, unchecked: true })).toMatchObject({
      kind,
      message: expect.stringContaining(message),
    }),
  );

  it('says nothing of code that is not reached', () =>
    expect(check('gfx900', 's_branch end | v_mov_b32 v200, 0 | .long 0xffffffff | end:')).toBeUndefined());
});
