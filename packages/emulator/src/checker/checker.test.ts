import { SourceFile } from '@wavesmith/support';
import { assemble, kernelText } from '../testing/harness';
import { checkAssembly, checkObject, fixAssembly, kernelResources } from './index';

const lines = (text: string) => text.replaceAll(' | ', '\n');

/** Each finding as its line and its message. */
function check(processor: string, text: string): string[] {
  const source = new SourceFile('test.s', lines(text));
  return checkAssembly(source, { processor }).map(
    ({ site, message }) => `${source.lineAt(site.location!.offset).trim()}: ${message}`,
  );
}

const LOAD = (register: string) => `global_load_dword ${register}, v0, s[0:1]`;
const USE = 'v_not_b32 v9, v1';
const CALL =
  's_getpc_b64 s[4:5] | s_add_u32 s4, s4, f@rel32@lo+4 | s_addc_u32 s5, s5, f@rel32@hi+12 | s_swappc_b64 s[30:31], s[4:5] | s_endpgm';
const withCallee = (caller: string, callee: string) =>
  `.type k,@function | k: | ${caller} | ${CALL} | .type f,@function | f: | ${callee} | s_setpc_b64 s[30:31]`;
const FAR_JUMP =
  's_getpc_b64 s[4:5] | from: s_add_u32 s4, s4, (far-from)&0xffffffff | s_addc_u32 s5, s5, (far-from)>>32 | s_setpc_b64 s[4:5]';

describe('check', () => {
  it.each([
    [
      'on one path',
      'gfx900',
      `${LOAD('v1')} | s_cbranch_scc0 skip | s_waitcnt vmcnt(0) | skip: | ${USE}`,
      `${USE}: missing 's_waitcnt vmcnt(0)'`,
    ],
    [
      'round a loop',
      'gfx900',
      `again: | ${USE} | ${LOAD('v1')} | ${LOAD('v2')} | s_cbranch_scc0 again`,
      `${USE}: missing 's_waitcnt vmcnt(1)'`,
    ],
    ['after a long branch', 'gfx900', `${LOAD('v1')} | ${FAR_JUMP} | s_endpgm | far: | ${USE}`, `${USE}: missing`],
    ['in code that nothing reaches', 'gfx900', `s_endpgm | ${LOAD('v1')} | ${USE}`, `${USE}: missing`],
    [
      'for an implicit operand',
      'gfx900',
      's_load_dwordx2 vcc, s[0:1], 0 | s_cbranch_vccz end | end:',
      "s_cbranch_vccz end: missing 's_waitcnt lgkmcnt(0)'",
    ],
    [
      'for an indexed register',
      'gfx1030',
      `${LOAD('v7')} | s_and_b32 m0, s2, 3 | v_movrels_b32 v9, v4`,
      'v_movrels_b32 v9, v4: missing',
    ],
    [
      'for LDS at a barrier',
      'gfx1030',
      'ds_write_b32 v0, v1 | s_barrier',
      "s_barrier: missing 's_waitcnt lgkmcnt(0)' before a barrier",
    ],
    [
      'for a store at a barrier',
      'gfx1030',
      'global_store_dword v0, v1, s[0:1] | s_barrier | buffer_gl0_inv',
      "s_barrier: missing 's_waitcnt_vscnt null, 0x0'",
    ],
    [
      'for FLAT with an LDS address',
      'gfx900',
      `s_mov_b64 s[0:1], src_shared_base | flat_load_dword v1, v[2:3] | s_waitcnt vmcnt(0) | ${USE}`,
      `${USE}: missing 's_waitcnt lgkmcnt(0)'`,
    ],
    [
      "at a callee's start",
      'gfx900',
      withCallee(LOAD('v1'), USE),
      `${USE}: missing 's_waitcnt vmcnt(0)' at the start of a function`,
    ],
    [
      'before a return',
      'gfx900',
      withCallee('s_nop 0', LOAD('v1')),
      "s_setpc_b64 s[30:31]: missing 's_waitcnt vmcnt(0)' before a return",
    ],
    [
      'a hazard on one path',
      'gfx900',
      'v_cmp_eq_u32 vcc, v0, v1 | s_cbranch_scc0 near | s_nop 7 | near: | v_div_fmas_f32 v0, v1, v2, v3',
      "needs 's_nop 2' before it",
    ],
    [
      'a wait that is too strict',
      'gfx900',
      `${LOAD('v1')} | ${LOAD('v2')} | s_waitcnt vmcnt(0) | ${USE}`,
      'vmcnt(0): this wait is stricter than the next instruction needs: only vmcnt(1)',
    ],
  ])('reports %s', (_, gpu, text, finding) =>
    expect(check(gpu, `${text} | s_endpgm`)).toEqual([expect.stringContaining(finding)]),
  );

  it.each([
    [
      'a wait on each path',
      'gfx900',
      `${LOAD('v1')} | s_cbranch_scc0 other | s_waitcnt 0 | s_branch join | other: s_waitcnt 0 | join: ${USE}`,
    ],
    ['loads that return in order', 'gfx900', `${LOAD('v1')} | ${LOAD('v1')}`],
    ['a register beyond the index', 'gfx1030', `${LOAD('v8')} | s_and_b32 m0, s2, 3 | v_movrels_b32 v9, v4`],
    ['loads across a barrier', 'gfx900', `${LOAD('v1')} | ds_read_b32 v2, v0 | s_barrier`],
    [
      'a store across a barrier for LDS',
      'gfx1030',
      'global_store_dword v0, v1, s[0:1] | s_barrier | ds_read_b32 v2, v0',
    ],
    [
      'FLAT for global memory',
      'gfx803',
      `flat_load_dword v1, v[2:3] | flat_load_dword v4, v[2:3] | s_waitcnt vmcnt(1) | ${USE}`,
    ],
    [
      'FLAT in its place on lgkmcnt',
      'gfx1030',
      `ds_read_b32 v1, v0 | flat_load_dword v4, v[2:3] | s_waitcnt lgkmcnt(1) | ${USE} | s_waitcnt vmcnt(0) | v_not_b32 v9, v4`,
    ],
    ['a callee whose callers wait', 'gfx900', withCallee(`${LOAD('v1')} | s_waitcnt 0`, USE)],
    [
      'the wait of a fence',
      'gfx900',
      `global_store_dword v0, v3, s[0:1] | ${LOAD('v1')} | ${LOAD('v2')} | s_waitcnt vmcnt(0) | global_atomic_add v0, v1, s[0:1]`,
    ],
  ])('accepts %s', (_, gpu, text) => expect(check(gpu, `${text} | s_endpgm`)).toEqual([]));

  it('names places in an object', () =>
    expect(checkObject(assemble('gfx900', kernelText(`${LOAD('v1')} | ${USE}`)))).toMatchObject([
      { kind: 'missing-wait', site: { place: 'k+0x8', text: 'v_not_b32_e32 v9, v1' }, cause: { place: 'k+0x0' } },
    ]));
});

