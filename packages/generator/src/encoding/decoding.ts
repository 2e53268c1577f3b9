// Sorts encodings by their first word, for the decoder, and checks that no bytes mean two things.
import { flatMap } from '@wavesmith/support';
import { countBits, insert } from '@wavesmith/support/bit-runs';
import { blame, checkEach } from '../model/blame';
import type { TargetModel } from '../model/target';
import { sharedProcessor } from './availability';
import { type EncodingModel, readEncodings } from './model';
import type { ShapeModel } from './shape';

/** The encodings whose formats have the same constant bits and opcode field in the first word. */
export interface Group {
  readonly mask: number;
  readonly bits: number;
  readonly opMask: number;
  /** By their bits under `opMask`, in the order of their definition. */
  readonly encodings: Map<number, EncodingModel[]>;
}

/** In the order that the decoder tries them: most constant bits first. Use it as `target.part(readGroups)`. */
export function readGroups(target: TargetModel): Group[] {
  const byKey = new Map<string, Group>();
  const byShape = new Map<ShapeModel, Group>();
  for (const encoding of target.part(readEncodings)) {
    if (encoding.decoding === 'never') continue;
    if (!byShape.has(encoding.shape)) byShape.set(encoding.shape, findGroup(encoding.shape, byKey));
    const { encodings, opMask } = byShape.get(encoding.shape)!;
    const opBits = encoding.bits[0] & opMask;
    if (encodings.has(opBits)) encodings.get(opBits)!.push(encoding);
    else encodings.set(opBits, [encoding]);
  }
  return [...byKey.values()].sort((first, second) => countBits(second.mask) - countBits(first.mask));
}

function findGroup({ format, op }: ShapeModel, groups: Map<string, Group>): Group {
  const opMask = format.mask.map(() => 0);
  insert(opMask, op, -1);
  const group = { mask: format.mask[0], bits: format.bits[0], opMask: opMask[0], encodings: new Map() };
  const key = `${group.mask} ${group.bits} ${group.opMask}`;
  if (!groups.has(key)) groups.set(key, group);
  return groups.get(key)!;
}

export function checkOverlaps(groups: readonly Group[]): void {
  const buckets = groups.flatMap((group, index) => {
    const rivals = groups
      .slice(index + 1)
      .filter((later) => ((later.bits ^ group.bits) & later.mask & group.mask) === 0);
    return [...group.encodings].map(([opBits, encodings]) => ({
      encodings,
      later: flatMap(rivals, (rival) => candidatesIn(rival, group, opBits)),
    }));
  });
  checkEach(buckets, ({ encodings, later }) => {
    encodings.forEach((encoding, index) => {
      for (let other = 0; other < index; other++) checkPair(encodings[other], encoding, true);
      for (const other of later) checkPair(encoding, other, false);
    });
  });
}

/** The encodings of a later group whose opcode agrees with a first word of an earlier group. */
function candidatesIn(later: Group, earlier: Group, opBits: number): EncodingModel[] {
  const known = earlier.mask | earlier.opMask;
  const bits = earlier.bits | opBits;
  if ((later.opMask & ~known) === 0) return later.encodings.get(bits & later.opMask) ?? [];
  const candidates: EncodingModel[] = [];
  later.encodings.forEach((encodings, key) => {
    if (((key ^ bits) & known & later.opMask) === 0) candidates.push(...encodings);
  });
  return candidates;
}

function checkPair(first: EncodingModel, second: EncodingModel, isSameGroup: boolean): void {
  if (first.decoding === 'by-rule' && second.decoding === 'by-rule') return;
  const processor = sharedProcessor(first.availability, second.availability);
  if (processor === undefined || !overlap(first, second)) return;
  const isReversed = isSameGroup && second.shape.specificity > first.shape.specificity;
  if (isReversed ? statesMore(second.shape, first.shape) : statesMore(first.shape, second.shape)) return;
  const [earlier, later] = first.def.id < second.def.id ? [first, second] : [second, first];
  blame(
    later.def,
    `on ${processor}, the bits of '${later.instruction.name}' overlap those of '${earlier.instruction.name}'`,
    {
      others: [[earlier.def, `'${earlier.instruction.name}' is encoded here`]],
    },
  );
}

function overlap(first: EncodingModel, second: EncodingModel): boolean {
  for (let word = 0; word < Math.min(first.bits.length, second.bits.length); word++) {
    if (((first.bits[word] ^ second.bits[word]) & first.shape.mask[word] & second.shape.mask[word]) !== 0) return false;
  }
  return true;
}

/** Whether the one that is tried first is a special case of the other, and on purpose. */
function statesMore(special: ShapeModel, general: ShapeModel): boolean {
  return special.statedMask.some((word, index) => (word & ~general.mask[index]) !== 0);
}
