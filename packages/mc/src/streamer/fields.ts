import { fail, type SourceLocation } from '@wavesmith/support';
import { blame } from '../blame';
import { storeInteger } from '../elf/bytes';
import { Binding, type ElfSymbol, isSection, Placement, type Section, SectionFlag } from '../elf/model';
import { plainRelocation, Reference, type RelocationKind } from '../elf/relocations';
import type { Expression } from '../syntax/expression';
import { addIntegers, fitsInBits, type Integer } from '../syntax/integer';
import type { AssemblyTarget } from '../target';
import type { ObjectSymbols } from './object-symbols';
import type { Place } from './section-builder';
import type { AssemblySymbol, SymbolTable, Value } from './symbols';

export enum FieldUse {
  Data,
  Operand,
  Branch,
}

/** Bytes that wait for the value of an expression. */
export interface Field {
  readonly section: Section;
  readonly place: Place;
  readonly size: number;
  /** Or the relocation itself, where the target has chosen it. */
  readonly use: FieldUse | RelocationKind;
  /** Bound. */
  readonly expression: Expression;
  readonly location: SourceLocation | undefined;
}

export function checkFits(value: Integer, size: number): Integer {
  return fitsInBits(value, 8 * size) ? value : fail(`${value} does not fit in ${8 * size} bits`);
}

/** Stores the field's value, or adds a relocation to its section where only a linker can know it. */
export function resolveField(field: Field, target: AssemblyTarget, symbols: ObjectSymbols): void {
  const { section, size } = field;
  const { offset } = field.place;
  const value = symbols.table.evaluate(field.expression) ?? fail('this is neither a number nor an address');
  const { added, subtracted } = value;
  for (const symbol of [added, subtracted]) {
    if (symbol && !symbol.isDefined && (symbol.isTemporary || symbol === subtracted)) fail(describeUndefined(symbol));
  }
  if (!added && !subtracted && typeof field.use === 'object')
    return field.use.store(section.bytes, offset, value.constant);
  if (!added && !subtracted) return storeInteger(section.bytes, offset, size, checkFits(value.constant, size));
  if (!added || (subtracted && subtracted.section !== section))
    fail('only a label of this section can be subtracted here');

  const specifier = value.specifier ?? target.impliedSpecifier?.(added.name);
  const kind = chooseRelocation(field, { ...value, specifier }, target);
  const addend = subtracted ? addIntegers(value.constant, offset - subtracted.offset) : value.constant;
  if (isNeighbour(added, field) && kind.reference === Reference.Relative && !specifier && !kind.isLeftToLinker) {
    return kind.store(section.bytes, offset, addIntegers(addend, added.offset - offset));
  }
  if (field.use === FieldUse.Branch && !added.isDefined && added.binding === undefined) fail(describeUndefined(added));
  const relocation = target.relocatesAgainstLabels
    ? { symbol: symbols.include(added), addend }
    : relocationTo(added, addend, kind, symbols);
  if (target.storesAddendsInFields && !kind.isBranch)
    storeInteger(section.bytes, offset, size, checkFits(relocation.addend, size));
  else kind.store(section.bytes, offset, 0);
  const kept = target.storesAddendsInFields ? undefined : relocation.addend;
  section.relocations.push({
    offset,
    type: kind.type,
    symbol: relocation.symbol,
    addend: kept,
    location: field.location,
  });
}

/** From a branch's field to its target, unless only a linker can know it. */
export function distanceOf(field: Field, symbols: SymbolTable): Integer | undefined {
  const { added, constant = 0 } = blame(field.location, () => symbols.evaluate(field.expression)) ?? {};
  return added && isNeighbour(added, field) ? addIntegers(constant, added.offset - field.place.offset) : undefined;
}

/** A global symbol may be replaced by one from another file. */
function isNeighbour({ section, binding = Binding.Local }: AssemblySymbol, field: Field): boolean {
  return section === field.section && binding === Binding.Local;
}

function chooseRelocation(field: Field, { specifier, subtracted }: Value, target: AssemblyTarget): RelocationKind {
  const { relocations } = target;
  if (typeof field.use === 'object')
    return field.use.type && !subtracted ? field.use : fail('this operand cannot hold such an address');
  if (field.use === FieldUse.Branch) {
    if (specifier || subtracted) fail('a branch takes a label');
    return relocations.find(({ isBranch, size }) => isBranch && size === field.size)!;
  }
  if (specifier) {
    const kind = relocations.find((each) => each.specifier === specifier)!;
    return kind.size <= field.size ? kind : fail(`'@${specifier}' needs a field of ${kind.size} bytes`);
  }
  const isRelative = subtracted || (field.use === FieldUse.Operand && target.isRelativeOperand(field.expression));
  const kind = plainRelocation(relocations, isRelative ? Reference.Relative : Reference.Absolute, field.size);
  return kind ?? fail(`an address does not fit in ${8 * field.size} bits`);
}

/** A local label is reached from the start of its section, unless the linker has to tell it from its neighbours. */
function relocationTo(
  target: AssemblySymbol,
  addend: Integer,
  kind: RelocationKind,
  symbols: ObjectSymbols,
): { symbol: ElfSymbol; addend: Integer } {
  const { section = Placement.Undefined, binding = Binding.Local } = target;
  const isAnonymous =
    isSection(section) &&
    binding === Binding.Local &&
    kind.reference !== Reference.GlobalOffsetTable &&
    !(section.flags & SectionFlag.Merge && addend !== 0);
  if (!isAnonymous) return { symbol: symbols.include(target), addend };
  return { symbol: symbols.startOf(section), addend: addIntegers(addend, target.offset) };
}

function describeUndefined({ name }: AssemblySymbol): string {
  const [, number] = NUMBERED_LABEL.exec(name) ?? [];
  return number ? `no label '${number}' comes after this` : `the label '${name}' is not defined`;
}

const NUMBERED_LABEL = /^\.L(\d+)\$\d+$/;

/** The name of the nth `number:` label. */
export function numberedLabel(number: string, nth: number): string {
  return `.L${number}$${nth}`;
}
