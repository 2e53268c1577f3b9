// The offset of ds_swizzle_b32, which says which lane each lane reads: `offset:swizzle(SWAP,16)`.
import { parseInRange, parseString, type Scanner, Token } from '@wavesmith/mc';
import { type OperandSyntax, parseInteger } from '@wavesmith/mc/instructions/index';
import { Feature } from '../generated/features';
import type { Gpu } from '../gpu';
import { acceptCall, printPackedList } from './arguments';

// With the top bit clear, a lane reads the lane `((lane & and) | or) ^ xor` of its group of 32.
const LANE_BITS = 5;
const ALL = 31;
const QUAD_PERMUTATION = 0x8000;
const ROTATION = 0xc000;
const FFT = 0xe000;
const ROTATE_RIGHT_SHIFT = 10;

export function swizzleSyntax(gpu: Gpu): OperandSyntax {
  return {
    parse(reader, slot) {
      const { scanner } = reader;
      reader.skipKeyword();
      if (!acceptCall(scanner, 'swizzle')) return parseInteger(reader, slot);
      const pattern = readPattern(gpu, scanner);
      scanner.expect(Token.RightParen);
      return reader.setInteger(slot, pattern);
    },
    print({ value }) {
      if (value === 0) return '';
      const pattern = printPattern(gpu, value & 0xffff);
      return pattern ? `offset:swizzle(${pattern})` : `offset:${value & 0xffff}`;
    },
  };
}

function masks(and: number, or: number, xor: number): number {
  return and | (or << LANE_BITS) | (xor << (2 * LANE_BITS));
}

function readPattern(gpu: Gpu, scanner: Scanner): number {
  const { start } = scanner;
  const mode = scanner.expectName('a swizzle mode');
  if ((mode === 'FFT' || mode === 'ROTATE') && !gpu.has(Feature.GFX9Insts))
    scanner.fail(`${mode} needs gfx900 or later`, start);
  switch (mode) {
    case 'QUAD_PERM':
      return [0, 2, 4, 6].reduce(
        (all, shift) => all | (readArgument(scanner, 'a lane', 0, 3) << shift),
        QUAD_PERMUTATION,
      );
    case 'BITMASK_PERM':
      return readBitActions(scanner);
    case 'BROADCAST': {
      const size = readGroupSize(scanner, 2, 32);
      return masks(32 - size, readArgument(scanner, 'the lane', 0, size - 1), 0);
    }
    case 'SWAP':
      return masks(ALL, 0, readGroupSize(scanner, 1, 16));
    case 'REVERSE':
      return masks(ALL, 0, readGroupSize(scanner, 2, 32) - 1);
    case 'FFT':
      return FFT | readArgument(scanner, 'the FFT swizzle', 0, ALL);
    case 'ROTATE':
      return (
        ROTATION |
        (readArgument(scanner, 'the direction', 0, 1) << ROTATE_RIGHT_SHIFT) |
        (readArgument(scanner, 'the distance', 0, ALL) << LANE_BITS)
      );
    default:
      return scanner.fail('expected QUAD_PERM, BITMASK_PERM, BROADCAST, SWAP, REVERSE, FFT or ROTATE', start);
  }
}

function readArgument(scanner: Scanner, what: string, least: number, most: number): number {
  scanner.expect(Token.Comma);
  return parseInRange(scanner, what, least, most);
}

function readGroupSize(scanner: Scanner, least: number, most: number): number {
  const { end } = scanner;
  const size = readArgument(scanner, 'the size of a group', least, most);
  return isPowerOfTwo(size) ? size : scanner.fail('the size of a group must be a power of two', end);
}

/** For each bit of the lane's number, highest first: set it to 0 or 1, preserve it, or invert it. */
function readBitActions(scanner: Scanner): number {
  scanner.expect(Token.Comma);
  const { start } = scanner;
  const actions = parseString(scanner);
  if (!/^[01pi]{5}$/.test(actions)) scanner.fail("expected five characters, each '0', '1', 'p' or 'i'", start);
  const maskOf = (wanted: string): number =>
    [...actions].reduce((mask, action) => mask * 2 + Number(wanted.includes(action)), 0);
  return masks(maskOf('pi'), maskOf('1'), maskOf('i'));
}

function printPattern(gpu: Gpu, value: number): string | undefined {
  if (value < QUAD_PERMUTATION) return printMasks(value & ALL, (value >> LANE_BITS) & ALL, value >> (2 * LANE_BITS));
  if ((value & 0xff00) === QUAD_PERMUTATION) return `QUAD_PERM,${printPackedList(value, 2, 4)}`;
  if (value < ROTATION || !gpu.has(Feature.GFX9Insts)) return undefined;
  return value >= FFT
    ? `FFT,${value & ALL}`
    : `ROTATE,${(value >> ROTATE_RIGHT_SHIFT) & 1},${(value >> LANE_BITS) & ALL}`;
}

function printMasks(and: number, or: number, xor: number): string {
  if (and === ALL && or === 0 && isPowerOfTwo(xor)) return `SWAP,${xor}`;
  if (and === ALL && or === 0 && xor > 0 && isPowerOfTwo(xor + 1)) return `REVERSE,${xor + 1}`;
  const size = 32 - and;
  if (size > 1 && isPowerOfTwo(size) && or < size && xor === 0) return `BROADCAST,${size},${or}`;
  let actions = '';
  for (let bit = 1 << (LANE_BITS - 1); bit > 0; bit >>= 1) {
    if (and & ~or & bit) actions += xor & bit ? 'i' : 'p';
    else actions += (or ^ xor) & bit ? '1' : '0';
  }
  return `BITMASK_PERM,"${actions}"`;
}

function isPowerOfTwo(value: number): boolean {
  return value > 0 && (value & (value - 1)) === 0;
}
