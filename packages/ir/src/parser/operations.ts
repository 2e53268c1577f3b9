// The operations that can be instructions or constant expressions. The two differ little: an expression has
// parentheses around its operands, and repeats the type on the second one. There are no locals inside an expression.
import { Instruction, IrFlag, IrOpcode } from '../model/instruction';
import { I1, I32, shapedLike, type Type, TypeKind, vectorType } from '../model/types';
import { type Value, ValueKind } from '../model/values';
import { FAST_MATH, FLAGS, FLOAT_PREDICATES, INTEGER_PREDICATES } from './keywords';
import { type Scanner, Token } from './scanner';
import type { Scope } from './scope';
import { parseType } from './types';
import { parseMember, parseTypedValue, parseValue } from './values';

const WRAPPING = IrFlag.NoSignedWrap | IrFlag.NoUnsignedWrap;

/** Reads what follows the opcode, up to an expression's closing parenthesis. */
export function parseOperation(scope: Scope, opcode: IrOpcode, start: number): Instruction {
  const { scanner } = scope;
  const flags = parseFlags(scanner, allowedFlags(opcode));
  let predicate = '';
  if (opcode === IrOpcode.ICmp) predicate = parseChoice(scanner, INTEGER_PREDICATES, "a condition, such as 'eq'");
  if (opcode === IrOpcode.FCmp) predicate = parseChoice(scanner, FLOAT_PREDICATES, "a condition, such as 'oeq'");
  if (scanner.acceptWord('inrange')) scanner.skipParentheses();
  if (!scope.locals) scanner.expect(Token.OpenParenthesis);
  const instruction = parseOperands(scope, opcode, start);
  instruction.flags = flags;
  instruction.predicate = predicate;
  return instruction;
}

export function parseFlags(scanner: Scanner, allowed: number): number {
  let flags = 0;
  for (let flag; allowed !== 0 && (flag = FLAGS.get(scanner.word)) !== undefined; scanner.next()) {
    if ((flag & ~allowed) !== 0) scanner.fail(`'${scanner.word}' does not apply to this instruction`);
    flags |= flag;
  }
  return flags;
}

export function parseChoice(scanner: Scanner, choices: ReadonlySet<string>, what: string): string {
  return choices.has(scanner.word) ? scanner.takeWord() : scanner.expected(what);
}

export function parseNextOperand(scope: Scope): Value {
  scope.scanner.expect(Token.Comma);
  return parseTypedValue(scope);
}

/** Takes a comma unless an attachment follows it. */
export function acceptOperandComma(scanner: Scanner): boolean {
  const { start } = scanner;
  if (!scanner.accept(Token.Comma)) return false;
  if (scanner.token !== Token.Metadata) return true;
  scanner.seek(start);
  return false;
}

function allowedFlags(opcode: IrOpcode): number {
  switch (opcode) {
    case IrOpcode.Add:
    case IrOpcode.Sub:
    case IrOpcode.Mul:
    case IrOpcode.Shl:
    case IrOpcode.Trunc:
      return WRAPPING;
    case IrOpcode.GetElementPtr:
      return WRAPPING | IrFlag.InBounds;
    case IrOpcode.UDiv:
    case IrOpcode.SDiv:
    case IrOpcode.LShr:
    case IrOpcode.AShr:
      return IrFlag.Exact;
    case IrOpcode.Or:
      return IrFlag.Disjoint;
    case IrOpcode.ZExt:
    case IrOpcode.UIToFP:
      return IrFlag.NonNegative;
    case IrOpcode.ICmp:
      return IrFlag.SameSign;
    case IrOpcode.FNeg:
    case IrOpcode.FPTrunc:
    case IrOpcode.FPExt:
    case IrOpcode.FCmp:
    case IrOpcode.Select:
      return FAST_MATH;
    default:
      return opcode >= IrOpcode.FAdd && opcode <= IrOpcode.FRem ? FAST_MATH : 0;
  }
}

