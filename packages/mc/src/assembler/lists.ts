import { type Scanner, Token } from '../syntax/scanner';

/** Reads items with commas between them, up to the end of the statement. There may be none. */
export function parseList(scanner: Scanner, parseItem: () => void): void {
  if (scanner.at(Token.End)) return;
  do parseItem();
  while (scanner.accept(Token.Comma));
}

/** Passes over tokens up to `stop` or the end of the statement, and gives their text. */
export function takeText(scanner: Scanner, stop = Token.End): string {
  const { start } = scanner;
  let end = start;
  for (; !scanner.at(stop) && !scanner.at(Token.End); scanner.next()) end = scanner.end;
  return scanner.text.slice(start, end);
}

/** The directive that the statement starts with, in lower case; otherwise an empty string. */
export function directiveAt(scanner: Scanner): string {
  return scanner.at(Token.Name) && scanner.text[scanner.start] === '.' ? scanner.spelling.toLowerCase() : '';
}
