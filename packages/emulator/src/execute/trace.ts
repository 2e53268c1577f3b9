import { Cell, cellName, ROW_LENGTH, rowOf } from '../state/cells';
import type { Wave } from '../state/wave';
import type { Position } from './error';

export interface RegisterChange {
  /** Such as `v3` or `vcc_lo`. */
  readonly register: string;
  /** Its new value: one word for a scalar register, and one for each lane of a vector register. */
  readonly values: readonly number[];
}

/** One instruction that a wave has executed. */
export interface TraceEntry extends Position {
  /** Such as `saxpy+0x2c`. */
  readonly place: string;
  readonly text: string;
  readonly waveSize: number;
  /** Before the instruction. */
  readonly exec: bigint;
  readonly changes: readonly RegisterChange[];
}

/** Runs an action, and gives the registers whose values it changed. */
export function recordChanges(wave: Wave, vectorCount: number, action: () => void): RegisterChange[] {
  const scalars = wave.scalars.slice();
  const words = wave.words.slice(0, vectorCount * ROW_LENGTH);
  const { mode } = wave;
  action();
  const changes: RegisterChange[] = mode === wave.mode ? [] : [{ register: 'mode', values: [wave.mode >>> 0] }];
  const record = (cell: number, now: Int32Array): void => {
    const register = cellName(cell);
    if (register) changes.push({ register, values: Array.from(now, (word) => word >>> 0) });
  };
  for (let cell = Cell.FirstVector; cell < Cell.FirstVector + vectorCount; cell++) {
    const row = wave.words.subarray(rowOf(cell), rowOf(cell) + wave.size);
    if (row.some((word, lane) => word !== words[rowOf(cell) + lane])) record(cell, row);
  }
  scalars.forEach((word, cell) => word === wave.scalars[cell] || record(cell, wave.scalars.subarray(cell, cell + 1)));
  return changes;
}

/** One line, without its ending. A vector register shows its lanes in order, with `×N` for a run of equal ones. */
export function formatTraceEntry({ workgroup, wave, place, text, waveSize, exec, changes }: TraceEntry): string {
  const effects = changes.map(
    ({ register, values }) => `${register}=${values.length === 1 ? hex(values[0]) : `[${runsOf(values)}]`}`,
  );
  const mask = exec.toString(16).padStart(waveSize / 4, '0');
  return `group ${workgroup.join()} wave ${wave}  ${place.padEnd(10)} exec=${mask}  ${text.padEnd(48)} ${effects.join(' ')}`.trimEnd();
}

function hex(word: number): string {
  return `0x${word.toString(16)}`;
}

function runsOf(values: readonly number[]): string {
  const starts = [...values.keys()].filter((lane) => values[lane] !== values[lane - 1]);
  const lengthOf = (run: number): number => (starts[run + 1] ?? values.length) - starts[run];
  return starts.map((lane, run) => hex(values[lane]) + (lengthOf(run) > 1 ? `×${lengthOf(run)}` : '')).join(' ');
}
