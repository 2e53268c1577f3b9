// Moves a field's value to and from the words of an instruction.

/** Where a field lies, as triples: its lowest bit, a count, and that bit's place. None spans two words. */
export type Runs = readonly number[];

/** Signed 32-bit numbers. A plain array is much cheaper to make than a typed one. */
export type Words = number[];

export function zeroWords(count: number): Words {
  const words: Words = [];
  while (words.length < count) words.push(0);
  return words;
}

/** The field's bits have to be clear, or already right. */
export function insert(words: Words, runs: Runs, value: number): void {
  for (let index = 0; index < runs.length; index += 3) {
    const place = runs[index + 2];
    words[place >> 5] |= ((value >>> runs[index]) & lowBits(runs[index + 1])) << place;
  }
}

export function extract(words: Readonly<Words>, runs: Runs): number {
  let value = 0;
  for (let index = 0; index < runs.length; index += 3) {
    const place = runs[index + 2];
    value |= ((words[place >> 5] >>> place) & lowBits(runs[index + 1])) << runs[index];
  }
  return value >>> 0;
}

/** The bits of a field's value that have a place. */
export function placedBits(runs: Runs): number {
  let placed = 0;
  for (let index = 0; index < runs.length; index += 3) placed |= lowBits(runs[index + 1]) << runs[index];
  return placed;
}

/** From 1 to 32 ones. */
export function lowBits(count: number): number {
  return (-1 >>> (32 - count)) | 0;
}

export function signExtend(value: number, width: number): number {
  return (value << (32 - width)) >> (32 - width);
}

export function countBits(word: number): number {
  let count = 0;
  for (let rest = word; rest !== 0; rest &= rest - 1) count++;
  return count;
}
