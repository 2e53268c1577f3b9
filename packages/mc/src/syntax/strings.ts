import { ESCAPED_CHARACTERS, type Scanner, Token } from './scanner';

const STRING_PIECE = /[^\\]+|\\(?:x([\da-f]+)|([0-7]{1,3})|(.))/gisu;

/** Reads a string. Escapes give bytes, and other text is UTF-8. */
export function parseStringBytes(scanner: Scanner): Uint8Array {
  if (!scanner.at(Token.String)) scanner.failExpected('a string');
  const bytes: number[] = [];
  for (const { 0: piece, 1: hex, 2: octal, 3: letter, index } of scanner.spelling.slice(1, -1).matchAll(STRING_PIECE)) {
    if (!piece.startsWith('\\')) {
      for (const byte of new TextEncoder().encode(piece)) bytes.push(byte);
      continue;
    }
    const byte = hex ? parseInt(hex.slice(-2), 16) : octal ? parseInt(octal, 8) : escapedLetter(letter);
    if (byte === undefined || byte > 0xff) scanner.fail(`invalid escape '${piece}'`, scanner.start + 1 + index);
    bytes.push(byte);
  }
  scanner.next();
  return Uint8Array.from(bytes);
}

function escapedLetter(letter: string): number | undefined {
  return letter === '"' || letter === '\\' ? letter.charCodeAt(0) : ESCAPED_CHARACTERS.get(letter);
}

export function parseString(scanner: Scanner): string {
  return new TextDecoder().decode(parseStringBytes(scanner));
}

/** Reads a name, bare or in quotes. */
export function parseSymbolName(scanner: Scanner): string {
  return scanner.at(Token.String) ? parseString(scanner) : scanner.expectName('a symbol name');
}

const LETTER_OF_BYTE = new Map([...ESCAPED_CHARACTERS].map(([letter, byte]) => [byte, letter]));

export function quoteBytes(bytes: Uint8Array): string {
  let text = '';
  for (const byte of bytes) {
    const character = String.fromCharCode(byte);
    if (character === '"' || character === '\\') text += `\\${character}`;
    else if (byte >= 0x20 && byte < 0x7f) text += character;
    else text += `\\${LETTER_OF_BYTE.get(byte) ?? byte.toString(8).padStart(3, '0')}`;
  }
  return `"${text}"`;
}

export function quote(text: string): string {
  return quoteBytes(new TextEncoder().encode(text));
}

/** In quotes, unless it reads back as one name without them. */
export function printSymbolName(name: string): string {
  if (/^(?!\.?\d|\.$)[\w.$]+$/.test(name)) return name;
  // Other assemblers take few escapes in a name, so what is not ASCII stays as it is.
  return `"${name.replace(/["\\]|[^ -~\x80-\uffff]/g, (character) => quote(character).slice(1, -1))}"`;
}
