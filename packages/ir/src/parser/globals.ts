import { GlobalAlias, type GlobalSymbol, GlobalVariable, IrFunction, type Linkage, LINKAGES } from '../model/module';
import { pointerType, TypeKind } from '../model/types';
import { Argument } from '../model/values';
import { parseAlignment, parseCallingConvention, parseFunctionAttributes, parseValueAttributes } from './attributes';
import { IGNORED_PROPERTIES } from './keywords';
import { parseString, textOf } from './literals';
import { parseAttachment } from './metadata';
import { type Entity, finishEntity } from './outline';
import { type Scanner, Token } from './scanner';
import type { Scope } from './scope';
import { parseAddressSpace, parseType, parseTypeOrVoid, rejectTypedPointer } from './types';
import { parseConstant, parseTypedValue, parseValue } from './values';

/** A global whose type is known, and how to parse the rest of it once every global's is. */
export interface Declared<Global> {
  readonly global: Global;
  finish(): void;
}

/** The words that can stand before a global's type. */
class Prefix {
  linkage: Linkage | undefined;
  visibility: GlobalSymbol['visibility'] = 'default';
  isDsoLocal = false;
  hasUnnamedAddress = false;
  isThreadLocal = false;

  constructor(scanner: Scanner) {
    while (this.apply(scanner.word)) {
      scanner.next();
      if (this.isThreadLocal && scanner.at(Token.OpenParenthesis)) scanner.skipParentheses();
    }
  }

  describe<Global extends GlobalSymbol>(global: Global): Global {
    const { linkage = 'external', visibility } = this;
    const isHidden = visibility !== 'default' && linkage !== 'extern_weak';
    global.linkage = linkage;
    global.visibility = visibility;
    global.isDsoLocal = this.isDsoLocal || isHidden || linkage === 'private' || linkage === 'internal';
    global.hasUnnamedAddress = this.hasUnnamedAddress;
    return global;
  }

  private apply(word: string): boolean {
    if ((LINKAGES as readonly string[]).includes(word)) this.linkage = word as Linkage;
    else if (word === 'default' || word === 'hidden' || word === 'protected') this.visibility = word;
    else if (word === 'dso_local') this.isDsoLocal = true;
    else if (word === 'unnamed_addr') this.hasUnnamedAddress = true;
    else if (word === 'thread_local') this.isThreadLocal = true;
    else return IGNORED_PROPERTIES.has(word);
    return true;
  }
}

export function declareFunction(scope: Scope, entity: Entity): Declared<IrFunction> {
  const { scanner } = scope;
  const fn = new IrFunction(entity.name, entity.start);
  fn.bodyStart = entity.bodyStart;
  fn.bodyEnd = entity.bodyEnd;
  scanner.next();
  while (scanner.at(Token.Metadata)) fn.attachments = parseAttachment(scope, fn.attachments);
  new Prefix(scanner).describe(fn);
  fn.callingConvention = parseCallingConvention(scanner);
  fn.resultAttributes = parseValueAttributes(scope);
  fn.resultType = parseTypeOrVoid(scope);
  if (!scanner.accept(Token.Global)) scanner.expected("the function's name");
  fn.parameters = parseParameters(scope, fn);
  fn.hasUnnamedAddress = new Prefix(scanner).hasUnnamedAddress;
  fn.type = pointerType(parseAddressSpace(scope, scope.dataLayout.programAddressSpace));
  fn.attributes = parseFunctionAttributes(scope);
  fn.alignment = Number(fn.attributes.get('align') ?? 0);
  const rest = scanner.start;
  return { global: fn, finish: () => finishFunction(scope, fn, entity, rest) };
}

function parseParameters(scope: Scope, fn: IrFunction): Argument[] {
  const { scanner } = scope;
  const parameters: Argument[] = [];
  scanner.expect(Token.OpenParenthesis);
  scanner.listUntil(Token.CloseParenthesis, () => {
    if (fn.isVariadic) scanner.expected("')'");
    fn.isVariadic = scanner.acceptWord('...');
    if (fn.isVariadic) return;
    const { start } = scanner;
    const type = parseType(scope);
    if (scanner.at(Token.OpenParenthesis)) rejectTypedPointer(scope, start);
    const attributes = parseValueAttributes(scope);
    const name = scanner.at(Token.Local) && scanner.number < 0 ? textOf(scanner) : '';
    parameters.push(new Argument(type, parameters.length, name, attributes, scanner.start));
    scanner.accept(Token.Local);
  });
  return parameters;
}

