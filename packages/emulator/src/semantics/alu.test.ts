import { codecFor } from '@wavesmith/amdgpu/codec';
import { encodedAs, operationOf } from '@wavesmith/amdgpu/generated/queries';
import { createGpu } from '@wavesmith/amdgpu/gpu';
import fc from 'fast-check';
import { singleToBits } from '../arithmetic/floats';
import { Mode } from '../state/mode';
import { everyLane, LANE_NUMBERS, shade } from '../testing/harness';
import { translatorFor } from '../translate/catalog';

const f = (value: number) => singleToBits(value) >>> 0;
const OLD = 0xaaaabbbb;
const hex = (words: Iterable<number>) => [...words].map((word) => (word >>> 0).toString(16));

/** The sources are v1, v2, … and also s1, s2, …; v0 and s0 start as `OLD`. */
function run(gpu: string, text: string, sources: number[], mode?: number) {
  const { sgprs, vgprs } = shade(gpu, text, {
    sgprs: [OLD, ...sources],
    vgprs: [OLD, ...sources].map(everyLane),
    mode,
    unchecked: true,
  });
  return { sgprs, lane: vgprs.map((row) => row[5]) };
}

describe('the vector ALU', () => {
  it.each<[string, string, number[], number]>([
    ['gfx900', 'v_alignbit_b32 v0, v1, v2, 40', [0x12345678, 0x9abcdef0], 0x789abcde],
    ['gfx900', 'v_alignbit_b32 v0, v1, v1, v2', [0x12345678, 40], 0x78123456],
    ['gfx900', 'v_alignbit_b32 v0, v1, v1, 0', [0x12345678], 0x12345678],
    ['gfx900', 'v_sub_f32_e64 v0, -|v1|, s2', [f(3), f(2)], f(-5)],
    ['gfx900', 'v_add_f32_e64 v0, v1, v2 clamp', [f(3), f(2)], f(1)],
    ['gfx900', 'v_madmk_f32 v0, v1, 0x41200000, v2', [f(3), f(2)], f(32)],
    ['gfx900', 'v_madak_f32 v0, v1, v2, 0x41200000', [f(3), f(2)], f(16)],
    ['gfx900', 'v_mad_f32 v0, v1, v1, v2', [f(1 + 2 ** -12), f(-1)], f(2 ** -11)],
    ['gfx900', 'v_fma_f32 v0, v1, v1, v2', [f(1 + 2 ** -12), f(-1)], f(2 ** -11 + 2 ** -24)],
    ['gfx900', 'v_mul_legacy_f32 v0, v1, v2', [0, f(Infinity)], 0],
    ['gfx900', 'v_mul_f32 v0, v1, v2', [0, f(Infinity)], 0xffc00000],
    ['gfx900', 'v_add_f32 v0, v1, v2', [f(1), 0x7f800123], 0x7fc00123],
    ['gfx900', 'v_cvt_f16_f32 v0, v1', [0xff802000], 0xfe01],
    ['gfx900', 'v_min_f32 v0, v1, v2', [0, 0x80000000], 0x80000000],
    ['gfx900', 'v_max_f32 v0, v1, v2', [0x7fc00000, f(2)], f(2)],
    ['gfx900', 'v_med3_f32 v0, v1, v2, v3', [f(9), f(-1), f(4)], f(4)],
    ['gfx900', 'v_fract_f32 v0, v1', [f(-1e-20)], 0x3f7fffff],
    ['gfx900', 'v_rndne_f32 v0, v1', [f(-2.5)], f(-2)],
    ['gfx900', 'v_frexp_exp_i32_f32 v0, v1', [1], -148],
    ['gfx900', 'v_cos_f32 v0, v1', [f(0.25)], 0],
    ['gfx803', 'v_sin_f32 v0, v1', [f(300.25)], 0],
    ['gfx1030', 'v_sin_f32 v0, v1', [f(300.25)], f(1)],
    ['gfx900', 'v_rcp_f32 v0, v1', [1], f(Infinity)],
    ['gfx900', 'v_cubeid_f32 v0, v1, v2, v3', [f(1), f(-4), f(2)], f(3)],
    ['gfx900', 'v_cvt_i32_f32 v0, v1', [f(1e20)], 0x7fffffff],
    ['gfx900', 'v_cvt_u32_f32 v0, v1', [f(-3)], 0],
    ['gfx900', 'v_cvt_pkrtz_f16_f32 v0, v1, v2', [f(1e9), f(1.0009)], 0x3c007bff],
    ['gfx900', 'v_cvt_pknorm_i16_f32 v0, v1, v2', [f(-2), f(1)], 0x7fff8001],
    ['gfx900', 'v_cvt_pk_u8_f32 v0, v1, 2, v0', [f(300)], 0xaaffbbbb],
    ['gfx900', 'v_add_u32_e64 v0, v1, v2 clamp', [-2, 5], -1],
    ['gfx900', 'v_sub_i32 v0, v1, v2 clamp', [0x80000001, 5], 0x80000000],
    ['gfx900', 'v_mul_hi_i32_i24 v0, v1, v2', [0x800000, 0x7fffff], -0x4000],
    ['gfx900', 'v_bfe_i32 v0, v1, 4, 8', [0xf80], -8],
    ['gfx900', 'v_ffbh_i32 v0, v1', [0xfff00000], 12],
    ['gfx900', 'v_alignbyte_b32 v0, v1, v2, 1', [0x11223344, 0x55667788], 0x44556677],
    ['gfx900', 'v_perm_b32 v0, v1, v2, v3', [0x11223344, 0x55668788, 0x0c080700], 0x00ff1188],
    ['gfx900', 'v_mbcnt_lo_u32_b32 v0, v1, 10', [0b11101101], 13],
    ['gfx900', 'v_msad_u8 v0, v1, v2, 1', [0x09090909, 0x000a0001], 10],
    ['gfx900', 'v_lerp_u8 v0, v1, v2, v3', [0x01ff0102, 0x02ff0202, 0x01000000], 0x02ff0102],
    ['gfx906', 'v_dot4_i32_i8 v0, v1, v2, 7', [0xff020304, 0x05010101], 11],
    ['gfx906', 'v_dot2_f32_f16 v0, v1, v2, 1.0 neg_hi:[1,0,0]', [0x40003c00, 0x42004400], f(-1)],
    ['gfx900', 'v_mov_b32 v0, src_scc | v_add_u32 v0, src_execz, v0', [], 1],

    ['gfx803', 'v_add_u16 v0, v1, v2', [0x1ffff, 3], 2],
    ['gfx900', 'v_add_u16 v0, v1, v2', [0x1ffff, 3], 2],
    ['gfx1030', 'v_add_nc_u16 v0, v1, v2', [0x1ffff, 3], 0xaaaa0002],
    ['gfx900', 'v_mad_legacy_u16 v0, v1, v2, 1', [2, 3], 7],
    ['gfx900', 'v_mad_u16 v0, v1, v2, 1', [2, 3], 0xaaaa0007],
    ['gfx900', 'v_mad_u16 v0, v1, v2, 1 op_sel:[1,0,0,1]', [0x40002, 3], 0x000dbbbb],
    ['gfx900', 'v_pk_sub_i16 v0, v1, v2 op_sel:[1,0] op_sel_hi:[0,1] clamp', [0x00058000, 0x00010002], 0x80000003],
    ['gfx900', 'v_pk_mul_f16 v0, v1, 2.0 op_sel_hi:[1,0] neg_lo:[1,0]', [0x42003c00], 0x4600c000],
    ['gfx900', 'v_mov_b32 v0, v1 | v_pk_add_u16 v0, v0, 0 op_sel:[1,0] op_sel_hi:[0,0]', [0x00010002], 0x00020001],
    ['gfx900', 'v_mad_mixhi_f16 v0, v1, v2, v2 op_sel:[1,0,0] op_sel_hi:[1,0,0]', [0x40000000, f(1)], 0x4200bbbb],

    ['gfx900', 'v_add_u32_sdwa v0, sext(v1), v2 src0_sel:BYTE_1 src1_sel:WORD_1', [0xfe00, 0x50000], 3],
    ['gfx900', 'v_mov_b32_sdwa v0, v1 dst_sel:BYTE_2 dst_unused:UNUSED_PRESERVE', [0x1234], 0xaa34bbbb],
    ['gfx900', 'v_mov_b32_sdwa v0, v1 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT', [0x80], 0xffff8000],
    [
      'gfx1030',
      'v_add_f16_sdwa v0, -v1, v2 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:WORD_1',
      [0x3c000000, 0x4200],
      0x40000000,
    ],

    ['gfx1030', 's_mov_b32 m0, 2 | v_movrels_b32 v0, v1', [1, 2, 3], 3],
    ['gfx1030', 's_mov_b32 m0, 1 | v_movreld_b32 v1, 9 | v_mov_b32 v0, v2', [1, 2], 9],
    [
      'gfx900',
      's_set_gpr_idx_on 1, gpr_idx(SRC1) | v_sub_u32 v0, v1, v1 | s_set_gpr_idx_off | v_add_u32 v0, v0, v1',
      [9, 2],
      16,
    ],
    ['gfx900', 'v_swap_b32 v0, v1 | v_sub_u32 v0, v0, v1', [OLD + 4], 4],
  ])('%s: %s', (gpu, text, sources, result) => expect(hex([run(gpu, text, sources).lane[0]])).toEqual(hex([result])));

  const denormals = (single: number) => (0b1100 | single) << Mode.DenormalOffset;
  it.each<[string, string, number, number[], number]>([
    ['keeps denormals', 'v_add_f32 v0, v1, v1', denormals(3), [3], 6],
    ['flushes sources', 'v_mul_f32 v0, v1, v2', denormals(2), [0x80400000, f(4)], 0x80000000],
    ['flushes results', 'v_mul_f32 v0, 0.5, v1', denormals(1), [0x00800000], 0],
    ['changes the mode', 's_denorm_mode 15 | v_add_f32 v0, v1, v1', denormals(0), [3], 6],
    ['sets the mode', 's_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0 | v_add_f32 v0, v1, v1', denormals(3), [3], 0],
    ['rounds up', 's_round_mode 1 | v_add_f32 v0, v1, v2', 0, [f(1), f(1e-30)], f(1) + 1],
    ['converts toward zero', 's_round_mode 3 | v_cvt_f32_u32 v0, v1', 0, [-1], f(2 ** 32) - 1],
    ['applies omod', 'v_add_f32_e64 v0, v1, v1 mul:4', 0, [f(1)], f(8)],
    ['ignores omod in IEEE mode', 'v_add_f32_e64 v0, v1, v1 mul:4', Mode.IEEE, [f(1)], f(2)],
    ['lets a signalling NaN win in IEEE mode', 'v_max_f32 v0, v1, v2', Mode.IEEE, [f(1), 0x7f800001], 0x7fc00001],
    ['clamps a NaN', 'v_add_f32_e64 v0, v1, v1 clamp', Mode.ClampsNan, [0x7fc00000], 0],
  ])('%s', (_, text, mode, sources, result) =>
    expect(hex([run('gfx1030', text, sources, mode).lane[0]])).toEqual(hex([result])),
  );

  it('gives wide results and carries', () => {
    const { lane, sgprs } = run('gfx900', 'v_mad_u64_u32 v[4:5], s[4:5], v1, v1, v[2:3]', [-1, 0, 2]);
    expect(hex([lane[4], lane[5], sgprs[4], sgprs[5]])).toEqual(hex([1, 0, -1, -1]));
  });

  it('gives masks a zero for each lane that is off', () => {
    const { sgprs, exec } = shade('gfx1030/64', 'v_cmp_lt_u32 s[0:1], 30, v0 | v_cmpx_gt_u32 34, v0', {
      vgprs: [LANE_NUMBERS],
      coverage: 0xf0_f0000000n,
    });
    expect([sgprs[0], sgprs[1], exec]).toEqual([0x80000000, 0xf0, 0xf0000000n]);
  });
});

