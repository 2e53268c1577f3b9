// Finished machine code in a form that crosses to another thread cheaply: the instructions as one array of numbers.
// It has what is needed to emit a function. What only passes read, such as memory accesses and the contents of register
// masks, is left out.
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

const [KIND_MASK, IS_LARGE, FLAGS_SHIFT] = [0xf, 0x10, 5];

export interface Parcel {
  readonly blockCount: number;
  /**
   * For each block, its id, alignment and length. For each instruction in it, its opcode, markers, source offset and
   * number of operands. For each operand, its flags and kind in one number, and then its value or the id of its block.
   */
  readonly numbers: Int32Array;
  /** In order, what the operands that are marked `IS_LARGE` hold in place of that value. */
  readonly large: readonly Pick<Operand, 'value' | 'payload'>[];
  readonly frame: Frame;
  readonly targetInfo: unknown;
}

export function wrap({ blocks, blockCount, frame, targetInfo }: MachineFunction): Parcel {
  const numbers = new Int32Array(numbersFor(blocks));
  const large: Parcel['large'][number][] = [];
  let at = 0;
  const put = (number: number): void => void (numbers[at++] = number);
  for (const { id, alignment, instructions } of blocks) {
    put(id);
    put(alignment);
    put(instructions.length);
    for (const { opcode, markers, sourceOffset, operands } of instructions) {
      put(opcode);
      put(markers);
      put(sourceOffset);
      put(operands.length);
      for (const { kind, flags, value, payload } of operands) {
        const isDropped = kind === OperandKind.Block || kind === OperandKind.RegisterMask;
        const isLarge = !isDropped && (payload !== undefined || value !== (value | 0));
        if (isLarge) large.push({ value, payload });
        put((flags << FLAGS_SHIFT) | (isLarge ? IS_LARGE : 0) | kind);
        put(kind === OperandKind.Block ? (payload as MachineBlock).id : value);
      }
    }
  }
  return { blockCount, numbers, large, frame, targetInfo };
}

function numbersFor(blocks: readonly MachineBlock[]): number {
  let count = 3 * blocks.length;
  for (const { instructions } of blocks) for (const { operands } of instructions) count += 4 + 2 * operands.length;
  return count;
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
  private largeCount = 0;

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
    const descriptor = this.target.instructions.get(this.integer());
    const [markers, sourceOffset] = [this.integer(), this.integer()];
    const operands = new Array<Operand>(this.integer());
    for (let index = 0; index < operands.length; index++) operands[index] = this.readOperand();
    const instruction = new MachineInstruction(descriptor, operands);
    instruction.markers = markers;
    instruction.sourceOffset = sourceOffset;
    return instruction;
  }

  private readOperand(): Operand {
    const [head, number] = [this.integer(), this.integer()];
    const [kind, flags] = [head & KIND_MASK, head >> FLAGS_SHIFT];
    if (kind === OperandKind.Block) return new Operand(kind, 0, flags, 0, this.blocksById[number]);
    if (!(head & IS_LARGE)) return new Operand(kind, number, flags);
    const { value, payload } = this.parcel.large[this.largeCount++];
    return new Operand(kind, value, flags, 0, payload);
  }

  private integer(): number {
    return this.parcel.numbers[this.position++];
  }
}
