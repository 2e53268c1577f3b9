import {
  blockOperand,
  build,
  def,
  GenericOpcode,
  immediate,
  InstructionFlag,
  isPhysical,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type Opcode,
  type Operand,
  OperandFlag,
  type PhysicalRegister,
  type RegisterClass,
  use,
  WHOLE_REGISTER,
  writes,
} from '@wavesmith/machine';
import { fail, type SourceLocation, tabulate } from '@wavesmith/support';
import { Block } from '../dataflow/block';
import type { Builder } from '../dataflow/builder';
import type { FlowGraph } from '../dataflow/flow-graph';
import type { Node } from '../dataflow/node';
import { Op, type Operation } from '../dataflow/operations';
import { Matcher, type Pattern, type PatternSet } from '../patterns/pattern-set';
import type { Workbench } from '../patterns/recipes';
import { describeNode, explainFailure, type Vocabulary } from './explain';
import type { SelectionHooks } from './hooks';
import { findLoopConstants, type LoopConstants } from './loop-constants';
import { Units } from './units';

export interface SelectionRules extends Vocabulary {
  readonly patterns: PatternSet;
  readonly hooks: SelectionHooks;
  /** A machine with no vector unit computes every node as a scalar, by any pattern. */
  readonly hasOneUnit?: boolean;
}

/**
 * Turns a prepared flow graph into SSA machine code, node by node in order. Each node gets the best pattern for its
 * unit, scalar or vector, so nothing is repaired afterwards. A node that a pattern takes in is selected on its own as
 * well, and dead-code elimination drops that where nothing else needs it.
 */
export class Selector {
  private readonly graph: FlowGraph;
  private readonly units: Units | undefined;
  private readonly matcher: Matcher;
  private readonly machineBlocks: MachineBlock[];
  /** By node id: an operand that names the register with its value. It may be the one that writes it. */
  private readonly locations: (Operand | undefined)[];
  /** Constants and moves between units that this block has made already, by node id and unit. */
  private readonly local = new Map<number, Operand>();
  /** What patterns have put in particular registers in this block. */
  private readonly assigned = new Map<PhysicalRegister, Node>();
  private readonly loopConstants: readonly (LoopConstants | undefined)[];
  private readonly bench: Workbench;
  private current!: Block;
  private block!: MachineBlock;
  /** Receives the nodes that recipes build. */
  private readonly scratch = new Block(-1);

  constructor(
    readonly builder: Builder,
    readonly fn: MachineFunction,
    private readonly rules: SelectionRules,
  ) {
    this.graph = builder.graph;
    // Sized at once, since an array that is written out of order turns into a hash table.
    this.locations = new Array(2 * this.graph.nodeCount);
    this.matcher = new Matcher(this.graph, true);
    this.units = rules.hasOneUnit ? undefined : new Units(this.graph, rules.patterns);
    this.machineBlocks = this.graph.blocks.map(() => fn.createBlock());
    this.loopConstants = findLoopConstants(this.graph.blocks, fn.frame.hasCalls);
    this.bench = this.createBench();
  }

  run(): void {
    this.fn.blocks = this.machineBlocks;
    this.units?.assignAll();
    for (const block of this.graph.blocks) for (const phi of block.phis) this.startPhi(block, phi);
    for (const block of this.graph.blocks) this.selectBlock(block);
    this.fn.properties.add('ssa').add('tracks-liveness');
  }

  emit(opcode: Opcode, operands: Operand[] = []): MachineInstruction {
    const instruction = build(this.fn.target, opcode, operands);
    instruction.sourceOffset = this.graph.sourceOffset;
    this.block.instructions.push(instruction);
    if (instruction.is(InstructionFlag.isCall) || opcode === GenericOpcode.INLINEASM) this.assigned.clear();
    if (this.assigned.size > 0) {
      for (const register of this.assigned.keys())
        if (writes(this.fn.target.registers, instruction, register)) this.assigned.delete(register);
    }
    return instruction;
  }

  /** Emits an instruction whose one output is a new register, and gives a use of that. */
  define(registerClass: RegisterClass, opcode: Opcode, inputs: Operand[]): Operand {
    const register = this.fn.createRegister(registerClass);
    this.emit(opcode, inputs.toSpliced(0, 0, def(register)));
    return use(register);
  }

