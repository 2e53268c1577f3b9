// The wave runs both sides of a divergent `if`, so a value that only the else side reads looks live through the then
// side. For a vector register it is not: no lane runs both. A phi that takes `undef` from the then side says so, and
// frees the register there.
//
//   bb.flow:                                 bb.flow:
//                                              %2 = PHI %1, %bb.if, undef %3, %bb.then
//     SI_ELSE …                                SI_ELSE …
//   bb.else:                                 bb.else:
//     … = use %1                               … = use %2
//
// Likewise each lane runs the body of a waterfall loop once, so what the body reads is not live around the loop.
import {
  blockOperand,
  build,
  def,
  DefUse,
  GenericOpcode,
  type MachineBlock,
  type MachineFunction,
  type MachinePass,
  type Occurrence,
  type Operand,
  OperandFlag,
  phiSource,
  type Register,
  SsaLiveness,
  use,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import { flatMap } from '@wavesmith/support';
import { Opcode } from '../generated/opcodes';
import { Bank } from '../generated/registers';
import type { Gpu } from '../gpu';

/** An else side inside this many others is left alone, which bounds how often an instruction is looked at. */
const NESTING_LIMIT = 32;
/** llc gives up to this many registers their phis in the order of use, and more than that in the order of number. */
const FEW_REGISTERS = 8;

export const optimizeVgprLiveRanges: MachinePass<Gpu> = {
  name: 'si-opt-vgpr-liverange',
  requires: ['ssa'],
  run(fn) {
    let shortener: Shortener | undefined;
    for (const block of fn.blocks) {
      const flow = block.terminator(Opcode.SI_IF)?.operands[2].block;
      const end = flow?.terminator(Opcode.SI_ELSE)?.operands[2].block;
      if (flow && end) (shortener ??= new Shortener(fn)).shortenAcrossThen(block, flow, end);
      const header = block.terminator(Opcode.SI_WATERFALL_LOOP)?.operands[0].block;
      if (header) (shortener ??= new Shortener(fn)).shortenAroundLoop(header, block);
    }
  },
};

type BlockTest = (block: MachineBlock) => boolean;

class Shortener {
  private readonly defUse: DefUse;
  private readonly liveness: SsaLiveness;
  /** How many else sides have been found around each block. */
  private readonly nesting: Uint8Array;

  constructor(private readonly fn: MachineFunction<Gpu>) {
    this.defUse = new DefUse(fn, (register) => fn.classOf(register).bank !== Bank.SGPR);
    this.liveness = new SsaLiveness(fn, this.defUse);
    this.nesting = new Uint8Array(fn.blockCount);
  }

  shortenAcrossThen(start: MachineBlock, flow: MachineBlock, end: MachineBlock): void {
    const { dominators, loops } = this.liveness;
    if (!dominators.dominates(start.id, flow.id) || !dominators.dominates(flow.id, end.id)) return;
    if (this.nesting[start.id] >= NESTING_LIMIT) return;
    const elseSide = blocksBetween(flow, end);
    for (const block of elseSide) this.nesting[block.id]++;

    const comesFromBefore = ({ id }: MachineBlock): boolean =>
      dominators.dominates(id, start.id) && loops.headerOf[id] === loops.headerOf[start.id];
    const read = this.vectorInputsIn(elseSide, comesFromBefore);
    for (const { operands } of end.instructions.slice(0, end.firstNonPhi())) {
      for (let at = 1; at < operands.length; at += 2)
        if (operands[at + 1].block !== flow) this.note(operands[at], comesFromBefore, read);
    }
    const lastReadThere = [...read].filter((register) => !this.liveness.isLiveIn(register, end));
    if (lastReadThere.length > FEW_REGISTERS) lastReadThere.sort((first, second) => first - second);

    const thenLanesRead = (use: Occurrence): boolean => {
      if (!use.operand.readsRegister || (use.block !== flow && use.block !== end)) return false;
      const source = phiSource(use);
      return source === undefined || (use.block === flow ? source !== start : source === flow);
    };
    const isOnElseSide = (use: Occurrence): boolean =>
      use.block === end ? phiSource(use) !== undefined : elseSide.has(use.block);
    const candidates = lastReadThere.filter((register) => !this.defUse.uses(register).some(thenLanesRead));
    this.restart(candidates, flow, isOnElseSide, (predecessor) => predecessor === start);
  }

  shortenAroundLoop(header: MachineBlock, latch: MachineBlock): void {
    const body = straightLoop(header, latch);
    const exits = latch.successors.filter((block) => !body.has(block));
    const isInBody = (use: Occurrence): boolean =>
      body.has(use.block) && (phiSource(use) === undefined || body.has(phiSource(use)!));
    const candidates = [...this.vectorInputsIn(body, (home) => !body.has(home))].filter(
      (register) => !exits.some((exit) => this.liveness.isLiveIn(register, exit)),
    );
    this.restart(candidates, header, isInBody, (predecessor) => !body.has(predecessor));
  }

  /** The vector registers that these blocks read, and that are written in a block of some kind. */
  private vectorInputsIn(blocks: Iterable<MachineBlock>, isHome: BlockTest): Set<Register> {
    const read = new Set<Register>();
    for (const { instructions } of blocks) {
      for (const { operands } of instructions) for (const operand of operands) this.note(operand, isHome, read);
    }
    return read;
  }

  private note(operand: Operand, isHome: BlockTest, read: Set<Register>): void {
    const home = operand.isUse && operand.readsRegister ? this.defUse.definition(operand.value)?.block : undefined;
    if (home !== undefined && isHome(home)) read.add(operand.value);
  }

  /** Gives the chosen uses of each register a phi of their own, which is undefined but for the edges that carry it. */
  private restart(
    registers: Register[],
    block: MachineBlock,
    isChosen: (use: Occurrence) => boolean,
    carries: BlockTest,
  ): void {
    if (registers.length === 0) return;
    const { fn } = this;
    const phis = registers.map((register) => {
      const [restarted, undefinedValue] = [
        fn.createRegister(fn.classOf(register)),
        fn.createRegister(fn.classOf(register)),
      ];
      this.defUse.rename(register, restarted, isChosen);
      const inputs = flatMap(block.predecessors, (predecessor) => [
        carries(predecessor) ? use(register) : use(undefinedValue, WHOLE_REGISTER, OperandFlag.Undef),
        blockOperand(predecessor),
      ]);
      const phi = build(fn.target, GenericOpcode.PHI, [def(restarted), ...inputs]);
      this.defUse.add(phi, block);
      return phi;
    });
    block.instructions = [
      ...block.instructions.slice(0, block.firstNonPhi()),
      ...phis,
      ...block.instructions.slice(block.firstNonPhi()),
    ];
    fn.properties.delete('no-phis');
  }
}

/** The blocks on the paths from one block to another that it dominates, nearest the end first. */
function blocksBetween(start: MachineBlock, end: MachineBlock): Set<MachineBlock> {
  const blocks = new Set(end.predecessors.filter((block) => block !== start));
  for (const { predecessors } of blocks) for (const block of predecessors) if (block !== start) blocks.add(block);
  return blocks;
}

/** The blocks of a loop with no branch inside; none for any other loop. */
function straightLoop(header: MachineBlock, latch: MachineBlock): Set<MachineBlock> {
  const blocks = new Set([header]);
  for (let block = header; block !== latch; blocks.add(block)) {
    const isStraight = block.successors.length === 1 && block.predecessors.length === (block === header ? 2 : 1);
    if (!isStraight || blocks.has(block.successors[0])) return new Set();
    [block] = block.successors;
  }
  return blocks;
}