describe('fix', () => {
  const fix = (text: string, processor = 'gfx900') =>
    Buffer.from(fixAssembly('test.s', Buffer.from(text, 'latin1'), { processor }).text).toString('latin1');

  it('keeps every other byte', () => {
    const [head, tail] = [`\xef\xbb\xbf; caf\xe9\r\n\t${LOAD('v1')} ; \xc3\xa9\r\n\t`, `${USE}\r\n\ts_endpgm`];
    expect(fix(head + tail)).toBe(`${head}s_waitcnt vmcnt(0)\r\n\t${tail}`);
  });

  it('goes after a label', () =>
    expect(fix(`${LOAD('v1')}\nat: ${USE}\n`)).toBe(`${LOAD('v1')}\nat: s_waitcnt vmcnt(0)\n    ${USE}\n`));

  it('counts a wait as a wait state', () =>
    expect(fix(lines(`${LOAD('v1')} | v_readfirstlane_b32 s6, v0 | v_readlane_b32 s7, v1, s6`))).toContain(
      lines('s_waitcnt vmcnt(0) | s_nop 2 | v_readlane'),
    ));

  it('mends every use of a macro', () => {
    const text = lines(
      `.macro use | ${USE} | .endm | ${LOAD('v1')} | ${LOAD('v2')} | use | ${LOAD('v1')} | use | s_endpgm`,
    );
    expect(check('gfx900', fix(text)).filter((finding) => finding.includes('missing'))).toEqual([]);
  });

  it('refuses to move the target of a branch that counts words', () =>
    expect(() => fix(lines(`${LOAD('v1')} | s_cbranch_scc0 1 | ${USE} | s_endpgm`))).toThrow('give it a label'));
});

it.each([
  ['gfx900', {}, { occupancy: 10, limitedBy: 'waves' }],
  ['gfx900', { next_free_vgpr: 65 }, { vgprs: 68, occupancy: 3, limitedBy: 'vgprs' }],
  ['gfx900', { next_free_sgpr: 96 }, { occupancy: 7, limitedBy: 'sgprs' }],
  [
    'gfx900',
    { group_segment_fixed_size: 40000, private_segment_fixed_size: 8 },
    { lds: 40000, scratch: 8, occupancy: 4, limitedBy: 'lds' },
  ],
  ['gfx1030', { next_free_vgpr: 100 }, { waveSize: 32, occupancy: 9, limitedBy: 'vgprs' }],
])('gives the resources on %s with %j', (gpu, directives, resources) =>
  expect(kernelResources(assemble(gpu, kernelText('s_nop 0', directives)))).toMatchObject([resources]),
);

describe('loads into LDS', () => {
  const TWO_LOADS = 'global_load_dword v0, s[0:1] lds | global_load_dword v0, s[0:1] offset:256 lds';

  it('need a wait before LDS is read', () =>
    expect(check('gfx1030', `${TWO_LOADS} | ds_read_b32 v1, v0`)).toEqual([expect.stringContaining('vmcnt(0)')]));

  it('may stay in flight once an earlier one has finished', () =>
    expect(check('gfx900', `${TWO_LOADS} | s_waitcnt vmcnt(1) | s_barrier | ds_read_b32 v1, v0`)).toEqual([]));

  it('need that on every path', () =>
    expect(
      check('gfx1030', `${TWO_LOADS} | s_cbranch_scc0 skip | s_waitcnt vmcnt(1) | skip: | ds_read_b32 v1, v0`),
    ).toEqual([expect.stringContaining('vmcnt(0)')]));
});

it('takes an export to read only the sources that are on', () => {
  expect(check('gfx1030', `${LOAD('v0')} | exp mrt0 v1, off, off, off`)).toEqual([]);
  expect(check('gfx1030', `exp mrt0 v1, v1, off, off compr | v_mov_b32 v0, 0`)).toEqual([]);
  expect(check('gfx1030', `${LOAD('v0')} | exp mrt0 v1, v0, off, off`)).toHaveLength(1);
});

it('sees the wait at the start of a function when a loop follows it', () =>
  expect(check('gfx900', withCallee(LOAD('v1'), 's_waitcnt 0 | again: | s_cbranch_scc0 again'))).toEqual([]));
