import { AccessFlag, type AccessOrigin, InstructionFlag, type MachineInstruction } from '@wavesmith/machine';
import type { SchedulingTarget } from './target';

/** Whether an instruction's memory access is volatile or atomic, so that it has to happen, and in its place. */
export function hasOrderedAccess({ accesses }: MachineInstruction): boolean {
  return accesses.some(({ flags, ordering }) => (flags & AccessFlag.Volatile) !== 0 || ordering !== undefined);
}

function readsOnlyInvariantMemory({ accesses }: MachineInstruction): boolean {
  return accesses.length > 0 && accesses.every(({ flags }) => (flags & AccessFlag.Invariant) !== 0);
}

const ALL_MEMORIES = -1;
/** With more accesses than these to compare, a store becomes a barrier, which keeps the work linear. */
const [MOST_STORES, MOST_LOADS] = [48, 96];

interface Access {
  readonly position: number;
  /** Undefined for a barrier, which nothing passes. */
  readonly instruction: MachineInstruction | undefined;
  readonly memories: number;
}

/** Finds, in a backward sweep over a region, which accesses have to stay in order: those that may touch one byte. */
export class MemoryOrder {
  private loads: Access[] = [];
  private stores: Access[] = [];

  constructor(
    private readonly target: SchedulingTarget,
    private readonly follows: (position: number) => void,
  ) {}

  clear(): void {
    if (this.loads.length > 0) this.loads = [];
    if (this.stores.length > 0) this.stores = [];
  }

  /** Reports each access below that has to follow this one. */
  add(position: number, instruction: MachineInstruction): void {
    const isOrdered = hasOrderedAccess(instruction);
    const isStore = isOrdered || instruction.is(InstructionFlag.mayStore);
    if (!isStore && readsOnlyInvariantMemory(instruction)) return;
    const isBarrier = isOrdered || (isStore && (this.stores.length >= MOST_STORES || this.loads.length >= MOST_LOADS));
    let memories = isBarrier || instruction.accesses.length === 0 ? ALL_MEMORIES : 0;
    for (const { addressSpace } of instruction.accesses) memories |= this.target.memoriesOf(addressSpace);
    const access = { position, instruction: isBarrier ? undefined : instruction, memories };
    this.order(access, this.stores);
    if (isStore) this.order(access, this.loads);
    if (isBarrier) this.clear();
    (isStore ? this.stores : this.loads).push(access);
  }

  private order({ instruction, memories }: Access, below: readonly Access[]): void {
    for (const other of below) {
      if ((memories & other.memories) === 0) continue;
      if (!instruction || !other.instruction || !this.areApart(instruction, other.instruction))
        this.follows(other.position);
    }
  }

  private areApart(first: MachineInstruction, second: MachineInstruction): boolean {
    const [one, other] = [originOf(first), originOf(second)];
    if (one && other && one.id !== other.id && (one.isExclusive || other.isExclusive)) return true;
    return this.target.areDisjoint?.(first, second) ?? false;
  }
}

function originOf({ accesses }: MachineInstruction): AccessOrigin | undefined {
  return accesses.length === 1 ? accesses[0].origin : undefined;
}
