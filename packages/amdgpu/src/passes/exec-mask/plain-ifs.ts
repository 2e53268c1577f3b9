// The end of an `if` turns on the lanes that skipped it. With no else, it may as well turn on all that were on before,
// which saves working out the difference, unless a lane can be killed in between and has to stay off.
import type { DefUse, MachineBlock, MachineFunction, MachineInstruction } from '@wavesmith/machine';
import { Opcode } from '../../generated/opcodes';
import { killsLanes } from '../../generated/queries';

interface Region {
  readonly end: MachineBlock;
  readonly kills: boolean;
}

/** The SI_IFs that may save all of EXEC. As in llc, their end has to come later in the layout. */
export function findPlainIfs(fn: MachineFunction, defUse: DefUse): Set<MachineInstruction> {
  const killing = new Set(fn.blocks.filter((block) => block.instructions.some(({ opcode }) => killsLanes(opcode))));
  const later = new Set<MachineBlock>();
  const regions = new Map<MachineBlock, Region>();
  const plain = new Set<MachineInstruction>();
  for (const block of fn.blocks.toReversed()) {
    const branch = block.terminator(Opcode.SI_IF);
    const uses = branch ? defUse.uses(branch.operands[0].value) : [];
    if (uses.length === 1 && uses[0].instruction.opcode === Opcode.SI_END_CF && later.has(uses[0].block)) {
      const end = uses[0].block;
      const kills = killing.size > 0 && reachesKill(block, end, killing, regions);
      regions.set(block, { end, kills });
      if (!kills) plain.add(branch!);
    }
    later.add(block);
  }
  return plain;
}

/** Steps over the regions inside, which are known already, so that deep nesting costs no more than a row. */
function reachesKill(
  start: MachineBlock,
  end: MachineBlock,
  killing: Set<MachineBlock>,
  regions: Map<MachineBlock, Region>,
): boolean {
  const reached = new Set(start.successors);
  for (const block of reached) {
    if (block === end) continue;
    const inner = regions.get(block);
    if (killing.has(block) || inner?.kills) return true;
    for (const next of inner ? [inner.end] : block.successors) reached.add(next);
  }
  return false;
}