describe('division', () => {
  const DIVIDE_SINGLES = `v_div_scale_f32 v2, null, v1, v1, v0 | v_div_scale_f32 v3, vcc_lo, v0, v1, v0 | v_rcp_f32 v4, v2
    v_fma_f32 v5, -v2, v4, 1.0 | v_fmac_f32 v4, v5, v4 | v_mul_f32 v5, v3, v4 | v_fma_f32 v6, -v2, v5, v3 | v_fmac_f32 v5, v6, v4
    v_fma_f32 v2, -v2, v5, v3 | v_div_fmas_f32 v2, v2, v4, v5 | v_div_fixup_f32 v0, v2, v1, v0`;
  const DIVIDE_DOUBLES = `v_div_scale_f64 v[4:5], null, v[2:3], v[2:3], v[0:1] | v_rcp_f64 v[6:7], v[4:5]
    v_fma_f64 v[8:9], -v[4:5], v[6:7], 1.0 | v_fma_f64 v[6:7], v[6:7], v[8:9], v[6:7]
    v_div_scale_f64 v[8:9], vcc_lo, v[0:1], v[2:3], v[0:1] | v_mul_f64 v[10:11], v[8:9], v[6:7]
    v_fma_f64 v[4:5], -v[4:5], v[10:11], v[8:9] | v_div_fmas_f64 v[4:5], v[4:5], v[6:7], v[10:11]
    v_div_fixup_f64 v[0:1], v[4:5], v[2:3], v[0:1]`;
  // The generator favours small integers, which are denormals and NaNs; the second half spreads over all exponents.
  const words = fc
    .array(fc.integer(), { minLength: 32, maxLength: 32 })
    .map((list) => Uint32Array.from(list, (word, lane) => (lane < 16 ? word : Math.imul(word, 0x9e3779b1))));
  const singles = (row: Uint32Array) => [...new Float32Array(row.buffer)];
  const doubles = (low: Uint32Array, high: Uint32Array) =>
    [...low].map((word, lane) => new Float64Array(Uint32Array.of(word, high[lane]).buffer)[0]);

  it('rounds singles correctly', () =>
    fc.assert(
      fc.property(words, words, (a, b) => {
        const quotients = singles(a).map((dividend, lane) => Math.fround(dividend / singles(b)[lane]));
        expect(singles(shade('gfx1030', DIVIDE_SINGLES, { vgprs: [a, b] }).vgprs[0])).toEqual(quotients);
      }),
      { seed: 1, numRuns: 60 },
    ));

  it('rounds doubles correctly', () =>
    fc.assert(
      fc.property(fc.tuple(words, words, words, words), (vgprs) => {
        const divisors = doubles(vgprs[2], vgprs[3]);
        const [low, high] = shade('gfx1030', DIVIDE_DOUBLES, { vgprs }).vgprs;
        expect(doubles(low, high)).toEqual(
          doubles(vgprs[0], vgprs[1]).map((dividend, lane) => dividend / divisors[lane]),
        );
      }),
      { seed: 1, numRuns: 60 },
    ));
});

