import type {
  DataLayout,
  FunctionBody,
  GlobalValue,
  Instruction,
  IrFunction,
  IrModule,
  Type,
  Value,
} from '@wavesmith/ir';
import type { MemoryAccess } from '@wavesmith/machine';
import type { Builder } from '../dataflow/builder';
import type { FlowGraph } from '../dataflow/flow-graph';
import type { Node } from '../dataflow/node';
import type { Operation } from '../dataflow/operations';
import type { StackVariable } from '../optimize/promote-stack';

/**
 * An IR value as nodes: one for each element or field, in order. An `i1` has 1 bit; any other scalar has 32 or 64, with
 * nothing known of the bits above its own; a wider integer is several 64-bit limbs, the lowest first.
 */
export type Parts = Node[];

/** The state of lowering one function. */
export interface Lowering {
  readonly module: IrModule;
  readonly fn: IrFunction;
  readonly body: FunctionBody;
  readonly layout: DataLayout;
  readonly graph: FlowGraph;
  readonly builder: Builder;
  readonly hooks: LoweringHooks;
  partsOf(value: Value): Parts;
  /** The one node of a scalar of at most 64 bits, or the address that a wider pointer stands for. */
  scalarOf(value: Value): Node;
  /** Whether the target has any pattern for an operation. */
  canSelect(op: Operation): boolean;
  /** The stack objects of a fixed size that the IR asks for. */
  readonly variables: StackVariable[];
  /** Reports, at the instruction being lowered, something that the compiler cannot do. */
  unsupported(what: string): never;
}

export type IntrinsicLowering = (lowering: Lowering, call: Instruction) => Parts | void;

/** What lowering needs of a target, for one function. */
export interface LoweringHooks {
  /** The function's parameters, read in its entry block. */
  parameters(lowering: Lowering): Parts[];
  returnValue(lowering: Lowering, parts: Parts): void;
  call(lowering: Lowering, call: Instruction): Parts;
  inlineAssembly(lowering: Lowering, call: Instruction): Parts;
  /** `va_arg`, where the target has it. */
  nextVariableArgument?(lowering: Lowering, instruction: Instruction): Parts;
  /** For the intrinsics that take more than a declared operation, by name without type suffixes. */
  intrinsic(name: string): IntrinsicLowering | undefined;

  addressOf(lowering: Lowering, global: GlobalValue): Node;
  /** A pointer of more than 64 bits has an offset in its lowest word. Gives one node for the address of an access. */
  wideAddress(lowering: Lowering, pointer: Parts, type: Type): Node;
  castAddress(lowering: Lowering, address: Parts, from: Type, to: Type): Parts;
  /** Gives the address of new stack space. A size that is a node is only known at run time. */
  allocate(lowering: Lowering, size: number | Node, alignment: number): Node;
  /** How many words of the stack objects that are indexed at run time may move to registers. */
  readonly registersForIndexing: number;
  /** The `NodeFlag`s that only the target can tell. */
  flagsOf(instruction: Instruction): number;
  /** Whether nothing writes what a load reads while the function runs. */
  isInvariant(lowering: Lowering, load: Instruction): boolean;
  /** An access as instructions make it, for an address space that is a view of another. */
  resolve(lowering: Lowering, address: Node, access: MemoryAccess): [Node, MemoryAccess];
  /** How many bytes of an access the first instruction can take: 1, 2 or a multiple of 4. */
  widestPiece(access: MemoryAccess): number;
  /** Whether an instruction does this `atomicrmw`; otherwise it becomes a loop. */
  hasAtomic(instruction: Instruction, access: MemoryAccess): boolean;
  /** Whether only one lane ever sees this address space, so that plain accesses are atomic. */
  isLanePrivate(addressSpace: number): boolean;
  /** What the memory model asks for around an atomic or volatile access, or for a fence, which has no access. */
  order(lowering: Lowering, side: 'before' | 'after', instruction: Instruction, access?: MemoryAccess): void;
}
