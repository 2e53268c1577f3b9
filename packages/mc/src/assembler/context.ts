import type { MachineInstruction } from '@wavesmith/machine';
import type { Diagnostic, SourceFile, SourceLocation } from '@wavesmith/support';
import type { Streamer } from '../streamer/streamer';
import type { Integer } from '../syntax/integer';
import type { Scanner } from '../syntax/scanner';
import type { InputStack } from './input';

export interface AssemblerOptions {
  /** For `.include` and `.incbin`: the file's bytes, or nothing when there is no such file. */
  readonly readFile?: (path: string) => Uint8Array | undefined;
  /** Searched after the working folder, and before the folder of the including file. */
  readonly includePaths?: readonly string[];
  /** Symbols that are set before the first line. */
  readonly symbols?: ReadonlyMap<string, Integer>;
  /** Takes each warning and note. Errors are thrown together at the end. */
  readonly report?: (diagnostic: Diagnostic) => void;
  /** Sees each instruction before it is emitted. Within a macro, the location is in the macro's body. */
  readonly onInstruction?: (instruction: MachineInstruction, location: SourceLocation) => void;
}

/** What a directive may use of the assembler. */
export interface Context {
  readonly streamer: Streamer;
  readonly input: InputStack;
  readonly options: AssemblerOptions;
  /** Where the current statement starts. */
  readonly location: SourceLocation;
  report(severity: 'warning' | 'note', message: string): void;
}

/** Starts after the directive's name, and stops at the end of its last statement. */
export type Directive = (scanner: Scanner, context: Context) => void;

/** By name, with the dot. */
export type Directives = Readonly<Record<string, Directive>>;

/** What a target adds to the language. */
export interface Dialect {
  readonly directives: Directives;
  /** Read before the program. */
  readonly prelude?: SourceFile;
  /** Sees each instruction before it is emitted. */
  readonly onInstruction?: (instruction: MachineInstruction) => void;
}
