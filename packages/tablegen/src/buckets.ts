/** In an open hash table, a bucket is a hash and a number that is 0 while it is free. */
export const BUCKET = 2;

/** The buckets that are tried for a hash are those for it and the numbers after it. */
export function bucketFor(buckets: Int32Array, probe: number): number {
  return (probe << 1) & (buckets.length - 1);
}

/** The same table if it has room for one more than its size, and otherwise a larger copy. */
export function withRoom(buckets: Int32Array, size: number): Int32Array {
  return size * BUCKET * 3 < buckets.length * 2 ? buckets : enlarged(buckets);
}

function enlarged(old: Int32Array): Int32Array {
  // A page that is read before it is written has to be mapped twice.
  const buckets = new Int32Array(old.length * 4).fill(0);
  for (let from = 0; from < old.length; from += BUCKET) {
    if (old[from + 1] === 0) continue;
    let probe = old[from];
    while (buckets[bucketFor(buckets, probe) + 1] !== 0) probe++;
    buckets[bucketFor(buckets, probe)] = old[from];
    buckets[bucketFor(buckets, probe) + 1] = old[from + 1];
  }
  return buckets;
}
