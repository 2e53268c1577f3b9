import { immediate } from '@wavesmith/machine';
import { OperandType } from '../generated/operands';
import { createGpu } from '../gpu';
import { literalWord } from './constants';
import { halfBits, singleBits } from './floats';
import { isInlineConstant } from './inline-constants';
import { packWaitCounts, unpackWaitCounts, waitCountLimits } from './wait-counts';

const gpu = (processor) => createGpu({ processor });

it.each([
  ['gfx803', { vmcnt: 15, expcnt: 7, lgkmcnt: 15 }, 0x027f],
  ['gfx900', { vmcnt: 63, expcnt: 7, lgkmcnt: 15 }, 0x4271],
  ['gfx1030', { vmcnt: 63, expcnt: 7, lgkmcnt: 63 }, 0x4271],
])('packs the counts of s_waitcnt on %s', (processor, limits, packed) => {
  const target = gpu(processor);
  expect(waitCountLimits(target)).toEqual(limits);
  expect(packWaitCounts(target, { vmcnt: 17, lgkmcnt: 2 })).toBe(packed);
  expect(unpackWaitCounts(target, packed)).toEqual({ vmcnt: Math.min(17, limits.vmcnt), expcnt: 7, lgkmcnt: 2 });
});

it.each([
  ['VSrc_b32', [-16, 64, 0xffffffff, 0xbf800000, -0x40800000], [-17, 65, 0x3c00, 0x80000000, 2 ** 32]],
  ['VSrc_f16', [0xffff, -1, 0xbc00, -0x4400], [0x3f800000, 0x13c00]],
  ['VSrc_b16', [-1, 0x3f800000], [0xffff, 0x3c00]],
  ['VSrc_v2f16', [-1, 0x3c00], [0xffff, 0x3c003c00]],
  ['VSrc_f64', [-1, 0x3ff0000000000000n], [0xffffffff, 0x3f800000, 0x3ff0000000000001n]],
])('knows the inline constants of %s', (type, inline, others) => {
  const isInline = (value) => isInlineConstant(gpu('gfx900'), immediate(value), OperandType[type]);
  expect([...inline, ...others].filter(isInline)).toEqual(inline);
});

it('has 1/(2 pi) from GFX8 on', () => {
  const has = (processor) => isInlineConstant(gpu(processor), immediate(0x3e22f983), OperandType.VSrc_f32);
  expect([has('gfx700'), has('gfx803')]).toEqual([false, true]);
});

it('has a literal for a double only if its low word is zero', () => {
  expect(literalWord(immediate(-0x4008000000000000n), OperandType.VSrc_f64)).toBe(0xbff80000);
  expect(literalWord(immediate(0x3ff8000000000001n), OperandType.VSrc_f64)).toBeUndefined();
});

it.each([
  [-0, 0x8000],
  [0.1, 0x2e66],
  [2049, 0x6800],
  [2051, 0x6802],
  [65519, 0x7bff],
  [65520, undefined],
  [2 ** -24, 1],
  [1e-5, undefined],
])('rounds %d to a half', (real, bits) => {
  expect(halfBits(real)).toBe(bits);
});

it('refuses a single that overflows or underflows', () => {
  expect([1e39, 1e-40, 2 ** -149, -1].map(singleBits)).toEqual([undefined, undefined, 1, -0x40800000]);
});
