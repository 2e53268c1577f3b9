// The parts that operands with brackets are made of.
import { isConstant, parseExpression, parseInRange, type Scanner, Token } from '@wavesmith/mc';
import { type OperandReader, parseInteger, type Slot, type Vocabulary } from '@wavesmith/mc/instructions/index';

/** Whether the scanner is at `name(`, which it then steps over. */
export function acceptCall(scanner: Scanner, name: string): boolean {
  if (!scanner.atName(name) || scanner.peek() !== Token.LeftParen) return false;
  scanner.next();
  return scanner.accept(Token.LeftParen);
}

/** The bits of an operand as one number, in place of its parts. MIR may hold them signed, but text may not. */
export function parseShort(reader: OperandReader, slot: Slot): boolean {
  const { start } = reader.scanner;
  if (!parseInteger(reader, slot)) return false;
  return reader.operands[slot.index].value >= 0 || reader.reject('this operand must be from 0 to 65535', start);
}

/** One of the names, or an expression from 0 to `most`. */
export function parseNameOrNumber(scanner: Scanner, names: Vocabulary, most: number): number {
  if (scanner.at(Token.Name) && (names.knows(scanner.spelling) || !atConstant(scanner))) return names.parse(scanner);
  return parseInRange(scanner, `the ${names.noun}`, 0, most);
}

function atConstant(scanner: Scanner): boolean {
  const { start } = scanner;
  const expression = parseExpression(scanner);
  scanner.seek(start);
  return isConstant(expression);
}

/** `[a, b, …]`, with `width` bits for each entry and the first lowest. */
export function parsePackedList(scanner: Scanner, width: number, leastCount: number, mostCount = leastCount): number {
  const { start } = scanner;
  let packed = 0;
  let count = 0;
  scanner.expect(Token.LeftBracket);
  do packed |= parseInRange(scanner, 'each entry', 0, (1 << width) - 1) << (width * count++);
  while (scanner.accept(Token.Comma));
  scanner.expect(Token.RightBracket);
  if (count >= leastCount && count <= mostCount) return packed;
  return scanner.fail(`expected ${leastCount === mostCount ? '' : 'at most '}${mostCount} entries`, start);
}

/** The entries of such a list, without its brackets. */
export function printPackedList(packed: number, width: number, count: number): string {
  const mask = (1 << width) - 1;
  let text = `${packed & mask}`;
  for (let index = 1; index < count; index++) text += `,${(packed >> (width * index)) & mask}`;
  return text;
}
