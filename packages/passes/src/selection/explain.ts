import { type Diagnostic, note } from '@wavesmith/support';
import type { Target } from '@wavesmith/machine';
import type { Node } from '../dataflow/node';
import type { OperationTable } from '../dataflow/operations';
import type { Matcher, Pattern } from '../patterns/pattern-set';
import { ANY, type Shape } from '../patterns/shapes';

const PATTERNS_SHOWN = 3;

export interface Vocabulary {
  readonly operations: OperationTable;
  predicateName(predicate: number): string;
}

export function describeNode(node: Node, { operations }: Vocabulary): string {
  const widths = node.inputs.map((input) => input.width).join(', ');
  return `'${operations.name(node.op)}' (${widths === '' ? 'no' : widths} bits in, ${node.width} out)`;
}

/** Says, for the patterns that came nearest to selecting a node, which check each failed. */
export function explainFailure(
  matcher: Matcher,
  node: Node,
  patterns: readonly Pattern[],
  target: Target,
  vocabulary: Vocabulary,
): Diagnostic[] {
  const misses = patterns.map(({ source, match, isScalar, requires = [] }) => {
    const miss = (distance: number, reason: string): { distance: number; text: string } => ({
      distance,
      text: `the pattern at ${source} ${reason}`,
    });
    if (!matcher.matches(match, node)) {
      return miss(matcher.failedNode === node ? 3 : 2, mismatch(matcher.failedShape!, matcher.failedNode!, vocabulary));
    }
    if (isScalar && node.isVector) return miss(1, 'is only for a value that all lanes share');
    const missing = requires.filter((predicate) => !target.satisfies(predicate)).map(vocabulary.predicateName);
    return miss(0, `needs ${missing.join(' and ')}, which ${target.processor} lacks`);
  });
  misses.sort((first, second) => first.distance - second.distance);
  return [...new Set(misses.map(({ text }) => text))].slice(0, PATTERNS_SHOWN).map((text) => note(text));
}

function mismatch(shape: Shape, node: Node, { operations }: Vocabulary): string {
  const found = `'${operations.name(node.op)}'`;
  if (shape.width !== ANY && shape.width !== node.width)
    return `wants ${shape.width} bits where ${found} has ${node.width}`;
  if (shape.op !== ANY && shape.op !== node.op) return `wants '${operations.name(shape.op)}' in place of ${found}`;
  if (shape.literal !== undefined) return `wants the constant ${shape.literal}`;
  const check = shape.splitter ?? shape.tests.find((test) => !test(node));
  if (check === undefined) return `cannot take in ${found}, which is needed elsewhere`;
  return `has a check${check.name === '' ? '' : ` '${check.name}'`} that ${found} fails`;
}
