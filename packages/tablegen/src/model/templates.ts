import type { Numbered } from '../store/numbering';
import { NO_STEPS } from '../store/step-log';
import type { Position } from '../syntax/source-map';
import { Name } from './names';
import type { Draft } from './record';
import { makeVariable, Need, type Term, type VariableTerm } from './terms';
import { STRING, Type, TypeKind } from './types';

export interface Parameter {
  /** As written; the variable's name is qualified, as in `Class:arg`. */
  readonly name: Name;
  readonly variable: VariableTerm;
  readonly position: Position;
  readonly hasKeyword: boolean;
  readonly isRequired: boolean;
}

/** The place of the implicit `NAME` in an array of arguments. The declared ones follow it. */
export const NAME_ARGUMENT = 0;

/** What takes template arguments. */
export class Template implements Numbered {
  storedAs = -1;
  readonly parameters: Parameter[] = [];
  /** The array of arguments that holds before any is given. */
  readonly defaults: (Term | undefined)[] = [undefined];
  readonly nameVariable: VariableTerm;

  constructor(
    readonly name: string,
    readonly need: Need.ClassArgument | Need.MulticlassArgument,
  ) {
    this.nameVariable = this.variableFor('NAME', STRING, NAME_ARGUMENT);
  }

  variableFor(name: string, type: Type, index: number): VariableTerm {
    const qualified = `${this.name}${this.need === Need.ClassArgument ? ':' : '::'}${name}`;
    return makeVariable(new Name(qualified, this, index), type, this.need);
  }
}

/** A class is compiled once, to a record whose open slots wait for its arguments. */
export class Class extends Template {
  readonly type: Type = new Type(TypeKind.Record, this.name, 0, undefined, [this]);

  constructor(
    name: string,
    /** Its place among the classes. */
    readonly index: number,
    readonly body: Draft,
  ) {
    super(name, Need.ClassArgument);
  }
}

/** A multiclass is compiled once, to a flat list of entries that wait for its arguments. */
export class Multiclass extends Template {
  readonly entries: Entry[] = [];

  constructor(name: string) {
    super(name, Need.MulticlassArgument);
  }
}

export type Entry = Draft | Loop | Check;

/** A `foreach`, or a branch of an `if` as a loop over one element or none. */
export class Loop {
  readonly entries: Entry[] = [];

  constructor(
    readonly position: Position,
    readonly iterator: Name | undefined,
    readonly list: Term,
  ) {}
}

/** An `assert`, or without a condition a `dump`. */
export class Check {
  constructor(
    readonly position: Position,
    readonly condition: Term | undefined,
    readonly message: Term,
    /** Outside a record, the `defm`s that made it. */
    public trail = NO_STEPS,
  ) {}
}
