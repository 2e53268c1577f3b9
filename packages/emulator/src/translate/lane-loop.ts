// Writes the JavaScript that carries out a `LanePlan`. For `v_add_f32 v0, s1, v2` in wave32, in essence:
//
//   const value0 = singleFromBits(scalars[cell0] | low0);
//   for (each lane of scalars[enable]) {
//     const result = compute(value0, floats[row1 + lane]);
//     if (result === result) floats[target + lane] = result;
//     else words[target + lane] = resultingNan(…);
//   }
import { DOUBLE, type FloatFormat, HALF, Rounding, roundTo, SINGLE } from '../arithmetic/floats';
import { roundExactly } from '../arithmetic/fused';
import { unimplemented } from '../checks/fault';
import type { Compute, FloatType, Operation, ValueType } from '../semantics/operation';
import { Cell, ROW_LENGTH } from '../state/cells';
import { flushesResults, flushesSources, Mode, roundingOf } from '../state/mode';
import { ROW_MASK } from '../state/register-file';
import type { Decoded } from './decoded';
import { noteIfFusible } from './fuse';
import { argumentText, bitsOf, type Code, specialize } from './generate';
import { type LanePart, type LanePlan, type LaneSource, Rest, WHOLE } from './lane-plan';
import type { Action } from './step';

const FORMATS: Readonly<Record<FloatType, FloatFormat>> = { f16: HALF, f32: SINGLE, f64: DOUBLE };
const FORMAT_NAMES: Readonly<Record<FloatType, string>> = { f16: 'HALF', f32: 'SINGLE', f64: 'DOUBLE' };
const INTEGER_RANGES: Readonly<Record<string, string>> = {
  i16: '-0x8000, 0x7fff',
  u16: '0, 0xffff',
  i32: '-0x80000000, 0x7fffffff',
  u32: '0, 0xffffffff',
};

function isFloat(type: string): type is FloatType {
  return type[0] === 'f';
}

function isVector({ source }: LaneSource): boolean {
  return source.cell >= Cell.FirstVector;
}

export function laneLoop(decoded: Decoded, operation: Operation, result: ValueType, plan: LanePlan): Action {
  const { gpu, mode } = decoded;
  let shape = `${gpu.generation} ${gpu.waveSize} ${mode} ${plan.flagTargets.length} ${plan.clamps} ${plan.scale}`;
  for (const { sources, field, rest } of plan.parts) {
    shape += ` ${field.offset} ${field.width} ${rest}`;
    for (const source of sources) shape += ` ${source.type}${sourceShape(source)}`;
  }
  const action = specialize(operation, decoded.operation, shape, plan, () =>
    new LoopWriter(decoded, operation, result).write(plan),
  );
  noteIfFusible(action, operation.compute, result, plan);
  return action;
}

function sourceShape(source: LaneSource): number {
  const flags = +isVector(source) | (+source.signExtends << 1) | (+source.isAbsolute << 2) | (+source.isNegated << 3);
  return flags | (source.field.offset << 4) | (source.field.width << 10);
}

/** The text of a source's values, and of its bits where it is a float, for working out a NaN. */
interface SourceText {
  readonly values: readonly string[];
  readonly floatBits?: string;
}

class LoopWriter {
  private readonly setUp = ['const { enable } = plan;'];
  private readonly beforeLoop = ['const { scalars, firstWord } = wave, words = allWords(), floats = allFloats();'];
  private readonly beforeHalf: string[] = [];
  private readonly inLane: string[] = [];
  private readonly mode: number;
  private names = 0;

  constructor(
    private readonly decoded: Decoded,
    private readonly operation: Operation,
    private readonly resultType: ValueType,
  ) {
    this.mode = decoded.mode;
  }

  write(plan: LanePlan): Code {
    // All parts read before any writes, since a source may be the destination.
    const sources = plan.parts.map((part, index) =>
      part.sources.map((source, position) => this.read(source, `plan.parts[${index}].sources[${position}].source`)),
    );
    const results = sources.map((texts) => this.evaluate(texts, plan));
    plan.parts.forEach((part, index) => this.store(part, `plan.parts[${index}].target`, results[index], plan));
    return { setUp: this.setUp, body: this.loop(plan), compute: this.roundedCompute() };
  }

