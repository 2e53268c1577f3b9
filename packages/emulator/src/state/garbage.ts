// What hardware leaves undefined starts as noise, the same in every run, so that code which counts on zeros fails.

const noise = new Int32Array(2039);
chooseGarbage(0);

/** For all later runs. A result that changes with the seed depends on something undefined. */
export function chooseGarbage(seed: number): void {
  for (let index = 0; index < noise.length; index++) {
    const mixed = Math.imul(index + 1 + seed * noise.length, 0x9e3779b1);
    noise[index] = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  }
}

export function fillWithGarbage(words: Int32Array): void {
  for (let start = 0; start < words.length; start += noise.length) {
    words.set(noise.subarray(0, words.length - start), start);
  }
}
