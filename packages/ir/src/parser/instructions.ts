import { didYouMean } from '@wavesmith/support';
import { type Block, Instruction, IrOpcode } from '../model/instruction';
import { I1, type Type, VOID } from '../model/types';
import { EmptyConstant, type Value, ValueKind } from '../model/values';
import { parseCall } from './calls';
import { FAST_MATH, OPCODES, TAIL_KINDS, UNSUPPORTED_INSTRUCTIONS } from './keywords';
import { parseAlloca, parseAtomicUpdate, parseFence, parseLoadOrStore } from './memory';
import { parseAttachment } from './metadata';
import { acceptOperandComma, parseFlags, parseOperation } from './operations';
import { Token } from './scanner';
import type { Scope } from './scope';
import { parseType, parseTypeOrVoid } from './types';
import { integerConstant, parseMember, parseTypedValue, parseValue } from './values';

/** Reads from the opcode to the last attachment. `resultType` is the function's. */
export function parseInstruction(scope: Scope, resultType: Type, start: number): Instruction {
  const { scanner } = scope;
  const opcode = OPCODES.get(scanner.word);
  let instruction;
  if (opcode === undefined) {
    instruction = parseExceptionInstruction(scope, start) ?? parseTailCall(scope, start);
  } else {
    scanner.next();
    instruction = opcode === IrOpcode.Ret ? parseReturn(scope, resultType, start) : parseAfter(scope, opcode, start);
  }
  while (scanner.accept(Token.Comma)) instruction.attachments = parseAttachment(scope, instruction.attachments);
  return instruction;
}

function parseAfter(scope: Scope, opcode: IrOpcode, start: number): Instruction {
  switch (opcode) {
    case IrOpcode.Call:
      return parseCall(scope, start);
    case IrOpcode.Br:
      return parseBranch(scope, start);
    case IrOpcode.Switch:
      return parseSwitch(scope, start);
    case IrOpcode.Unreachable:
      return new Instruction(opcode, VOID, [], start);
    case IrOpcode.Phi:
      return parsePhi(scope, start);
    case IrOpcode.VaArg:
      return parseVariadicArgument(scope, start);
    case IrOpcode.Alloca:
      return parseAlloca(scope, start);
    case IrOpcode.Load:
    case IrOpcode.Store:
      return parseLoadOrStore(scope, opcode, start);
    case IrOpcode.Fence:
      return parseFence(scope, start);
    case IrOpcode.CmpXchg:
    case IrOpcode.AtomicRmw:
      return parseAtomicUpdate(scope, opcode, start);
    default:
      return parseOperation(scope, opcode, start);
  }
}

/** No target here throws. An `invoke` is a call, after which `parseInvokeExits` reads a branch that never unwinds. */
function parseExceptionInstruction(scope: Scope, start: number): Instruction | undefined {
  const { scanner } = scope;
  if (scanner.acceptWord('invoke')) return parseCall(scope, start);
  if (scanner.acceptWord('resume')) {
    parseTypedValue(scope);
    return new Instruction(IrOpcode.Unreachable, VOID, [], start);
  }
  if (!scanner.acceptWord('landingpad')) return undefined;
  const type = parseType(scope);
  scanner.acceptWord('cleanup');
  while (scanner.acceptWord('catch') || scanner.acceptWord('filter')) parseTypedValue(scope);
  return new Instruction(IrOpcode.Freeze, type, [new EmptyConstant(ValueKind.Undefined, type)], start);
}

export function parseInvokeExits(scope: Scope, start: number): Instruction {
  const { scanner } = scope;
  scanner.expectWord('to');
  const normal = parseTarget(scope);
  scanner.expectWord('unwind');
  const branch = new Instruction(IrOpcode.Br, VOID, [integerConstant(scope, I1, 1)], start);
  branch.blocks = [normal, parseTarget(scope)];
  while (scanner.accept(Token.Comma)) parseAttachment(scope, branch.attachments);
  return branch;
}

function parseTailCall(scope: Scope, start: number): Instruction {
  const { scanner } = scope;
  const { word } = scanner;
  if (word === '') scanner.expected('an instruction');
  if (UNSUPPORTED_INSTRUCTIONS.has(word)) scanner.fail(`the instruction '${word}' is not supported`);
  const flags =
    TAIL_KINDS.get(word) ?? scanner.fail(`unknown instruction '${word}'${didYouMean(word, OPCODES.keys())}`);
  scanner.next();
  scanner.expectWord('call');
  const call = parseCall(scope, start);
  call.flags |= flags;
  return call;
}

function parseReturn(scope: Scope, resultType: Type, start: number): Instruction {
  const offset = scope.scanner.start;
  const type = parseTypeOrVoid(scope);
  if (type !== resultType) scope.scanner.fail(`this function returns '${resultType}', not '${type}'`, offset);
  return new Instruction(IrOpcode.Ret, VOID, type === VOID ? [] : [parseValue(scope, type)], start);
}

function parseTarget(scope: Scope): Block {
  scope.scanner.expectWord('label');
  return scope.locals!.parseBlock();
}

function parseNextTarget(scope: Scope): Block {
  scope.scanner.expect(Token.Comma);
  return parseTarget(scope);
}

function withBlocks(instruction: Instruction, blocks: readonly Block[]): Instruction {
  instruction.blocks = blocks;
  return instruction;
}

function parseBranch(scope: Scope, start: number): Instruction {
  if (scope.scanner.word === 'label')
    return withBlocks(new Instruction(IrOpcode.Br, VOID, [], start), [parseTarget(scope)]);
  const branch = new Instruction(IrOpcode.Br, VOID, [parseMember(scope, I1)], start);
  return withBlocks(branch, [parseNextTarget(scope), parseNextTarget(scope)]);
}

function parseSwitch(scope: Scope, start: number): Instruction {
  const operands = [parseTypedValue(scope)];
  const blocks = [parseNextTarget(scope)];
  scope.scanner.expect(Token.OpenBracket);
  while (!scope.scanner.accept(Token.CloseBracket)) {
    operands.push(parseMember(scope, operands[0].type));
    blocks.push(parseNextTarget(scope));
  }
  return withBlocks(new Instruction(IrOpcode.Switch, VOID, operands, start), blocks);
}

function parsePhi(scope: Scope, start: number): Instruction {
  const { scanner } = scope;
  const flags = parseFlags(scanner, FAST_MATH);
  const type = parseType(scope);
  const operands: Value[] = [];
  const blocks: Block[] = [];
  for (let hasMore = scanner.at(Token.OpenBracket); hasMore; hasMore = acceptOperandComma(scanner)) {
    scanner.expect(Token.OpenBracket);
    operands.push(parseValue(scope, type));
    scanner.expect(Token.Comma);
    blocks.push(scope.locals!.parseBlock());
    scanner.expect(Token.CloseBracket);
  }
  // A copy has none of the spare room of an array that has grown.
  const phi = new Instruction(IrOpcode.Phi, type, operands.slice(), start);
  phi.flags = flags;
  return withBlocks(phi, blocks.slice());
}

function parseVariadicArgument(scope: Scope, start: number): Instruction {
  const list = parseTypedValue(scope);
  scope.scanner.expect(Token.Comma);
  return new Instruction(IrOpcode.VaArg, parseType(scope), [list], start);
}
