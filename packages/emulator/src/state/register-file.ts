// The vector registers of all waves lie in one array that never changes. The engine then knows its address and length
// when it optimizes a lane loop, which makes the loop about a third faster.
import { fail } from '@wavesmith/support';
import { Cell, rowOf } from './cells';

/** Every row starts at an index that this mask leaves as it is. */
export const ROW_MASK = 2 ** 21 - 1;

export const WORDS_PER_WAVE = rowOf(Cell.Count);

/** Calling a function is how generated code gets at a constant. */
function constant<Value>(value: Value): () => Value {
  return () => value;
}

/** With room past the mask for the rows of a wave. Pages that no wave touches cost nothing. */
export const allWords = constant(new Int32Array(ROW_MASK + 1 + WORDS_PER_WAVE));
export const allFloats = constant(new Float32Array(allWords().buffer));

let used = 0;

/** Lends the registers of some waves, by the index of the first word. A callback of one launch may start another. */
export function withRegisters<Result>(waveCount: number, use: (first: number) => Result): Result {
  const first = used;
  if (first + waveCount * WORDS_PER_WAVE > ROW_MASK) fail('too many launches are running within one another');
  used += waveCount * WORDS_PER_WAVE;
  try {
    return use(first);
  } finally {
    used = first;
  }
}