describe('the scalar ALU', () => {
  it.each<[string, number[], number[], scc: number]>([
    ['s_add_u32 s4, s1, s2', [-1, 2], [1], 1],
    ['s_add_i32 s4, s1, s2', [-1, 2], [1], 0],
    ['s_add_i32 s4, s1, s2', [0x7fffffff, 1], [0x80000000], 1],
    ['s_subb_u32 s4, s1, s2', [5, 5], [-1], 1],
    ['s_lshl2_add_u32 s4, s1, s2', [1, 2], [6], 0],
    ['s_movk_i32 s4, 0xfff0 | s_mulk_i32 s4, 3', [], [-48], 1],
    ['s_min_u32 s4, s1, s2', [-1, 2], [2], 0],
    ['s_absdiff_i32 s4, s1, s2', [2, 9], [7], 1],
    ['s_bfe_i32 s4, s1, 0x40008', [0xe00], [-2], 1],
    ['s_bfe_i64 s[4:5], s[2:3], 0x8001c', [0, 0, 8], [-128, -1], 1],
    ['s_bfm_b64 s[4:5], 8, 28', [], [0xf0000000, 15], 1],
    ['s_andn2_b64 s[4:5], s[2:3], -1', [0, 1, 2], [0, 0], 0],
    ['s_wqm_b32 s4, s1', [0x80000210], [0xf0000ff0], 1],
    ['s_quadmask_b64 s[4:5], s[2:3]', [0, 0x210, 1], [0x106, 0], 1],
    ['s_flbit_i32_b64 s4, s[2:3]', [0, 1, 0], [63], 1],
    ['s_ff1_i32_b64 s4, s[2:3]', [0, 0, 4], [34], 1],
    ['s_mov_b64 s[4:5], 0 | s_bitset1_b64 s[4:5], 33', [], [0, 2], 1],
    ['s_bitreplicate_b64_b32 s[4:5], s1', [0x80000005], [0x33, 0xc0000000], 1],
    ['s_mov_b32 s4, 7 | s_cmpk_lt_u32 s1, 0x8000 | s_cmov_b32 s4, 1', [0x9000], [7], 0],
    ['s_mov_b32 m0, 2 | s_movrels_b32 s4, s1', [1, 2, 3], [3], 1],
    ['s_andn1_saveexec_b64 s[4:5], -1', [], [-1, -1], 0],
  ])('%s', (text, sources, results, scc) => {
    const { sgprs } = run('gfx900', `${text} | s_cselect_b32 s0, 1, 0`, sources);
    expect(hex([...sgprs.slice(4, 4 + results.length), sgprs[0]])).toEqual(hex([...results, scc]));
  });
});