  /** A fresh use of a node's value in a register of the vector unit, or of the scalar one. */
  registerOf(node: Node, isVector = this.isInVector(node)): Operand {
    const location = this.locations[node.id];
    if (location !== undefined && (node.width === 1 || this.holdsVector(location) === isVector)) return useOf(location);
    const key = node.id * 2 + Number(isVector);
    let moved = this.local.get(key);
    if (moved === undefined) this.local.set(key, (moved = this.moveToUnit(node, isVector)));
    return moved.clone();
  }

  /** A use of a constant in a scalar register, which is loaded before the loop if there is one. */
  invariantRegisterOf(constant: Node): Operand {
    const constants = this.loopConstants[this.current.index];
    const loaded = constants?.loaded.get(constant);
    if (loaded !== undefined) return loaded.clone();
    if (constants === undefined || constants.isFull) return this.registerOf(constant, false);
    const { block } = this;
    this.block = this.machineBlocks[constants.preheader.index];
    const jump = this.block.instructions.pop()!;
    const location = this.moveToUnit(constant, false);
    this.block.instructions.push(jump);
    this.block = block;
    constants.loaded.set(constant, location);
    return location.clone();
  }

  /** Whether a node's value is in a vector register by now. A leaf is in none. */
  isInVector(node: Node): boolean {
    const location = this.locations[node.id];
    return location !== undefined && this.holdsVector(location);
  }

  private holdsVector({ value }: Operand): boolean {
    return !isPhysical(value) && this.rules.hooks.isVectorClass(this.fn.classOf(value));
  }

  /** Reports a value that had to be known at compile time. */
  needsConstant(operandName: string): never {
    return fail(`the '${operandName}' of this operation must be a constant`, this.location);
  }

  private get location(): SourceLocation | undefined {
    return this.graph.sourceOffset < 0 ? undefined : this.fn.source?.at(this.graph.sourceOffset);
  }

  setLocation(node: Node, location: Operand): void {
    this.locations[node.id] = location;
  }

  machineBlockOf(label: Node): MachineBlock {
    return this.machineBlocks[(label.data as Block).index];
  }

  /** The 32-bit registers of a wider one. */
  wordsOf(whole: Operand, width: number): Operand[] {
    return tabulate(width / 32, (index) => this.partOf(whole, width, index, 32));
  }

  join(words: readonly Operand[], isVector: boolean): Operand {
    if (words.length === 1) return words[0];
    const { registers } = this.fn.target;
    const inputs: Operand[] = [];
    for (let at = 0; at < words.length; at++)
      inputs.push(words[at], immediate(registers.subRegisterIndexAt(at * 32, 32)!));
    return this.define(this.rules.hooks.registerClass(words.length * 32, isVector), GenericOpcode.REG_SEQUENCE, inputs);
  }

  private selectBlock(block: Block): void {
    this.block = this.machineBlocks[block.index];
    if (this.local.size > 0) this.local.clear();
    if (this.assigned.size > 0) this.assigned.clear();
    this.current = block;
    this.builder.restartAt(this.scratch);
    const branch = block.successors.length === 2 ? block.nodes.at(-1) : undefined;
    for (const node of block.nodes) if (node !== branch) this.selectInPlace(node);
    for (const successor of block.successors) {
      this.block.addSuccessor(this.machineBlocks[successor.index]);
      this.feedPhis(block, successor);
    }
    if (branch) this.selectInPlace(branch);
    if (block.successors.length === 0) return;
    this.selectInPlace(this.graph.createNode(Op.br, 0, [this.graph.leaf(Op.label, 0, 0, block.successors[0])]));
  }

  private startPhi(block: Block, phi: Node): void {
    this.block = this.machineBlocks[block.index];
    const register = this.fn.createRegister(this.rules.hooks.registerClass(phi.width, phi.isVector));
    const operands = new Array<Operand>(1 + 2 * phi.inputs.length);
    operands[0] = def(register);
    this.emit(GenericOpcode.PHI, operands);
    this.setLocation(phi, operands[0]);
  }

  private feedPhis(block: Block, { index, phis, predecessors }: Block): void {
    const position = predecessors.indexOf(block);
    const { instructions } = this.machineBlocks[index];
    for (let at = 0; at < phis.length; at++) {
      const { operands } = instructions[at];
      operands[1 + 2 * position] = this.phiInput(phis[at], phis[at].inputs[position]);
      operands[2 + 2 * position] = blockOperand(this.block);
    }
  }

