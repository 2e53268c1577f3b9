// What the page and its workers say to each other.

/** A diagnostic. One with an offset is about the text that was sent. */
export interface Problem {
  readonly text: string;
  readonly message: string;
  readonly offset?: number;
}

export type Answer<Result> = { readonly result: Result } | { readonly problems: readonly Problem[] };

export interface CompileRequest {
  readonly text: string;
  readonly processor: string;
  readonly waveSize: number;
}

export interface Stage {
  readonly name: string;
  readonly mir: string;
}

export interface GraphBlock {
  readonly name: string;
  /** The opcodes of its terminators. */
  readonly ending: string;
  readonly isDivergent: boolean;
  readonly successors: readonly string[];
}

export interface Step {
  readonly text: string;
  readonly exec: bigint;
}

export interface Run {
  readonly waveSize: number;
  readonly steps: readonly Step[];
  /** What each lane's word of the first buffer holds at the end, or why the run stopped. */
  readonly outcome: string;
}

export interface Compiled {
  readonly assembly: string;
  readonly resources: string;
  readonly stages: readonly Stage[];
  readonly blocks: readonly GraphBlock[];
  readonly run: Run;
}

export interface Generated {
  readonly records: string;
  readonly files: ReadonlyMap<string, string>;
}

/** The files that the build gathers into `content.json`, by name. */
export interface Content {
  readonly examples: Readonly<Record<string, string>>;
  readonly library: Readonly<Record<string, string>>;
  readonly processors: readonly { readonly name: string; readonly hasWave32: boolean }[];
}
