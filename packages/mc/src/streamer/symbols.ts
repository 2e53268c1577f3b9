import { fail } from '@wavesmith/support';
import { Binding, type Placement, type Section, SymbolType, Visibility } from '../elf/model';
import {
  dividesByZero,
  type Expression,
  isConstant,
  type Operation,
  operation,
  type SymbolExpression,
} from '../syntax/expression';
import { addIntegers, type Integer, toInteger } from '../syntax/integer';
import type { Place } from './section-builder';

export class AssemblySymbol implements Place {
  /** Until it is stated: local if the symbol is defined, and global if not. */
  binding: Binding | undefined = undefined;
  type = SymbolType.None;
  visibility = Visibility.Default;
  size = 0;
  isLabel = false;
  /** Where a label or a common symbol lies, if the streamer lays out bytes. */
  section: Section | Placement | undefined = undefined;
  offset = 0;
  gapsBefore = 0;
  /** What a variable is set to, bound. */
  expression: Expression | undefined = undefined;
  /** Whether a bound expression holds this symbol, which must then keep its meaning. */
  isBound = false;
  /** Set by the assembler itself, and not by its input. */
  isPredefined = false;

  constructor(readonly name: string) {}

  get isDefined(): boolean {
    return this.isLabel || this.expression !== undefined;
  }

  /** Such a symbol is left out of the object. */
  get isTemporary(): boolean {
    return this.isPredefined || (this.name.startsWith('.L') && (this.binding ?? Binding.Local) === Binding.Local);
  }
}

/** `added@specifier - subtracted + constant`: the most that a relocation can express. */
export interface Value {
  readonly constant: Integer;
  readonly added?: AssemblySymbol;
  readonly specifier?: string;
  readonly subtracted?: AssemblySymbol;
}

interface BoundSymbol extends SymbolExpression {
  readonly symbol: AssemblySymbol;
}

/** How deep evaluation may go, through expressions and the variables that they name. */
const MAX_EVALUATION_DEPTH = 2000;

export class SymbolTable {
  private readonly symbols = new Map<string, AssemblySymbol>();
  private readonly evaluator = new Evaluator('settled');
  private readonly constantFolder = new Evaluator('none');

  [Symbol.iterator](): Iterator<AssemblySymbol> {
    return this.symbols.values();
  }

  find(name: string): AssemblySymbol | undefined {
    return this.symbols.get(name);
  }

  get(name: string): AssemblySymbol {
    let symbol = this.symbols.get(name);
    if (symbol === undefined) this.symbols.set(name, (symbol = new AssemblySymbol(name)));
    return symbol;
  }

  defineLabel(name: string): AssemblySymbol {
    const symbol = this.get(name);
    if (symbol.isDefined) fail(`the symbol '${name}' is already defined`);
    symbol.isLabel = true;
    this.forgetValues();
    return symbol;
  }

  /** A variable may be set again. Earlier uses keep the value that it had, or else take its first. */
  assign(name: string, expression: Expression): void {
    const bound = this.bind(expression);
    let symbol = this.get(name);
    if (symbol.isLabel) fail(`the symbol '${name}' is already defined`);
    if (symbol.isBound && symbol.isDefined) {
      symbol = Object.assign(new AssemblySymbol(name), symbol, { isBound: false });
      this.symbols.set(name, symbol);
    }
    symbol.expression = bound;
    this.forgetValues();
  }

  predefine(name: string, value: Integer): void {
    this.assign(name, value);
    this.get(name).isPredefined = true;
  }

  /** Ties the names in an expression to what they mean now, so that it can be evaluated later. */
  bind(expression: Expression): Expression {
    if (isConstant(expression)) return expression;
    if (expression.kind === 'operation') {
      return { ...expression, operands: expression.operands.map((operand) => this.bind(operand)) };
    }
    const { kind, name, specifier } = expression;
    const bound: BoundSymbol = { kind, name, specifier, symbol: this.get(name) };
    bound.symbol.isBound = true;
    return bound;
  }

  /** Nothing, when no relocation can express it. */
  evaluate(bound: Expression): Value | undefined {
    return this.evaluator.evaluate(bound, 0);
  }

  /** Counts the distances between labels that are already defined. */
  absoluteValue(bound: Expression): Integer | undefined {
    return constantOf(this.evaluate(bound));
  }

