import { type Atomicity, Instruction, IrFlag, IrOpcode, type Ordering } from '../model/instruction';
import { I1, I32, pointerType, structType, type Type, VOID } from '../model/types';
import { parseAlignment } from './attributes';
import { ATOMIC_OPERATIONS, ORDERINGS } from './keywords';
import { parseString } from './literals';
import { acceptOperandComma, parseChoice, parseFlags, parseNextOperand } from './operations';
import { type Scanner, Token } from './scanner';
import type { Scope } from './scope';
import { parseAddressSpace, parseSizedType } from './types';
import { integerConstant, parseTypedValue } from './values';

export function parseAlloca(scope: Scope, start: number): Instruction {
  const { scanner } = scope;
  scanner.acceptWord('inalloca');
  scanner.acceptWord('swifterror');
  const elementType = parseSizedType(scope);
  let count;
  let alignment = scope.dataLayout.alignment(elementType);
  let addressSpace = 0;
  while (acceptOperandComma(scanner)) {
    if (scanner.acceptWord('align')) alignment = parseAlignment(scanner);
    else if (scanner.word === 'addrspace') addressSpace = parseAddressSpace(scope);
    else count = parseTypedValue(scope);
  }
  count ??= integerConstant(scope, I32, 1);
  const alloca = new Instruction(IrOpcode.Alloca, pointerType(addressSpace), [count], start);
  alloca.elementType = elementType;
  alloca.alignment = alignment;
  return alloca;
}

export function parseLoadOrStore(scope: Scope, opcode: IrOpcode, start: number): Instruction {
  const { scanner } = scope;
  const isAtomic = scanner.acceptWord('atomic');
  const flags = scanner.acceptWord('volatile') ? IrFlag.Volatile : 0;
  const isLoad = opcode === IrOpcode.Load;
  const access = isLoad
    ? new Instruction(opcode, parseSizedType(scope), [parseNextOperand(scope)], start)
    : new Instruction(opcode, VOID, [parseTypedValue(scope), parseNextOperand(scope)], start);
  access.flags = flags;
  if (isAtomic) access.atomicity = parseAtomicity(scanner, false);
  access.alignment = parseAccessAlignment(scope, isLoad ? access.type : access.operands[0].type, isAtomic);
  return access;
}

export function parseFence({ scanner }: Scope, start: number): Instruction {
  const fence = new Instruction(IrOpcode.Fence, VOID, [], start);
  fence.atomicity = parseAtomicity(scanner, false);
  return fence;
}

export function parseAtomicUpdate(scope: Scope, opcode: IrOpcode, start: number): Instruction {
  const { scanner } = scope;
  const isExchange = opcode === IrOpcode.CmpXchg;
  const flags = parseFlags(scanner, IrFlag.Volatile | (isExchange ? IrFlag.Weak : 0));
  const operation = isExchange ? '' : parseChoice(scanner, ATOMIC_OPERATIONS, "an operation, such as 'add'");
  const operands = [parseTypedValue(scope), parseNextOperand(scope)];
  if (isExchange) operands.push(parseNextOperand(scope));
  const { type } = operands[1];
  const update = new Instruction(opcode, isExchange ? structType([type, I1]) : type, operands, start);
  update.flags = flags;
  update.predicate = operation;
  update.atomicity = parseAtomicity(scanner, isExchange);
  update.alignment = parseAccessAlignment(scope, type, true);
  return update;
}

function parseAtomicity(scanner: Scanner, canFail: boolean): Atomicity {
  let syncScope = '';
  if (scanner.acceptWord('syncscope')) {
    scanner.expect(Token.OpenParenthesis);
    syncScope = parseString(scanner);
    scanner.expect(Token.CloseParenthesis);
  }
  const parseOrdering = (): Ordering => parseChoice(scanner, ORDERINGS, "an ordering, such as 'seq_cst'") as Ordering;
  const ordering = parseOrdering();
  return { ordering, failureOrdering: canFail ? parseOrdering() : ordering, syncScope };
}

function parseAccessAlignment({ scanner, dataLayout }: Scope, type: Type, isAtomic: boolean): number {
  if (!acceptOperandComma(scanner)) return isAtomic ? dataLayout.storeSize(type) : dataLayout.alignment(type);
  scanner.expectWord('align');
  return parseAlignment(scanner);
}
