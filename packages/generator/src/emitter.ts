import type { Def } from '@wavesmith/tablegen';
import type { StatementStructures, WriterFunction } from 'ts-morph';
import type { TargetModel } from './model/target';

/** Turns one aspect of a description into TypeScript. It reports a mistake in the description with `blame`. */
export interface Emitter {
  readonly name: string;
  /** The TableGen classes that it reads. It does not apply to a description that lacks one. */
  readonly requires?: readonly string[];
  /** An emitter that only checks gives no files. */
  emit(target: TargetModel): readonly GeneratedModule[];
}

export interface GeneratedModule {
  /** Such as `opcodes.ts`, with no folder. */
  readonly fileName: string;
  /** One sentence for the head of the file. */
  readonly summary: string;
  /** The records that it was made from. The head of the file names their .td files. */
  readonly sources: Iterable<Def>;
  /** By module, what the statements may use; `type Name` imports a type. A name that they do not use is left out. */
  readonly imports?: Readonly<Record<string, readonly string[]>>;
  readonly statements: readonly Statement[];
}

/** A ts-morph structure or writer function, or plain text. */
export type Statement = StatementStructures | WriterFunction | string;