  /** The value of a variable that depends on no label. Any other gives an instruction its long encoding. */
  constantNamed(name: string): Integer | undefined {
    const expression = this.symbols.get(name)?.expression;
    if (expression === undefined || isConstant(expression)) return expression;
    return constantOf(this.constantFolder.evaluate(expression, 0));
  }

  /** From now on no label moves. */
  fixLayout(): void {
    this.evaluator.distances = 'all';
    this.forgetValues();
  }

  forgetValues(): void {
    this.evaluator.forget();
    this.constantFolder.forget();
  }
}

function constantOf(value: Value | undefined): Integer | undefined {
  return value?.added || value?.subtracted ? undefined : value?.constant;
}

class Evaluator {
  /** The variables evaluated since the last definition, so that sharing costs nothing. */
  private readonly values = new Map<AssemblySymbol, Value | undefined>();
  private readonly inProgress = new Set<AssemblySymbol>();

  /** Which distances between labels it may use: `settled` ones are those that no padding can change. */
  constructor(public distances: 'none' | 'settled' | 'all') {}

  forget(): void {
    if (this.values.size > 0) this.values.clear();
  }

  evaluate(expression: Expression, depth: number): Value | undefined {
    if (isConstant(expression)) return { constant: expression };
    if (depth > MAX_EVALUATION_DEPTH) fail(`a value may depend on others ${MAX_EVALUATION_DEPTH} deep at most`);
    if (expression.kind === 'operation') return this.evaluateOperation(expression, depth + 1);
    const { symbol, specifier } = expression as BoundSymbol;
    if (specifier) return { constant: 0, added: symbol, specifier };
    return symbol.expression === undefined ? { constant: 0, added: symbol } : this.evaluateVariable(symbol, depth + 1);
  }

  private evaluateVariable(symbol: AssemblySymbol, depth: number): Value | undefined {
    if (this.values.has(symbol)) return this.values.get(symbol);
    if (this.inProgress.has(symbol)) fail(`the value of '${symbol.name}' depends on itself`);
    this.inProgress.add(symbol);
    try {
      const value = this.evaluate(symbol.expression!, depth);
      this.values.set(symbol, value);
      // A constant is final: the symbols that gave it cannot change.
      if (this.distances === 'none') symbol.expression = constantOf(value) ?? symbol.expression;
      return value;
    } finally {
      this.inProgress.delete(symbol);
    }
  }

  private evaluateOperation({ operator, operands }: Operation, depth: number): Value | undefined {
    const values: Value[] = [];
    for (const operand of operands) {
      const value = this.evaluate(operand, depth);
      if (value === undefined) return undefined;
      values.push(value);
    }
    if (operator.name === '+' || operator.name === '-') {
      const [left, right] = values.length === 2 ? values : [{ constant: 0 }, values[0]];
      if (operator.name === '+') return this.add(left, right);
      return right.specifier ? undefined : this.add(left, negate(right));
    }
    const constants = values.map(constantOf);
    if (!constants.every((constant) => constant !== undefined)) return undefined;
    if (dividesByZero(operator, constants)) fail('division by zero');
    return { constant: operation(operator, constants) as Integer };
  }

  private add(left: Value, right: Value): Value | undefined {
    let constant = addIntegers(left.constant, right.constant);
    const specifier = left.specifier ?? right.specifier;
    const added = [left.added, right.added].filter((symbol) => symbol !== undefined);
    const subtracted = [left.subtracted, right.subtracted].filter((symbol) => {
      if (symbol === undefined) return false;
      const index = specifier ? -1 : added.findIndex((other) => this.cancels(other, symbol));
      if (index >= 0) constant = addIntegers(constant, added.splice(index, 1)[0].offset - symbol.offset);
      return index < 0;
    });
    if (added.length > 1 || subtracted.length > 1) return undefined;
    return { constant, added: added[0], specifier, subtracted: subtracted[0] };
  }

  private cancels(a: AssemblySymbol, b: AssemblySymbol): boolean {
    if (a === b) return true;
    if (this.distances === 'none' || typeof a.section !== 'object' || a.section !== b.section) return false;
    return this.distances === 'all' || a.gapsBefore === b.gapsBefore;
  }
}

function negate({ constant, added, subtracted }: Value): Value {
  return { constant: toInteger(-BigInt(constant)), added: subtracted, subtracted: added };
}
