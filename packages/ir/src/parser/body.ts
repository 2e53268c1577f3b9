import { checkControlFlow } from '../checks/control-flow';
import { checkOperandTypes } from '../checks/operand-types';
import type { Block, Instruction } from '../model/instruction';
import type { FunctionBody, IrFunction } from '../model/module';
import { VOID } from '../model/types';
import { ValueKind } from '../model/values';
import { parseInstruction, parseInvokeExits } from './instructions';
import { type LocalName, localName, Locals } from './locals';
import { Token } from './scanner';
import type { Scope } from './scope';

export class BodyParser {
  private readonly locals: Locals;
  private readonly blocks: Block[] = [];
  private readonly usingLaterValues: Instruction[] = [];
  private valueCount: number;

  constructor(
    private readonly scope: Scope,
    private readonly fn: IrFunction,
  ) {
    this.locals = new Locals(scope.scanner);
    this.valueCount = fn.parameters.length;
  }

  parse(): FunctionBody {
    const { scope, fn, blocks } = this;
    const { scanner } = scope;
    scope.locals = this.locals;
    this.defineParameters();
    scanner.restart(fn.bodyStart + 1);
    do this.parseBlock();
    while (scanner.start < fn.bodyEnd && !scanner.word.startsWith('uselistorder'));
    this.resolveNames();
    scope.locals = undefined;
    return checkControlFlow(blocks, this.valueCount, scanner.source);
  }

  private defineParameters(): void {
    const { scanner } = this.scope;
    for (const parameter of this.fn.parameters) {
      scanner.seek(parameter.sourceOffset);
      this.locals.define(scanner.at(Token.Local) ? localName(scanner) : undefined, parameter, parameter.sourceOffset);
    }
  }

  private parseBlock(): void {
    const { scanner } = this.scope;
    const name = scanner.token === Token.Label ? localName(scanner) : undefined;
    const block = this.locals.defineBlock(name, this.blocks.length, scanner.start);
    scanner.accept(Token.Label);
    this.blocks.push(block);
    while (!this.parseStatement(block));
  }

  /** Gives whether the block has ended. */
  private parseStatement(block: Block): boolean {
    const { scope, locals } = this;
    const { scanner } = scope;
    const { start, token } = scanner;
    if (token === Token.Label || token === Token.CloseBrace) {
      scanner.fail("the block before this does not end in a terminator, such as 'br' or 'ret'");
    }
    if (token === Token.Hash && scanner.spelling.startsWith('#dbg_')) {
      scanner.next();
      scanner.skipParentheses();
      return false;
    }
    const name = this.parseResultName();
    const { forwardCount } = locals;
    const isInvoke = scanner.word === 'invoke';
    const instruction = parseInstruction(scope, this.fn.resultType, start);
    if (instruction.type !== VOID) locals.define(name, instruction, start);
    else if (name !== undefined) scanner.fail('an instruction that gives no value cannot have a name', start);
    if (isDebugCall(instruction)) return false;
    checkOperandTypes(instruction, scanner.source, scope.dataLayout);
    if (locals.forwardCount > forwardCount) this.usingLaterValues.push(instruction);
    this.append(block, instruction);
    if (isInvoke) this.append(block, parseInvokeExits(scope, start));
    return isInvoke || instruction.isTerminator;
  }

  private append(block: Block, instruction: Instruction): void {
    instruction.id = this.valueCount++;
    instruction.block = block.id;
    block.instructions.push(instruction);
  }

  private parseResultName(): LocalName | undefined {
    const { scanner } = this.scope;
    if (scanner.token !== Token.Local) return undefined;
    const name = localName(scanner);
    scanner.next();
    scanner.expect(Token.Equals);
    return name;
  }

  private resolveNames(): void {
    const { locals } = this;
    locals.checkBlocksAreDefined();
    for (const { operands, call } of this.usingLaterValues) {
      for (let index = 0; index < operands.length; index++) operands[index] = locals.resolve(operands[index]);
      if (call) call.callee = locals.resolve(call.callee);
    }
  }
}

function isDebugCall({ call }: Instruction): boolean {
  return call?.callee.kind === ValueKind.Function && call.callee.name.startsWith('llvm.dbg.');
}
