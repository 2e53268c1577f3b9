import { createToken, Lexer, type TokenPattern, type TokenType } from 'chevrotain';
import { DIGITS, LETTERS, matchDagName, matchWord } from './words';

/** Told a pattern's first characters and that lines do not matter, Chevrotain need not analyse it at start-up. */
function token(name: string, label: string, pattern: TokenPattern, starts?: string, group?: string): TokenType {
  const hint = starts === undefined ? {} : { start_chars_hint: [...starts] };
  return createToken({ name, label, pattern, line_breaks: true, ...hint, ...(group === undefined ? {} : { group }) });
}

function skipped(name: string, pattern: TokenPattern, starts?: string): TokenType {
  return token(name, name, pattern, starts, Lexer.SKIPPED);
}

function punctuation(text: string): TokenType {
  return token(text, `'${text}'`, text);
}

/** The lexer takes a keyword for an identifier, and the number of its spelling tells them apart. */
export const KEYWORDS = new Map<string, TokenType>();

function keyword(word: string): TokenType {
  const type = token(word.toUpperCase(), `'${word}'`, Lexer.NA);
  KEYWORDS.set(word, type);
  return type;
}

export const Assert = keyword('assert');
export const Bit = keyword('bit');
export const Bits = keyword('bits');
export const Class = keyword('class');
export const Code = keyword('code');
export const Dag = keyword('dag');
export const Def = keyword('def');
export const Defm = keyword('defm');
export const Defset = keyword('defset');
export const Deftype = keyword('deftype');
export const Defvar = keyword('defvar');
export const Dump = keyword('dump');
export const Else = keyword('else');
export const False = keyword('false');
export const Field = keyword('field');
export const Foreach = keyword('foreach');
export const If = keyword('if');
export const In = keyword('in');
export const Include = keyword('include');
export const Int = keyword('int');
export const Let = keyword('let');
export const List = keyword('list');
export const Multiclass = keyword('multiclass');
export const StringType = keyword('string');
export const Then = keyword('then');
export const True = keyword('true');

/** The commonest gap between tokens is one space, which takes no regular expression this way. */
const Space = skipped('Space', ' ');
const Trivia = skipped('Trivia', /[\t\r\n][ \t\r\n]*|\/\/[^\r\n]*[ \t\r\n]*/, '\t\r\n/');
const BlockComment = skipped('BlockComment', matchBlockComment, '/');

/** A name may start with digits, as `8bit` does. Numbers are tried first. */
export const Identifier = token('Identifier', 'a name', matchWord, LETTERS + DIGITS);
export const BinaryLiteral = token('BinaryLiteral', 'a binary number', /0b[01]+/, '0');
export const IntegerLiteral = token('IntegerLiteral', 'an integer', /\d+(?!\w)|0x[\dA-Fa-f]+|[-+]\d+/, `${DIGITS}-+`);
export const StringLiteral = token('StringLiteral', 'a string', /"[^"\\\r\n]*(?:\\["'\\nt][^"\\\r\n]*)*"/, '"');
export const CodeLiteral = token('CodeLiteral', 'a code block', /\[\{[^]*?\}\]/, '[');
export const DagName = token('DagName', "a name that starts with '$'", matchDagName, '$');
export const Cond = token('Cond', "'!cond'", /!cond(?![A-Za-z])/, '!');
export const Operator = token('Operator', 'an operator', /![A-Za-z]+/, '!');
export const LeftBracket = token('LeftBracket', "'['", /\[(?!\{)/, '[');
/** The lexer stops at what may be a directive, and the preprocessor takes over. */
export const Paste = token('Paste', "'#'", /#(?!ifdef|ifndef|else|endif|define)/, '#');
export const Ellipsis = punctuation('...');
export const Dot = punctuation('.');
export const Minus = punctuation('-');
export const Colon = punctuation(':');
export const Semicolon = punctuation(';');
export const Comma = punctuation(',');
export const Equals = punctuation('=');
export const Question = punctuation('?');
export const Less = punctuation('<');
export const Greater = punctuation('>');
export const RightBracket = punctuation(']');
export const LeftBrace = punctuation('{');
export const RightBrace = punctuation('}');
export const LeftParenthesis = punctuation('(');
export const RightParenthesis = punctuation(')');
/** Text that is no token. Its payload says what is wrong. */
export const Invalid = token('Invalid', 'invalid text', Lexer.NA);

/** Words come last, or Chevrotain's validation would try their patterns on text of its own. */
// prettier-ignore
export const SCANNED = [
  Space, Trivia, BlockComment, IntegerLiteral, BinaryLiteral, StringLiteral, LeftBracket, CodeLiteral,
  Cond, Operator, Paste, Ellipsis, Dot, Minus, Colon, Semicolon, Comma, Equals, Question, Less, Greater, RightBracket,
  LeftBrace, RightBrace, LeftParenthesis, RightParenthesis, Identifier, DagName,
];

export const VOCABULARY = [...SCANNED, ...KEYWORDS.values(), Invalid];

function matchBlockComment(text: string, offset: number): [string] | null {
  const end = blockCommentEnd(text, offset);
  return end === undefined ? null : [text.slice(offset, end)];
}

/** The end of the comment that opens at the offset, if one does and is closed. These comments nest. */
export function blockCommentEnd(text: string, offset: number): number | undefined {
  if (!text.startsWith('/*', offset)) return undefined;
  const delimiter = /\/\*|\*\//g;
  delimiter.lastIndex = offset + 2;
  for (let depth = 1; depth > 0;) {
    const found = delimiter.exec(text);
    if (found === null) return undefined;
    depth += found[0] === '/*' ? 1 : -1;
  }
  return delimiter.lastIndex;
}

const SPACE_AND_LINE_COMMENTS = /(?:[ \t\r\n]+|\/\/[^\r\n]*)*/y;

/** The offset of the first thing after white space and comments. */
export function skipTrivia(text: string, offset: number, trivia = SPACE_AND_LINE_COMMENTS): number {
  for (;;) {
    trivia.lastIndex = offset;
    trivia.test(text);
    const commentEnd = blockCommentEnd(text, trivia.lastIndex);
    if (commentEnd === undefined) return trivia.lastIndex;
    offset = commentEnd;
  }
}
