import { immediate, type Operand } from '@wavesmith/machine';
import type { Diagnostic } from '@wavesmith/support';
import { isConstant } from '../syntax/expression';
import type { Integer } from '../syntax/integer';
import { parseExpression } from '../syntax/parse-expression';
import { type Scanner, Token } from '../syntax/scanner';
import type { Form } from './form';
import type { Slot } from './slot';
import type { CodecHooks } from './hooks';

/** What an operand's syntax reads from and writes to, while one form is tried against a statement. */
export class OperandReader {
  scanner!: Scanner;
  form!: Form;
  /** Those not read yet are missing. */
  operands!: Operand[];
  /** Of the rejection that got furthest into the statement, over all the forms tried. */
  reason = '';
  blamedOffset = 0;
  /** About the form being tried. They count only if it is the one. */
  readonly warnings: Diagnostic[] = [];
  private progress = -1;
  private statementStart = 0;

  constructor(private readonly hooks: CodecHooks) {}

  startStatement(scanner: Scanner): void {
    this.scanner = scanner;
    this.statementStart = scanner.start;
    this.progress = -1;
  }

  startForm(form: Form): void {
    this.form = form;
    if (this.warnings.length > 0) this.warnings.length = 0;
    this.operands = new Array<Operand>(form.slots.length);
  }

  set(slot: Slot, operand: Operand): true {
    this.operands[slot.index] = operand;
    return true;
  }

  setInteger(slot: Slot, value: Integer): true {
    return this.set(slot, immediate(value));
  }

  /** Sets bits in an immediate, which need not have been read. */
  setBits(index: number, bits: number): true {
    (this.operands[index] ??= immediate(0)).value |= bits;
    return true;
  }

  /** Gives up this form. How far it got is where the scanner stands, unless `progress` says otherwise. */
  reject(reason: string, offset = this.scanner.start, progress = this.scanner.start): false {
    if (progress > this.progress) {
      this.progress = progress;
      this.reason = reason;
      this.blamedOffset = offset;
    }
    return false;
  }

  warn(message: string, offset: number): void {
    this.warnings.push({ severity: 'warning', message, location: this.scanner.file.at(offset) });
  }

  /** Whether an expression starts here, rather than a register, a modifier or punctuation. */
  atExpression(): boolean {
    const { scanner } = this;
    switch (scanner.token) {
      case Token.Integer:
      case Token.Real:
      case Token.String:
      case Token.LeftParen:
      case Token.Plus:
      case Token.Tilde:
      case Token.Exclamation:
        return true;
      case Token.Minus:
        return this.atNegatedExpression();
      case Token.Name:
        if (scanner.peek() === Token.Colon || this.form.layout.plan!.keywords.find(scanner) !== undefined) return false;
        return !this.hooks.isReserved(scanner);
      default:
        return false;
    }
  }

  /** An expression whose value is known here. Nothing, after a rejection. */
  readInteger(): Integer | undefined {
    const { scanner } = this;
    const { start } = scanner;
    if (!this.atExpression() || this.atReal()) return void this.reject('expected an integer');
    const expression = parseExpression(scanner);
    const value = isConstant(expression) ? expression : scanner.scope.evaluate(expression);
    return value ?? void this.reject('expected a value that is known at this point', start, start + 1);
  }

  /** In the whole statement, outside brackets. */
  countCommas(): number {
    const { scanner } = this;
    const { start } = scanner;
    let count = 0;
    let depth = 0;
    for (scanner.seek(this.statementStart); !scanner.at(Token.End); scanner.next()) {
      if (scanner.at(Token.LeftBracket) || scanner.at(Token.LeftParen)) depth++;
      else if (scanner.at(Token.RightBracket) || scanner.at(Token.RightParen)) depth--;
      else if (scanner.at(Token.Comma) && depth === 0) count++;
    }
    scanner.seek(start);
    return count;
  }

  /** Steps over a modifier's keyword and its colon. */
  skipKeyword(): void {
    this.scanner.next();
    this.scanner.expect(Token.Colon);
  }

  private atReal(): boolean {
    const { scanner } = this;
    const { start } = scanner;
    if (!scanner.accept(Token.Minus)) return scanner.at(Token.Real);
    const isReal = scanner.at(Token.Real);
    scanner.seek(start);
    return isReal;
  }

  private atNegatedExpression(): boolean {
    const { scanner } = this;
    const { start } = scanner;
    while (scanner.accept(Token.Minus));
    const isExpression = this.atExpression();
    scanner.seek(start);
    return isExpression;
  }
}
