import type { Frame } from '../evaluation/frame';
import type { Term, VariableTerm } from './terms';
import type { Type } from './types';

/** Gives the result, or undefined while the operands are not known well enough. */
export type Fold = (first: Term, second: Term, third: Term, type: Type, frame: Frame) => Term | undefined;

/** Which operands are evaluated. Class calls in the others make no records, so this shows in the output. */
export enum Strategy {
  All,
  /** Only the chosen branch, once the first operand is known. */
  Branch,
  /** Not the second, when the first decides the result. */
  ShortCircuit,
  /** The third is a body with variables of its own. */
  Binder,
}

/** How an operation that is still unresolved is printed. */
export enum Notation {
  /** `!name(a, b)` */
  Call,
  /** `!name<result type>(a, b)` */
  TypedCall,
  /** `!name<T>(a)`, where the second operand is an empty list of T. */
  Query,
  /** `a[b]` */
  Index,
  /** `a...b` */
  Range,
  /** `!cond(a: b)`, where the first operand is a list of conditions and values in turn. */
  Clauses,
}

export interface Operator {
  readonly name: string;
  readonly arity: number;
  readonly fold: Fold;
  readonly strategy: Strategy;
  readonly notation: Notation;
  /** What it waits for besides its operands. */
  readonly needs: number;
  /** For a short circuit, the first operand that is also the result. */
  readonly absorbs: number | undefined;
  /** For a binder, its variables and their bit among the needs. */
  readonly variables: readonly VariableTerm[];
  readonly binds: number;
}

export function defineOperator(name: string, arity: number, fold: Fold, traits: Partial<Operator> = {}): Operator {
  const { strategy = Strategy.All, notation = Notation.Call, needs = 0, absorbs, variables = [], binds = 0 } = traits;
  return { name, arity, fold, strategy, notation, needs, absorbs, variables, binds };
}
