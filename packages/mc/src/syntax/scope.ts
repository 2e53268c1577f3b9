import { type Expression, symbolExpression } from './expression';
import type { Integer } from './integer';

/** A function that a target adds to expressions, such as `max(a, b)`. */
export interface ExpressionFunction {
  readonly name: string;
  /** How many arguments it takes; one or more, if this is absent. */
  readonly arity?: number;
  apply(values: readonly bigint[]): bigint;
}

/** What names mean at this point of the input. */
export interface SymbolScope {
  /** The value of a name that is set to a constant, or else a reference. Also takes `.`, `1f` and `1b`, which may fail. */
  resolve(name: string): Expression | undefined;
  /** The value, if the labels defined so far give it. */
  evaluate(expression: Expression): Integer | undefined;
  findFunction(name: string): ExpressionFunction | undefined;
  /** Whether `symbol@specifier` means something on this target. */
  isSpecifier(specifier: string): boolean;
}

/** For an instruction that stands alone. */
export const UNBOUND_SYMBOLS: SymbolScope = {
  resolve: (name) => symbolExpression(name),
  evaluate: () => undefined,
  findFunction: () => undefined,
  isSpecifier: () => true,
};
