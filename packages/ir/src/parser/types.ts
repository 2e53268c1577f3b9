import { didYouMean } from '@wavesmith/support';
import {
  arrayType,
  BFLOAT,
  DOUBLE,
  FLOAT,
  FP128,
  HALF,
  integerType,
  LONGEST_VECTOR,
  METADATA,
  opaqueType,
  pointerType,
  structType,
  TOKEN,
  type Type,
  TypeKind,
  vectorType,
  VOID,
} from '../model/types';
import { textOf } from './literals';
import { finishEntity } from './outline';
import { Token } from './scanner';
import type { Scope } from './scope';

const WIDEST_INTEGER = 1 << 23;
const HIGHEST_ADDRESS_SPACE = (1 << 24) - 1;

/** Integer types join as they are met. */
const TYPES_BY_WORD = new Map([VOID, HALF, BFLOAT, FLOAT, DOUBLE, FP128, METADATA, TOKEN].map((t) => [t.name, t]));

export function parseTypeOrVoid(scope: Scope): Type {
  const { scanner } = scope;
  const { start } = scanner;
  const type = scanner.token === Token.Word ? parseWordType(scope) : parseCompoundType(scope);
  return scanner.token === Token.Star || scanner.word === 'addrspace' ? parseTypedPointer(scope, start) : type;
}

/** Like LLVM, reads a stray `i32*` among opaque pointers as `ptr`. A file from before them is refused. */
function parseTypedPointer(scope: Scope, start: number): Type {
  const { scanner } = scope;
  scope.acceptsTypedPointers ||= /[\s(]ptr[\s,)]/.test(scanner.source.text);
  if (!scope.acceptsTypedPointers) rejectTypedPointer(scope, start);
  const type = pointerType(parseAddressSpace(scope));
  scanner.expect(Token.Star);
  return type;
}

export function parseType(scope: Scope): Type {
  const { start } = scope.scanner;
  const type = parseTypeOrVoid(scope);
  return type === VOID ? scope.scanner.fail("only a function's result can be void", start) : type;
}

export function parseSizedType(scope: Scope): Type {
  const { start } = scope.scanner;
  const type = parseTypeOrVoid(scope);
  return type.isSized ? type : scope.scanner.fail(`expected a type that has a size, found '${type}'`, start);
}

export function rejectTypedPointer({ scanner }: Scope, start: number): never {
  return scanner.fail(
    "typed pointers are not supported: write 'ptr', or convert the file with 'opt -S' from LLVM 17 or later",
    start,
  );
}

/** Reads `addrspace(N)` if it is there. */
export function parseAddressSpace({ scanner }: Scope, otherwise = 0): number {
  if (!scanner.acceptWord('addrspace')) return otherwise;
  scanner.expect(Token.OpenParenthesis);
  const addressSpace = scanner.takeCount(HIGHEST_ADDRESS_SPACE);
  scanner.expect(Token.CloseParenthesis);
  return addressSpace;
}

function parseWordType(scope: Scope): Type {
  const { scanner } = scope;
  if (scanner.acceptWord('ptr')) return pointerType(parseAddressSpace(scope));
  if (scanner.acceptWord('target')) return opaqueType(`target(${scanner.skipParentheses()})`);
  const type = TYPES_BY_WORD.get(scanner.word) ?? newIntegerType(scope);
  scanner.next();
  return type;
}

function newIntegerType({ scanner }: Scope): Type {
  const { word } = scanner;
  if (/^(x86_|ppc_)/.test(word)) scanner.fail(`the type '${word}' is not supported`);
  if (!/^i\d+$/.test(word)) scanner.expected('a type');
  const bits = Number(word.slice(1));
  if (bits < 1 || bits > WIDEST_INTEGER) scanner.fail(`an integer has from 1 to ${WIDEST_INTEGER} bits`);
  TYPES_BY_WORD.set(word, integerType(bits));
  return integerType(bits);
}

function parseCompoundType(scope: Scope): Type {
  const { scanner } = scope;
  return scanner.nested(() => {
    if (scanner.at(Token.Local)) return parseNamedType(scope);
    if (scanner.accept(Token.OpenBracket)) return parseArrayType(scope);
    if (scanner.at(Token.OpenBrace)) return parseStructType(scope, false);
    if (!scanner.accept(Token.Less)) scanner.expected('a type');
    const type = scanner.at(Token.OpenBrace) ? parseStructType(scope, true) : parseVectorType(scope);
    scanner.expect(Token.Greater);
    return type;
  });
}

function parseArrayType(scope: Scope): Type {
  const length = scope.scanner.takeCount();
  scope.scanner.expectWord('x');
  const element = parseType(scope);
  scope.scanner.expect(Token.CloseBracket);
  return arrayType(element, length);
}

function parseVectorType(scope: Scope): Type {
  const { scanner } = scope;
  if (scanner.word === 'vscale') scanner.fail('scalable vectors are not supported');
  if (scanner.at(Token.Integer) && scanner.number === 0) scanner.fail('a vector needs at least one element');
  const length = scanner.takeCount(LONGEST_VECTOR);
  scanner.expectWord('x');
  const { start } = scanner;
  const element = parseType(scope);
  if (element.bits === 0 && element.kind !== TypeKind.Pointer) scanner.fail(`a vector cannot hold '${element}'`, start);
  return vectorType(element, length);
}

function parseStructType(scope: Scope, isPacked: boolean): Type {
  scope.scanner.expect(Token.OpenBrace);
  const fields = scope.scanner.listUntil(Token.CloseBrace, () => parseType(scope));
  return structType(fields, isPacked);
}

function parseNamedType(scope: Scope): Type {
  const { scanner } = scope;
  const { end } = scanner;
  const type = resolveNamedType(scope, textOf(scanner));
  scanner.seek(end);
  return type;
}

/** Parses the definition if this is its first use, which moves the cursor. */
export function resolveNamedType(scope: Scope, name: string): Type {
  const { scanner, namedTypes, typeDefinitions } = scope;
  if (namedTypes.has(name)) return namedTypes.get(name) ?? rejectRecursion(scope, name);
  const definition =
    typeDefinitions.get(name) ?? scanner.fail(`undefined type '%${name}'${didYouMean(name, typeDefinitions.keys())}`);
  namedTypes.set(name, undefined);
  scanner.seek(definition.start);
  scanner.next();
  scanner.expect(Token.Equals);
  scanner.expectWord('type');
  const type = scanner.acceptWord('opaque') ? opaqueType(`%${name}`) : parseType(scope);
  finishEntity(scanner, definition);
  namedTypes.set(name, type);
  return type;
}

function rejectRecursion(scope: Scope, name: string): never {
  const { scanner } = scope;
  const { start } = scanner;
  scanner.next();
  if (scanner.at(Token.Star) || scanner.word === 'addrspace') rejectTypedPointer(scope, start);
  return scanner.fail(`the type '%${name}' contains itself`, start);
}
