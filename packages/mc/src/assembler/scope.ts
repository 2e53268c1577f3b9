import { numberedLabel } from '../streamer/fields';
import type { Streamer } from '../streamer/streamer';
import { type Expression, symbolExpression } from '../syntax/expression';
import type { Integer } from '../syntax/integer';
import type { ExpressionFunction, SymbolScope } from '../syntax/scope';

/** What names mean while a program is being assembled. */
export class AssemblerScope implements SymbolScope {
  /** How often each numbered label has been defined. */
  private readonly definitionCounts = new Map<string, number>();
  private locationCount = 0;

  constructor(private readonly streamer: Streamer) {}

  resolve(name: string): Expression | undefined {
    if (name === '.') return this.markLocation();
    const [, number, direction] = /^(\d+)([bf])$/.exec(name) ?? [];
    if (number === undefined) return this.streamer.symbols.constantNamed(name) ?? symbolExpression(name);
    const nth = (this.definitionCounts.get(number) ?? 0) + (direction === 'f' ? 1 : 0);
    return nth === 0 ? undefined : symbolExpression(numberedLabel(number, nth));
  }

  evaluate(expression: Expression): Integer | undefined {
    const { symbols } = this.streamer;
    return symbols.absoluteValue(symbols.bind(expression));
  }

  findFunction(name: string): ExpressionFunction | undefined {
    return this.streamer.target.functions.find((each) => each.name === name);
  }

  isSpecifier(specifier: string): boolean {
    return this.streamer.target.relocations.some((kind) => kind.specifier === specifier);
  }

  defineNumberedLabel(number: string): void {
    const nth = (this.definitionCounts.get(number) ?? 0) + 1;
    this.definitionCounts.set(number, nth);
    this.streamer.label(numberedLabel(number, nth));
  }

  private markLocation(): Expression {
    const name = `.Lhere$${this.locationCount++}`;
    this.streamer.label(name);
    return symbolExpression(name);
  }
}
