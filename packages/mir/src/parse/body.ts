import { CERTAIN, impliedSuccessors, type MachineBlock, Marker } from '@wavesmith/machine';
import type { InstructionParser } from './instruction';
import type { OperandParser } from './operand';
import type { Scanner } from './scanner';
import type { Scope } from './scope';

const LABEL = /bb\.\d+[-\w.$]*/y;
const NUMBER = /0x[\da-f]+|\d+/iy;
const BLOCK_ANNOTATION_NAMES = [
  'machine-block-address-taken',
  'ir-block-address-taken',
  'landing-pad',
  'inlineasm-br-indirect-target',
  'ehfunclet-entry',
  'ehscope-entry',
  'bbsections',
  'bb_id',
  'call-frame-size',
  '%ir-block',
];
const BLOCK_ANNOTATION = new RegExp(`(?:${BLOCK_ANNOTATION_NAMES.join('|')})\\b`, 'y');

/** Reads the blocks of a function. */
export class BodyParser {
  constructor(
    private readonly scanner: Scanner,
    private readonly scope: Scope,
    private readonly operands: OperandParser,
    private readonly instructions: InstructionParser,
  ) {}

  /** Takes the text that the scanner is about to read, to declare the blocks that are named before their labels. */
  body(text: string): void {
    const { scanner } = this;
    const { fn, blocks } = this.scope;
    for (const [, number] of text.matchAll(/^[ \t]*bb\.(\d+)/gm))
      blocks.set(Number(number), blocks.get(Number(number)) ?? fn.createBlock());
    const unlisted = new Set<MachineBlock>();
    scanner.skipLineEnds();
    while (!scanner.atEnd) {
      const block = this.label();
      fn.blocks.push(block);
      if (!this.lists(block)) unlisted.add(block);
      this.contents(block);
    }
    fn.blocks.forEach((block, index) => {
      if (!unlisted.has(block)) return;
      for (const successor of impliedSuccessors(block, fn.blocks[index + 1])) block.addSuccessor(successor);
    });
    for (const block of fn.blocks) block.predecessors.sort((first, second) => first.id - second.id);
  }

  private label(): MachineBlock {
    const { scanner } = this;
    const { position } = scanner;
    const [, number, name = ''] = /^bb\.(\d+)(?:\.(.*))?/.exec(scanner.require(LABEL, "a block, such as 'bb.0:'"))!;
    const block = this.scope.blocks.get(Number(number)) ?? scanner.fail('a label must start its line', position);
    if (block.id < this.scope.fn.blocks.length) scanner.fail(`'bb.${number}' is defined twice`, position);
    block.name = name;
    block.sourceOffset = position;
    if (scanner.accept('(')) {
      do this.annotation(block);
      while (scanner.accept(','));
      scanner.expect(')');
    }
    scanner.expect(':');
    scanner.skipLineEnds();
    return block;
  }

  private annotation(block: MachineBlock): void {
    const { scanner } = this;
    if (scanner.acceptWord('align')) block.alignment = scanner.integer();
    else if (scanner.peek(BLOCK_ANNOTATION)) block.annotations = [...block.annotations, scanner.takeUntil(',)')];
    else scanner.fail("expected an attribute of a block, such as 'align 4'");
  }

  /** Reads the `successors:` and `liveins:` lines, and tells whether there was one of the former. */
  private lists(block: MachineBlock): boolean {
    const { scanner } = this;
    const weights = new Map<MachineBlock, number>();
    let hasSuccessors = false;
    for (;;) {
      const isSuccessors = scanner.acceptWord('successors');
      if (!isSuccessors && !scanner.acceptWord('liveins')) break;
      hasSuccessors ||= isSuccessors;
      scanner.expect(':');
      if (!scanner.atLineEnd) {
        do {
          if (isSuccessors) this.successor(block, weights);
          else this.liveIn(block);
        } while (scanner.accept(','));
      }
      scanner.endLine();
    }
    block.probabilities = normalize(weights);
    return hasSuccessors;
  }

  private successor(block: MachineBlock, weights: Map<MachineBlock, number>): void {
    const successor = this.operands.block();
    block.addSuccessor(successor);
    weights.set(successor, 0);
    if (!this.scanner.accept('(')) return;
    weights.set(successor, Number(this.scanner.require(NUMBER, 'a probability')));
    this.scanner.expect(')');
  }

  private liveIn(block: MachineBlock): void {
    const register = this.operands.physicalRegister();
    block.liveIns.push(register);
    if (!this.scanner.accept(':')) return;
    (block.liveInParts ??= new Map()).set(register, this.scanner.require(NUMBER, 'a lane mask'));
  }

  private contents(block: MachineBlock): void {
    const { scanner } = this;
    let bundleStart = -1;
    while (!scanner.atEnd && !scanner.peek(LABEL)) {
      if (scanner.next === '}') {
        if (bundleStart < 0) scanner.fail("this '}' closes no bundle");
        bundleStart = -1;
        scanner.accept('}');
        scanner.skipLineEnds();
        continue;
      }
      const instruction = this.instructions.instruction();
      block.instructions.push(instruction);
      if (bundleStart >= 0) instruction.markers |= Marker.InsideBundle;
      if (scanner.next === '{') {
        if (bundleStart >= 0) scanner.fail('bundles do not nest');
        bundleStart = scanner.position;
        scanner.accept('{');
        scanner.skipLineEnds();
      } else {
        scanner.endLine();
      }
    }
    if (bundleStart >= 0) scanner.fail("this bundle has no '}'", bundleStart);
  }
}

function normalize(weights: Map<MachineBlock, number>): Map<MachineBlock, number> | undefined {
  let sum = 0n;
  for (const weight of weights.values()) sum += BigInt(weight);
  if (sum === 0n) return undefined;
  for (const [block, weight] of weights)
    weights.set(block, Number((BigInt(weight) * BigInt(CERTAIN) + sum / 2n) / sum));
  return weights;
}
