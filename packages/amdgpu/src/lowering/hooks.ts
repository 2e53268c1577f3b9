import { type GlobalValue, type Instruction, type Type, ValueKind } from '@wavesmith/ir';
import type { MachineFunction, MemoryAccess } from '@wavesmith/machine';
import { type Node, NodeFlag } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { IntrinsicLowering, Lowering, LoweringHooks, Parts } from '@wavesmith/passes/lowering/context';
import { AddressSpace } from '../address-spaces';
import type { KnownCallees } from '../allocation/frames/call-effects';
import { functionInfo, type PreloadedValue } from '../function-info';
import { Opcode } from '../generated/opcodes';
import { TargetOp } from '../generated/operations';
import { Reg } from '../generated/registers';
import type { Gpu } from '../gpu';
import type { Return } from '../selection/calls';
import { findUnclobberedLoads, hasAtomic, isInvariant, widestPiece } from './accesses';
import { castAddress, fatAddress, globalAddress, widenConstantAddress } from './addresses';
import { CallLowering, lowerReturn, returnsInMemory } from './calls';
import { conventionNamed, isEntryPoint, isKernel, isShader } from './conventions';
import { Entry, frameAddress } from './entry';
import { readFloatMode } from './float-mode';
import { lowerInlineAssembly } from './inline-assembly';
import { GPU_INTRINSICS, OTHER_INTRINSICS } from './intrinsics';
import { isLocal, type LocalLayout, type LocalMemory } from './local-memory';
import { orderAccess } from './memory-model';
import { findNeeds } from './preloads';
import { imageIntrinsic } from './shaders/images';
import { returnFromShader, shaderParameters } from './shaders/interface';
import { SHADER_INTRINSICS } from './shaders/intrinsics';
import { nextVariableArgument } from './variadics';

/** The GPU's side of lowering one function. `parameters` is called first, and sets up the rest. */
export class GpuLowering implements LoweringHooks {
  readonly gpu: Gpu;
  local!: LocalLayout;
  variableArguments: Node | undefined;
  private entry!: Entry;
  private unclobbered!: ReadonlySet<Instruction>;
  private readonly distances = new Map<GlobalValue, Node[]>();
  private resultPointer: Node | undefined;

  constructor(
    readonly fn: MachineFunction<Gpu>,
    private readonly localMemory: LocalMemory,
    private readonly callees: KnownCallees,
  ) {
    this.gpu = fn.target;
  }

  parameters(lowering: Lowering): Parts[] {
    const { fn: source, body } = lowering;
    const needs = findNeeds(this.gpu, lowering);
    const info = functionInfo(this.fn);
    this.entry = new Entry(lowering, this.fn, needs);
    this.local = this.localMemory.layoutFor(source, needs.makesCalls);
    this.unclobbered = findUnclobberedLoads(source, body);
    info.isEntryFunction = isEntryPoint(source.callingConvention);
    info.returnsVoid = !source.resultType.isSized;
    info.ldsSize = info.isEntryFunction ? this.local.size : 0;
    lowering.graph.stackRegister = info.isEntryFunction ? Reg.PRIVATE_RSRC_REG : Reg.SGPR0_SGPR1_SGPR2_SGPR3;
    readFloatMode(source, info.mode);
    if (source.isVariadic && info.isEntryFunction)
      lowering.unsupported('an entry point with a variable number of arguments');
    if (isKernel(source.callingConvention)) return this.entry.kernelParameters();
    if (isShader(source.callingConvention)) return shaderParameters(lowering, this.fn, this.entry);

    const convention = conventionNamed(lowering, source.callingConvention);
    info.scratchRSrcReg = Reg.SGPR0_SGPR1_SGPR2_SGPR3;
    info.stackPtrOffsetReg = Reg.SGPR32;
    info.frameOffsetReg = Reg.SGPR33;
    const inputs = this.entry.functionParameters(
      convention,
      returnsInMemory(this.gpu, lowering, convention, source.resultType),
    );
    this.resultPointer = inputs.resultPointer;
    if (source.isVariadic) [this.variableArguments] = inputs.parameters.pop()!;
    return inputs.parameters;
  }

