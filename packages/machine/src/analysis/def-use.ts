import type { MachineBlock } from '../code/block';
import type { MachineFunction } from '../code/function';
import type { MachineInstruction } from '../code/instruction';
import { type Operand, OperandFlag } from '../code/operand';
import { isVirtual, type Register, virtualIndex } from '../description/registers';

/** One mention of a register. */
export interface Occurrence {
  readonly operand: Operand;
  readonly instruction: MachineInstruction;
  readonly block: MachineBlock;
}

/** Most registers are never asked about, so their occurrences stay a chain, which costs less than an array. */
class Link implements Occurrence {
  private list: Occurrence[] | undefined = undefined;

  constructor(
    readonly operand: Operand,
    readonly instruction: MachineInstruction,
    readonly block: MachineBlock,
    readonly earlier: Link | undefined,
  ) {}

  /** This and those before it. */
  get all(): readonly Occurrence[] {
    if (this.list !== undefined) return this.list;
    const list: Occurrence[] = [this];
    for (let link = this.earlier; link !== undefined; link = link.earlier) list.push(link);
    return (this.list = list.reverse());
  }
}

const NONE: readonly Occurrence[] = [];

/** Where each virtual register is written and read, debug instructions aside. A pass keeps it in step with its edits. */
export class DefUse {
  private readonly writes: (Link | undefined)[];
  private readonly reads: (Link | undefined)[];

  /** Registers that are not tracked seem to be neither written nor read. */
  constructor(
    fn: MachineFunction,
    private readonly isTracked: (register: Register) => boolean = () => true,
  ) {
    this.writes = new Array(fn.virtualClasses.length);
    this.reads = new Array(fn.virtualClasses.length);
    for (const block of fn.blocks) for (const instruction of block.instructions) this.add(instruction, block);
  }

  /** The write of a register that has just one. */
  definition(register: Register): Occurrence | undefined {
    const last = isVirtual(register) ? this.writes[virtualIndex(register)] : undefined;
    return last?.earlier === undefined ? last : undefined;
  }

  definitions(register: Register): readonly Occurrence[] {
    return (isVirtual(register) && this.writes[virtualIndex(register)]?.all) || NONE;
  }

  /** In layout order, then in the order in which they were added. */
  uses(register: Register): readonly Occurrence[] {
    return (isVirtual(register) && this.reads[virtualIndex(register)]?.all) || NONE;
  }

  add(instruction: MachineInstruction, block: MachineBlock): void {
    for (const operand of instruction.operands) {
      if (!operand.isRegister || !isVirtual(operand.value) || operand.has(OperandFlag.Debug)) continue;
      if (this.isTracked(operand.value)) this.record(operand, instruction, block);
    }
  }

  /** Makes the chosen uses of a register read another. */
  rename(register: Register, replacement: Register, isChosen: (use: Occurrence) => boolean = () => true): void {
    const uses = this.uses(register);
    this.reads[virtualIndex(register)] = undefined;
    for (const use of uses) {
      if (isChosen(use)) use.operand.value = replacement;
      this.record(use.operand, use.instruction, use.block);
    }
  }

  private record(operand: Operand, instruction: MachineInstruction, block: MachineBlock): void {
    const chains = operand.isDef ? this.writes : this.reads;
    const index = virtualIndex(operand.value | 0);
    chains[index] = new Link(operand, instruction, block, chains[index]);
  }
}
