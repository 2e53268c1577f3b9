import { didYouMean } from '@wavesmith/support';
import { checkOperandTypes } from '../checks/operand-types';
import { IrOpcode } from '../model/instruction';
import { I1, I8, METADATA, TOKEN, type Type, TypeKind } from '../model/types';
import {
  AggregateConstant,
  BytesConstant,
  EmptyConstant,
  MetadataValue,
  ScalarConstant,
  type Value,
  ValueKind,
} from '../model/values';
import { OPCODES } from './keywords';
import { floatBits, unescapeBytes } from './literals';
import { parseMetadata } from './metadata';
import { parseOperation } from './operations';
import { globalName } from './outline';
import { Token } from './scanner';
import type { Scope } from './scope';
import { parseType } from './types';

export function parseTypedValue(scope: Scope): Value {
  return parseValue(scope, parseType(scope));
}

/** A value that has to be of the given type. */
export function parseValue(scope: Scope, type: Type): Value {
  const { scanner } = scope;
  if (type === METADATA) return new MetadataValue(parseMetadata(scope));
  if (scanner.token === Token.Local) {
    return scope.locals?.parseValue(type) ?? scanner.fail(`expected a constant, found '${scanner.spelling}'`);
  }
  const { start } = scanner;
  const constant = parseConstant(scope, type);
  if (constant.type !== type) scanner.fail(`this constant has the type '${constant.type}', not '${type}'`, start);
  return constant;
}

/** The type only guides literals: a global or an expression has its own. */
export function parseConstant(scope: Scope, type: Type): Value {
  switch (scope.scanner.token) {
    case Token.Integer:
      return parseInteger(scope, type);
    case Token.Float:
      return parseFloat(scope, type);
    case Token.Global:
      return parseGlobal(scope);
    case Token.Word:
      return parseWordConstant(scope, type);
    default:
      return withoutLocals(scope, () => parseAggregate(scope, type));
  }
}

export function integerConstant({ smallIntegers }: Scope, type: Type, value: number): ScalarConstant {
  if (type.bits > 64 || Math.abs(value) >= 1 << 22) return createInteger(type, value);
  const key = value * 128 + type.bits;
  let constant = smallIntegers.get(key);
  if (!constant) smallIntegers.set(key, (constant = createInteger(type, value)));
  return constant;
}

function createInteger(type: Type, value: number): ScalarConstant {
  return new ScalarConstant(type, BigInt.asUintN(type.bits, BigInt(value)));
}

function withoutLocals(scope: Scope, parse: () => Value): Value {
  const { locals } = scope;
  scope.locals = undefined;
  const constant = scope.scanner.nested(parse);
  scope.locals = locals;
  return constant;
}

function mismatch({ scanner }: Scope, type: Type): never {
  return scanner.expected(`a value of the type '${type}'`);
}

function parseInteger(scope: Scope, type: Type): Value {
  const { scanner } = scope;
  if (type.kind !== TypeKind.Integer) mismatch(scope, type);
  const constant =
    scanner.token === Token.Integer && Number.isSafeInteger(scanner.number)
      ? integerConstant(scope, type, scanner.number)
      : new ScalarConstant(type, BigInt.asUintN(type.bits, BigInt(scanner.spelling.replace(/^[us]/, ''))));
  scanner.next();
  return constant;
}

function parseFloat(scope: Scope, type: Type): Value {
  const { scanner } = scope;
  if (type.kind !== TypeKind.Float) mismatch(scope, type);
  const bits = floatBits(scanner.spelling, type) ?? scanner.fail(`'${type}' cannot hold this number exactly`);
  scanner.next();
  return new ScalarConstant(type, bits);
}

function parseGlobal({ scanner, globals }: Scope): Value {
  const name = globalName(scanner);
  const global =
    globals.get(name) ?? scanner.fail(`undefined global '${scanner.spelling}'${didYouMean(name, globals.keys())}`);
  scanner.next();
  return global;
}

