import type { Def, Records } from '@wavesmith/tablegen';
import { TargetModel } from '../model/target';
import { checksOf, type PatternModel, readPatterns } from '../patterns/model';
import type { Tree } from '../patterns/tree';

const SHIFTS = ['shl', 'srl', 'sra'];

/**
 * The `NeededOperations` of a machine that nothing takes in every case, such as `udiv (64 bits)`, and the sizes of
 * load and store that it lacks. A description with no `Cpu` needs none.
 */
export function unselectableOperations(records: Records): string[] {
  if (!records.hasClass('Cpu')) return [];
  const target = new TargetModel(records);
  const tables = [readPatterns(target, 'Rewrite'), readPatterns(target, 'Pat')];
  const matchesOf = (operation: Def): Tree[] =>
    tables.flatMap((table) => table.get(operation) ?? []).flatMap(({ matches }: PatternModel) => matches);
  const isCovered = (operation: Def, width: number): boolean =>
    matchesOf(operation).some((match) => takesAll(match, width)) ||
    records
      .derivedFrom('RuntimeFunction')
      .some((def) => def.def('Op') === operation && [0, def.defs('Inputs').at(-1)!.int('Size')].includes(width));

  const operations = records.derivedFrom('NeededOperations').flatMap((needs) =>
    needs.defs('Operations').flatMap((operation) => {
      const missing = needs.ints('Widths').filter((width) => !isCovered(operation, width));
      if (missing.length === 0) return [];
      return missing.length === needs.ints('Widths').length
        ? operation.name
        : `${operation.name} (${missing.join()} bits)`;
    }),
  );
  const wordBits = target.registerFile.classes.of(records.derivedFrom('Cpu')[0].def('Registers')).sizeInBits;
  const accesses = ['load', 'store'].flatMap((name) =>
    [1, 2, 4, 8]
      .filter(
        (bytes) => bytes * 8 <= wordBits && !matchesOf(records.def(name)!).some((match) => accessesAll(match, bytes)),
      )
      .map((bytes) => `${name} (${bytes * 8} bits)`),
  );
  return [...operations, ...accesses];
}

/** A count of bits is always a constant. */
function isFree(tree: Tree, parent: Tree): boolean {
  const isCount = parent.def?.name === 'sext_inreg' && tree.def?.name === 'constant';
  return (tree.kind === 'variable' || isCount) && checksOf(tree).length === 0;
}

function takesAll(match: Tree, width: number): boolean {
  const { children, def } = match;
  const names = children.flatMap((child) => child.names);
  const sized = SHIFTS.includes(def!.name) ? children[0] : children.at(-1);
  const isGeneral = checksOf(match).length === 0 && children.every((child) => isFree(child, match));
  return isGeneral && new Set(names).size === names.length && (width === 0 || (sized?.width.bits ?? width) === width);
}

function accessesAll(match: Tree, bytes: number): boolean {
  return (
    match.children.every((child) => isFree(child, match)) &&
    checksOf(match).every((check) => check.int('MemoryBytes') === bytes)
  );
}
