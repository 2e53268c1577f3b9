import type { Def } from '@wavesmith/tablegen';
import { blame, checkEach } from '../model/blame';
import type { TargetModel } from '../model/target';
import { hasProperty } from './operations';
import { PatternReader } from './reader';
import type { Tree } from './tree';

export interface PatternModel {
  readonly def: Def;
  /** The left side in each order that its commutative operations allow. */
  readonly matches: readonly Tree[];
  readonly result: Tree;
  /** Its own, and those of the instructions that it emits. */
  readonly predicates: readonly Def[];
  readonly isScalar: boolean;
  readonly size: number;
}

/** The patterns of one class by the operation at their root, the best first. */
export function readPatterns(target: TargetModel, className: 'Rewrite' | 'Pat'): Map<Def, PatternModel[]> {
  const byRoot = new Map<Def, PatternModel[]>();
  const patterns = checkEach(target.records.derivedFrom(className), (def) => readPattern(def, target));
  for (const pattern of patterns.sort((first, second) => second.size - first.size)) {
    const root = pattern.matches[0].def!;
    byRoot.set(root, [...(byRoot.get(root) ?? []), pattern]);
  }
  checkEach(patterns, (pattern) => checkReachable(pattern, byRoot.get(pattern.matches[0].def!)!));
  return byRoot;
}

function readPattern(def: Def, target: TargetModel): PatternModel {
  const { match, result } = new PatternReader(def, target).read();
  const emitted = [...result.walk()].filter(({ kind }) => kind === 'instruction').map((tree) => tree.def!);
  return {
    def,
    matches: commute(match),
    result,
    predicates: [...new Set([def, ...emitted].flatMap((needy) => needy.defs('Predicates')))],
    isScalar: def.optionalBit('isScalar') === true,
    size: sizeOf(match) + def.int('AddedComplexity'),
  };
}

/** How much a left side asks for. */
function sizeOf(match: Tree): number {
  const weights: Partial<Record<Tree['kind'], number>> = { operation: 3, complex: 3, literal: 5 };
  const trees = [...match.walk()];
  const names = trees.flatMap((tree) => tree.names);
  const repeats = names.length - new Set(names).size;
  return trees.reduce((sum, tree) => sum + (weights[tree.kind] ?? 0) + checksOf(tree).length, repeats);
}

/** The fragments around a tree that test something, rather than just abbreviate. */
export function checksOf(tree: Tree): Def[] {
  return tree.conditions.filter(
    (fragment) =>
      fragment.string('Test') !== '' ||
      fragment.int('MemoryBytes') + fragment.int('MinAlignment') > 0 ||
      fragment.list('Range').length + fragment.list('AddressSpaces').length > 0,
  );
}

function commute(match: Tree): Tree[] {
  const names = [...match.walk()].flatMap((tree) => tree.names);
  const isConstant = ({ kind, def }: Tree): boolean => kind === 'literal' || def?.name === 'constant';
  const isFree = (tree: Tree): boolean =>
    tree.kind === 'variable' &&
    checksOf(tree).length === 0 &&
    names.indexOf(tree.names[0]) === names.lastIndexOf(tree.names[0]);
  const orders = (tree: Tree): Tree[] => {
    const choices = tree.children.reduce<Tree[][]>(
      (lists, child) => orders(child).flatMap((order) => lists.map((list) => [...list, order])),
      [[]],
    );
    const [first, second] = tree.children;
    // A constant is always second already.
    const swaps =
      tree.kind === 'operation' &&
      hasProperty(tree.def!, 'Commutative') &&
      !isConstant(second) &&
      !(isFree(first) && isFree(second));
    const swapped = swaps ? choices.map(([left, right, ...rest]) => [right, left, ...rest]) : [];
    return [...choices, ...swapped].map((children) => tree.withChildren(children));
  };
  const all = orders(match);
  return all.filter((order, index) => !all.slice(0, index).some((earlier) => covers(earlier, order, new Map())));
}

function checkReachable(pattern: PatternModel, rivals: readonly PatternModel[]): void {
  const hider = rivals
    .slice(0, rivals.indexOf(pattern))
    .find(
      (rival) =>
        rival.isScalar === pattern.isScalar &&
        rival.predicates.every((predicate) => pattern.predicates.includes(predicate)) &&
        pattern.matches.every((match) => rival.matches.some((general) => covers(general, match, new Map()))),
    );
  if (hider === undefined) return;
  blame(pattern.def, 'this pattern can never apply: another takes all that it matches', {
    others: [[hider.def, 'this one comes first']],
  });
}

/** Whether all that fits `special` fits `general`. `seen` has what each of the general tree's names stood for. */
function covers(general: Tree, special: Tree, seen: Map<string, Tree>): boolean {
  if (general.width.bits !== undefined && general.width.bits !== special.width.bits) return false;
  if (!checksOf(general).every((check) => special.conditions.includes(check))) return false;
  for (const name of general.names) {
    const earlier = seen.get(name);
    if (earlier && !earlier.names.some((known) => special.names.includes(known))) return false;
    seen.set(name, special);
  }
  if (general.kind === 'variable') return true;
  if (general.def?.name === 'constant' && special.kind === 'literal') return true;
  if (general.kind !== special.kind || general.def !== special.def || general.literal !== special.literal) return false;
  if (special.isShared && !general.isShared) return false;
  return (
    general.children.length === special.children.length &&
    general.children.every((child, index) => covers(child, special.children[index], seen))
  );
}