function parseWordConstant(scope: Scope, type: Type): Value {
  const { scanner } = scope;
  const simple = simpleConstant(scope, scanner.word, type);
  if (simple) {
    scanner.next();
    return simple;
  }
  const opcode = OPCODES.get(scanner.word);
  if (opcode !== undefined) return withoutLocals(scope, () => parseExpression(scope, opcode));
  if (scanner.word === 'splat') return withoutLocals(scope, () => parseSplat(scope, type));
  if (scanner.word === 'c') return parseBytes(scope, type);
  if (/^[us]0x[\da-fA-F]+$/.test(scanner.word)) return parseInteger(scope, type);
  if (scanner.acceptWord('dso_local_equivalent') || scanner.acceptWord('no_cfi')) return parseGlobal(scope);
  if (/^(blockaddress|ptrauth)$/.test(scanner.word)) scanner.fail(`'${scanner.word}' is not supported`);
  return mismatch(scope, type);
}

function simpleConstant(scope: Scope, word: string, type: Type): Value | undefined {
  switch (word) {
    case 'true':
    case 'false':
      return integerConstant(scope, I1, word === 'true' ? 1 : 0);
    case 'poison':
    case 'undef':
      return new EmptyConstant(ValueKind.Undefined, type);
    case 'zeroinitializer':
      return type.bits > 0 ? new ScalarConstant(type, 0n) : new EmptyConstant(ValueKind.Zero, type);
    case 'null':
      return type.kind === TypeKind.Pointer ? new EmptyConstant(ValueKind.Zero, type) : undefined;
    case 'none':
      return new EmptyConstant(ValueKind.Zero, TOKEN);
    default:
      return undefined;
  }
}

function parseExpression(scope: Scope, opcode: IrOpcode): Value {
  const { scanner } = scope;
  const { start } = scanner;
  const isOperation = (opcode >= IrOpcode.FNeg && opcode <= IrOpcode.Select) || opcode === IrOpcode.GetElementPtr;
  const isMemberAccess = opcode >= IrOpcode.ExtractElement && opcode <= IrOpcode.InsertValue;
  if (!isOperation && !isMemberAccess) scanner.expected('a value');
  scanner.next();
  const expression = parseOperation(scope, opcode, start);
  scanner.expect(Token.CloseParenthesis);
  checkOperandTypes(expression, scanner.source, scope.dataLayout);
  return expression;
}

function parseSplat(scope: Scope, type: Type): Value {
  const { scanner } = scope;
  if (type.kind !== TypeKind.Vector) mismatch(scope, type);
  scanner.next();
  scanner.expect(Token.OpenParenthesis);
  const element = parseMember(scope, type.element);
  scanner.expect(Token.CloseParenthesis);
  return new AggregateConstant(type, new Array<Value>(type.length).fill(element));
}

function parseBytes(scope: Scope, type: Type): Value {
  const { scanner } = scope;
  if (type.kind !== TypeKind.Array || type.element !== I8) mismatch(scope, type);
  scanner.next();
  if (!scanner.at(Token.String)) scanner.expected('a string');
  const bytes = unescapeBytes(scanner.content);
  if (bytes.length !== type.length) scanner.fail(`this string has ${bytes.length} bytes, but its type is '${type}'`);
  scanner.next();
  return new BytesConstant(type, bytes);
}

function parseAggregate(scope: Scope, type: Type): Value {
  const { scanner } = scope;
  const { start } = scanner;
  const [open, close] = bracketsOf(type) ?? mismatch(scope, type);
  if ((type.isPacked && !scanner.accept(Token.Less)) || !scanner.accept(open)) mismatch(scope, type);
  let count = 0;
  const members = scanner.listUntil(close, () => {
    if (count === type.length) scanner.fail(`too many members for the type '${type}'`);
    return parseMember(scope, type.member(count++));
  });
  if (count < type.length) scanner.fail(`too few members for the type '${type}'`, start);
  if (type.isPacked) scanner.expect(Token.Greater);
  return new AggregateConstant(type, members);
}

function bracketsOf({ kind }: Type): [Token, Token] | undefined {
  if (kind === TypeKind.Vector) return [Token.Less, Token.Greater];
  if (kind === TypeKind.Array) return [Token.OpenBracket, Token.CloseBracket];
  return kind === TypeKind.Struct ? [Token.OpenBrace, Token.CloseBrace] : undefined;
}

/** A type and a value, where the type is already known. */
export function parseMember(scope: Scope, type: Type): Value {
  const { start } = scope.scanner;
  const written = parseType(scope);
  if (written !== type) scope.scanner.fail(`expected the type '${type}', found '${written}'`, start);
  return parseValue(scope, type);
}
