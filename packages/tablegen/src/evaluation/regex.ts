// TableGen's patterns are POSIX extended regular expressions, which JavaScript spells a little differently.
import { raise } from '../problem';

const CHARACTER_CLASSES: Readonly<Record<string, string>> = {
  alnum: '0-9A-Za-z',
  alpha: 'A-Za-z',
  blank: ' \\t',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-/:-@\\[-`{-~',
  space: ' \\t-\\r',
  upper: 'A-Z',
  xdigit: '0-9A-Fa-f',
};

/** An escape, a bracket expression, or an extension that only JavaScript has. */
const SPECIAL = /\\([^])|\[(\^?)((?:\[:\w+:\]|[^])(?:\[:\w+:\]|[^\]])*)\]|\(\?|[*+?]\?|\[/g;

export function compileRegex(pattern: string): RegExp {
  const refuse = (): never => raise(`'${pattern}' is not a valid regular expression`);
  const source = pattern.replace(SPECIAL, (_, escaped?: string, negation?: string, members?: string) => {
    if (escaped !== undefined) return /[A-Za-z0]/.test(escaped) ? escaped : `\\${escaped}`;
    if (members === undefined) return refuse();
    const translated = members.replace(/\[:(\w+):\]|[\\\][]/g, (member, name?: string) =>
      name === undefined ? `\\${member}` : Object.hasOwn(CHARACTER_CLASSES, name) ? CHARACTER_CLASSES[name] : refuse(),
    );
    return `[${negation}${translated}]`;
  });
  try {
    return pattern === '' ? refuse() : new RegExp(source, 's');
  } catch {
    return refuse();
  }
}