  private phiInput({ width, isVector }: Node, input: Node): Operand {
    if (input.op === Op.undef) {
      const register = this.fn.createRegister(this.rules.hooks.registerClass(width, isVector));
      return use(register, WHOLE_REGISTER, OperandFlag.Undef);
    }
    // A register of its own lets the input share the phi's.
    const isThere = input.block !== undefined && (width === 1 || this.isInVector(input) === isVector);
    return isThere ? this.registerOf(input) : this.moveToUnit(input, isVector);
  }

  private selectInPlace(node: Node): void {
    this.graph.sourceOffset = node.sourceOffset;
    const location = this.select(node, node.isVector);
    if (location !== undefined) this.setLocation(node, location);
  }

  /** Gives the node's location, unless it has none or has it already. */
  private select(node: Node, isVector: boolean): Operand | undefined {
    const { hooks } = this.rules;
    switch (node.op) {
      case Op.undef:
        return this.define(hooks.registerClass(node.width, isVector), GenericOpcode.IMPLICIT_DEF, []);
      case Op.trunc:
      case Op.anyext:
        return this.registerOf(node.inputs[0]);
      case Op.escape:
        return this.registerOf(node.inputs[0], true);
      case Op.in_register:
        // A leaf names a physical register; any other has its location from the node that made it.
        return node.block === undefined ? use(node.value) : undefined;
      case Op.read_register:
        return this.copy(use(node.data as PhysicalRegister), node.width, isVector);
      case Op.slice:
        return this.applyBest(node, isVector) ?? this.selectSlice(node);
      case Op.concat:
        return (this.rules.hasOneUnit ? this.applyPattern(node, false) : undefined) ?? this.selectConcat(node);
      default:
        return hooks.selectSpecial(this, node) ? undefined : this.applyPattern(node, isVector);
    }
  }

  private selectConcat({ inputs }: Node, needsVector = false): Operand {
    const isVector = needsVector || inputs.some((word) => this.isInVector(word));
    return this.join(
      inputs.map((word) => this.registerOf(word, isVector)),
      isVector,
    );
  }

  private selectSlice({ inputs: [whole, index], width }: Node): Operand {
    const source = this.registerOf(whole);
    const isAligned = this.isInVector(whole) || index.value % Math.min(4, 2 ** Math.ceil(Math.log2(width / 32))) === 0;
    if (isAligned) return this.partOf(source, whole.width, index.value, width);
    return this.join(this.wordsOf(source, whole.width).slice(index.value, index.value + width / 32), false);
  }

  private partOf(whole: Operand, wholeWidth: number, word: number, width: number): Operand {
    const { registers } = this.fn.target;
    const part = width === wholeWidth ? WHOLE_REGISTER : registers.subRegisterIndexAt(word * 32, width)!;
    return use(whole.value, registers.composeSubRegisterIndices(whole.subRegister, part));
  }

  copy(source: Operand, width: number, isVector: boolean): Operand {
    return this.define(this.rules.hooks.registerClass(width, isVector), GenericOpcode.COPY, [source]);
  }

  private moveToUnit(node: Node, isVector: boolean): Operand {
    const known = this.locations[node.id];
    if (known === undefined) {
      const made =
        this.select(node, isVector && node.width !== 1) ??
        fail(`the pattern for ${describeNode(node, this.rules)} leads back to that operation`, this.location);
      const isThere = node.width === 1 || this.holdsVector(made) === isVector;
      return isThere ? useOf(made) : this.copy(useOf(made), node.width, isVector);
    }
    const location = useOf(known);
    if (isVector && node.op === Op.concat) return this.selectConcat(node, true);
    // A divergent value that a scalar operand needs stays a copy, for a later pass to make a loop of.
    if (isVector || node.isDivergent) return this.copy(location, node.width, isVector);
    return this.rules.hooks.readUniform(this, location, node.width);
  }

  private applyPattern(node: Node, isVector: boolean): Operand | undefined {
    const pattern = this.bestPattern(node, isVector);
    if (pattern !== undefined) return this.apply(pattern, node, isVector);
    const { target } = this.fn;
    const notes = explainFailure(this.matcher, node, this.rules.patterns.all(node.op), target, this.rules);
    return fail(
      `unsupported on ${target.processor}: no pattern selects ${describeNode(node, this.rules)}`,
      this.location,
      notes,
    );
  }

