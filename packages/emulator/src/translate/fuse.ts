// Joins a run of plain integer instructions into one loop over the lanes, in which values stay in the host's registers.
// For `v_xor_b32 v1, s2, v0` and `v_add_u32 v1, v1, v0`, in essence:
//
//   const value0 = scalars[2];
//   for (each active lane) {
//     const value1 = words[lane], value2 = compute0(value0, value1) | 0, value3 = compute1(value2, value1) | 0;
//     words[lane + 64] = value3;
//   }
import type { Compute, ValueType } from '../semantics/operation';
import { Cell, rowOf } from '../state/cells';
import { allWords, ROW_MASK } from '../state/register-file';
import type { Wave } from '../state/wave';
import { argumentText } from './generate';
import { type LanePlan, type LaneSource, WHOLE } from './lane-plan';
import type { Action } from './step';

/** In each active lane, it makes one word of some others, and does nothing else. */
interface WordOperation {
  readonly compute: Compute;
  readonly sources: readonly LaneSource[];
  readonly target: number;
}

const operations = new WeakMap<Action, WordOperation>();

function isWord(type: ValueType | 'lane'): boolean {
  return type === 'b32' || type === 'i32' || type === 'u32';
}

/** Lets `fuse` take the action of a plan, if that is plain enough. */
export function noteIfFusible(action: Action, compute: Compute, result: ValueType, plan: LanePlan): void {
  const { parts, enable, flagTargets, clamps } = plan;
  if (!isWord(result) || parts.length > 1 || enable !== Cell.EXEC || flagTargets.length > 0 || clamps) return;
  const { sources, target, field } = parts[0];
  const isPlain = (source: LaneSource): boolean =>
    isWord(source.type) && source.field === WHOLE && !source.isAbsolute && !source.isNegated;
  if (field === WHOLE && target >= Cell.FirstVector && sources.every(isPlain))
    operations.set(action, { compute, sources, target });
}

export function isFusible(action: Action): boolean {
  return operations.has(action);
}

let fusedCount = 0;

export function fuse(actions: readonly Action[]): (wave: Wave) => void {
  const run = actions.map((action) => operations.get(action)!);
  const [beforeLoop, inLane]: string[][] = [[], []];
  const define = (lines: string[], text: string): string => {
    const name = `value${beforeLoop.length + inLane.length}`;
    lines.push(`const ${name} = ${text};`);
    return name;
  };
  /** By cell, the name of its latest value. */
  const values = new Map<number, string>();
  const read = ({ source: { cell, low } }: LaneSource): string => {
    if (cell === Cell.Zero) return `(${low | 0})`;
    if (!values.has(cell))
      values.set(
        cell,
        cell < Cell.FirstVector ? define(beforeLoop, `scalars[${cell}]`) : define(inLane, `words[at + ${rowOf(cell)}]`),
      );
    return values.get(cell)!;
  };
  run.forEach(({ sources, target }, index) => {
    const given = sources.flatMap((source) => argumentText(source.type as ValueType, read(source), ''));
    values.set(target, define(inLane, `compute${index}(${given.join(', ')}) | 0`));
  });
  const text = [
    ...run.map((_, index) => `const compute${index} = run[${index}].compute;`),
    // Equal texts would share what the engine learns of their calls.
    `return function fused${fusedCount++}(wave) { const { scalars, firstWord, size } = wave, words = allWords();`,
    ...beforeLoop,
    `for (let lane = 0; lane < size; lane++) { if ((scalars[${Cell.EXEC} + (lane >> 5)] >> lane & 1) === 0) continue;`,
    `const at = firstWord + lane & ${ROW_MASK};`,
    ...inLane,
    ...[...new Set(run.map(({ target }) => target))].map((cell) => `words[at + ${rowOf(cell)}] = ${values.get(cell)};`),
    '} };',
  ];
  return new Function('run', 'allWords', text.join('\n'))(run, allWords) as (wave: Wave) => void;
}
