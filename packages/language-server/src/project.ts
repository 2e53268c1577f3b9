import type { Analysis, Query, Summary } from './analysis/analysis';
import type { Environment, RemoteAnalysis } from './environment';
import type { Root } from './roots';

/** How long typing has to pause before an analysis starts. */
const QUIET_MILLISECONDS = 150;
/** How long a question waits for an analysis in progress before the one before it answers. */
const PATIENCE_MILLISECONDS = 40;

/** The text of each open document, by its path. */
export type Documents = ReadonlyMap<string, string>;

interface Finished {
  readonly remote: RemoteAnalysis;
  readonly documents: Documents;
  readonly summary: Summary;
}

export interface ProjectEvents {
  readonly documents: () => Documents;
  readonly onAnalysed: () => void;
  readonly onFailure: (error: unknown) => void;
}

/** One root file. While it is analysed again, the analysis before keeps answering. */
export class Project {
  /** Of the latest analysis. */
  summary: Summary | undefined;
  private answering: Finished | undefined;
  private pending: Promise<void> | undefined;
  private cancelPending = (): void => {};

  constructor(
    readonly root: Root,
    private readonly environment: Environment,
    private readonly events: ProjectEvents,
  ) {
    this.schedule(0);
  }

  reads(path: string): boolean {
    return (
      path === this.root.path ||
      [this.summary, this.answering?.summary].some((summary) => summary?.files.includes(path))
    );
  }

  refresh(): void {
    this.schedule(QUIET_MILLISECONDS);
  }

  stop(): void {
    this.cancelPending();
    this.answering?.remote.stop();
    this.answering = this.pending = undefined;
  }

  /** With `needsLatest`, it waits for the analysis in progress however long that takes. */
  async ask<Kind extends Query['kind']>(
    query: Omit<Query<Kind>, 'edited'>,
    needsLatest = false,
  ): Promise<ReturnType<Analysis[Kind]> | null> {
    if (this.pending !== undefined)
      await Promise.race([this.pending, new Promise((done) => setTimeout(done, PATIENCE_MILLISECONDS))]);
    while (this.pending !== undefined && (needsLatest || this.answering === undefined)) await this.pending;
    if (this.answering === undefined) return null;
    const { remote, documents } = this.answering;
    const edited = new Map([...this.events.documents()].filter(([path, text]) => documents.get(path) !== text));
    return remote.ask({ ...query, edited } as Query<Kind>);
  }

  private schedule(delay: number): void {
    this.cancelPending();
    this.pending = new Promise((done) => {
      let remote: RemoteAnalysis | undefined;
      let isCancelled = false;
      const timer = setTimeout(async () => {
        const documents = this.events.documents();
        try {
          remote = this.environment.startAnalysis({ ...this.root, documents });
          const summary = await remote.summary;
          if (!isCancelled) this.accept({ remote, documents, summary });
        } catch (error) {
          if (!isCancelled) this.events.onFailure(error);
        }
        if (!isCancelled) [this.pending, this.cancelPending] = [undefined, () => {}];
        done();
      }, delay);
      this.cancelPending = () => {
        isCancelled = true;
        clearTimeout(timer);
        remote?.stop();
        done();
      };
    });
  }

  /** An analysis that was cut short gives its errors, but knows less than a whole one from before the edit. */
  private accept(finished: Finished): void {
    this.summary = finished.summary;
    if (finished.summary.isWhole || !this.answering?.summary.isWhole) {
      this.answering?.remote.stop();
      this.answering = finished;
    } else {
      finished.remote.stop();
    }
    this.events.onAnalysed();
  }
}
