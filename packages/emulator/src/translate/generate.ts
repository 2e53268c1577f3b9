// Each ALU operation gets JavaScript of its own, in which the engine inlines the operation's `compute` and sees one type
// of value. All instructions of one operation and shape share that code, so a short launch compiles little, and a long
// one makes it hot at once. The text holds only numbers and names from the tables, and nothing from the user.
import * as floats from '../arithmetic/floats';
import { hasSignallingNan, resultingNan } from '../arithmetic/nan';
import { extra, saturate } from '../arithmetic/words';
import type { Compute, ValueType } from '../semantics/operation';
import { allFloats, allWords } from '../state/register-file';
import type { Action } from './step';

/** What generated text may name, besides `compute` and `plan`. */
const HELPERS = {
  ...floats,
  allWords,
  allFloats,
  extra,
  saturate,
  hasSignallingNan,
  resultingNan,
  abs: Math.abs,
  clz32: Math.clz32,
  fround: Math.fround,
  isFinite: Number.isFinite,
};

export interface Code {
  /** Runs once for each instruction, to read what it needs from `plan`. */
  readonly setUp: readonly string[];
  /** Runs at each execution, with `wave`. */
  readonly body: readonly string[];
  readonly compute: Compute;
}

type Maker = (plan: unknown) => Action;

const makers = new Map<unknown, Map<string, Maker>>();

/** `write` is called for the first plan of each `operation` and `shape`, which have to decide all that it writes. */
export function specialize(operation: object, name: string, shape: string, plan: unknown, write: () => Code): Action {
  let byShape = makers.get(operation);
  if (!byShape) makers.set(operation, (byShape = new Map()));
  const key = `${name} ${shape}`;
  let maker = byShape.get(key);
  if (!maker) byShape.set(key, (maker = compile(name, write())));
  return maker(plan);
}

function compile(name: string, { setUp, body, compute }: Code): Maker {
  const text = ['return (plan) => {', ...setUp, `return function ${name}(wave) {`, ...body, '}; };'].join('\n');
  const used = Object.entries({ ...HELPERS, compute }).filter(([helper]) => text.includes(helper));
  return new Function(...used.map(([helper]) => helper), text)(...used.map(([, value]) => value)) as Maker;
}

/** The arguments that `compute` takes for a source, from the text of its words. */
export function argumentText(type: ValueType, low: string, high: string): string[] {
  switch (type) {
    case 'f16':
      return [`halfFromBits(${low})`];
    case 'f32':
      return [`singleFromBits(${low})`];
    case 'f64':
      return [`doubleFromBits(${low}, ${high})`];
    case 'b16':
    case 'u16':
      return [`${low} & 0xffff`];
    case 'i16':
      return [`${low} << 16 >> 16`];
    case 'u32':
      return [`${low} >>> 0`];
    default:
      return bitsOf(type) === 64 ? [low, high] : [low];
  }
}

export function bitsOf(type: ValueType): number {
  return type === 'bit' ? 1 : Number(type.slice(1));
}
