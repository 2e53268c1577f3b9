import type { Frame } from '../evaluation/frame';
import { TOO_MANY_ERRORS, type World } from '../evaluation/world';
import { LIMITS } from '../limits';
import type { Local, Name } from '../model/names';
import type { Draft } from '../model/record';
import { Kind, Need, type Term } from '../model/terms';
import { locate, type Problem, raise } from '../problem';
import { lineEnd } from '../syntax/preprocessor';
import type { Position } from '../syntax/source-map';
import { skipTrivia } from '../syntax/tokens';
import type { Span } from '../syntax/tree';

/** What names mean at the point being compiled. */
export class Scope {
  /** It supplies nothing: compiling folds only what is constant. */
  readonly frame: Frame;
  /** The class or def whose fields are in view. */
  record: Draft | undefined = undefined;
  /** Whether that record may be referred to by its own name. */
  canNameItself = false;
  /** How many `!foreach`, `!filter` and `!foldl` bodies are open. */
  binderDepth = 0;

  private failureCount = 0;
  private depth = 0;
  private recordDepth = 0;
  private readonly locals: Local[] = [];

  constructor(readonly world: World) {
    this.frame = world.emptyFrame;
  }

  get isOutermost(): boolean {
    return this.depth === 0;
  }

  open(): void {
    this.depth++;
  }

  close(): void {
    const { locals } = this;
    while (locals.length > 0 && locals[locals.length - 1].depth === this.depth) {
      const local = locals.pop()!;
      local.name.local = local.hidden;
    }
    this.depth--;
  }

  openRecord(record: Draft, canNameItself: boolean): void {
    this.recordDepth = ++this.depth;
    this.record = record;
    this.canNameItself = canNameItself;
  }

  closeRecord(): void {
    this.close();
    this.record = undefined;
    this.canNameItself = false;
  }

  declare(name: Name, value: Term, position: Position | undefined): void {
    name.local = { name, value, position, depth: this.depth, hidden: name.local, isUsed: false };
    this.locals.push(name.local);
    this.world.observer?.localDeclared?.(name.local);
  }

  /** Runs the action for a tolerant observer. If it fails, the scope is put back, and `undo` does the same for other state. */
  attempt(action: () => void, undo?: () => void): void {
    const { world, depth, recordDepth, record, canNameItself, binderDepth } = this;
    try {
      action();
    } catch (caught) {
      world.addError(locate(caught, record?.position));
      world.hasFailed = true;
      world.callDepth = 0;
      if (++this.failureCount > LIMITS.toleratedErrors) throw TOO_MANY_ERRORS;
      while (this.depth > depth) this.close();
      Object.assign(this, { recordDepth, record, canNameItself, binderDepth });
      undo?.();
    }
  }

  isDeclaredHere(name: Name): boolean {
    return name.local?.depth === this.depth;
  }

  /** A field hides what is declared outside the record's body, template arguments included. */
  find(name: Name): Term | undefined {
    const local = this.binderDepth === 0 ? name.local : argumentBehind(name.local);
    if (this.record !== undefined && (local === undefined || local.depth < this.recordDepth)) {
      const field = this.record.shape.find(name);
      if (field !== undefined) return field.variable;
    }
    if (local === undefined) return undefined;
    local.isUsed = true;
    return local.value;
  }

  *visibleNames(): Iterable<string> {
    yield* this.locals.map(({ name }) => name.text);
    yield* this.record?.shape.fieldNames ?? [];
    yield* this.world.textsOfNames((name) => name.global !== undefined);
    yield* this.world.defs.names;
  }

  /**
   * Refuses a construct as a whole. llvm-tblgen blames the token that follows it, and tests that are
   * written for it check the line; so does this, but only where that token is on another line.
   */
  refuse(node: Span, message: string): never {
    const { file, offset } = this.world.sources.locationOf(node.start);
    const next = skipTrivia(file.text, Math.min(offset + node.end - node.start, file.text.length));
    return raise(message, next <= lineEnd(file.text, offset) ? node.start : node.start + next - offset);
  }

  /** Places a failure to fold the expression: at its record, as if that had failed later, with the expression in a note. */
  blameFolding(caught: unknown, node: Span): Problem {
    const problem = locate(caught, undefined);
    if (problem.position !== undefined) return problem;
    problem.position = this.record?.position ?? node.start;
    return this.record === undefined ? problem : problem.note('in this expression', node.start);
  }
}

/** Inside a binder, llvm-tblgen lets a class's argument win over a `defvar` of the same name in its body. */
function argumentBehind(local: Local | undefined): Local | undefined {
  const hidden = local?.hidden;
  const isArgument = hidden?.value.kind === Kind.Variable && (hidden.value.needs & Need.ClassArgument) !== 0;
  return isArgument && local!.depth === hidden.depth + 1 ? hidden : local;
}
