import type { Analysis, AnalysisRequest, Query, Summary } from './analysis/analysis';

/** What the server needs of the system. */
export interface Environment {
  readonly files: FileSystem;
  /** An analysis of a large description takes seconds, so it should run on another thread. */
  startAnalysis(request: AnalysisRequest): RemoteAnalysis;
}

/** Paths are the decoded paths of `file:` URIs. What cannot be read counts as absent. */
export interface FileSystem {
  readFile(path: string): Uint8Array | undefined;
  /** The names in a folder. */
  list(folder: string): string[];
}

export interface RemoteAnalysis {
  /** Rejected when the analysis fails or is stopped. */
  readonly summary: Promise<Summary>;
  ask<Kind extends Query['kind']>(query: Query<Kind>): Promise<ReturnType<Analysis[Kind]>>;
  stop(): void;
}
