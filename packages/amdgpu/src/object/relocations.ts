import { fitsInBits, type Integer, Reference, type RelocationKind, storeInteger } from '@wavesmith/mc';
import { fail } from '@wavesmith/support';

type Field = Pick<RelocationKind, 'size' | 'store' | 'isBranch'>;

const WORD: Field = {
  size: 4,
  store: (bytes, offset, value) =>
    storeInteger(bytes, offset, 4, fitsInBits(value, 32) ? value : fail(`${value} does not fit in 32 bits`)),
};
const QUAD: Field = { size: 8, store: (bytes, offset, value) => storeInteger(bytes, offset, 8, value) };
const LOW: Field = { size: 4, store: (bytes, offset, value) => storeInteger(bytes, offset, 4, value) };
const HIGH: Field = { size: 4, store: (bytes, offset, value) => storeInteger(bytes, offset, 4, BigInt(value) >> 32n) };
const BRANCH: Field = {
  size: 2,
  isBranch: true,
  store: (bytes, offset, distance) => storeInteger(bytes, offset, 2, branchField(distance)),
};

/** A branch counts words from the instruction after it. */
function branchField(distance: Integer): number {
  const words = (Number(distance) - 4) / 4;
  if (!Number.isInteger(words)) fail('the target of this branch is not aligned to 4 bytes');
  return words >= -0x8000 && words < 0x8000
    ? words
    : fail(`a branch reaches 128 KiB, and this one needs ${distance} bytes`);
}

/** How far from a branch its target lies, given its 16-bit field. */
export function branchDistance(field: number): number {
  return 4 * ((field << 16) >> 16) + 4;
}

function kind(type: number, name: string, reference: Reference, field: Field, specifier?: string): RelocationKind {
  return { type, name: `R_AMDGPU_${name}`, reference, ...field, specifier, targetFlag: specifier && flagOf(specifier) };
}

function flagOf(specifier: string): string {
  return `amdgpu-${specifier.replace('@', '-')}`;
}

/** A value with no specifier takes the first that has its size and kind of reference. */
export const RELOCATIONS: readonly RelocationKind[] = [
  kind(6, 'ABS32', Reference.Absolute, WORD),
  kind(3, 'ABS64', Reference.Absolute, QUAD, 'abs64'),
  kind(1, 'ABS32_LO', Reference.Absolute, LOW, 'abs32@lo'),
  kind(2, 'ABS32_HI', Reference.Absolute, HIGH, 'abs32@hi'),
  kind(4, 'REL32', Reference.Relative, WORD),
  kind(5, 'REL64', Reference.Relative, QUAD, 'rel64'),
  kind(10, 'REL32_LO', Reference.Relative, LOW, 'rel32@lo'),
  kind(11, 'REL32_HI', Reference.Relative, HIGH, 'rel32@hi'),
  kind(14, 'REL16', Reference.Relative, BRANCH),
  kind(7, 'GOTPCREL', Reference.GlobalOffsetTable, WORD, 'gotpcrel'),
  kind(8, 'GOTPCREL32_LO', Reference.GlobalOffsetTable, LOW, 'gotpcrel32@lo'),
  kind(9, 'GOTPCREL32_HI', Reference.GlobalOffsetTable, HIGH, 'gotpcrel32@hi'),
  kind(13, 'RELATIVE64', Reference.Base, QUAD),
];
