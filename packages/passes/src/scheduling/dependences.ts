import {
  InstructionFlag,
  isPhysical,
  type MachineInstruction,
  OperandKind,
  type RegisterTable,
} from '@wavesmith/machine';
import type { LiveIntervals } from '../allocation/live-intervals';
import { hasOrderedAccess, readsOnlyInvariantMemory } from './memory-order';
import type { SchedulingTarget } from './target';

export const NONE = -1;
const MEMORY_COUNT = 8;
const ALL_MEMORIES = (1 << MEMORY_COUNT) - 1;

/** What stands below the point of the backward sweep, for a physical register unit or a memory. */
class Resource {
  /** The reads that no write has been found for yet. */
  readers: number[] = [];
  /** The next write that is read, and then the writes before it that are not. */
  writers: number[] = [];
}

/**
 * Which instructions of a region have to follow which. Nodes are positions, and tables cover the whole function, so
 * that one graph serves region after region. Lists are linked through arrays.
 */
export class Dependences {
  readonly firstEdge: Int32Array;
  readonly nextEdge: number[] = [];
  readonly successor: number[] = [];
  /** Whether the successor reads a result, and so waits for the latency. */
  readonly carriesValue: boolean[] = [];
  readonly predecessorCount: Int32Array;
  /** By segment, the accesses that read it in the latest region that did, earliest first. */
  readonly firstRead: Int32Array;
  readonly nextRead: Int32Array;
  readonly positionOfRead: Int32Array;

  /** By word, the nearest write below. */
  private readonly nextWriter: Int32Array;
  private readonly resources = new Map<number, Resource>();
  private start = 0;
  private end = 0;

  constructor(
    private readonly intervals: LiveIntervals,
    private readonly registers: RegisterTable,
    private readonly target: SchedulingTarget,
  ) {
    this.firstEdge = new Int32Array(intervals.instructions.length).fill(NONE);
    this.predecessorCount = new Int32Array(intervals.instructions.length);
    this.firstRead = new Int32Array(intervals.start.length).fill(NONE);
    this.nextRead = new Int32Array(intervals.accesses.length);
    this.positionOfRead = new Int32Array(intervals.accesses.length);
    this.nextWriter = new Int32Array(intervals.words.count).fill(NONE);
  }

  /** Regions come in rising order. */
  build(start: number, end: number): void {
    this.start = start;
    this.end = end;
    this.resources.clear();
    this.nextEdge.length = this.successor.length = this.carriesValue.length = 0;
    for (let position = end - 1; position >= start; position--) {
      const instruction = this.intervals.instructions[position]!;
      this.addVirtual(position);
      this.addPhysical(position, instruction);
      if (instruction.is(InstructionFlag.mayLoad | InstructionFlag.mayStore)) this.addMemory(position, instruction);
    }
  }

  private addEdge(from: number, to: number, carriesValue: boolean): void {
    if (to <= from || to >= this.end) return;
    this.successor.push(to);
    this.carriesValue.push(carriesValue);
    this.firstEdge[from] = this.nextEdge.push(this.firstEdge[from]) - 1;
    this.predecessorCount[to]++;
  }

  private addVirtual(position: number): void {
    const { intervals, firstRead, nextRead, positionOfRead, nextWriter } = this;
    const { accesses, firstAccess, word } = intervals;
    for (let access = firstAccess[position]; access < firstAccess[position + 1]; access++) {
      const segment = accesses[access];
      this.addEdge(position, nextWriter[word[segment]], false);
      if (intervals.isWrittenAt(segment, position)) {
        nextWriter[word[segment]] = position;
        for (let read = firstRead[segment]; read !== NONE; read = nextRead[read]) {
          this.addEdge(position, positionOfRead[read], true);
        }
        continue;
      }
      const next = firstRead[segment];
      const nextPosition = next === NONE ? NONE : positionOfRead[next];
      positionOfRead[access] = nextPosition === position ? NONE : position;
      if (nextPosition === position) continue;
      nextRead[access] = nextPosition >= this.start ? next : NONE;
      firstRead[segment] = access;
    }
  }

  private addPhysical(position: number, { operands }: MachineInstruction): void {
    let readsAny = false;
    for (const operand of operands) {
      if (operand.kind !== OperandKind.Register || !isPhysical(operand.value) || this.target.isMode(operand.value))
        continue;
      if (operand.isDef) for (const unit of this.registers.units(operand.value)) this.write(unit, position, true);
      else readsAny = true;
    }
    if (!readsAny) return;
    for (const operand of operands) {
      if (!operand.isUse || !isPhysical(operand.value) || this.target.isMode(operand.value)) continue;
      for (const unit of this.registers.units(operand.value)) this.read(unit, position);
    }
  }

  /** Each memory is like a register that loads read, and that stores read and write. */
  private addMemory(position: number, instruction: MachineInstruction): void {
    const isOrdered = hasOrderedAccess(instruction);
    const isStore = isOrdered || instruction.is(InstructionFlag.mayStore);
    if (!isStore && readsOnlyInvariantMemory(instruction)) return;
    let memories = isOrdered || instruction.accesses.length === 0 ? ALL_MEMORIES : 0;
    for (const { addressSpace } of instruction.accesses) memories |= this.target.memoriesOf(addressSpace);
    for (let memory = 0; memory < MEMORY_COUNT; memory++) {
      if ((memories & (1 << memory)) === 0) continue;
      if (isStore) this.write(-1 - memory, position, false);
      this.read(-1 - memory, position);
    }
  }

  private read(key: number, position: number): void {
    const resource = this.resource(key);
    for (const writer of resource.writers) this.addEdge(position, writer, false);
    resource.readers.push(position);
  }

  /** Writes that nothing reads, as of condition codes, may pass each other. The last is taken to be read later. */
  private write(key: number, position: number, carriesValue: boolean): void {
    const resource = this.resource(key);
    if (resource.readers.length === 0 && resource.writers.length > 0) {
      this.addEdge(position, resource.writers[0], false);
      resource.writers.push(position);
      return;
    }
    for (const reader of resource.readers) this.addEdge(position, reader, carriesValue);
    resource.readers = [];
    resource.writers = [position];
  }

  private resource(key: number): Resource {
    let resource = this.resources.get(key);
    if (!resource) this.resources.set(key, (resource = new Resource()));
    return resource;
  }
}
