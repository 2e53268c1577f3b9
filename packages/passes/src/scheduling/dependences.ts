import { InstructionFlag, isPhysical, type MachineInstruction, type RegisterTable } from '@wavesmith/machine';
import { arena } from '../allocation/arena';
import type { LiveIntervals } from '../allocation/live-intervals';
import { MemoryOrder } from './memory-order';
import type { Region } from './regions';
import type { SchedulingTarget } from './target';

export const NONE = -1;

/** What stands below the point of the backward sweep, for a physical register unit. */
class Resource {
  /** The reads that no write has been found for yet. */
  readers: number[] = [];
  /** The next write that is read, and then the writes before it that are not. */
  writers: number[] = [];
}

/** Which instructions of each region have to follow which. Nodes are positions. */
export class Dependences {
  /** The edges that leave position p are those from `firstEdge[p]` up to `endEdge[p]`. */
  readonly firstEdge: Int32Array;
  readonly endEdge: Int32Array;
  /** Twice the successor, plus one if it reads a result and so waits for the latency. */
  edges: Int32Array;
  readonly predecessorCount: Int32Array;

  private edgeCount = 0;
  /** By segment, a list through `nextRead` of the accesses that read it below the point of the sweep. */
  private readonly firstRead: Int32Array;
  private readonly nextRead: Int32Array;
  private readonly positionOfRead: Int32Array;
  /** By word, the nearest write below. */
  private readonly nextWriter: Int32Array;
  private readonly resources = new Map<number, Resource>();
  private readonly memory: MemoryOrder;
  private position = 0;
  private end = 0;

  /** Regions are in rising order. */
  constructor(
    private readonly intervals: LiveIntervals,
    regions: readonly Region[],
    private readonly registers: RegisterTable,
    private readonly target: SchedulingTarget,
  ) {
    const { positionCount, accessCount } = intervals;
    this.firstEdge = arena.uninitialized(positionCount);
    this.endEdge = arena.uninitialized(positionCount);
    this.edges = arena.uninitialized(accessCount + 16);
    this.predecessorCount = arena.table(positionCount);
    this.firstRead = arena.table(intervals.segmentCount, NONE);
    this.nextRead = arena.uninitialized(accessCount);
    this.positionOfRead = arena.uninitialized(accessCount);
    this.nextWriter = arena.table(intervals.words.count, NONE);
    this.memory = new MemoryOrder(target, (successor) => this.addEdgeTo(successor, false));
    for (const region of regions) this.sweep(region);
  }

  private sweep({ start, end }: Region): void {
    this.end = end;
    this.memory.clear();
    if (this.resources.size > 0) this.resources.clear();
    for (let position = end - 1; position >= start; position--) {
      const instruction = this.intervals.instructions[position]!;
      this.position = position;
      this.firstEdge[position] = this.edgeCount;
      this.addVirtual(position);
      if (this.intervals.isFixed[position]) this.addPhysical(instruction);
      if (instruction.is(InstructionFlag.mayLoad | InstructionFlag.mayStore)) this.memory.add(position, instruction);
      this.endEdge[position] = this.edgeCount;
    }
  }

  /** What earlier regions have left in the tables lies above, and is passed over. */
  private addEdgeTo(successor: number, carriesValue: boolean): void {
    if (successor <= this.position || successor >= this.end) return;
    if (this.edgeCount === this.edges.length) this.edges = arena.doubled(this.edges);
    this.edges[this.edgeCount++] = 2 * successor + (carriesValue ? 1 : 0);
    this.predecessorCount[successor]++;
  }

  private addVirtual(position: number): void {
    const { intervals, firstRead, nextRead, positionOfRead, nextWriter } = this;
    const { accesses, firstAccess, word } = intervals;
    for (let access = firstAccess[position]; access < firstAccess[position + 1]; access++) {
      const segment = accesses[access];
      this.addEdgeTo(nextWriter[word[segment]], false);
      if (intervals.isWrittenAt(segment, position)) {
        nextWriter[word[segment]] = position;
        for (let read = firstRead[segment]; read !== NONE; read = nextRead[read])
          this.addEdgeTo(positionOfRead[read], true);
      } else {
        positionOfRead[access] = position;
        nextRead[access] = firstRead[segment];
        firstRead[segment] = access;
      }
    }
  }

  private addPhysical({ operands }: MachineInstruction): void {
    for (const { isDef, value } of operands) {
      if (isDef && isPhysical(value)) for (const unit of this.registers.units(value)) this.write(unit);
    }
    for (const { isUse, value } of operands) {
      if (!isUse || !isPhysical(value) || this.target.registers.isMode(value)) continue;
      for (const unit of this.registers.units(value)) this.read(unit);
    }
  }

  private read(unit: number): void {
    const resource = this.resource(unit);
    for (const writer of resource.writers) this.addEdgeTo(writer, false);
    resource.readers.push(this.position);
  }

  /** Writes that nothing reads, as of condition codes, may pass each other. The last is taken to be read later. */
  private write(unit: number): void {
    const resource = this.resource(unit);
    if (resource.readers.length === 0 && resource.writers.length > 0) {
      this.addEdgeTo(resource.writers[0], false);
      resource.writers.push(this.position);
      return;
    }
    for (const reader of resource.readers) this.addEdgeTo(reader, true);
    resource.readers = [];
    resource.writers = [this.position];
  }

  private resource(unit: number): Resource {
    let resource = this.resources.get(unit);
    if (!resource) this.resources.set(unit, (resource = new Resource()));
    return resource;
  }
}
