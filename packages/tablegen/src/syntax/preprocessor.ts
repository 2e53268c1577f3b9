import { Problem, raise } from '../problem';
import type { Position } from './source-map';
import { skipTrivia } from './tokens';

const DIRECTIVE = /#(ifdef|ifndef|else|endif|define)(?=[ \t\r\n]|\/[/*]|$)/y;
const MACRO_NAME = /[ \t]*([A-Za-z_]\w*)/y;
const REST_OF_LINE = /[ \t\r]*(?:\/\/[^\n]*)?/y;

interface Conditional {
  readonly offset: number;
  readonly isTaken: boolean;
  readonly hasElse: boolean;
}

/** The `#ifdef` state of one file. It works on raw text, since a skipped region need not be made of tokens. */
export class Preprocessor {
  private readonly conditionals: Conditional[] = [];
  private untakenCount = 0;

  constructor(
    private readonly text: string,
    private readonly start: Position,
    private readonly macros: Set<string> | undefined,
  ) {}

  isDirectiveAt(offset: number): boolean {
    return this.match(DIRECTIVE, offset) !== null;
  }

  /** Obeys the directive at the offset, and gives the offset at which tokens resume. */
  run(offset: number): number {
    offset = this.obey(offset);
    while (this.untakenCount > 0 && offset < this.text.length) {
      offset = skipTrivia(this.text, offset);
      offset = this.isDirectiveAt(offset) ? this.obey(offset) : lineEnd(this.text, offset);
    }
    return offset;
  }

  finish(): void {
    const open = this.conditionals.at(-1);
    if (open === undefined) return;
    throw new Problem("the file ends without an '#endif'", this.start + this.text.length).note(
      'the conditional starts here',
      this.start + open.offset,
    );
  }

  private obey(offset: number): number {
    const [image, directive] = this.match(DIRECTIVE, offset)!;
    let end = offset + image.length;
    if (directive === 'else' || directive === 'endif') {
      this.continueConditional(directive, offset);
    } else {
      const [text, macro] = this.match(MACRO_NAME, end) ?? this.fail(`expected a macro name after '${image}'`, offset);
      end += text.length;
      if (directive !== 'define')
        this.open({ offset, isTaken: this.macros?.has(macro) !== (directive === 'ifndef'), hasElse: false });
      else if (this.untakenCount === 0) this.macros?.add(macro);
    }
    end = skipTrivia(this.text, end, REST_OF_LINE);
    if (end !== lineEnd(this.text, end)) this.fail(`only a comment may follow '${image}' on its line`, end);
    return end;
  }

  private open(conditional: Conditional): void {
    this.conditionals.push(conditional);
    if (!conditional.isTaken) this.untakenCount++;
  }

  private continueConditional(directive: 'else' | 'endif', offset: number): void {
    const closed = this.conditionals.pop() ?? this.fail(`'#${directive}' without '#ifdef' or '#ifndef'`, offset);
    if (!closed.isTaken) this.untakenCount--;
    if (directive === 'endif') return;
    if (closed.hasElse) this.fail("a second '#else' in one conditional", offset);
    this.open({ offset, isTaken: !closed.isTaken || this.macros === undefined, hasElse: true });
  }

  private match(pattern: RegExp, offset: number): RegExpExecArray | null {
    pattern.lastIndex = offset;
    return pattern.exec(this.text);
  }

  private fail(message: string, offset: number): never {
    return raise(message, this.start + offset);
  }
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}
