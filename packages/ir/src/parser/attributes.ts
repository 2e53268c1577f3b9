import { type Attributes, NO_ATTRIBUTES, type ValueAttributes } from '../model/attributes';
import {
  CALLING_CONVENTIONS,
  FUNCTION_ATTRIBUTES,
  NUMBERED_CONVENTIONS,
  TYPE_ATTRIBUTES,
  VALUE_ATTRIBUTES,
} from './keywords';
import { parseString } from './literals';
import { type Scanner, Token } from './scanner';
import type { Scope } from './scope';
import { parseType } from './types';

const LARGEST_ALIGNMENT = 2 ** 32;

export function parseValueAttributes(scope: Scope): ValueAttributes {
  const { scanner } = scope;
  let list = scope.noAttributes;
  while (scanner.token === Token.String || (scanner.token === Token.Word && VALUE_ATTRIBUTES.has(scanner.word))) {
    const name = parseName(scanner);
    if (TYPE_ATTRIBUTES.has(name) && scanner.accept(Token.OpenParenthesis)) {
      const pointee = parseType(scope);
      scanner.expect(Token.CloseParenthesis);
      list = list.with(name, pointee.name, pointee);
    } else {
      list = list.with(name, parseArgument(scanner, name));
    }
  }
  return list;
}

export function parseFunctionAttributes(scope: Scope): Attributes {
  const { scanner } = scope;
  let sole = NO_ATTRIBUTES;
  let merged: Map<string, string> | undefined;
  for (;;) {
    if (scanner.token === Token.Hash && scanner.number >= 0) {
      // LLVM, too, takes a group that is never defined as an empty one.
      const group = scope.attributeGroups.get(scanner.number) ?? NO_ATTRIBUTES;
      scanner.next();
      if (sole === NO_ATTRIBUTES && !merged) sole = group;
      else for (const [name, value] of group) (merged ??= new Map(sole)).set(name, value);
    } else if (scanner.token === Token.String || FUNCTION_ATTRIBUTES.has(scanner.word)) {
      const name = parseName(scanner);
      (merged ??= new Map(sole)).set(name, parseArgument(scanner, name));
    } else {
      return merged ?? sole;
    }
  }
}

/** `attributes #0 = { … }`. A repeated number adds to the group. */
export function parseAttributeGroup(scope: Scope): void {
  const { scanner, attributeGroups } = scope;
  scanner.expectWord('attributes');
  const { number } = scanner;
  if (number < 0 || !scanner.accept(Token.Hash)) scanner.expected("a group's number, such as '#0'");
  scanner.expect(Token.Equals);
  scanner.expect(Token.OpenBrace);
  attributeGroups.set(number, new Map([...(attributeGroups.get(number) ?? []), ...parseFunctionAttributes(scope)]));
  if (!scanner.accept(Token.CloseBrace)) scanner.expected("a function attribute or '}'");
}

export function parseCallingConvention(scanner: Scanner): string {
  if (CALLING_CONVENTIONS.has(scanner.word)) return scanner.takeWord();
  if (!scanner.word.startsWith('cc')) return 'ccc';
  const number = scanner.acceptWord('cc') ? scanner.takeCount() : Number(scanner.takeWord().slice(2));
  return NUMBERED_CONVENTIONS[number] ?? `cc${number}`;
}

/** The number after `align`. */
export function parseAlignment(scanner: Scanner): number {
  const { start } = scanner;
  const alignment = scanner.takeCount(LARGEST_ALIGNMENT);
  if (alignment === 0 || (alignment & (alignment - 1)) !== 0) scanner.fail('an alignment is a power of two', start);
  return alignment;
}

function parseName(scanner: Scanner): string {
  return scanner.token === Token.String ? parseString(scanner) : scanner.takeWord();
}

function parseArgument(scanner: Scanner, name: string): string {
  if (scanner.token === Token.OpenParenthesis) return scanner.skipParentheses();
  if (scanner.accept(Token.Equals)) return scanner.at(Token.Integer) ? `${scanner.takeCount()}` : parseString(scanner);
  return name === 'align' ? `${parseAlignment(scanner)}` : '';
}
