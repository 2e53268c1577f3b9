import type { Gpu } from '@wavesmith/amdgpu/gpu';
import { extra, fromBigInt, toBigInt } from '../arithmetic/words';
import { NO_OPEN_HAZARDS } from '../checks/hazards';
import { InFlight, type Pending } from '../checks/in-flight';
import type { Graphics } from '../launch/graphics';
import { Cell, ROW_LENGTH, rowOf } from './cells';
import { fillWithGarbage } from './garbage';
import { Aperture, joinAddress, type Memory, type Region } from './memory';
import { allWords, WORDS_PER_WAVE } from './register-file';
import type { Scratch } from './scratch';

/** What the waves of a launch share. Work-groups run one after another, so one of these serves them all. */
export interface Environment {
  readonly gpu: Gpu;
  readonly memory: Memory;
  /** The address of offset 0 of the code object. */
  readonly codeBase: number;
  readonly lds: Region;
  readonly gds: () => Region;
  /** Whether waits and hazards are checked. */
  readonly isChecked: boolean;
  /** Whether the waves of a work-group share the cache through which their vector accesses go in order. */
  readonly isInCuMode: boolean;
  /** The writes that were still pending when the work-group passed its last barrier. */
  unsettled: readonly Pending[];
  /** Absent for a kernel. */
  readonly graphics?: Graphics;
}

export enum WaveStatus {
  Running,
  /** Lets other waves run before it goes on. */
  Yielding,
  AtBarrier,
  Ended,
}

/** M0 limits LDS accesses before GFX9. With these low bits, code that forgets to set it fails. */
const UNDEFINED_M0 = 0x7bac0000;

export class Wave {
  readonly scalars = new Int32Array(Cell.FirstVector);
  /** The rows of the vector registers: a part of `allWords`. */
  readonly words: Int32Array;
  readonly size: number;
  readonly inFlight = new InFlight(this);
  openHazards = NO_OPEN_HAZARDS;
  /** An offset into the code object: while a block runs, that of its end. */
  pc = 0;
  /** That of the instruction that it started last. */
  address = 0;
  mode = 0;
  status = WaveStatus.Running;
  /** The cycle at which the running block started, plus the stalls that it has met. */
  clock = 0;
  private lanes: readonly number[] = [];
  private lanesLow = 0;
  private lanesHigh = 0;

  constructor(
    readonly environment: Environment,
    /** Within its work-group. */
    readonly index: number,
    readonly scratch: Scratch,
    readonly firstWord: number,
  ) {
    this.words = allWords().subarray(firstWord, firstWord + WORDS_PER_WAVE);
    this.size = environment.gpu.waveSize;
  }

  /** Makes all state undefined, as it is before a launch sets its part. */
  reset(pc: number, mode: number, vectorCount: number): void {
    const { scalars } = this;
    fillWithGarbage(scalars);
    fillWithGarbage(this.words.subarray(0, vectorCount * ROW_LENGTH));
    scalars.fill(0, Cell.EXEC, Cell.Discard);
    scalars.set([0, Aperture.Shared, -1, Aperture.Shared, 0, Aperture.Private, -1, Aperture.Private], Cell.SharedBase);
    scalars[Cell.M0] = UNDEFINED_M0;
    scalars[Cell.SCC] = 1;
    this.scratch.region.forget();
    this.inFlight.clear();
    this.openHazards = NO_OPEN_HAZARDS;
    this.pc = this.address = pc;
    this.mode = mode;
    this.status = WaveStatus.Running;
    this.clock = 0;
  }

  read(cell: number, lane: number): number {
    return cell < Cell.FirstVector ? this.scalars[cell] : this.words[rowOf(cell) + lane];
  }

  /** From a pair of registers. */
  readAddress(cell: number, lane: number): number {
    return joinAddress(this.read(cell, lane), this.read(cell + 1, lane));
  }

  write(cell: number, lane: number, value: number): void {
    if (cell < Cell.FirstVector) this.scalars[cell] = value;
    else this.words[rowOf(cell) + lane] = value;
  }

  /** Whether a lane mask, such as EXEC, has no lane. */
  isEmpty(mask: Cell): boolean {
    return this.scalars[mask] === 0 && (this.size === 32 || this.scalars[mask + 1] === 0);
  }

  isActive(lane: number): boolean {
    return ((this.scalars[Cell.EXEC + (lane >> 5)] >>> lane) & 1) !== 0;
  }

  /** In rising order. The list is never changed, so it may be kept. */
  activeLanes(): readonly number[] {
    const low = this.scalars[Cell.EXEC];
    const high = this.scalars[Cell.EXEC + 1];
    if (low === this.lanesLow && high === this.lanesHigh) return this.lanes;
    const lanes = [];
    for (let lane = 0; lane < this.size; lane++) if (this.isActive(lane)) lanes.push(lane);
    this.lanesLow = low;
    this.lanesHigh = high;
    return (this.lanes = lanes);
  }

  get exec(): bigint {
    const [low, high] = this.scalars.subarray(Cell.EXEC);
    return BigInt.asUintN(this.size, toBigInt(low, high));
  }

  set exec(mask: bigint) {
    this.scalars[Cell.EXEC] = fromBigInt(mask);
    this.scalars[Cell.EXEC + 1] = extra.high;
  }
}
