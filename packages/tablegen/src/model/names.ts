import type { Numbered } from '../store/numbering';
import type { Position } from '../syntax/source-map';
import type { Field, Shape } from './shape';
import type { Class, Multiclass, Template } from './templates';
import type { Term } from './terms';
import type { Type } from './types';

/** What an identifier means in a scope that is open now. */
export interface Local {
  readonly name: Name;
  readonly value: Term;
  /** Where its name is declared. The implicit `NAME` has no place. */
  readonly position: Position | undefined;
  /** How many scopes were open when it was declared. */
  readonly depth: number;
  readonly hidden: Local | undefined;
  isUsed: boolean;
}

/** An interned identifier. It holds its own meanings, so that one hash look-up serves them all. */
export class Name implements Numbered {
  storedAs = -1;
  class: Class | undefined = undefined;
  multiclass: Multiclass | undefined = undefined;
  typeAlias: Type | undefined = undefined;
  /** A def, defset or top-level defvar. A def is entered when it is first used. */
  global: Term | undefined = undefined;
  local: Local | undefined = undefined;
  /** The fields of this name, one for each type that it was declared with. */
  fields: Field[] | undefined = undefined;
  /** The needs of all variables with this name. An iterator also replaces a field that it is named after. */
  roles = 0;

  /** The last shape that was searched for this name, and the answer. */
  lastShape: Shape | undefined = undefined;
  lastSlot = -1;
  /** The frame that last read the field of this name, and what it got; undefined while it is being evaluated. */
  readBy = 0;
  readValue: Term | undefined = undefined;

  constructor(
    readonly text: string,
    /** For a template argument, its class or multiclass and its place among the arguments. */
    readonly owner: Template | undefined = undefined,
    readonly index = -1,
  ) {}
}
