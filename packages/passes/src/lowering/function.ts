import {
  type Block as IrBlock,
  type DataLayout,
  type FunctionBody,
  type Instruction,
  type IrFunction,
  type IrModule,
  IrOpcode,
  type ScalarConstant,
  type Type,
  TypeKind,
  type Value,
  ValueKind,
} from '@wavesmith/ir';
import { fail, flatMap } from '@wavesmith/support';
import type { Block } from '../dataflow/block';
import type { Builder } from '../dataflow/builder';
import type { FlowGraph } from '../dataflow/flow-graph';
import { findKnownZeros } from '../dataflow/known-bits';
import type { Node } from '../dataflow/node';
import { Op, type Operation } from '../dataflow/operations';
import type { StackVariable } from '../optimize/promote-stack';
import type { PatternSet } from '../patterns/pattern-set';
import type { Lowering, LoweringHooks, Parts } from './context';
import { flagsOf } from './floats';
import { lowerInstruction } from './instructions';
import { integerConstant, Integers } from './integers';
import { packedForm } from './packed';
import { fromWords, partWidths, toWords } from './parts';
import { branch, lowerSwitch } from './switches';

/**
 * Builds the flow graph of an IR function. Vectors, aggregates and odd integers are split on the way, so the graph has
 * only values that fit registers. All ways out of the function meet in one block. Gives its stack objects.
 */
export function lowerFunction(
  module: IrModule,
  fn: IrFunction,
  builder: Builder,
  hooks: LoweringHooks,
  patterns: PatternSet,
): StackVariable[] {
  const lowering = new FunctionLowering(module, fn, builder, hooks, patterns);
  lowering.run();
  return lowering.variables;
}

class FunctionLowering implements Lowering {
  readonly layout: DataLayout;
  readonly graph: FlowGraph;
  readonly body: FunctionBody;
  readonly variables: StackVariable[] = [];
  /** By the id of an argument or instruction. */
  private readonly values: Parts[];
  /** By the id of an IR block: the block that it starts with. */
  private readonly starts: Block[] = [];
  /** By block index: the IR block that it is part of. */
  private readonly origins: IrBlock[] = [];
  private readonly loopHeaders: IrBlock[] = [];
  private inProgress!: IrBlock;
  private readonly isLowered: boolean[] = [];
  private readonly exits: { block: Block; value: Parts | undefined }[] = [];

  constructor(
    readonly module: IrModule,
    readonly fn: IrFunction,
    readonly builder: Builder,
    readonly hooks: LoweringHooks,
    private readonly patterns: PatternSet,
  ) {
    this.layout = module.dataLayout;
    this.graph = builder.graph;
    this.body = module.parseBody(fn);
    this.values = new Array<Parts>(this.body.valueCount);
  }

  run(): void {
    const blocks = this.body.dominators.order.map((id) => this.body.blocks[id]);
    for (const block of blocks) this.starts[block.id] = this.graph.createBlock();
    for (const block of blocks) this.origins.push(block);
    this.graph.sourceOffset = this.fn.sourceOffset;
    this.builder.moveTo(this.starts[0]);
    this.hooks.parameters(this).forEach((parts, id) => (this.values[id] = parts));
    this.builder.isAvailable = ({ index }) => index < blocks.length && this.dominatesBuilder(blocks[index]);
    for (const block of blocks) this.lowerBlock(block);
    this.builder.isAvailable = undefined;
    for (const block of this.loopHeaders) this.completePhis(block);
    this.lowerExit();
  }

  partsOf(value: Value): Parts {
    const { builder, graph } = this;
    switch (value.kind) {
      case ValueKind.Instruction:
        return value.id < 0 ? lowerInstruction(this, value) : this.values[value.id];
      case ValueKind.Argument:
        return this.values[value.id];
      case ValueKind.Scalar:
        return integerConstant(builder, value.type.bits, value.bits);
      case ValueKind.Zero:
        return partWidths(this, value.type).map((width) => graph.constant(width, 0n));
      case ValueKind.Undefined:
        return partWidths(this, value.type).map((width) => graph.undef(width));
      case ValueKind.Aggregate:
        return flatMap(value.members, (member) => this.partsOf(member));
      case ValueKind.Bytes:
        return Array.from(value.bytes, (byte) => graph.word(byte));
      case ValueKind.Function:
      case ValueKind.Variable:
      case ValueKind.Alias:
        return [this.hooks.addressOf(this, value)];
      default:
        return [];
    }
  }

  scalarOf(value: Value): Node {
    const parts = this.partsOf(value);
    return parts.length > 1 && value.type.kind === TypeKind.Pointer
      ? this.hooks.wideAddress(this, parts, value.type)
      : parts[0];
  }

