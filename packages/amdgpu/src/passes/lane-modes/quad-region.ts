// Helpers are on from the entry for as long as something that needs them can still be reached.
//
// A divergent region that starts with helpers brings them back at its end, from its saved mask. And inside it they may
// be the only lanes, so that turning them off would leave none for a v_readfirstlane. So they stay on to its end.
import { DefUse, type MachineBlock, type MachineFunction, type MachineInstruction } from '@wavesmith/machine';
import { fail } from '@wavesmith/support';
import { Opcode } from '../../generated/opcodes';
import {
  branchesOnExec,
  bringsLanesBack,
  entersStrictMode,
  isControlFlowPseudo,
  leavesStrictMode,
  takesDerivatives,
} from '../../generated/queries';
import { Bank } from '../../generated/registers';
import { writesExec } from '../exec-mask/effects';
import type { QuadRequests } from './strict';

/**
 * For each block that can start with helpers on, the index at which they go off, or Infinity if they stay on.
 * Empty when nothing needs them.
 */
export function findQuadRegion(fn: MachineFunction, requests: QuadRequests): Map<MachineBlock, number> {
  const isPixelShader = fn.callingConvention === 'amdgpu_ps';
  const needs = ({ opcode }: MachineInstruction): boolean => isPixelShader && takesDerivatives(opcode);
  const search = new Search(fn);
  const needLast = (isNeeded: (instruction: MachineInstruction) => boolean): void => {
    for (const block of fn.blocks) search.need(block, block.instructions.findLast(isNeeded));
  };
  needLast((instruction) => needs(instruction) || requests.firm.has(instruction));
  if (isPixelShader && fn.attributes.has('amdgpu-ps-wqm-outputs'))
    needLast(({ opcode }) => opcode === Opcode.SI_RETURN_TO_EPILOG);
  if (search.ends.size > 0) needLast((instruction) => requests.soft.has(instruction));
  return search.finish();
}

class Search {
  readonly ends = new Map<MachineBlock, number>();
  private readonly pending: MachineBlock[] = [];
  private defUse: DefUse | undefined;

  constructor(private readonly fn: MachineFunction) {}

  /** Keeps helpers on through an instruction; for a terminator, up to it. */
  need(block: MachineBlock, instruction: MachineInstruction | undefined): void {
    if (instruction === undefined) return;
    if (instruction.opcode === Opcode.SI_ELSE) return this.keepOn(block);
    const { instructions } = block;
    const own = instructions.indexOf(instruction);
    // The end of strict code would bring them back too.
    const bound = instructions.findIndex(
      ({ opcode }, index) => index > own && (entersStrictMode(opcode) || leavesStrictMode(opcode)),
    );
    const last = bound >= 0 && leavesStrictMode(instructions[bound].opcode) ? bound : own;
    this.extend(block, Math.min(last + 1, block.firstTerminator()));
  }

  finish(): Map<MachineBlock, number> {
    const { ends, pending } = this;
    while (pending.length > 0) for (const predecessor of pending.pop()!.predecessors) this.keepOn(predecessor);
    for (const [block, end] of ends) {
      if (end === Infinity) for (const successor of block.successors) if (!ends.has(successor)) ends.set(successor, 0);
    }
    return ends;
  }

  private extend(block: MachineBlock, end: number): void {
    const known = this.ends.get(block);
    if (known === undefined) this.pending.push(block);
    this.ends.set(block, Math.max(end, known ?? 0));
  }

  /** Keeps helpers on to the end of a block, and of the region that its terminator is in the middle of. */
  private keepOn(block: MachineBlock): void {
    if (this.ends.get(block) === Infinity) return;
    this.extend(block, Infinity);
    for (const terminator of block.instructions.slice(block.firstTerminator())) {
      const { opcode, operands } = terminator;
      if (branchesOnExec(opcode)) {
        fail('si-wqm has to run before si-lower-control-flow', this.fn.locate(terminator));
      }
      if (opcode === Opcode.SI_WATERFALL_LOOP) {
        for (const exit of block.successors)
          if (exit !== operands[0].block) this.need(exit, exit.instructions.find(writesExec));
      } else if (isControlFlowPseudo(opcode)) {
        this.defUse ??= new DefUse(this.fn, (register) => this.fn.classOf(register).bank === Bank.SGPR);
        for (const { instruction, block: closer } of this.defUse.uses(operands[0].value)) {
          if (bringsLanesBack(instruction.opcode)) this.need(closer, instruction);
        }
      }
    }
  }
}
