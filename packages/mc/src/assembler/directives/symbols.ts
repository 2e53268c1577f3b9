import { fail } from '@wavesmith/support';
import { MAX_BYTES } from '../../elf/bytes';
import { SYMBOL_ATTRIBUTES, SYMBOL_TYPES, type SymbolAttribute, type SymbolTypeName } from '../../streamer/streamer';
import { parseExpression, parseInRange } from '../../syntax/parse-expression';
import { type Scanner, Token } from '../../syntax/scanner';
import { parseSymbolName } from '../../syntax/strings';
import type { Context, Directive, Directives } from '../context';
import { parseList } from '../lists';
import { advanceTo, parseAlignment } from './data';

/** `name = value`, or the `name, value` of `.set`. */
export function parseAssignment(scanner: Scanner, context: Context, separator: Token, isFinal = false): void {
  const name = parseSymbolName(scanner);
  scanner.expect(separator);
  const value = parseExpression(scanner);
  if (name === '.') return advanceTo(scanner, context, value);
  if (isFinal && context.streamer.symbols.find(name)?.isDefined) fail(`the symbol '${name}' is already defined`);
  context.streamer.assign(name, value);
}

/** `name, size[, alignment]` */
export function parseCommon(scanner: Scanner, defaultAlignment = 1): [name: string, size: number, alignment: number] {
  const name = parseSymbolName(scanner);
  scanner.expect(Token.Comma);
  const size = parseInRange(scanner, 'the size', 0, MAX_BYTES);
  return [name, size, scanner.accept(Token.Comma) ? parseAlignment(scanner) : defaultAlignment];
}

/** The word of `@word`, `%word` or `"word"`. */
export function parseTypeWord(scanner: Scanner): string {
  if (!scanner.accept(Token.At)) scanner.accept(Token.Percent);
  return parseSymbolName(scanner);
}

const set: Directive = (scanner, context) => parseAssignment(scanner, context, Token.Comma);

function attribute(name: SymbolAttribute): Directive {
  return (scanner, { streamer }) => parseList(scanner, () => streamer.symbolAttribute(parseSymbolName(scanner), name));
}

const ELF_TYPE_NAMES = new Map([
  ['STT_FUNC', 'function'],
  ['STT_OBJECT', 'object'],
  ['STT_NOTYPE', 'notype'],
]);

export const SYMBOL_DIRECTIVES: Directives = {
  ...Object.fromEntries(Object.keys(SYMBOL_ATTRIBUTES).map((name) => [`.${name}`, attribute(name as SymbolAttribute)])),
  '.global': attribute('globl'),
  '.set': set,
  '.equ': set,
  '.equiv': (scanner, context) => parseAssignment(scanner, context, Token.Comma, true),
  '.comm': (scanner, { streamer }) => streamer.common(...parseCommon(scanner)),
  '.lcomm'(scanner, { streamer }) {
    const [name, size, alignment] = parseCommon(scanner);
    streamer.symbolAttribute(name, 'local');
    streamer.common(name, size, alignment);
  },
  '.size'(scanner, { streamer }) {
    const name = parseSymbolName(scanner);
    scanner.expect(Token.Comma);
    streamer.symbolSize(name, parseExpression(scanner));
  },
  '.type'(scanner, { streamer }) {
    const name = parseSymbolName(scanner);
    scanner.accept(Token.Comma);
    const { start } = scanner;
    const word = parseTypeWord(scanner);
    const type = ELF_TYPE_NAMES.get(word) ?? word;
    if (!Object.hasOwn(SYMBOL_TYPES, type)) scanner.fail('expected @function, @object or @notype', start);
    streamer.symbolType(name, type as SymbolTypeName);
  },
};