  private applyBest(node: Node, isVector: boolean): Operand | undefined {
    const pattern = this.bestPattern(node, isVector);
    return pattern && this.apply(pattern, node, isVector);
  }

  private bestPattern(node: Node, isVector: boolean): Pattern | undefined {
    const { patterns } = this.rules;
    return (
      (isVector ? undefined : this.matcher.first(patterns.scalarFor(node.op), node)) ??
      this.matcher.first(patterns.for(node.op), node)
    );
  }

  private apply(pattern: Pattern, node: Node, isVector: boolean): Operand | undefined {
    const { bench } = this;
    const outerSlots = bench.slots;
    bench.slots = this.matcher.slots.slice();
    const result = pattern.result(bench);
    bench.slots = outerSlots;
    if (node.width === 0 || result === node) return undefined;
    const isLeaf = result.block === undefined && result.op !== Op.in_register;
    return isLeaf ? this.registerOf(result, isVector) : (this.locations[result.id] ?? this.registerOf(result));
  }

  private createBench(): Workbench {
    return {
      builder: this.builder,
      slots: [],
      operation: (op, width, inputs) => this.selectOperation(op, width, inputs),
      instruction: (opcode, inputs) => this.emitInstruction(opcode, inputs, this.bench.slots[0]),
      assign: (register, value) => this.assign(register, value),
      physicalRegister: (register) => this.inRegister(use(register), this.fn.target.registers.sizeInBits(register)),
    };
  }

  private assign(declared: PhysicalRegister, value: Node): Node {
    const register = this.fn.target.implicitRegister(declared);
    this.selectScratch();
    if (this.assigned.get(register) !== value)
      this.emit(GenericOpcode.COPY, [def(register), this.registerOf(value, false)]);
    this.assigned.set(register, value);
    return value;
  }

  /** An operation on the right of a pattern is selected on the spot, as is whatever it is rewritten to. */
  private selectOperation(op: Operation, width: number, inputs: Node[]): Node {
    const result = this.builder.build(op, width, inputs);
    this.selectScratch();
    return result;
  }

  private selectScratch(): void {
    if (this.scratch.nodes.length === 0) return;
    for (const node of this.scratch.nodes.splice(0)) {
      node.block = this.current;
      this.units?.assign(node);
      this.selectInPlace(node);
    }
  }

  private emitInstruction(opcode: Opcode, inputs: (Node | undefined)[], root: Node): Node {
    const { hooks } = this.rules;
    const descriptor = this.fn.target.instructions.get(opcode);
    this.selectScratch();
    const operands = hooks.placeInputs(this, descriptor, inputs);
    const { outputCount } = descriptor;
    const all = new Array<Operand>(outputCount + operands.length);
    for (let index = 0; index < outputCount; index++) {
      all[index] = def(this.fn.createRegister(hooks.outputClass(descriptor.operands[index])));
    }
    for (let index = 0; index < operands.length; index++) all[outputCount + index] = operands[index];
    const instruction = this.emit(opcode, all);
    // The target may add an input that shares an output's register.
    const last = outputCount + operands.length - 1;
    if (operands.length > inputs.length) instruction.operands[instruction.operands[last].tiedTo].tiedTo = last;
    if (instruction.is(InstructionFlag.mayLoad | InstructionFlag.mayStore) && isAccess(root)) {
      instruction.accesses = [root.access];
    }
    if (outputCount === 0) return root;
    const first = this.outputNode(all[0], root);
    for (let index = 1; index < outputCount; index++) first.inputs.push(this.outputNode(all[index], root));
    return first;
  }

  private outputNode(output: Operand, root: Node): Node {
    return this.inRegister(output, this.fn.classOf(output.value).sizeInBits, root);
  }

  /** A node for a value that is selected already. Its input, if any, is the next output of the same instruction. */
  private inRegister(location: Operand, width: number, root?: Node): Node {
    const node = this.graph.createNode(Op.in_register, width, []);
    this.setLocation(node, location);
    node.isVector = this.isInVector(node);
    node.isDivergent = node.isVector && root!.isDivergent;
    return node;
  }
}

function useOf({ value, subRegister }: Operand): Operand {
  return use(value, subRegister);
}

function isAccess(node: Node): boolean {
  return (node.data as Node['access'] | undefined)?.addressSpace !== undefined;
}
