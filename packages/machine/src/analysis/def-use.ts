import type { MachineBlock } from '../code/block';
import type { MachineFunction } from '../code/function';
import type { MachineInstruction } from '../code/instruction';
import { type Operand, OperandFlag } from '../code/operand';
import { isVirtual, type Register, type RegisterClass, virtualIndex } from '../description/registers';

/** One mention of a register. */
export interface Occurrence {
  readonly operand: Operand;
  readonly instruction: MachineInstruction;
  readonly block: MachineBlock;
}

const NONE: readonly Occurrence[] = [];

/** Where each virtual register is written and read, debug instructions aside. A pass keeps it in step with its edits. */
export class DefUse {
  private readonly writes: (Occurrence[] | undefined)[];
  private readonly reads: (Occurrence[] | undefined)[];

  /** Registers of other classes than the tracked ones seem to be neither written nor read. */
  constructor(
    private readonly fn: MachineFunction,
    private readonly isTracked: (registerClass: RegisterClass) => boolean = () => true,
  ) {
    this.writes = new Array(fn.virtualClasses.length).fill(undefined);
    this.reads = new Array(fn.virtualClasses.length).fill(undefined);
    for (const block of fn.blocks) for (const instruction of block.instructions) this.add(instruction, block);
  }

  /** The write of a register that has just one. */
  definition(register: Register): Occurrence | undefined {
    const writes = this.definitions(register);
    return writes.length === 1 ? writes[0] : undefined;
  }

  definitions(register: Register): readonly Occurrence[] {
    return (isVirtual(register) && this.writes[virtualIndex(register)]) || NONE;
  }

  /** In layout order, then in the order in which they were added. */
  uses(register: Register): readonly Occurrence[] {
    return (isVirtual(register) && this.reads[virtualIndex(register)]) || NONE;
  }

  add(instruction: MachineInstruction, block: MachineBlock): void {
    for (const operand of instruction.operands) {
      if (!operand.isRegister || !isVirtual(operand.value) || operand.has(OperandFlag.Debug)) continue;
      if (!this.isTracked(this.fn.classOf(operand.value))) continue;
      const lists = operand.isDef ? this.writes : this.reads;
      const list = lists[virtualIndex(operand.value)];
      // A literal has room for just its element, where an empty array grows to seventeen.
      if (list === undefined) lists[virtualIndex(operand.value)] = [{ operand, instruction, block }];
      else list.push({ operand, instruction, block });
    }
  }

  /** Makes the chosen uses of a register read another. */
  rename(register: Register, replacement: Register, isChosen: (use: Occurrence) => boolean = () => true): void {
    const kept: Occurrence[] = [];
    for (const use of this.uses(register)) {
      if (!isChosen(use)) {
        kept.push(use);
        continue;
      }
      use.operand.value = replacement;
      (this.reads[virtualIndex(replacement)] ??= []).push(use);
    }
    this.reads[virtualIndex(register)] = kept;
  }
}
