import {
  type GlobalValue,
  type Instruction,
  IrFlag,
  IrOpcode,
  type Type,
  type ValueAttributes,
  ValueKind,
} from '@wavesmith/ir';
import {
  AccessFlag,
  type MachineFunction,
  type MemoryAccess,
  NO_REGISTER,
  type SymbolReference,
} from '@wavesmith/machine';
import { symbolName } from '@wavesmith/mc/emit/symbols';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { IntrinsicLowering, Lowering, LoweringHooks, Parts } from '@wavesmith/passes/lowering/context';
import { resize } from '@wavesmith/passes/lowering/integers';
import { partWidths } from '@wavesmith/passes/lowering/parts';
import type { Cpu } from '../cpu';
import { type Convention, type Passed, passed } from './convention';

const CONVENTIONS = ['ccc', 'fastcc', 'coldcc'];

/** What IR means on a machine with one thread to a program counter and one address space. */
export class CpuLowering implements LoweringHooks {
  /** In a variadic function, the address of the first variable argument. */
  private variableArguments: Node | undefined;

  constructor(
    private readonly fn: MachineFunction<Cpu>,
    private readonly convention: Convention,
  ) {}

  parameters(lowering: Lowering): Parts[] {
    const { fn: source } = lowering;
    checkConvention(lowering, source.callingConvention);
    const parameters = source.parameters.map(({ type, attributes }) => this.argument(lowering, type, attributes));
    const { values, registerCount, stackBytes } = this.convention.parameters(parameters);
    if (source.isVariadic) this.saveVariableArguments(lowering, registerCount, stackBytes);
    return values;
  }

  returnValue(lowering: Lowering, parts: Parts): void {
    this.convention.returnValue(this.result(lowering, lowering.fn.resultType, lowering.fn.resultAttributes), parts);
  }

  call(lowering: Lowering, instruction: Instruction): Parts {
    const { callee, callingConvention, argumentAttributes, resultAttributes, isVariadic, fixedCount } =
      instruction.call!;
    checkConvention(lowering, callingConvention);
    if (instruction.has(IrFlag.MustTail)) lowering.unsupported("'musttail'");
    const declared = callee.kind === ValueKind.Function ? callee : undefined;
    const either = (own: ValueAttributes, other?: ValueAttributes): ValueAttributes => ({
      ...own,
      named: new Map([...(other?.named ?? []), ...own.named]),
    });
    const args = instruction.operands.map(({ type }, index) => ({
      ...this.argument(lowering, type, either(argumentAttributes[index], declared?.parameters[index]?.attributes)),
      isVariadic: isVariadic && index >= fixedCount,
    }));
    const result = this.result(lowering, instruction.type, either(resultAttributes, declared?.resultAttributes));
    const values = instruction.operands.map((operand) => lowering.partsOf(operand));
    return this.convention.call(declared ? symbolName(declared) : lowering.scalarOf(callee), args, values, result);
  }

  inlineAssembly(lowering: Lowering): Parts {
    return lowering.unsupported(`inline assembly on ${this.fn.target.description.architecture}`);
  }

  intrinsic(name: string): IntrinsicLowering | undefined {
    const { convention } = this;
    const operand = (lowering: Lowering, call: Instruction, index: number): Node =>
      lowering.scalarOf(call.operands[index]);
    switch (name) {
      case 'llvm.stacksave':
        return () => [convention.read(this.fn.target.description.stackPointer)];
      case 'llvm.stackrestore':
        return (lowering, call) => void declaredOperation(lowering, 'stack.set', 0, [operand(lowering, call, 0)]);
      case 'llvm.va_start':
        return (lowering, call) =>
          convention.storeWord(
            this.variableArguments ?? lowering.unsupported("'va_start' with no '...'"),
            operand(lowering, call, 0),
          );
      case 'llvm.va_copy':
        return (lowering, call) => {
          const next = lowering.builder.load(
            this.fn.target.wordBits,
            operand(lowering, call, 1),
            convention.wordAccess(AccessFlag.Load),
          );
          convention.storeWord(next, operand(lowering, call, 0));
        };
      case 'llvm.va_end':
        return () => {};
      default:
        return undefined;
    }
  }

  addressOf(lowering: Lowering, global: GlobalValue): Node {
    if (global.kind === ValueKind.Variable && global.isThreadLocal) lowering.unsupported('a thread-local variable');
    const symbol: SymbolReference = { scope: 'global', name: symbolName(global), offset: 0, specifier: '' };
    return lowering.graph.leaf(Op.symbol, this.fn.target.wordBits, 0, symbol);
  }