  returnValue(lowering: Lowering, parts: Parts): void {
    const { callingConvention } = lowering.fn;
    if (isKernel(callingConvention))
      lowering.builder.build(Op.ret, 0, [], { opcode: Opcode.S_ENDPGM, registers: [] } satisfies Return);
    else if (isShader(callingConvention)) returnFromShader(lowering, this.gpu, parts);
    else lowerReturn(this.gpu, lowering, conventionNamed(lowering, callingConvention), parts, this.resultPointer);
  }

  call(lowering: Lowering, call: Instruction): Parts {
    return new CallLowering(lowering, this.fn, call, this.callees).lower(this.entry.preloads);
  }

  nextVariableArgument(lowering: Lowering, instruction: Instruction): Parts {
    return nextVariableArgument(lowering, instruction);
  }

  inlineAssembly(lowering: Lowering, call: Instruction): Parts {
    return lowerInlineAssembly(lowering, this.gpu, call);
  }

  intrinsic(name: string): IntrinsicLowering | undefined {
    const own = name.startsWith('llvm.amdgcn.') ? name.slice('llvm.amdgcn.'.length) : undefined;
    const lower =
      own === undefined
        ? OTHER_INTRINSICS[name.slice('llvm.'.length)]
        : (GPU_INTRINSICS[own] ?? SHADER_INTRINSICS[own] ?? imageIntrinsic(own));
    return lower && ((lowering, call) => lower(lowering, call, this));
  }

  preloaded(lowering: Lowering, name: PreloadedValue): Node {
    return this.entry.preloads.get(name) ?? lowering.unsupported(`reading ${name} under this calling convention`);
  }

  addressOf(lowering: Lowering, global: GlobalValue): Node {
    if (isLocal(global)) return lowering.graph.word(this.local.addresses.get(global)!);
    const isLocalAlias = global.kind === ValueKind.Alias && global.type.addressSpace === AddressSpace.Local;
    return isLocalAlias ? lowering.scalarOf(global.aliasee) : globalAddress(lowering, global, this.distances);
  }

  wideAddress(lowering: Lowering, pointer: Parts, type: Type): Node {
    return fatAddress(lowering, pointer, type);
  }

  castAddress(lowering: Lowering, address: Parts, from: Type, to: Type): Parts {
    return castAddress(lowering, this, address, from, to);
  }

  allocate(lowering: Lowering, size: number | Node, alignment: number): Node {
    if (typeof size !== 'number')
      return lowering.builder.build(TargetOp.grow_stack, 32, [size, lowering.graph.word(alignment)]);
    return frameAddress(lowering, this.fn.frame.allocate('default', Math.max(1, size), Math.max(4, alignment)));
  }

  /** What a function uses, each of its callers has to leave free. */
  get registersForIndexing(): number {
    return functionInfo(this.fn).isEntryFunction ? 64 : 16;
  }

  flagsOf(instruction: Instruction): number {
    const flushes = functionInfo(this.fn).mode.fp32OutputDenormals ? 0 : NodeFlag.FlushesDenormals;
    return flushes | (this.unclobbered.has(instruction) ? NodeFlag.Unclobbered : 0);
  }

  isInvariant(lowering: Lowering, load: Instruction): boolean {
    return isInvariant(lowering.fn, load);
  }

  resolve(lowering: Lowering, address: Node, access: MemoryAccess): [Node, MemoryAccess] {
    if (access.addressSpace !== AddressSpace.Constant32Bit) return [address, access];
    return [widenConstantAddress(lowering, address), { ...access, addressSpace: AddressSpace.Constant }];
  }

  widestPiece(access: MemoryAccess): number {
    return widestPiece(this.gpu, access);
  }

  hasAtomic(instruction: Instruction, access: MemoryAccess): boolean {
    return hasAtomic(this.gpu, instruction, access);
  }

  isLanePrivate(addressSpace: number): boolean {
    return addressSpace === AddressSpace.Private;
  }

  order(lowering: Lowering, side: 'before' | 'after', instruction: Instruction, access?: MemoryAccess): void {
    orderAccess(this.gpu, lowering, side, instruction, access);
  }
}
