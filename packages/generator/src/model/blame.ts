// Reports mistakes in a description at the .td lines that made them.
import { type Diagnostic, DiagnosticError, note } from '@wavesmith/support';
import type { Def } from '@wavesmith/tablegen';

/** More errors than this are nearly always echoes of the first. */
const ERROR_LIMIT = 20;

export interface BlameOptions {
  /** The field at fault. A note shows where it was set. */
  readonly field?: string;
  /** Other records that take part, each with the text of its note. */
  readonly others?: readonly (readonly [Def, string])[];
}

/** Throws an error at the line that declares the record: the outermost `defm`, if there is one. */
export function blame(def: Def, message: string, options?: BlameOptions): never {
  throw new DiagnosticError([diagnose(def, message, options)]);
}

export function diagnose(def: Def, message: string, { field, others = [] }: BlameOptions = {}): Diagnostic {
  const location = def.declaration;
  const notes = others.map(([other, text]) => note(text, other.declaration));
  if (field !== undefined && def.has(field) && !isSameLine(def.locationOf(field), location)) {
    notes.push(note(`'${field}' is set here`, def.locationOf(field)));
  }
  if (def.instantiations.length > 0) notes.push(note(`'${def.name}' comes from this def`, def.location));
  return { severity: 'error', message, location, notes };
}

function isSameLine(first: Def['location'], second: Def['location']): boolean {
  return (
    first.file === second.file && first.file.position(first.offset).line === first.file.position(second.offset).line
  );
}

/** As `items.map(check)`, but it goes on after a mistake and throws all of them together. */
export function checkEach<Item, Result>(
  items: readonly Item[],
  check: (item: Item, index: number) => Result,
): Result[] {
  const results: Result[] = [];
  const errors: Diagnostic[] = [];
  for (let index = 0; index < items.length && errors.length < ERROR_LIMIT; index++) {
    try {
      results.push(check(items[index], index));
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      errors.push(...error.diagnostics.filter((added) => !errors.some((known) => isSameError(known, added))));
    }
  }
  if (errors.length > 0) throw new DiagnosticError(errors.slice(0, ERROR_LIMIT));
  return results;
}

/** One line that makes many records is blamed once. */
function isSameError({ location, message }: Diagnostic, other: Diagnostic): boolean {
  if (location === undefined) return message === other.message;
  return location.file === other.location?.file && location.offset === other.location.offset;
}
