import type { PhysicalRegister, Target } from '@wavesmith/machine';
import { didYouMean } from '@wavesmith/support';
import { type Scanner, Token } from '../syntax/scanner';

/** A row of a generated `NamedValues` table. */
export interface NamedValue {
  readonly name: string;
  readonly value: number;
  readonly predicates?: readonly number[];
}

export interface NamedRegister extends NamedValue {
  readonly register: PhysicalRegister;
  readonly aliases?: readonly string[];
}

export function availableOn<Row extends NamedValue>(target: Target, rows: readonly Row[]): Row[] {
  return rows.filter(({ predicates = [] }) => predicates.every((predicate) => target.satisfies(predicate)));
}

/** The names of a table that one processor has, both ways. */
export class Vocabulary {
  private readonly values = new Map<string, number>();
  private readonly names = new Map<number, string>();

  constructor(
    private readonly target: Target,
    private readonly rows: readonly NamedValue[],
    /** For errors, such as `hardware register`. */
    readonly noun: string,
  ) {
    for (const { name, value } of availableOn(target, rows)) {
      this.values.set(name, value);
      if (!this.names.has(value)) this.names.set(value, name);
    }
  }

  nameOf(value: number): string | undefined {
    return this.names.get(value);
  }

  valueOf(name: string): number | undefined {
    return this.values.get(name);
  }

  /** Whether any processor has the name. */
  knows(name: string): boolean {
    return this.values.has(name) || this.rows.some((row) => row.name === name);
  }

  /** Reads one of the names. */
  parse(scanner: Scanner): number {
    if (!scanner.at(Token.Name)) scanner.failExpected(`the name of the ${this.noun}`);
    const value = this.values.get(scanner.spelling) ?? scanner.fail(this.explain(scanner.spelling));
    scanner.next();
    return value;
  }

  /** Why a name has no value. */
  explain(name: string): string {
    if (this.knows(name)) return `${this.target.processor} does not have the ${this.noun} '${name}'`;
    return `unknown ${this.noun} '${name}'${didYouMean(name, this.values.keys())}`;
  }
}