  canSelect(op: Operation): boolean {
    return this.patterns.for(op).length > 0;
  }

  unsupported(what: string): never {
    return fail(`unsupported: ${what}`, this.module.source.at(this.graph.sourceOffset));
  }

  private dominatesBuilder({ id }: IrBlock): boolean {
    return this.body.dominators.dominates(id, (this.origins[this.builder.block.index] ?? this.inProgress).id);
  }

  private lowerBlock(block: IrBlock): void {
    const { builder, graph } = this;
    this.inProgress = block;
    this.startPhis(block);
    if (block.id !== 0) builder.moveTo(this.starts[block.id]);
    for (const instruction of block.instructions) {
      graph.sourceOffset = instruction.sourceOffset;
      builder.flags = flagsOf(instruction) | this.hooks.flagsOf(instruction);
      if (instruction.isTerminator) this.lowerTerminator(instruction);
      else if (instruction.opcode !== IrOpcode.Phi) this.values[instruction.id] = lowerInstruction(this, instruction);
      else if (this.staysPacked(instruction.type))
        this.values[instruction.id] = fromWords(this, this.values[instruction.id], instruction.type);
    }
    while (this.origins.length < graph.blocks.length) this.origins.push(block);
    this.isLowered[block.id] = true;
  }

  /** Where no loop comes back to a block, its phis are complete at once, and what is known of their bits is of use. */
  private startPhis(block: IrBlock): void {
    const start = this.starts[block.id];
    for (const { opcode, id, type } of block.instructions) {
      if (opcode !== IrOpcode.Phi) break;
      const widths = this.staysPacked(type)
        ? new Array<number>(Math.ceil(type.length / 2)).fill(32)
        : partWidths(this, type);
      this.values[id] = widths.map((width) => this.graph.append(start, Op.phi, width, []));
    }
    if (block.predecessors.some(({ id }) => !this.isLowered[id] && this.body.dominators.isReachable(id))) {
      this.loopHeaders.push(block);
      return;
    }
    this.completePhis(block);
    for (const phi of start.phis) if (phi.width === 32 && phi.inputs.length > 0) phi.knownZeros = findKnownZeros(phi);
  }

  private lowerTerminator({ opcode, operands, blocks }: Instruction): void {
    const { builder } = this;
    const targets = blocks.map((block) => this.starts[block.id]);
    if (opcode === IrOpcode.Br && operands.length === 0) builder.block.link(targets[0]);
    else if (opcode === IrOpcode.Br) branch(builder, this.scalarOf(operands[0]), targets[0], targets[1]);
    else if (opcode === IrOpcode.Switch) {
      const [value, ...constants] = operands;
      const cases = constants.map((constant, index) => ({
        value: (constant as ScalarConstant).bits,
        target: targets[index + 1],
      }));
      const hasDefault = cases.length === 0 || blocks[0].instructions[0].opcode !== IrOpcode.Unreachable;
      lowerSwitch(
        new Integers(builder, value.type.bits),
        this.partsOf(value),
        cases,
        hasDefault ? targets[0] : undefined,
      );
    } else {
      const value = operands.length > 0 ? this.partsOf(operands[0]) : undefined;
      this.exits.push({ block: builder.block, value });
    }
  }

  private completePhis(block: IrBlock): void {
    const { predecessors, phis } = this.starts[block.id];
    let first = 0;
    for (const phi of block.instructions) {
      if (phi.opcode !== IrOpcode.Phi) return;
      this.graph.sourceOffset = phi.sourceOffset;
      const incoming = new Map(phi.blocks.map((from, index) => [from, phi.operands[index]]));
      let inputs: Node[] = [];
      for (const predecessor of predecessors) {
        this.builder.moveTo(predecessor);
        const parts = this.partsOf(incoming.get(this.origins[predecessor.index])!);
        inputs = this.staysPacked(phi.type) ? toWords(this, parts, phi.type) : parts;
        inputs.forEach((input, index) => phis[first + index].inputs.push(input));
      }
      first += inputs.length;
    }
  }

  /** Whether a phi of this type has a node for each word rather than for each element. */
  private staysPacked(type: Type): boolean {
    return packedForm(this, Op.add, type) !== undefined;
  }

  private lowerExit(): void {
    const { graph, exits } = this;
    graph.sourceOffset = this.fn.sourceOffset;
    const exit = graph.createBlock();
    for (const { block } of exits) block.link(exit);
    const result = partWidths(this, this.fn.resultType).map((width, index) =>
      graph.append(
        exit,
        Op.phi,
        width,
        exits.map(({ value }) => value?.[index] ?? graph.undef(width)),
      ),
    );
    this.builder.moveTo(exit);
    this.hooks.returnValue(this, exits.length === 1 ? result.map((phi) => phi.inputs[0]) : result);
  }
}
