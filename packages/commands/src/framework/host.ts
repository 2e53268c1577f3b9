import type { Command } from './command';

/** All that a command knows of the outside world. The CLI gives it the real one, and text tests one in memory. */
export interface Host {
  /** The file's bytes, or undefined when there is no such file. Any other trouble is a DiagnosticError. */
  readFile(path: string): Uint8Array | undefined;
  readStandardInput(): Uint8Array;
  /**
   * Writes what `produce` emits to a file, or to standard output for `-`.
   * A file is replaced only once `produce` has returned, so a failure leaves it as it was.
   */
  writeOutput(path: string, produce: (write: (chunk: string | Uint8Array) => void) => void): void;
  /** As `writeOutput` to a file, but each chunk is written while the next is made. Absent where that gains nothing. */
  readonly streamToFile?: (path: string, chunks: Iterable<Uint8Array>) => Promise<void>;
  writeError(text: string): void;
  /** Whether a person is watching standard error, so that progress is worth showing. */
  readonly isInteractive: boolean;
  /** Where the .td files that come with Wavesmith are. */
  readonly descriptionFolder: string;
  /** Another command, for work whose code is too large to load with every run of this one. */
  findCommand(name: string): Command;
  /** Absent where a command has to do all its work itself. */
  readonly threads?: Threads;
}

export interface Threads {
  readonly cores: number;
  /** Starts a thread that answers messages with a function from the `createHelper` that the command's module exports. */
  start(): { send(message: unknown): void; receive(): unknown };
}
