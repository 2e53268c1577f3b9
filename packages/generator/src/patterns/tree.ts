import type { Def } from '@wavesmith/tablegen';
import { Width } from './widths';

export type TreeKind =
  /** On the left, any value; on the right, the value of that name. */
  | 'variable'
  | 'literal'
  | 'operation'
  | 'complex'
  | 'transform'
  | 'instruction'
  /** An operand that keeps its default. */
  | 'default'
  | 'register'
  | 'root'
  | 'steps'
  | 'second_output'
  | 'assign';

/** One side of a pattern, with its fragments written out. */
export class Tree {
  /** The variable that it is; or the names that it is given. */
  names: string[] = [];
  literal = 0n;
  /** The fragments whose conditions it has to meet. */
  conditions: Def[] = [];
  isShared = false;
  readonly width = new Width();

  constructor(
    readonly kind: TreeKind,
    /** Its operation, instruction, register or code. */
    readonly def: Def | undefined = undefined,
    public children: Tree[] = [],
  ) {}

  /** Itself and all below it, parents first. */
  *walk(): Generator<Tree> {
    yield this;
    for (const child of this.children) yield* child.walk();
  }

  /** The same tree, and the same width, with other children. */
  withChildren(children: Tree[]): Tree {
    return Object.assign(new Tree(this.kind), this, { children });
  }
}
