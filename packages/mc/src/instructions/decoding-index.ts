// Narrows an instruction down to the one encoding that it is likely to have, by its first two words:
// the highest bits say where the opcode is, the opcode gives a bucket of candidates, and the first to match is the one.
import { countBits, insert, zeroWords } from '@wavesmith/support/bit-runs';
import type { Candidate, Catalog } from './catalog';
import { MAX_INSTRUCTION_SIZE } from './codec';
import { Records, WordMap } from './flat-tables';

const PREFIX_BITS = 9;
const PREFIX_MASK = -1 << (32 - PREFIX_BITS);
/** Where a format has no more constant bits than this outside the prefix, they part its buckets too. */
const FEW_BITS = 4;

/** The owner of buckets in `places`. That of a rule's choices is the place of their bucket. */
const BUCKETS = -1;

/** A bucket's record is followed by a test for each candidate, unless rules choose among those. */
enum BucketField {
  Number,
  /** The bits that rules go by, in the two words. */
  RuleLow,
  RuleHigh,
  TestCount,
  Length,
}

enum TestField {
  MaskLow,
  BitsLow,
  MaskHigh,
  BitsHigh,
  /** The number of the candidate, or 0 if only a rule can tell. */
  Candidate,
  Length,
}

const CHOSEN_BY_RULE = -1;

/** It grows as instructions are met. */
export class DecodingIndex {
  /** By number, from 1. */
  readonly candidates: Candidate[] = [undefined!];
  private readonly buckets: (readonly Candidate[])[] = [];
  private readonly groups: readonly number[];
  /** By prefix, the bits of a first word that tell its bucket. */
  private readonly keyMasks = new Int32Array(1 << PREFIX_BITS);
  private readonly groupsByPrefix = new Array<readonly number[]>(1 << PREFIX_BITS).fill([]);
  private readonly records = new Records();
  private readonly places = new WordMap();

  constructor(private readonly catalog: Catalog) {
    this.groups = catalog.groups();
  }

  /** The number of the first candidate that matches these words, or the one that rules chose for their like; or 0. */
  find(low: number, high: number): number {
    const bucket = this.placeOfBucket(low);
    const { values } = this.records;
    let test = bucket + BucketField.Length;
    let count = values[bucket + BucketField.TestCount];
    if (count === CHOSEN_BY_RULE) {
      test = this.places.get(
        bucket,
        low & values[bucket + BucketField.RuleLow],
        high & values[bucket + BucketField.RuleHigh],
      );
      count = test === 0 ? 0 : 1;
    }
    for (; count > 0; count--, test += TestField.Length) {
      const wrongLow = (low & values[test + TestField.MaskLow]) ^ values[test + TestField.BitsLow];
      const wrongHigh = (high & values[test + TestField.MaskHigh]) ^ values[test + TestField.BitsHigh];
      if ((wrongLow | wrongHigh) === 0) return values[test + TestField.Candidate];
    }
    return 0;
  }

  /** All that an instruction with this first word may be, in the order to try them. */
  bucketOf(low: number): readonly Candidate[] {
    const bucket = this.placeOfBucket(low);
    return this.buckets[this.records.values[bucket + BucketField.Number]];
  }

  /** Rules go by the operands that are no registers, so they would choose the same wherever those are the same. */
  noteChoice(low: number, high: number, candidate: Candidate): void {
    const bucket = this.placeOfBucket(low);
    const [, ruleLow, ruleHigh, count] = this.records.values.subarray(bucket, bucket + BucketField.Length);
    if (count !== CHOSEN_BY_RULE || this.places.get(bucket, low & ruleLow, high & ruleHigh) !== 0) return;
    this.places.set(bucket, low & ruleLow, high & ruleHigh, this.addTest(candidate, true));
  }

  private placeOfBucket(low: number): number {
    const keyMask = this.keyMasks[low >>> (32 - PREFIX_BITS)];
    return this.places.get(BUCKETS, low & keyMask, keyMask) || this.addBucket(low);
  }

  private addBucket(low: number): number {
    const prefix = low >>> (32 - PREFIX_BITS);
    if (this.keyMasks[prefix] === 0) {
      this.addPrefix(prefix, low);
      return this.placeOfBucket(low);
    }
    const keyMask = this.keyMasks[prefix];
    const candidates: Candidate[] = [];
    for (const group of this.groupsByPrefix[prefix])
      if (this.mayBeIn(group, low, keyMask)) this.catalog.addCandidates(group, low, candidates);
    const rules = this.ruleBitsOf(candidates);
    const number = this.buckets.push(candidates) - 1;
    const place = this.records.add(
      rules ? [number, rules[0], rules[1], CHOSEN_BY_RULE] : [number, 0, 0, candidates.length],
    );
    if (!rules) for (const candidate of candidates) this.addTest(candidate, candidate.shape.decoding !== 'by-rule');
    this.places.set(BUCKETS, low & keyMask, keyMask, place);
    return place;
  }

  private addPrefix(prefix: number, low: number): void {
    const groups = this.groups.filter((group) => this.mayBeIn(group, low, PREFIX_MASK));
    let keyMask = 0;
    for (const group of groups) {
      const [mask, , opMask] = this.catalog.tables.groups[group];
      keyMask |= opMask | (countBits(mask & ~PREFIX_MASK) <= FEW_BITS ? mask : mask & PREFIX_MASK);
    }
    this.groupsByPrefix[prefix] = groups;
    this.keyMasks[prefix] = keyMask || PREFIX_MASK;
  }

  private mayBeIn(group: number, low: number, known: number): boolean {
    const row = this.catalog.tables.groups[group];
    return ((low ^ row[1]) & row[0] & known) === 0;
  }

  private addTest(candidate: Candidate, isCertain: boolean): number {
    const { mask, bits, op } = candidate.shape;
    const words = bits.concat(0);
    insert(words, op, candidate.row[2]);
    const number = isCertain ? (candidate.number ||= this.candidates.push(candidate) - 1) : 0;
    return this.records.add([mask[0], words[0] & mask[0], mask[1] ?? 0, words[1] & (mask[1] ?? 0), number]);
  }

  /** Nothing, unless rules choose among all the candidates, and by their first two words. */
  private ruleBitsOf(candidates: readonly Candidate[]): number[] | undefined {
    if (candidates.length === 0 || candidates.some(({ shape }) => shape.decoding !== 'by-rule')) return undefined;
    const mask = zeroWords(MAX_INSTRUCTION_SIZE / 4);
    for (const [shape, opcode] of new Map(candidates.map(({ shape, opcode }) => [shape, opcode]))) {
      const { operands } = this.catalog.target.instructions.get(opcode);
      for (const field of shape.fields) if (!operands[field[0]].registerClass) insert(mask, field[2], -1);
    }
    return mask.slice(2).some(Boolean) ? undefined : mask;
  }
}
