import { Memory } from '../index';
import { highWord } from '../state/memory';
import { everyLane, faultOf, LANE_NUMBERS, shade } from '../testing/harness';

const RAW = { gfx700: 0x27000, gfx900: 0x27000, gfx1030: 0x31014000 };

/** s[0:3] describes the buffer and s[4:5] points to it. In each of four lanes v0 is its number, and v1 four times that. */
function access(
  gpu: string,
  text: string,
  buffer: ArrayBufferView,
  { stride = 0, records = buffer.byteLength, flags = RAW[gpu] } = {},
) {
  const memory = new Memory();
  const address = memory.map(buffer);
  const { sgprs, vgprs } = shade(gpu, `s_mov_b32 m0, -1 | ${text} | s_waitcnt 0`, {
    memory,
    sgprs: [address, highWord(address) | (stride << 16), records, flags, address, highWord(address)],
    vgprs: [LANE_NUMBERS, LANE_NUMBERS.map((lane) => 4 * lane), everyLane(0xaaaabbbb)],
    coverage: 15n,
    lds: 1024,
  });
  return { sgprs, lanes: (register: number) => [...vgprs[register].slice(0, 4)] };
}

const counting = (length = 8) => Uint32Array.from({ length }, (_, index) => 10 + index);

describe('loads', () => {
  it.each<[string, string, number[]]>([
    ['gfx900', 'global_load_dword v2, v1, s[4:5] offset:8', [12, 13, 14, 15]],
    ['gfx900', 'global_load_dwordx2 v[1:2], v1, s[4:5]', [11, 12, 13, 14]],
    ['gfx900', 'global_load_ubyte_d16_hi v2, v1, s[4:5]', [0xabbbb, 0xbbbbb, 0xcbbbb, 0xdbbbb]],
    ['gfx700', 'v_mov_b32 v2, 0 | buffer_load_dword v2, v[1:2], s[0:3], 4 addr64', [11, 12, 13, 14]],
    [
      'gfx700',
      'v_add_i32 v1, vcc, s4, v1 | v_mov_b32 v2, s5 | s_mov_b32 s0, -4 | s_mov_b32 s1, 0xffff | buffer_load_dword v2, v[1:2], s[0:3], 8 addr64',
      [11, 12, 13, 14],
    ],
    ['gfx700', 's_load_dword s6, s[4:5], 3 | s_waitcnt 0 | v_mov_b32 v2, s6', [13, 13, 13, 13]],
    [
      'gfx900',
      's_buffer_load_dwordx2 s[6:7], s[0:3], 28 | s_waitcnt 0 | v_mov_b32 v2, s7 | v_add_u32 v2, s6, v2',
      [17, 17, 17, 17],
    ],
    ['gfx900', 'buffer_load_dword v2, v1, s[0:3], 0 offen offset:24', [16, 17, 0, 0]],
    ['gfx1030', 'buffer_load_dword v2, v1, s[0:3], 20 offen', [15, 16, 17, 0]],
    ['gfx900', 'buffer_load_dwordx2 v[1:2], v1, s[0:3], 0 offen offset:16', [15, 16, 17, 0]],
    [
      'gfx900',
      's_mov_b32 m0, 16 | s_nop 0 | buffer_load_dword v1, s[0:3], 0 offen lds | s_waitcnt 0 | ds_read_b32 v2, v1 offset:16',
      [10, 11, 12, 13],
    ],
  ])('%s: %s', (gpu, text, values) => expect(access(gpu, text, counting()).lanes(2)).toEqual(values));

  it('extends signs', () =>
    expect(access('gfx900', 'global_load_sbyte v2, v0, s[4:5]', Int8Array.of(1, -2, 3, -4)).lanes(2)).toEqual([
      1,
      -2 >>> 0,
      3,
      -4 >>> 0,
    ]));

  it('checks the index of a structured buffer', () =>
    expect(
      access('gfx900', 'buffer_load_dword v2, v0, s[0:3], 0 idxen offset:4', counting(), {
        stride: 8,
        records: 3,
      }).lanes(2),
    ).toEqual([11, 13, 15, 0]));

  it('lets an aligned scalar load run past the end, as one that was widened does', () => {
    expect([...access('gfx900', 's_load_dwordx4 s[8:11], s[4:5], 0', counting(3)).sgprs.slice(8, 11)]).toEqual([
      10, 11, 12,
    ]);
    expect(faultOf(() => access('gfx900', 's_load_dwordx4 s[8:11], s[4:5], 4', counting(3)))?.kind).toBe('bad-address');
  });
});