  private loop({ flagTargets }: LanePlan): string[] {
    const halves = this.decoded.gpu.waveSize / 32;
    const writeFlags = flagTargets.map((_, index) => {
      const target = this.define(this.setUp, `plan.flagTargets[${index}]`);
      return halves === 1
        ? `scalars[${target}] = flags;`
        : `scalars[${target}] = lowFlags; scalars[${target} + 1] = flags;`;
    });
    const lane = (bit: string): string =>
      `{ const bit = ${bit}, lane = bit + 32 * half & 63; ${this.inLane.join('\n')} }`;
    return [
      ...this.beforeLoop,
      'let flags = 0, lowFlags = 0;',
      halves === 1 ? '{ const half = 0;' : 'for (let half = 0; half < 2; half++) { lowFlags = flags; flags = 0;',
      ...this.beforeHalf,
      'let lanes = scalars[enable + half];',
      // With every lane on, four at a time take less than half as long.
      'if (lanes === -1) for (let first = 0; first < 32; first += 4) {',
      ...[0, 1, 2, 3].map((position) => lane(`first + ${position}`)),
      `} else while (lanes !== 0) { const top = clz32(lanes) ^ 31; lanes ^= 1 << top; ${lane('top')} } }`,
      ...writeFlags,
    ];
  }

  private define(lines: string[], text: string): string {
    const name = `value${this.names++}`;
    lines.push(`const ${name} = ${text};`);
    return name;
  }

  /** The mask changes nothing, but tells the engine that the sums cannot overflow. */
  private rowIndex(cell: string): string {
    const row = this.define(this.setUp, `(${cell} - ${Cell.FirstVector}) * ${ROW_LENGTH}`);
    return `${this.define(this.beforeLoop, `firstWord + ${row} & ${ROW_MASK}`)} + lane | 0`;
  }

  private read(source: LaneSource, path: string): SourceText {
    const { type } = source;
    if (type === 'lane') return { values: ['lane'] };
    if (type === 'bit') {
      const mask = this.define(this.beforeHalf, `scalars[${this.define(this.setUp, `${path}.cell`)} + half]`);
      return { values: [`${mask} >>> bit & 1`] };
    }
    const lines = isVector(source) ? this.inLane : this.beforeLoop;
    const index = isVector(source) ? this.rowIndex(`${path}.cell`) : this.define(this.setUp, `${path}.cell`);
    const [low, high] = isVector(source)
      ? [`words[${index}]`, `words[(${index}) + ${ROW_LENGTH}]`]
      : [
          `(scalars[${index}] | ${this.define(this.setUp, `${path}.low`)})`,
          `(scalars[${index} + 1] | ${this.define(this.setUp, `${path}.high`)})`,
        ];
    const words = modifiedWords(source, type, low, high);
    const isPlainSingle = type === 'f32' && isVector(source) && source.field === WHOLE;
    const values = isPlainSingle
      ? [`${source.isNegated ? '-' : ''}${source.isAbsolute ? 'abs' : ''}(floats[${index}])`]
      : argumentText(type, ...words);
    return {
      values: values.map((value) => this.define(lines, this.flushesSource(type) ? flushText(value, type) : value)),
      floatBits: isFloat(type) ? `[${FORMAT_NAMES[type]}, ${words[0]}, ${type === 'f64' ? words[1] : 0}]` : undefined,
    };
  }

  private get obeysDenormalMode(): boolean {
    return !this.operation.selects || this.decoded.gpu.generation >= 9;
  }

  private flushesSource(type: ValueType): type is FloatType {
    if (!isFloat(type) || this.operation.keepsDenormalSources) return false;
    return this.operation.flushes?.includes(type) || (this.obeysDenormalMode && flushesSources(this.mode, type));
  }

  private flushesResult(type: FloatType): boolean {
    return this.operation.flushes?.includes(type) || (this.obeysDenormalMode && flushesResults(this.mode, type));
  }

  /** Gives the names of the result's value and, for a float, of the bits that stand for it if it is a NaN. */
  private evaluate(sources: readonly SourceText[], plan: LanePlan): readonly [value: string, nan?: string] {
    const type = this.resultType;
    const values = sources.flatMap((source) => source.values);
    let text = `compute(${values.join(', ')})`;
    if (!isFloat(type)) return [this.define(this.inLane, plan.clamps ? saturatedText(text, type) : text)];

    const floatBits = `[${sources.flatMap((source) => source.floatBits ?? []).join(', ')}]`;
    if (this.operation.selects && this.mode & Mode.IEEE) {
      text = `(${values.map((value) => `${value} !== ${value}`).join(' || ')}) && hasSignallingNan(${floatBits}) ? NaN : ${text}`;
    }
    const value = this.finishFloat(this.define(this.inLane, text), type, plan);
    return [
      value,
      this.define(this.inLane, `${value} === ${value} ? 0 : resultingNan(${FORMAT_NAMES[type]}, ${floatBits})`),
    ];
  }

