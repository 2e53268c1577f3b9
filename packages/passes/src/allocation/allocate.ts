// greedy: gives every virtual register a physical one, bank by bank. A bank is packed as low as it will go. If it does
// not fit, registers are placed by urgency instead, those left over are spilled, and the bank is tried again.
//
// Under divergence each lane follows some path of the graph, and this pass adds no copy and moves nothing, so an
// assignment that is right along every path is right for every lane.
import {
  isVirtual,
  type MachineFunction,
  type MachineInstruction,
  NO_REGISTER,
  OperandFlag,
  type PhysicalRegister,
  virtualIndex,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { fail, filled, removeWhere } from '@wavesmith/support';
import { arena } from './arena';
import { Assigner, type Attempt } from './assign';
import { isIdentityCopy } from './copies';
import { Hints } from './hints';
import { LiveIntervals } from './live-intervals';
import type { RegisterFile } from './register-file';
import { Spiller } from './spill';
import type { AllocationTarget } from './target';

export function allocateRegisters(fn: MachineFunction, target: AllocationTarget): void {
  const allocation = new Allocation(fn, target);
  for (const bank of target.banks) allocation.assignBank(bank);
  allocation.rewrite();
}

class Allocation {
  /** By virtual index. A register that nothing writes or reads has none. */
  private readonly assigned: PhysicalRegister[];
  private intervals!: LiveIntervals;
  private hints!: Hints;

  constructor(
    private readonly fn: MachineFunction,
    private readonly target: AllocationTarget,
  ) {
    this.assigned = filled(fn.virtualClasses.length, NO_REGISTER);
    this.analyze();
  }

  private registerOf(index: number): PhysicalRegister {
    return this.assigned[index] || this.anyRegisterFor(index);
  }

  rewrite(): void {
    const { fn } = this;
    this.addLiveIns();
    for (const { instructions } of fn.blocks) {
      for (const instruction of instructions) this.replaceOperands(instruction);
      removeWhere(instructions, isIdentityCopy);
    }
    fn.liveIns = fn.liveIns.map(({ register }) => ({ register, copy: NO_REGISTER }));
    fn.virtualClasses.length = 0;
    fn.virtualDetails.clear();
  }

  private addLiveIns(): void {
    const { intervals } = this;
    for (let segment = 0; segment < intervals.segmentCount; segment++) {
      if (intervals.writerOf(segment)) continue;
      const register = this.registerOfWord(intervals.word[segment]);
      const last = intervals.blockAt[(intervals.end[segment] - 1) >> 1];
      for (let block = intervals.blockAt[intervals.start[segment] >> 1]; block <= last; block++) {
        this.fn.blocks[block].liveIns.push(register);
      }
    }
  }

  private replaceOperands({ operands }: MachineInstruction): void {
    const { registers } = this.fn.target;
    for (const operand of operands) {
      if (!operand.isRegister || !isVirtual(operand.value)) continue;
      const whole = this.registerOf(virtualIndex(operand.value | 0));
      operand.value =
        operand.subRegister === WHOLE_REGISTER ? whole : registers.subRegister(whole, operand.subRegister);
      operand.subRegister = WHOLE_REGISTER;
      operand.flags &= operand.isDef ? ~OperandFlag.Undef : ~OperandFlag.Kill;
    }
  }

  private analyze(): void {
    this.intervals = new LiveIntervals(this.fn, this.target);
    this.hints = new Hints(this.fn, this.intervals.words, this.target);
  }

  assignBank(bank: number): void {
    const { fn, target } = this;
    if (!this.intervals.words.bank.includes(bank)) return;
    let registers = this.registersOf(bank);
    if (registers.length === 0) return;
    const file = target.registerFile(fn, bank);
    const spiller = new Spiller(fn, target, bank);
    for (; ; registers = this.registersOf(bank)) {
      const { intervals } = this;
      const assigner = new Assigner(fn, intervals, this.hints, file, bank);
      const attempt = assigner.pack(registers) ?? assigner.attempt(spiller.byUrgency(registers, intervals));
      if (attempt.failures.length === 0) return this.keep(attempt, registers);
      const hopeless = attempt.failures.find((index) => !spiller.canSpill(index, intervals));
      if (hopeless !== undefined) this.failToPlace(hopeless, file);
      spiller.spill(attempt.failures, intervals);
      this.analyze();
    }
  }

  /** In the order in which the code first touches them. */
  private registersOf(bank: number): number[] {
    const { words, word, segmentCount } = this.intervals;
    const isListed = arena.table(words.bank.length);
    const registers: number[] = [];
    for (let segment = 0; segment < segmentCount; segment++) {
      const index = words.owner[word[segment]];
      if (isListed[index] || words.bank[index] !== bank) continue;
      isListed[index] = 1;
      registers.push(index);
    }
    return registers;
  }

  private keep({ placements }: Attempt, registers: readonly number[]): void {
    while (this.assigned.length < placements.length) this.assigned.push(NO_REGISTER);
    for (const index of registers) this.assigned[index] = placements[index]!.register;
  }

  /** For a register that is only ever an undefined input. */
  private anyRegisterFor(index: number): PhysicalRegister {
    const file = this.target.registerFile(this.fn, this.intervals.words.bank[index]);
    return file.placementsFor(this.fn.virtualClasses[index])[0]?.register ?? this.failToPlace(index, file);
  }

  private registerOfWord(word: number): PhysicalRegister {
    const { registers } = this.fn.target;
    const { owner, first } = this.intervals.words;
    return registers.unitRegister(registers.units(this.registerOf(owner[word]))[word - first[owner[word]]]);
  }

  private failToPlace(index: number, file: RegisterFile): never {
    const { fn } = this;
    const user = this.intervals.instructions.find(
      (instruction) =>
        instruction &&
        instruction.sourceOffset >= 0 &&
        instruction.operands.some((operand) => operand.isRegister && virtualIndex(operand.value) === index),
    );
    const wanted = `no room for a ${fn.virtualClasses[index].name} among the ${file.order.length} that it may use`;
    return fail(`'${fn.name}' has run out of registers: there is ${wanted}`, user && fn.locate(user));
  }
}
