// Finished machine code in a form that crosses to another thread cheaply: the instructions as one array of numbers.
// It has what is needed to emit a function. What only passes read, such as memory accesses and masks, is left out.
import type { IrFunction } from '@wavesmith/ir';
import {
  type Frame,
  type MachineBlock,
  MachineFunction,
  MachineInstruction,
  Operand,
  OperandKind,
  type Target,
} from '@wavesmith/machine';
import type { SourceFile } from '@wavesmith/support';

export interface Parcel {
  readonly blockCount: number;
  /**
   * For each block, its id, alignment and length. For each instruction in it, its opcode, markers, source offset and
   * number of operands. For each operand, its kind, flags, value and 1 + the index of its payload, or 0.
   */
  readonly numbers: Float64Array;
  readonly payloads: readonly unknown[];
  readonly frame: Frame;
  readonly targetInfo: unknown;
}

export function wrap({ blocks, blockCount, frame, targetInfo }: MachineFunction): Parcel {
  const numbers: number[] = [];
  const payloads: unknown[] = [];
  for (const { id, alignment, instructions } of blocks) {
    numbers.push(id, alignment, instructions.length);
    for (const { opcode, markers, sourceOffset, operands } of instructions) {
      const kept = operands.some(isMask) ? operands.filter((operand) => !isMask(operand)) : operands;
      numbers.push(opcode, markers, sourceOffset, kept.length);
      for (const operand of kept) {
        const { kind, flags, value, payload } = operand;
        if (kind === OperandKind.Block) numbers.push(kind, flags, operand.block.id, 0);
        else numbers.push(kind, flags, value, payload === undefined ? 0 : payloads.push(payload));
      }
    }
  }
  return { blockCount, numbers: new Float64Array(numbers), payloads, frame, targetInfo };
}

function isMask({ kind }: Operand): boolean {
  return kind === OperandKind.RegisterMask;
}

export function unwrap(parcel: Parcel, source: IrFunction, file: SourceFile, target: Target): MachineFunction {
  const fn = new MachineFunction(source.name, target);
  fn.source = file;
  fn.callingConvention = source.callingConvention;
  fn.attributes = source.attributes;
  fn.targetInfo = parcel.targetInfo;
  Object.assign(fn.frame, parcel.frame);
  const blocks = Array.from({ length: parcel.blockCount }, () => fn.createBlock());
  fn.blocks = new CodeReader(parcel, blocks, target).readBlocks();
  return fn;
}

class CodeReader {
  private position = 0;

  constructor(
    private readonly parcel: Parcel,
    private readonly blocksById: readonly MachineBlock[],
    private readonly target: Target,
  ) {}

  readBlocks(): MachineBlock[] {
    const blocks: MachineBlock[] = [];
    while (this.position < this.parcel.numbers.length) {
      const block = this.blocksById[this.integer()];
      block.alignment = this.integer();
      for (let left = this.integer(); left > 0; left--) block.instructions.push(this.readInstruction());
      blocks.push(block);
    }
    return blocks;
  }

  private readInstruction(): MachineInstruction {
    const instruction = new MachineInstruction(this.target.instructions.get(this.integer()), []);
    instruction.markers = this.integer();
    instruction.sourceOffset = this.integer();
    for (let left = this.integer(); left > 0; left--) instruction.operands.push(this.readOperand());
    return instruction;
  }

  private readOperand(): Operand {
    const kind = this.integer();
    const flags = this.integer();
    const value = this.parcel.numbers[this.position++];
    const payload = this.integer();
    if (kind === OperandKind.Block) return new Operand(kind, 0, flags, 0, this.blocksById[value]);
    return new Operand(kind, value, flags, 0, payload === 0 ? undefined : this.parcel.payloads[payload - 1]);
  }

  private integer(): number {
    return this.parcel.numbers[this.position++] | 0;
  }
}
