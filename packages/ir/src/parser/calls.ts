import { NO_VALUE_ATTRIBUTES, type ValueAttributes } from '../model/attributes';
import { Instruction, IrOpcode } from '../model/instruction';
import { IrFunction } from '../model/module';
import { pointerType, type Type } from '../model/types';
import { Argument, InlineAssembly, type Value } from '../model/values';
import { parseCallingConvention, parseFunctionAttributes, parseValueAttributes } from './attributes';
import { FAST_MATH } from './keywords';
import { parseString } from './literals';
import { parseFlags } from './operations';
import { globalName } from './outline';
import { Token } from './scanner';
import type { Scope } from './scope';
import { parseAddressSpace, parseType, parseTypeOrVoid, rejectTypedPointer } from './types';
import { parseTypedValue, parseValue } from './values';

interface Signature {
  readonly parameters: readonly Type[];
  readonly isVariadic: boolean;
}

/** Reads what follows `call`. */
export function parseCall(scope: Scope, start: number): Instruction {
  const { scanner } = scope;
  const flags = parseFlags(scanner, FAST_MATH);
  const callingConvention = parseCallingConvention(scanner);
  const resultAttributes = parseValueAttributes(scope);
  const calleeType = pointerType(parseAddressSpace(scope, scope.dataLayout.programAddressSpace));
  const resultType = parseTypeOrVoid(scope);
  const signature = scanner.token === Token.OpenParenthesis ? parseSignature(scope) : undefined;
  const intrinsic = parseUndeclaredIntrinsic(scope);
  const callee = intrinsic ?? parseCallee(scope, calleeType);

  const call = new Instruction(IrOpcode.Call, resultType, [], start);
  const argumentAttributes = parseArguments(scope, call.operands);
  call.flags = flags;
  call.call = {
    callee,
    callingConvention,
    attributes: parseFunctionAttributes(scope),
    resultAttributes,
    argumentAttributes,
    isVariadic: signature?.isVariadic ?? false,
    fixedCount: signature?.parameters.length ?? call.operands.length,
  };
  if (signature) checkArguments(scope, call, signature);
  if (intrinsic) declareFromCall(scope, intrinsic, call);
  if (scanner.accept(Token.OpenBracket)) scanner.listUntil(Token.CloseBracket, () => skipOperandBundle(scope));
  return call;
}

function parseSignature(scope: Scope): Signature {
  const { scanner } = scope;
  const { start } = scanner;
  const parameters: Type[] = [];
  let isVariadic = false;
  scanner.next();
  scanner.listUntil(Token.CloseParenthesis, () => {
    if (isVariadic) scanner.expected("')'");
    isVariadic = scanner.acceptWord('...');
    if (!isVariadic) parameters.push(parseType(scope));
  });
  if (scanner.at(Token.Star)) rejectTypedPointer(scope, start);
  return { parameters, isVariadic };
}

function parseCallee(scope: Scope, type: Type): Value {
  const { scanner } = scope;
  if (!scanner.acceptWord('asm')) return parseValue(scope, type);
  const hasSideEffects = scanner.acceptWord('sideeffect');
  for (const word of ['alignstack', 'inteldialect', 'unwind']) scanner.acceptWord(word);
  const text = parseString(scanner);
  scanner.expect(Token.Comma);
  return new InlineAssembly(type, text, parseString(scanner), hasSideEffects);
}

function parseArguments(scope: Scope, operands: Value[]): ValueAttributes[] {
  const { scanner } = scope;
  const attributes: ValueAttributes[] = [];
  scanner.expect(Token.OpenParenthesis);
  while (!scanner.accept(Token.CloseParenthesis)) {
    if (operands.length > 0) scanner.expect(Token.Comma);
    const type = parseType(scope);
    attributes.push(parseValueAttributes(scope));
    operands.push(parseValue(scope, type));
  }
  return attributes;
}

function checkArguments({ scanner }: Scope, call: Instruction, { parameters, isVariadic }: Signature): void {
  const fits = parameters.every((type, index) => call.operands[index]?.type === type);
  if (fits && (isVariadic || call.operands.length === parameters.length)) return;
  scanner.fail("the arguments do not match the call's function type", call.sourceOffset);
}

function skipOperandBundle(scope: Scope): void {
  parseString(scope.scanner);
  scope.scanner.expect(Token.OpenParenthesis);
  scope.scanner.listUntil(Token.CloseParenthesis, () => parseTypedValue(scope));
}

/** An intrinsic needs no declaration. */
function parseUndeclaredIntrinsic({ scanner, globals }: Scope): IrFunction | undefined {
  if (scanner.token !== Token.Global || !scanner.source.text.startsWith('@llvm.', scanner.start)) return undefined;
  const name = globalName(scanner);
  if (globals.has(name)) return undefined;
  const intrinsic = new IrFunction(name, scanner.start);
  scanner.next();
  return intrinsic;
}

function declareFromCall({ dataLayout }: Scope, intrinsic: IrFunction, call: Instruction): void {
  intrinsic.type = pointerType(dataLayout.programAddressSpace);
  intrinsic.resultType = call.type;
  intrinsic.parameters = call.operands.map(
    ({ type }, index) => new Argument(type, index, '', NO_VALUE_ATTRIBUTES, call.sourceOffset),
  );
}
