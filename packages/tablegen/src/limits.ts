import { raise } from './problem';

/** Input beyond these is refused. Each is far above what LLVM's own descriptions need. */
export const LIMITS = {
  /** Values within values, and statements within statements. */
  nesting: 5_000,
  includeDepth: 200,
  includes: 100_000,
  /** Class calls in progress at once. */
  callDepth: 10_000,
  /** Elements of a list, arguments of a dag, or bits of a value. */
  elements: 1 << 21,
  stringBytes: 1 << 26,
  /** Records made, counting the unfinished ones in multiclasses and loops. */
  records: 1 << 21,
  /** Turns of `foreach`, `!foreach`, `!filter` and `!foldl` in all. */
  iterations: 1 << 26,
  /** The values of all defs and the histories of all records, as they are packed. */
  storedBytes: 1 << 29,
  printedRecordBytes: 1 << 30,
  errors: 20,
  /** Failures that an editor's analysis goes past. */
  toleratedErrors: 200,
} as const;

export function checkLimit(count: number, limit: number, what: string, position?: number): void {
  if (count > limit) raise(`too many ${what}: the limit is ${limit}`, position);
}
