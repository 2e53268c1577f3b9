// Calls, and returns from functions that are called.
import {
  type Instruction,
  IrFlag,
  NO_VALUE_ATTRIBUTES,
  type Type,
  type ValueAttributes,
  ValueKind,
} from '@wavesmith/ir';
import { AccessFlag, type MachineFunction, type MemoryAccess, type PhysicalRegister } from '@wavesmith/machine';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { Lowering, Parts } from '@wavesmith/passes/lowering/context';
import { loadValue, loadWords, storeValue, storeWords } from '@wavesmith/passes/lowering/memory';
import { tabulate } from '@wavesmith/support';
import type { KnownCallees } from '../allocation/frames/call-effects';
import { functionInfo, type PreloadedValue } from '../function-info';
import { Opcode } from '../generated/opcodes';
import { TargetOp } from '../generated/operations';
import { Feature } from '../generated/features';
import { Reg } from '../generated/registers';
import type { Gpu } from '../gpu';
import { registerMask } from '../register-masks';
import type { Call, Return } from '../selection/calls';
import { type Convention, conventionNamed, isEntryPoint, Places, WordCodec } from './conventions';
import { byValueAlignment, frameAddress, STACK_WORD } from './entry';
import { passedPreloads, WORK_ITEM_ID_BITS, WORK_ITEM_IDS } from './preloads';
import { LIST, packVariableArguments } from './variadics';

export function returnsInMemory(gpu: Gpu, lowering: Lowering, convention: Convention, type: Type): boolean {
  return new WordCodec(gpu, lowering).count(type) > convention.results.count;
}

export function lowerReturn(
  gpu: Gpu,
  lowering: Lowering,
  convention: Convention,
  parts: Parts,
  resultPointer?: Node,
): void {
  const { resultType, resultAttributes } = lowering.fn;
  if (resultPointer) storeValue(lowering, resultPointer, parts, resultType, onStack(AccessFlag.Store, 0));
  const words = resultPointer ? [] : new WordCodec(gpu, lowering).encode(parts, resultType, resultAttributes);
  const exit: Return = {
    opcode: Opcode.SI_RETURN,
    registers: words.map((_, index) => convention.results.first + index),
  };
  lowering.builder.build(Op.ret, 0, words, exit);
}

function onStack(flags: number, size: number, alignment = 4): MemoryAccess {
  return { ...STACK_WORD, flags, size, alignment };
}

/** Builds one call. */
export class CallLowering {
  private readonly convention: Convention;
  private readonly places: Places;
  private readonly codec: WordCodec;
  private readonly inRegisters = new Map<PhysicalRegister, Node>();

  constructor(
    private readonly lowering: Lowering,
    private readonly fn: MachineFunction<Gpu>,
    private readonly instruction: Instruction,
    private readonly callees: KnownCallees,
  ) {
    this.convention = conventionNamed(lowering, instruction.call!.callingConvention);
    this.places = new Places(this.convention);
    this.codec = new WordCodec(fn.target, lowering);
  }

  lower(preloads: ReadonlyMap<PreloadedValue, Node>): Parts {
    const { lowering, instruction, fn } = this;
    const { type, operands } = instruction;
    const { argumentAttributes, isVariadic, fixedCount } = instruction.call!;
    fn.frame.hasCalls = true;
    functionInfo(fn).stackPtrOffsetReg = Reg.SGPR32;

    const resultPointer = returnsInMemory(fn.target, lowering, this.convention, type)
      ? frameAddress(lowering, fn.frame.allocate('default', lowering.layout.allocationSize(type), 4))
      : undefined;
    if (resultPointer) this.passWord(resultPointer, NO_VALUE_ATTRIBUTES);
    (isVariadic ? operands.slice(0, fixedCount) : operands).forEach((value, index) =>
      this.pass(lowering.partsOf(value), value.type, this.attributesOf(index, argumentAttributes[index])),
    );
    if (isVariadic) this.pass(packVariableArguments(lowering, instruction), LIST, NO_VALUE_ATTRIBUTES);
    this.passPreloads(preloads);

    const results = this.emit(resultPointer ? 0 : this.codec.count(type), this.tailKind(resultPointer !== undefined));
    return resultPointer
      ? loadValue(lowering, resultPointer, type, STACK_WORD)
      : this.codec.decode(results, type, NO_VALUE_ATTRIBUTES);
  }