function parseOperands(scope: Scope, opcode: IrOpcode, start: number): Instruction {
  if (opcode === IrOpcode.GetElementPtr) return parseAddress(scope, start);
  const first = parseTypedValue(scope);
  switch (opcode) {
    case IrOpcode.FNeg:
    case IrOpcode.Freeze:
      return new Instruction(opcode, first.type, [first], start);
    case IrOpcode.ICmp:
    case IrOpcode.FCmp:
      return new Instruction(opcode, shapedLike(first.type, I1), [first, parseSecond(scope, first.type)], start);
    case IrOpcode.Select: {
      const operands = [first, parseNextOperand(scope), parseNextOperand(scope)];
      return new Instruction(opcode, operands[1].type, operands, start);
    }
    case IrOpcode.ExtractElement:
      return new Instruction(opcode, first.type.element, [first, parseNextOperand(scope)], start);
    case IrOpcode.InsertElement:
      return new Instruction(opcode, first.type, [first, parseNextOperand(scope), parseNextOperand(scope)], start);
    case IrOpcode.ShuffleVector:
      return parseShuffle(scope, first, start);
    case IrOpcode.ExtractValue:
    case IrOpcode.InsertValue:
      return parseMemberAccess(scope, opcode, first, start);
  }
  if (opcode <= IrOpcode.FRem)
    return new Instruction(opcode, first.type, [first, parseSecond(scope, first.type)], start);
  scope.scanner.expectWord('to');
  return new Instruction(opcode, parseType(scope), [first], start);
}

function parseSecond(scope: Scope, type: Type): Value {
  scope.scanner.expect(Token.Comma);
  return scope.locals ? parseValue(scope, type) : parseMember(scope, type);
}

function parseAddress(scope: Scope, start: number): Instruction {
  const elementType = parseType(scope);
  const base = parseNextOperand(scope);
  const operands = [base];
  let { type } = base;
  while (acceptOperandComma(scope.scanner)) {
    scope.scanner.acceptWord('inrange');
    const index = parseTypedValue(scope);
    if (type.kind === TypeKind.Pointer) type = shapedLike(index.type, type);
    operands.push(index);
  }
  const instruction = new Instruction(IrOpcode.GetElementPtr, type, operands, start);
  instruction.elementType = elementType;
  return instruction;
}

function parseShuffle(scope: Scope, first: Value, start: number): Instruction {
  const { scanner } = scope;
  const second = parseNextOperand(scope);
  const mask = parseNextOperand(scope);
  const reject = (): never => scanner.fail("a shuffle's mask is a vector of i32 constants", start);
  if (mask.type.kind !== TypeKind.Vector || mask.type.element !== I32) reject();
  if (first.type.kind !== TypeKind.Vector) scanner.fail('a shuffle takes two vectors', start);
  const indexOf = (value: Value): number => {
    if (value.kind === ValueKind.Scalar) return Number(value.bits);
    return value.kind === ValueKind.Zero ? 0 : value.kind === ValueKind.Undefined ? -1 : reject();
  };
  const type = vectorType(first.type.element, mask.type.length);
  const shuffle = new Instruction(IrOpcode.ShuffleVector, type, [first, second], start);
  shuffle.indices =
    mask.kind === ValueKind.Aggregate ? mask.members.map(indexOf) : new Array<number>(type.length).fill(indexOf(mask));
  return shuffle;
}

function parseMemberAccess(scope: Scope, opcode: IrOpcode, aggregate: Value, start: number): Instruction {
  const { scanner } = scope;
  const inserted = opcode === IrOpcode.InsertValue ? parseNextOperand(scope) : undefined;
  const indices: number[] = [];
  let member = aggregate.type;
  scanner.expect(Token.Comma);
  do {
    const offset = scanner.start;
    const index = scanner.takeCount();
    if (!member.isAggregate || index >= member.length) scanner.fail(`'${member}' has no member ${index}`, offset);
    indices.push(index);
    member = member.member(index);
  } while (acceptOperandComma(scanner));
  if (inserted && inserted.type !== member) scanner.fail(`this member is '${member}', not '${inserted.type}'`, start);
  const instruction = inserted
    ? new Instruction(opcode, aggregate.type, [aggregate, inserted], start)
    : new Instruction(opcode, member, [aggregate], start);
  instruction.indices = indices;
  return instruction;
}
