import { type Body, Expansion } from './input';

/** What a body's `\name`, `\@` and `\+` stand for, under the keys `name`, `@` and `+`. */
export type Bindings = ReadonlyMap<string, string>;

const ESCAPE = /\\([\w.$]+|[@+]|\(\))/g;
/** Under `.altmacro` a parameter needs no backslash, and `&` joins it to what follows. */
const ESCAPE_OR_WORD = /\\([\w.$]+|[@+]|\(\))|([\w.$]+)&?/g;

/** A body, split at what may be replaced. */
export class Template {
  private readonly holes: readonly { readonly start: number; readonly end: number; readonly key: string }[];

  constructor(
    readonly body: Body,
    readonly isAlternative: boolean,
  ) {
    this.holes = Array.from(body.text.matchAll(isAlternative ? ESCAPE_OR_WORD : ESCAPE), (match) => ({
      start: match.index,
      end: match.index + match[0].length,
      key: match[1] ?? match[2],
    }));
  }

  /** The most that an expansion can measure. */
  lengthWith(bindings: Bindings): number {
    return this.holes.reduce((length, { key }) => length + (bindings.get(key)?.length ?? 0), this.body.text.length);
  }

  /** `\()` stands for nothing, and so ends a name. Any other unbound escape stays, for an inner macro. */
  expand(bindings: Bindings, call?: Expansion['call']): Expansion {
    const { body } = this;
    const anchors = [0, 0];
    let text = '';
    let copied = 0;
    for (const { start, end, key } of this.holes) {
      const value = key === '()' ? '' : bindings.get(key);
      if (value === undefined) continue;
      text += body.text.slice(copied, start) + value;
      anchors.push(text.length, (copied = end));
    }
    return new Expansion(text + body.text.slice(copied), body, anchors, call);
  }
}
