import type { Local, Name } from '../model/names';
import type { Draft } from '../model/record';
import type { Class, Template } from '../model/templates';
import type { Term } from '../model/terms';
import type { Position } from '../syntax/source-map';
import type * as Tree from '../syntax/tree';
import type { Origin } from './expansion';
import type { Frame } from './frame';
import type { Override } from './records';

/** What tools hear of an evaluation. Without an observer nothing is recorded. */
export interface Observer {
  /** Goes on after an error, to hear of the rest of the file. What follows from the first error is not reported. */
  readonly isTolerant?: boolean;

  // Each of these happens once for a place in the source, as it is compiled.

  statementStarted?(node: Tree.Statement): void;
  recordOpened?(record: Draft, node: Tree.ClassStatement | Tree.DefStatement): void;
  localDeclared?(local: Local): void;
  /** `record` is the one whose fields are in view. */
  valueUsed?(node: Tree.Identifier, name: Name, value: Term, record: Draft | undefined): void;
  /** A def's own name, in its body. */
  selfUsed?(node: Tree.Identifier, record: Draft): void;
  typeUsed?(node: Tree.Identifier, name: Name, kind: 'class' | 'multiclass' | 'deftype'): void;
  fieldSelected?(node: Tree.Identifier, name: Name, owner: Term): void;
  argumentsGiven?(node: Tree.Reference, template: Template): void;
  /** After the field has its first value. */
  fieldDeclared?(record: Draft, name: Name, node: Tree.Declaration): void;
  outerLetCompiled?(override: Override): void;

  // Each of these happens once for a record, just before the change that it tells of.

  overriding?(record: Draft, override: Override): void;
  /** The frame has the parent's arguments. */
  inheriting?(record: Draft, parent: Class, position: Position, frame: Frame): void;
  /** The frame has the arguments of the multiclass, and the iterators of the loops. */
  copying?(source: Draft, copy: Draft, frame: Frame, origin: Origin | undefined): void;
  /** The draft has its last values. Its name may yet prove to be taken. */
  defining?(record: Draft): void;
}