describe('typed buffers', () => {
  it('converts on a load', () => {
    const text = 'tbuffer_load_format_xy v[2:3], v1, s[0:3], 0 format:[BUF_FMT_16_16_SNORM] offen';
    const { lanes } = access('gfx1030', text, Int16Array.of(32767, -32768, 0, 0, 0, 0, 0, 0));
    expect([lanes(2)[0], lanes(3)[0]]).toEqual([0x3f800000, 0xbf800000]);
  });

  it("follows the descriptor's format and selectors", () => {
    const [unsignedBytePairs, yThenOne] = [(3 << 15) | (4 << 12), 5 | (1 << 3)];
    const { lanes } = access(
      'gfx900',
      'buffer_load_format_xy v[2:3], v0, s[0:3], 0 idxen',
      Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8),
      { stride: 2, flags: unsignedBytePairs | yThenOne },
    );
    expect([lanes(2), lanes(3)]).toEqual([
      [2, 4, 6, 8],
      [1, 1, 1, 1],
    ]);
  });

  it('converts on a store', () => {
    const bytes = new Uint8Array(4);
    access(
      'gfx900',
      'v_cvt_f32_u32 v2, v0 | v_mul_f32 v2, 0.5, v2 | tbuffer_store_format_x v2, v0, s[0:3], 0 format:[BUF_DATA_FORMAT_8,BUF_NUM_FORMAT_UNORM] offen',
      bytes,
    );
    expect([...bytes]).toEqual([0, 128, 255, 255]);
  });
});

describe('atomics', () => {
  it.each<[string, returned: number[], left: number[]]>([
    ['global_atomic_add v2, v3, v0, s[4:5] glc', [10, 10, 11, 13], [16, 11]],
    ['global_atomic_dec v2, v3, v1, s[4:5] glc', [10, 0, 4, 3], [2, 11]],
    ['v_not_b32 v0, v0 | global_atomic_smin v2, v3, v0, s[4:5] glc', [10, -1, -2, -3], [-4, 11]],
    [
      'v_mov_b32 v1, 10 | v_add_u32 v0, 7, v0 | global_atomic_cmpswap v2, v3, v[0:1], s[4:5] glc',
      [10, 7, 7, 7],
      [7, 11],
    ],
    [
      'v_mov_b32 v0, -1 | v_mov_b32 v1, 0 | global_atomic_add_x2 v[2:3], v3, v[0:1], s[4:5] glc',
      [10, 9, 8, 7],
      [6, 15],
    ],
  ])('%s', (text, returned, left) => {
    const words = new Int32Array(counting(2));
    expect(
      access('gfx900', `v_mov_b32 v3, 0 | ${text}`, words)
        .lanes(2)
        .map((word) => word | 0),
    ).toEqual(returned);
    expect([...words]).toEqual(left);
  });
});

describe('LDS', () => {
  it.each<[string, number[]]>([
    ['ds_write2st64_b32 v1, v0, v1 offset1:1 | ds_read2_b32 v[2:3], v1 offset0:64 offset1:0', [0, 4, 8, 12]],
    ['ds_write_b32 v1, v0 | v_mov_b32 v3, 2 | ds_cmpst_b32 v1, v3, v1 | ds_read_b32 v2, v1', [0, 1, 8, 3]],
    ['v_mov_b32 v3, 0 | ds_write_b32 v3, v3 | s_mov_b32 m0, 0 | s_nop 0 | ds_append v2 | ds_append v2', [4, 4, 4, 4]],
    [
      'ds_write_b32 v1, v1 | s_mov_b64 s[6:7], src_shared_base | v_mov_b32 v2, s7 | flat_load_dword v2, v[1:2]',
      [0, 4, 8, 12],
    ],
  ])('%s', (text, values) => expect(access('gfx900', text, counting()).lanes(2)).toEqual(values));

  it.each([
    ['s_mov_b32 m0, 8 | ds_read_b32 v2, v1', 'past the limit of 8 that m0 sets', 2],
    ['ds_read_b64 v[2:3], v1', 'not aligned to 8 bytes', 1],
  ])('refuses %s on GFX7', (text, message, lane) =>
    expect(faultOf(() => access('gfx700', text, counting()))).toMatchObject({
      message: expect.stringContaining(message),
      lane,
    }),
  );
});