describe('across lanes', () => {
  const NONE = 99;
  /** v0 has each lane's number and v1 starts as `NONE`; lane 2 is off. */
  it.each<[string, string, first: number, number[]]>([
    ['gfx900', 'v_mov_b32_dpp v1, v0 quad_perm:[1,0,3,2]', 0, [1, 0, NONE, NONE, 5]],
    ['gfx900', 'v_mov_b32_dpp v1, v0 row_shr:1 bound_ctrl:1', 15, [14, 0, 16]],
    ['gfx900', 'v_mov_b32_dpp v1, v0 row_shl:2', 13, [15, NONE, NONE, 18]],
    ['gfx900', 'v_mov_b32_dpp v1, v0 row_ror:1 bank_mask:1', 16, [31, 16, 17, 18, NONE]],
    ['gfx900', 'v_add_u32_dpp v1, v0, v0 row_bcast:15 row_mask:0xa', 15, [NONE, 31, 32]],
    ['gfx900', 'v_mov_b32_dpp v1, v0 row_bcast:31', 31, [NONE, 31, 31]],
    ['gfx900', 'v_mov_b32_dpp v1, v0 wave_ror:1', 0, [63, 0]],
    ['gfx1030', 'v_mov_b32_dpp v1, v0 row_xmask:1 fi:1', 0, [1, 0, NONE, 2]],
    ['gfx1030', 'v_mov_b32_dpp v1, v0 dpp8:[7,2,5,4,3,2,1,0]', 0, [7, 0, NONE, 4]],
    ['gfx1030', 's_mov_b32 s0, 0x321 | v_permlanex16_b32 v1, v0, s0, 0', 15, [16, 1, NONE, 3]],
    ['gfx900', 'v_readlane_b32 s0, v0, 2 | v_writelane_b32 v1, s0, 40', 39, [NONE, 2, NONE]],
    ['gfx900', 'ds_swizzle_b32 v1, v0 offset:swizzle(SWAP,16)', 47, [63, 32]],
    ['gfx900', 'v_lshlrev_b32 v2, 2, v0 | ds_bpermute_b32 v1, v2, v0 offset:8', 30, [32, 33]],
    ['gfx1030/64', 'v_lshlrev_b32 v2, 2, v0 | ds_bpermute_b32 v1, v2, v0 offset:8', 29, [31, 0, 1, 34]],
    ['gfx900', 'v_lshlrev_b32 v2, 2, v0 | ds_permute_b32 v1, v2, v0 offset:8', 3, [1, 0, 3]],
  ])('%s: %s', (gpu, text, first, values) => {
    const { vgprs } = shade(gpu, text, { vgprs: [LANE_NUMBERS, everyLane(NONE)], coverage: ~4n, unchecked: true });
    expect([...vgprs[1].slice(first, first + values.length)]).toEqual(values);
  });
});

it('implements every instruction but those that the manual lists', () => {
  const LISTED =
    /src2|_gws_|ordered_count|condxchg|s_scratch|store_lds|_fork|_join|subvector|s_rfe|sethalt|setkill|setvskip|code_end|illegal|screen_partition/;
  const missing = ['gfx600', 'gfx700', 'gfx803', 'gfx900', 'gfx906', 'gfx1010', 'gfx1030'].flatMap((processor) => {
    const gpu = createGpu({ processor });
    return [...Array(gpu.instructions.count).keys()]
      .filter((opcode) => encodedAs(opcode) === undefined && !translatorFor(opcode) && codecFor(gpu).canEncode(opcode))
      .map(operationOf);
  });
  expect([...new Set(missing)].filter((operation) => !LISTED.test(operation))).toEqual([]);
});
