import { everyLane, shade } from '../testing/harness';

function registersAfter(body: string, ...given: number[]): number[] {
  const { vgprs } = shade('gfx1100', `${body} | s_endpgm`, { vgprs: given.map(everyLane) });
  return given.map((_, index) => vgprs[index][0]);
}

it.each([
  ['v_add_nc_u16 v0.h, v1.l, v1.h', [0x00030001, 0x00020001]],
  ['v_mov_b16 v0.l, v1.h', [0x00070002, 0x00020001]],
  ['v_swap_b16 v0.h, v1.l', [0x00010001, 0x00020007]],
  ['v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0', [0x00020001, 0x00070001]],
])('runs %s', (body, expected) => {
  expect(registersAfter(body, 0x00070001, 0x00020001)).toEqual(expected);
});
