// A `Format` record: its constant bits, and where each field lies.
import { type Runs, zeroWords } from '@wavesmith/support/bit-runs';
import type { Def } from '@wavesmith/tablegen';
import { blame } from '../model/blame';

export interface FieldModel {
  readonly width: number;
  readonly runs: Runs;
}

export interface FormatModel {
  readonly def: Def;
  /** In bytes. */
  readonly size: number;
  /** By 32-bit word: the constant bits, and their values. */
  readonly mask: readonly number[];
  readonly bits: readonly number[];
  readonly fields: ReadonlyMap<string, FieldModel>;
  readonly rules: readonly Def[];
}

const WIDEST_FIELD = 32;

export function readFormat(def: Def): FormatModel {
  const size = def.int('Size');
  const layout = def.bits('Inst');
  const fail = (message: string): never => blame(def, `'${def.name}' ${message}`, { field: 'Inst' });
  if (size < 1 || size * 8 > layout.length) fail(`has ${size} bytes, but a format has from 1 to ${layout.length / 8}`);
  const mask = zeroWords(Math.ceil(size / 4));
  const bits = mask.slice();
  const fields = new Map<string, { width: number; runs: number[] }>();
  layout.forEach((bit, place) => {
    if (bit === undefined) return;
    if (place >= size * 8) fail(`has ${size} bytes, but sets bit ${place}`);
    if (typeof bit === 'number') {
      mask[place >> 5] |= 1 << place;
      bits[place >> 5] |= bit << place;
      return;
    }
    if (!fields.has(bit.field)) fields.set(bit.field, { width: widthOf(def, bit.field), runs: [] });
    extendRuns(fields.get(bit.field)!.runs, bit.index, place);
  });
  return { def, size, mask, bits, fields, rules: def.defs('Rules') };
}

function widthOf(def: Def, field: string): number {
  const width = Number(/^bits<(\d+)>$/.exec(def.typeOf(field))?.[1] ?? 1);
  return width <= WIDEST_FIELD ? width : blame(def, `a field has at most ${WIDEST_FIELD} bits`, { field });
}

function extendRuns(runs: number[], index: number, place: number): void {
  const [firstIndex, count, firstPlace] = runs.slice(-3);
  if (index === firstIndex + count && place === firstPlace + count && place % 32 !== 0) runs[runs.length - 2]++;
  else runs.push(index, 1, place);
}