  /** An attribute counts whether the call or the callee has it. */
  private attributesOf(index: number, written: ValueAttributes): ValueAttributes {
    const { callee } = this.instruction.call!;
    const declared = callee.kind === ValueKind.Function ? callee.parameters[index]?.attributes : undefined;
    if (declared === undefined) return written;
    return { named: new Map([...declared.named, ...written.named]), pointee: written.pointee ?? declared.pointee };
  }

  private pass(parts: Parts, type: Type, attributes: ValueAttributes): void {
    const { lowering } = this;
    if (!attributes.named.has('byval')) {
      for (const word of this.codec.encode(parts, type, attributes)) this.passWord(word, attributes);
      return;
    }
    const size = lowering.layout.allocationSize(attributes.pointee!);
    const alignment = byValueAlignment(lowering, attributes);
    const copy = loadWords(lowering, parts[0], {
      ...onStack(AccessFlag.Load, size, alignment),
      addressSpace: type.addressSpace,
    });
    this.putOnStack(copy, this.places.nextOnStack(size, alignment));
  }

  private passWord(word: Node, { named }: ValueAttributes): void {
    const place = this.places.nextWord(named.has('inreg'));
    if ('offset' in place) return this.putOnStack([word], place.offset);
    const isScalar =
      named.has('inreg') && place.register >= this.convention.scalars.first && place.register < Reg.SGPR30;
    this.inRegisters.set(place.register, isScalar ? this.lowering.builder.unary(TargetOp.first_lane, word) : word);
  }

  private putOnStack(words: readonly Node[], offset: number): void {
    const { builder, graph } = this.lowering;
    const address = builder.binary(Op.add, builder.build(TargetOp.outgoing_arguments, 32, []), graph.word(offset));
    storeWords(this.lowering, address, words, onStack(AccessFlag.Store, words.length * 4));
  }

  private passPreloads(preloads: ReadonlyMap<PreloadedValue, Node>): void {
    const { builder, graph, fn: caller } = this.lowering;
    for (const { name, register } of passedPreloads(caller, this.instruction)) {
      const value = preloads.get(name);
      if (value === undefined) continue;
      const dimension = WORK_ITEM_IDS.indexOf(name);
      const field = dimension < 0 ? undefined : builder.shift(Op.shl, value, dimension * WORK_ITEM_ID_BITS);
      this.inRegisters.set(
        register!,
        field ? builder.binary(Op.or, field, this.inRegisters.get(register!) ?? graph.word(0)) : value,
      );
    }
    if (functionInfo(this.fn).isEntryFunction && !this.fn.target.has(Feature.ArchitectedFlatScratch)) {
      this.inRegisters.set(Reg.SGPR0_SGPR1_SGPR2_SGPR3, graph.leaf(Op.in_register, 128, Reg.PRIVATE_RSRC_REG));
    }
  }

  /** A jump leaves no frame behind for arguments or a result, and keeps only what the caller's convention does. */
  private tailKind(returnsInMemory: boolean): Call['tail'] {
    const { instruction, lowering, fn } = this;
    const isLast = lowering.body.blocks[instruction.block].instructions.at(-2) === instruction;
    const isStandard = (convention: string): boolean => convention !== 'amdgpu_gfx' && !isEntryPoint(convention);
    const isPossible =
      !returnsInMemory &&
      this.places.stackBytes === 0 &&
      !instruction.call!.isVariadic &&
      isStandard(fn.callingConvention) &&
      isStandard(instruction.call!.callingConvention);
    if (instruction.has(IrFlag.MustTail)) {
      return isPossible
        ? 'must'
        : lowering.unsupported('a musttail call under this convention, or with values on the stack');
    }
    return isPossible && isLast && instruction.has(IrFlag.Tail) && fn.attributes.get('disable-tail-calls') !== 'true'
      ? 'may'
      : undefined;
  }

  private emit(resultCount: number, tail: Call['tail']): Node[] {
    const { builder } = this.lowering;
    const { callee } = this.instruction.call!;
    const call: Call = {
      callee: callee.kind === ValueKind.Function ? callee.name : undefined,
      registers: [...this.inRegisters.keys()],
      stackBytes: this.places.stackBytes,
      preserved:
        (callee.kind === ValueKind.Function && this.callees.preservedBy(callee)) ||
        registerMask(this.convention.preserved)!,
      tail,
      results: [],
    };
    const node = builder.build(Op.call, 0, [...this.inRegisters.values(), this.lowering.scalarOf(callee)], call);
    return tabulate(resultCount, (index) => {
      const result = builder.graph.append(builder.block, Op.in_register, 32, [node]);
      result.isDivergent = true;
      call.results.push({ node: result, register: this.convention.results.first + index });
      return result;
    });
  }
}
