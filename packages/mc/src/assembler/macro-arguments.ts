import { didYouMean, fail } from '@wavesmith/support';
import { parseAbsolute } from '../syntax/parse-expression';
import { type Scanner, Token } from '../syntax/scanner';
import { takeText } from './lists';

export interface Parameter {
  readonly name: string;
  /** Whether it needs a value, or takes the rest of the line. */
  readonly qualifier: 'req' | 'vararg' | undefined;
  readonly defaultValue: string;
}

/** `name[:req|:vararg][=default]`, with commas or blanks between them. */
export function parseParameters(scanner: Scanner): Parameter[] {
  const parameters = new Map<string, Parameter>();
  for (scanner.accept(Token.Comma); !scanner.at(Token.End); scanner.accept(Token.Comma)) {
    const { start } = scanner;
    const name = scanner.expectName('a parameter');
    if (parameters.has(name)) scanner.fail(`there are two parameters named '${name}'`, start);
    const qualifier = scanner.accept(Token.Colon) ? parseQualifier(scanner) : undefined;
    parameters.set(name, { name, qualifier, defaultValue: scanner.accept(Token.Equal) ? parseArgument(scanner) : '' });
    if (qualifier === 'vararg' && !scanner.at(Token.End)) scanner.fail("no parameter may follow a ':vararg' one");
  }
  return [...parameters.values()];
}

function parseQualifier(scanner: Scanner): Parameter['qualifier'] {
  return (
    (['req', 'vararg'] as const).find((word) => scanner.acceptName(word)) ?? scanner.failExpected("'req' or 'vararg'")
  );
}

/** Gives each parameter its value: by position, by `name=value`, or by default. */
export function parseArguments(
  scanner: Scanner,
  parameters: ReadonlyMap<string, Parameter>,
  isAlternative: boolean,
): Map<string, string> {
  const values = new Map<string, string>();
  const inOrder = parameters.values();
  for (; !scanner.at(Token.End); scanner.accept(Token.Comma)) {
    const { name, qualifier } =
      parseKeyword(scanner, parameters) ?? inOrder.next().value ?? scanner.fail('too many arguments');
    values.set(name, qualifier === 'vararg' ? takeText(scanner) : parseArgument(scanner, isAlternative));
  }
  for (const { name, qualifier, defaultValue } of parameters.values()) {
    if (values.get(name)) continue;
    if (qualifier === 'req') fail(`the parameter '${name}' needs a value`);
    values.set(name, defaultValue);
  }
  return values;
}

function parseKeyword(scanner: Scanner, parameters: ReadonlyMap<string, Parameter>): Parameter | undefined {
  if (!scanner.at(Token.Name) || scanner.peek() !== Token.Equal) return undefined;
  const { start } = scanner;
  const name = scanner.expectName();
  if (scanner.codeAt(scanner.end) === Token.Equal) {
    scanner.seek(start);
    return undefined;
  }
  scanner.next();
  return (
    parameters.get(name) ?? scanner.fail(`no parameter is named '${name}'${didYouMean(name, parameters.keys())}`, start)
  );
}

const OPERATOR_CHARACTERS = new Set('+-~/*=|^&!<>');

/**
 * Outside parentheses, an argument ends at a comma, or at a blank that has no operator beside it.
 * A string stands for its contents.
 */
export function parseArgument(scanner: Scanner, isAlternative = false): string {
  if (isAlternative && scanner.accept(Token.Percent)) return `${parseAbsolute(scanner)}`;
  if (isAlternative && scanner.at(Token.Less)) return parseBracketed(scanner);
  let text = '';
  let depth = 0;
  let isJoined = true;
  for (let { start: end } = scanner; !scanner.at(Token.End); end = scanner.end, scanner.next()) {
    const { spelling } = scanner;
    const isOperator = OPERATOR_CHARACTERS.has(spelling);
    if (depth === 0 && (scanner.at(Token.Comma) || (scanner.start > end && !isJoined && !isOperator))) break;
    if (depth > 0) text += scanner.text.slice(end, scanner.start);
    if (scanner.at(Token.LeftParen)) depth++;
    else if (scanner.at(Token.RightParen) && depth > 0) depth--;
    isJoined = isOperator && (scanner.start > end || isJoined);
    text += scanner.at(Token.String) ? spelling.slice(1, -1) : spelling;
  }
  if (depth > 0) scanner.failExpected("')'");
  return text;
}

/** `<text>`, in which `!` makes the next character plain. */
function parseBracketed(scanner: Scanner): string {
  const pattern = /<((?:!.|[^>!\n])*)>/y;
  pattern.lastIndex = scanner.start;
  const [, text] = pattern.exec(scanner.text) ?? scanner.fail("this '<' is not closed");
  scanner.seek(pattern.lastIndex);
  return text.replace(/!(.)/g, '$1');
}
