import type { Node } from './node';

/** How the wave leaves a block that has two successors. */
export enum Branch {
  /** Not structured (yet): right only when all lanes agree. */
  Plain,
  /** Runs the first successor's region for the lanes whose condition holds, and goes on at the second with all. */
  If,
  /** The second successor of an `If`: runs the first successor's region for the lanes that the `If` left out. */
  Else,
  /** Lanes whose condition holds wait at the first successor, until the second has none left to repeat the loop. */
  Loop,
}

export class Block {
  /** Their inputs stand in the order of `predecessors`. */
  phis: Node[] = [];
  nodes: Node[] = [];
  predecessors: Block[] = [];
  /** All different. Only the structurizer, while it works, gives a block more than two. */
  successors: Block[] = [];
  /** For each successor, when a lane goes there. Of two, one may be undefined, to mean "otherwise". */
  conditions: (Node | undefined)[] = [];
  branch = Branch.Plain;
  /** Whether lanes may disagree on the successor. */
  isDivergent = false;

  constructor(
    /** Its place in `FlowGraph.blocks`. */
    public index: number,
  ) {}

  /** The caller gives the successor's phis their inputs. */
  link(successor: Block, condition?: Node): void {
    this.successors.push(successor);
    this.conditions.push(condition);
    successor.predecessors.push(this);
  }

  /** Whether it is a choice on which lanes may disagree, and that has no mask operations yet. */
  get needsStructure(): boolean {
    return this.isDivergent && this.branch === Branch.Plain && this.successors.length > 1;
  }
}
