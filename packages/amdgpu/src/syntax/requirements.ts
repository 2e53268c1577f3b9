import { processors } from '../generated/features';
import { createGpu, type Gpu } from '../gpu';

const MOST_NAMES = 4;

/** Says which GPUs have an instruction that this one lacks, given the predicates of each of its encodings. */
export function describeRequirement(gpu: Gpu, conditions: readonly (readonly number[])[]): string {
  const names = processors.map(({ name }) => name).filter((name) => !name.includes('generic'));
  const has = names.map((processor) => {
    const other = createGpu({ triple: gpu.triple, processor });
    return conditions.some((predicates) => predicates.every((predicate) => other.satisfies(predicate)));
  });
  const ranges: string[] = [];
  for (let first = has.indexOf(true); first >= 0;) {
    const end = has.indexOf(false, first);
    if (end < 0) ranges.push(`${names[first]} or later`);
    else ranges.push(end === first + 1 ? names[first] : `${names[first]} to ${names[end - 1]}`);
    first = end < 0 ? -1 : has.indexOf(true, end);
  }
  if (ranges.length === 0 || has[names.indexOf(gpu.processor)]) return 'needs a feature that is turned off';
  return `needs ${ranges.slice(0, MOST_NAMES).join(', or ')}`;
}
