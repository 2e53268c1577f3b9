// What hardware leaves undefined starts as noise, the same in every run, so that code which counts on zeros fails.

const noise = new Int32Array(2039).map((_, index) => {
  const mixed = Math.imul(index + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
});

export function fillWithGarbage(words: Int32Array): void {
  for (let start = 0; start < words.length; start += noise.length) {
    words.set(noise.subarray(0, words.length - start), start);
  }
}
