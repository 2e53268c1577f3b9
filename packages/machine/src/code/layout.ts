import type { MachineBlock } from './block';
import { transferSuccessors } from './control-flow';
import type { MachineFunction } from './function';

/** A function's order of blocks as a linked list, for passes that add or remove many. `commit` writes it back. */
export class Layout {
  private readonly following: (MachineBlock | undefined)[];
  private readonly preceding: (MachineBlock | undefined)[];

  constructor(private readonly fn: MachineFunction) {
    this.following = new Array(fn.blockCount).fill(undefined);
    this.preceding = new Array(fn.blockCount).fill(undefined);
    for (let index = 1; index < fn.blocks.length; index++) this.link(fn.blocks[index - 1], fn.blocks[index]);
  }

  next(block: MachineBlock): MachineBlock | undefined {
    return this.following[block.id];
  }

  previous(block: MachineBlock): MachineBlock | undefined {
    return this.preceding[block.id];
  }

  /** A new, empty block. */
  createAfter(block: MachineBlock): MachineBlock {
    const created = this.fn.createBlock();
    this.link(created, this.next(block));
    this.link(block, created);
    return created;
  }

  /** A new, empty block that a block falls into, and that takes over its successors and its name. */
  continueAfter(block: MachineBlock): MachineBlock {
    const tail = this.createAfter(block);
    tail.name = block.name;
    tail.annotations = block.annotations.filter((annotation) => annotation.startsWith('%ir-block'));
    transferSuccessors(block, tail);
    block.addSuccessor(tail);
    return tail;
  }

  /** Any block but the entry. */
  remove(block: MachineBlock): void {
    this.link(this.previous(block)!, this.next(block));
  }

  commit(): void {
    const blocks: MachineBlock[] = [];
    for (let block = this.fn.blocks.at(0); block !== undefined; block = this.next(block)) blocks.push(block);
    this.fn.blocks = blocks;
  }

  private link(first: MachineBlock, second: MachineBlock | undefined): void {
    this.following[first.id] = second;
    if (second !== undefined) this.preceding[second.id] = first;
  }
}
