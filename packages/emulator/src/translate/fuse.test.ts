import { everyLane, LANE_NUMBERS, shade } from '../testing/harness';

/** Runs long enough to be fused. `last` runs before the final round. */
const loop = (body: string, last = '') =>
  `s_mov_b32 s1, 1200
  again:
    ${body}
    s_sub_u32 s1, s1, 1
    s_cmp_eq_u32 s1, 1
    s_cbranch_scc0 next
    ${last}
  next:
    s_cmp_eq_u32 s1, 0
    s_cbranch_scc0 again`.replaceAll(' | ', '\n');

const MIX = [
  'v_add3_u32 v1, v1, v0, s1',
  'v_alignbit_b32 v2, v1, v1, 7',
  'v_mul_hi_u32 v3, v2, v1',
  'v_xor_b32 v1, 0x9e3779b9, v2',
  'v_ashrrev_i32 v2, 3, v1',
  'v_min_u32 v3, v3, v2',
  'v_sub_co_u32_e64 v1, vcc, v1, v3',
  'v_bfi_b32 v2, v1, v2, v3',
  'v_max_i32 v3, -5, v2',
  'v_xad_u32 v1, v1, v3, v2',
].join(' | ');

/** What v1 holds after `loop(MIX)`. */
function mixed(lane: number): number {
  let v1 = 1;
  for (let round = 1200; round > 0; round--) {
    const sum = (v1 + lane + round) >>> 0;
    const turned = ((sum >>> 7) | (sum << 25)) >>> 0;
    const flipped = turned ^ 0x9e3779b9;
    const least = Math.min(Number((BigInt(turned) * BigInt(sum)) >> 32n), (flipped >> 3) >>> 0);
    v1 = flipped - least;
    const chosen = (v1 & (flipped >> 3)) | (~v1 & least);
    v1 = ((v1 ^ Math.max(-5, chosen)) + chosen) >>> 0;
  }
  return v1;
}

it.each([
  ['gfx900', 'exec_hi', 'vcc', 64],
  ['gfx1030', 'exec_lo', 'vcc_lo', 32],
])('computes a hot loop on %s, in the active lanes alone', (gpu, lastMask, carry, size) => {
  const text = `s_mov_b32 ${lastMask}, 0xfffffff0\n${loop(MIX.replace('vcc', carry))}`;
  const { vgprs } = shade(gpu, text, { sgprs: [0, 0], vgprs: [LANE_NUMBERS, ...[1, 2, 3].map(everyLane)] });
  const isOff = (lane: number) => lane >= size - 32 && lane < size - 28;
  expect([...vgprs[1]].slice(0, size)).toEqual(
    Array.from({ length: size }, (_, lane) => (isOff(lane) ? 1 : mixed(lane))),
  );
});

it('finds a missing wait in code that has been fused', () => {
  const text = loop(MIX, 'ds_swizzle_b32 v3, v0');
  expect(() => shade('gfx900', text, { sgprs: [0, 0], vgprs: [0, 1, 2, 3].map(everyLane) })).toThrow(
    /missing s_waitcnt lgkmcnt\(0\): v3 is overwritten.*v_mul_hi_u32/s,
  );
});