function finishFunction(scope: Scope, fn: IrFunction, entity: Entity, rest: number): void {
  const { scanner } = scope;
  scanner.restart(rest);
  while (scanner.start < entity.end && parseProperty(scope, fn));
  if (!fn.isDeclaration) {
    if (scanner.start !== fn.bodyStart) scanner.expected("a function attribute or '{'");
    scanner.seek(fn.bodyEnd + 1);
  }
  finishEntity(scanner, entity);
}

export function declareVariable(scope: Scope, entity: Entity): Declared<GlobalVariable | GlobalAlias> {
  const { scanner } = scope;
  scanner.next();
  scanner.expect(Token.Equals);
  const prefix = new Prefix(scanner);
  if (scanner.word === 'ifunc') scanner.fail("'ifunc' is not supported");
  if (scanner.acceptWord('alias')) return declareAlias(scope, entity, prefix);
  const variable = prefix.describe(new GlobalVariable(entity.name, entity.start));
  variable.isThreadLocal = prefix.isThreadLocal;
  variable.type = pointerType(parseAddressSpace(scope));
  variable.isExternallyInitialized = scanner.acceptWord('externally_initialized');
  variable.isConstant = scanner.acceptWord('constant');
  if (!variable.isConstant && !scanner.acceptWord('global')) scanner.expected("'global', 'constant' or 'alias'");
  variable.valueType = parseType(scope);
  const rest = scanner.start;
  const finish = (): void => {
    scanner.restart(rest);
    if (prefix.linkage !== 'external' && prefix.linkage !== 'extern_weak') {
      variable.initializer = parseValue(scope, variable.valueType);
    }
    finishVariable(scope, variable, entity);
  };
  return { global: variable, finish };
}

function declareAlias(scope: Scope, entity: Entity, prefix: Prefix): Declared<GlobalAlias> {
  const { scanner } = scope;
  const alias = prefix.describe(new GlobalAlias(entity.name, entity.start));
  alias.valueType = parseTypeOrVoid(scope);
  if (scanner.at(Token.OpenParenthesis)) scanner.skipParentheses();
  scanner.expect(Token.Comma);
  const rest = scanner.start;
  // An expression stands here with no type before it. The first pointer type in it, or a cast's result, is its own.
  const isExpression = scanner.word !== 'ptr';
  const isCast = isExpression && scanner.word !== 'getelementptr';
  while (scanner.start < entity.end && scanner.word !== (isCast ? 'to' : 'ptr')) scanner.next();
  scanner.acceptWord('to');
  alias.type = parseType(scope);
  const finish = (): void => {
    scanner.restart(rest);
    alias.aliasee = isExpression ? parseConstant(scope, alias.type) : parseTypedValue(scope);
    if (alias.aliasee.type.kind !== TypeKind.Pointer) scanner.fail('an alias stands for a pointer', rest);
    finishVariable(scope, alias, entity);
  };
  return { global: alias, finish };
}

function finishVariable(scope: Scope, global: GlobalSymbol, entity: Entity): void {
  const { scanner } = scope;
  while (scanner.accept(Token.Comma))
    if (!parseProperty(scope, global)) scanner.expected("a property, such as 'align'");
  global.attributes = parseFunctionAttributes(scope);
  finishEntity(scanner, entity);
}

/** Gives whether there was one. */
function parseProperty(scope: Scope, global: GlobalSymbol): boolean {
  const { scanner } = scope;
  const { word } = scanner;
  if (scanner.at(Token.Metadata)) global.attachments = parseAttachment(scope, global.attachments);
  else if (scanner.acceptWord('section')) global.section = parseString(scanner);
  else if (scanner.acceptWord('align')) global.alignment = parseAlignment(scanner);
  else if (scanner.acceptWord('comdat')) global.comdat = parseComdatName(scanner) ?? global.name;
  else if (['partition', 'code_model', 'gc'].some((other) => scanner.acceptWord(other))) parseString(scanner);
  else if (scanner.acceptWord('personality')) parseTypedValue(scope);
  else if (word === 'prefix' || word === 'prologue') scanner.fail(`${word} data is not supported`);
  else return IGNORED_PROPERTIES.has(word) && scanner.acceptWord(word);
  return true;
}

function parseComdatName(scanner: Scanner): string | undefined {
  if (!scanner.accept(Token.OpenParenthesis)) return undefined;
  const name = scanner.at(Token.Comdat) ? textOf(scanner) : scanner.expected("a comdat's name");
  scanner.next();
  scanner.expect(Token.CloseParenthesis);
  return name;
}
