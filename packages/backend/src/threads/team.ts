// Shares a module's functions among threads, with the same code and the same first error as one thread gives.
//
// The first thread never waits. It hands out batches, takes one itself whenever the function that is due has not
// come, and when none is left it does the due one's batch too. So a helper that is slow, fails or dies costs only time.
import type { IrFunction } from '@wavesmith/ir';
import type { MachineFunction } from '@wavesmith/machine';
import { DiagnosticError, type SourceFile } from '@wavesmith/support';
import type { CallOrder } from '../call-order';
import type { Compilation } from '../compilation';
import type { StageOptions } from '../stages';
import type { TargetOptions } from '../targets';
import type { HelperThread, Reply, Request } from './helper';
import { type Parcel, unwrap, wrap } from './parcel';

/** Characters of IR: some tens of milliseconds of work. */
const BATCH_SIZE = 50_000;
/** Enough that a helper has work while the first thread is busy with a batch of its own. */
const BATCHES_AHEAD = 4;

/** Sends the text at once, so that all threads read it at the same time. */
export function brief(helpers: readonly HelperThread[], source: SourceFile, all: TargetOptions & StageOptions): void {
  const { triple, processor, attributes, verifyMachineinstrs } = all;
  const options = { triple, processor, attributes, verifyMachineinstrs };
  for (const helper of helpers) {
    helper.send({ kind: 'module', name: source.name, text: source.text, options } satisfies Request);
  }
}

export class Team {
  /** Positions in the order. */
  private readonly batches: (readonly number[])[];
  private readonly batchOf: Int32Array;
  private readonly isDone: Uint8Array;
  private handedOut = 0;
  /** For each helper, how many batches it has not answered. */
  private readonly backlogs: number[];
  /** By position, until they are taken. */
  private readonly results = new Map<number, Parcel | DiagnosticError>();
  private readonly sourceIndices: ReadonlyMap<IrFunction, number>;

  /** The helpers have been briefed. */
  constructor(
    private readonly compilation: Compilation,
    private readonly order: CallOrder,
    private readonly helpers: readonly HelperThread[],
  ) {
    this.batches = formBatches(order);
    this.batchOf = new Int32Array(order.functions.length);
    this.batches.forEach((positions, batch) => positions.forEach((position) => (this.batchOf[position] = batch)));
    this.isDone = new Uint8Array(this.batches.length);
    this.backlogs = helpers.map(() => 0);
    this.sourceIndices = new Map(compilation.sources.map((source, index) => [source, index]));
  }

  /** The finished code of a function. Take each position once, in rising order. */
  take(position: number): MachineFunction {
    const due = this.batchOf[position];
    for (this.exchange(); !this.isDone[due]; this.exchange()) {
      this.compileHere(this.handedOut < this.batches.length ? this.handedOut++ : this.lastUndone());
    }
    const result = this.results.get(position)!;
    if (result instanceof DiagnosticError) throw result;
    this.results.delete(position);
    const source = this.order.functions[position];
    return unwrap(result, source, this.compilation.module.source, this.compilation.targetOf(source));
  }

  /** Helpers work from the front, so this is the batch that is least likely to be done twice. */
  private lastUndone(): number {
    return this.isDone.lastIndexOf(0);
  }

  private exchange(): void {
    this.helpers.forEach((helper, index) => {
      for (let reply; (reply = helper.receive() as Reply | undefined); this.backlogs[index]--) this.accept(reply);
      for (; this.backlogs[index] < BATCHES_AHEAD && this.handedOut < this.batches.length; this.backlogs[index]++) {
        const batch = this.handedOut++;
        const sources = this.batches[batch].map((position) => this.sourceIndices.get(this.order.functions[position])!);
        helper.send({ kind: 'batch', batch, sources } satisfies Request);
      }
    });
  }

  private accept({ batch, parcels }: Reply): void {
    if (this.isDone[batch]) return;
    this.isDone[batch] = 1;
    this.batches[batch].forEach((position, index) => this.results.set(position, parcels[index]));
  }

  /** A mistake is kept until its function is due, since an earlier function may have one too. */
  private compileHere(batch: number): void {
    this.isDone[batch] = 1;
    for (const position of this.batches[batch]) {
      try {
        this.results.set(position, wrap(this.compilation.compileFunction(this.order.functions[position])));
      } catch (error) {
        if (!(error instanceof DiagnosticError)) throw error;
        this.results.set(position, error);
      }
      this.exchange();
    }
  }
}

function formBatches({ functions, groups }: CallOrder): number[][] {
  const batches: number[][] = [];
  let size = Infinity;
  for (const group of groups) {
    if (size >= BATCH_SIZE) {
      batches.push([]);
      size = 0;
    }
    for (const position of group) {
      batches[batches.length - 1].push(position);
      size += functions[position].bodyEnd - functions[position].bodyStart;
    }
  }
  return batches;
}