  /** The output modifier, the overflow and denormal modes, and `clamp`. Storing the value rounds it. */
  private finishFloat(computed: string, type: FloatType, { scale, clamps }: LanePlan): string {
    let value = computed;
    const then = (text: string): string => (value = this.define(this.inLane, text));
    if (scale !== 1 && !(this.mode & Mode.IEEE) && flushesResults(this.mode, type)) then(`${value} * ${scale} + 0`);
    if (type === 'f16' && this.mode & Mode.SaturatesHalves) {
      then(`isFinite(${value}) ? saturate(${value}, -HALF.largest, HALF.largest) : ${value}`);
    }
    if (this.flushesResult(type)) {
      then(flushText(type === 'f32' ? `fround(${value})` : `roundTo(${value}, ${FORMAT_NAMES[type]})`, type));
    }
    if (clamps)
      then(`${this.mode & Mode.ClampsNan ? `!(${value} > 0)` : `${value} <= 0`} ? 0 : ${value} > 1 ? 1 : ${value}`);
    return value;
  }

  private store(part: LanePart, path: string, [value, nan]: readonly [string, string?], plan: LanePlan): void {
    const { inLane, resultType: type } = this;
    if (plan.flagTargets.length > 0) inLane.push(`flags |= ${type === 'bit' ? `+${value}` : 'extra.flag'} << bit;`);
    if (type === 'bit') return;
    const index = this.rowIndex(path);
    if (type === 'f32' && part.field === WHOLE) {
      inLane.push(`if (${value} === ${value}) floats[${index}] = ${value}; else words[${index}] = ${nan};`);
      return;
    }
    const toBits = isFloat(type) && `${FORMAT_NAMES[type].toLowerCase()}ToBits`;
    const bits = toBits ? `(${value} === ${value} ? ${toBits}(${value}) : ${nan})` : value;
    inLane.push(`words[${index}] = ${mergedText(part, bits, `words[${index}]`)};`);
    if (bitsOf(type) === 64) inLane.push(`words[(${index}) + ${ROW_LENGTH}] = extra.high;`);
  }

  /** Storing rounds to nearest, so for any other rounding the computation has to give a value that needs none. */
  private roundedCompute(): Compute {
    const { compute, terms } = this.operation;
    const type = this.resultType;
    if (!isFloat(type) || roundingOf(this.mode, type) === Rounding.NearestEven) return compute;
    const [format, rounding] = [FORMATS[type], roundingOf(this.mode, type)];
    if (terms) return (...values) => roundExactly(terms(...values), format, rounding);
    return (...values) => roundTo(compute(...values) as number, format, rounding);
  }
}

function flushText(value: string, type: FloatType): string {
  return `flush(${value}, ${FORMATS[type].smallestNormal})`;
}

function saturatedText(value: string, type: ValueType): string {
  if (type[0] === 'b') return value;
  return `saturate(${value}, ${INTEGER_RANGES[type] ?? unimplemented('clamp on a 64-bit integer')})`;
}

/** A source's words after its selection, and after abs and neg have changed the sign bit. */
function modifiedWords(source: LaneSource, type: ValueType, low: string, high: string): [string, string] {
  const { offset, width } = source.field;
  const selected =
    width === 32 ? low : `(${low} << ${32 - offset - width} ${source.signExtends ? '>>' : '>>>'} ${32 - width})`;
  const sign = 1 << (bitsOf(type) - 1);
  const withSign = (word: string): string =>
    `(${word}${source.isAbsolute ? ` & ${~sign}` : ''}${source.isNegated ? ` ^ ${sign}` : ''})`;
  return bitsOf(type) === 64 ? [selected, withSign(high)] : [withSign(selected), high];
}

function mergedText({ field: { offset, width }, rest }: LanePart, bits: string, old: string): string {
  if (width === 32) return `${bits} | 0`;
  if (rest === Rest.SignExtended) return `${bits} << ${32 - width} >> ${32 - width} << ${offset}`;
  const mask = ((1 << width) - 1) << offset;
  return `${bits} << ${offset} & ${mask}${rest === Rest.Zero ? '' : ` | ${old} & ${~mask}`}`;
}