  wideAddress(lowering: Lowering): Node {
    return lowering.unsupported('a pointer of more than 64 bits');
  }

  castAddress(_: Lowering, address: Parts): Parts {
    return address;
  }

  /** An object that wants more alignment than the stack has gets room to spare, and its address is rounded up. */
  allocate(lowering: Lowering, size: number | Node, alignment: number): Node {
    const { builder, graph } = lowering;
    const { frame, target } = this.fn;
    const { stackAlignment } = target.description.convention;
    const spare = Math.max(0, alignment - stackAlignment);
    const start =
      typeof size === 'number'
        ? graph.leaf(
            Op.frameindex,
            target.wordBits,
            frame.allocate('default', size + spare, Math.min(alignment, stackAlignment)),
          )
        : this.growStack(
            lowering,
            builder.binary(Op.add, resize(builder, [size], size.width, target.wordBits, false)[0], spare),
          );
    return spare === 0 ? start : builder.binary(Op.and, builder.binary(Op.add, start, alignment - 1), -alignment);
  }

  readonly registersForIndexing = 64;

  flagsOf(): number {
    return 0;
  }

  isInvariant(): boolean {
    return false;
  }

  resolve(_: Lowering, address: Node, access: MemoryAccess): [Node, MemoryAccess] {
    return [address, access];
  }

  widestPiece({ size, alignment }: MemoryAccess): number {
    return 2 ** Math.floor(Math.log2(Math.min(size, alignment, this.fn.target.wordBytes)));
  }

  hasAtomic(): boolean {
    return false;
  }

  isLanePrivate(): boolean {
    return false;
  }

  order(lowering: Lowering, side: 'before' | 'after', { opcode }: Instruction, access?: MemoryAccess): void {
    if (access && opcode !== IrOpcode.Load && opcode !== IrOpcode.Store) lowering.unsupported('an atomic update');
    const ordering = access?.ordering ?? 'unordered';
    if (access?.ordering && access.size > this.fn.target.wordBytes)
      lowering.unsupported('an atomic access wider than a register');
    const needsFence = access ? ordering !== 'unordered' && ordering !== 'monotonic' : side === 'before';
    if (needsFence) declaredOperation(lowering, 'fence', 0, []);
  }

  private argument(lowering: Lowering, type: Type, attributes: ValueAttributes): Passed {
    if (attributes.named.has('byval')) lowering.unsupported("a 'byval' argument");
    return passed(type, partWidths(lowering, type), attributes);
  }

  private result(lowering: Lowering, type: Type, attributes: ValueAttributes): Passed {
    const result = passed(type, partWidths(lowering, type), attributes);
    return this.convention.fitsInResults(result)
      ? result
      : lowering.unsupported(`a result of the type ${type.name}; use 'sret'`);
  }

  /** The argument registers that are left go just below the arguments on the stack, so that all form one array. */
  private saveVariableArguments({ builder }: Lowering, registerCount: number, stackBytes: number): void {
    const { convention, fn } = this;
    const { wordBytes, description } = fn.target;
    const registers = description.convention.arguments.slice(registerCount);
    const size = registers.length * wordBytes;
    const start = (this.variableArguments = convention.incoming(stackBytes - size, size));
    for (const register of registers) fn.liveIns.push({ register, copy: NO_REGISTER });
    const words = registers.map((register) => convention.read(register));
    words.forEach((word, index) => convention.storeWord(word, builder.binary(Op.add, start, index * wordBytes)));
  }

  private growStack(lowering: Lowering, size: Node): Node {
    const { builder } = lowering;
    const { description, wordBits } = this.fn.target;
    const lower = builder.binary(Op.sub, this.convention.read(description.stackPointer), size);
    declaredOperation(lowering, 'stack.set', 0, [
      builder.binary(Op.and, lower, -description.convention.stackAlignment),
    ]);
    const index = this.fn.frame.allocate('variable-sized', 0, 1);
    return declaredOperation(lowering, 'stack.bottom', wordBits, [], index);
  }
}

function declaredOperation(
  { builder, graph }: Lowering,
  name: string,
  width: number,
  inputs: Node[],
  data?: number,
): Node {
  return builder.build(graph.operations.fromIr(name)!, width, inputs, data);
}

function checkConvention(lowering: Lowering, name: string): void {
  if (!CONVENTIONS.includes(name)) lowering.unsupported(`the calling convention '${name}'`);
}
