// A divergent loop gathers the lanes that have left it, to turn them on again at its end. Unless lanes can be killed,
// those are all that entered, so it may as well save EXEC once:
//
//     %left = S_MOV_B64 0                          %left = COPY $exec
//   bb.1:                                        bb.1:
//     %leaving = S_AND_B64 $exec, %c
//     %left = S_OR_B64 %leaving, %left
//     $exec = S_ANDN2_B64_term $exec, %left        $exec = S_ANDN2_B64_term $exec, %c
//     S_CBRANCH_EXECNZ %bb.1                       S_CBRANCH_EXECNZ %bb.1
//   bb.2:                                        bb.2:
//     $exec = S_OR_B64 $exec, %left                $exec = S_OR_B64 $exec, %left
import {
  build,
  def,
  DefUse,
  isVirtual,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  type MachinePass,
  type Operand,
  use,
  writes,
} from '@wavesmith/machine';
import { Opcode } from '../generated/opcodes';
import { killsLanes } from '../generated/queries';
import { registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { type LaneMask, laneMaskOf } from '../lane-mask';

export const shortenLoopMasks: MachinePass<Gpu> = {
  name: 'si-shorten-loop-masks',
  requires: ['no-phis'],
  run(fn) {
    const mask = laneMaskOf(fn.target);
    const latches = fn.blocks.filter(
      (block) => block.terminator(mask.andn2Term) && block.terminator(Opcode.S_CBRANCH_EXECNZ),
    );
    if (
      latches.length === 0 ||
      fn.blocks.some(({ instructions }) => instructions.some(({ opcode }) => killsLanes(opcode)))
    )
      return;
    const named = new Set<number>();
    for (const latch of latches)
      for (const { opcode, operands } of latch.instructions)
        if (opcode === mask.or) named.add(operands[0].value).add(operands[1].value);
    const defUse = new DefUse(fn, (register) => named.has(register));
    for (const latch of latches) shorten(fn, mask, defUse, latch);
  },
};

function shorten(fn: MachineFunction<Gpu>, mask: LaneMask, defUse: DefUse, latch: MachineBlock): void {
  const leave = latch.terminator(mask.andn2Term)!;
  const left = leave.operands[2].value;
  const [start, gather, ...otherWrites] = defUse.definitions(left);
  if (otherWrites.length > 0 || gather?.block !== latch || gather.instruction.opcode !== mask.or) return;
  const header = latch.terminator(Opcode.S_CBRANCH_EXECNZ)!.operands[0].block;
  const zero = start.instruction.operands[1];
  const startsEmpty = start.instruction.opcode === mask.mov && zero.isImmediate && zero.value === 0;
  if (!startsEmpty || header.predecessors.length !== 2 || start.block.successors.some((block) => block !== header))
    return;
  const restores = defUse
    .uses(left)
    .filter(({ instruction }) => instruction !== leave && instruction !== gather.instruction);
  const isRestore = ({ opcode, operands }: MachineInstruction): boolean =>
    opcode === mask.or && operands[0].value === mask.exec;
  if (gather.instruction.operands[2].value !== left || !restores.every(({ instruction }) => isRestore(instruction)))
    return;

  const steps = [gather.instruction];
  let leaving = gather.instruction.operands[1];
  const masking = defUse.uses(leaving.value).length === 1 ? defUse.definition(leaving.value) : undefined;
  if (
    masking?.block === latch &&
    masking.instruction.opcode === mask.and &&
    masking.instruction.operands[1].value === mask.exec
  ) {
    steps.unshift(masking.instruction);
    leaving = masking.instruction.operands[2];
  }
  if (!staysFrom(latch, steps[0], leaving)) return;

  leave.operands[2] = leaving;
  latch.instructions = latch.instructions.filter((instruction) => !steps.includes(instruction));
  const { instructions } = start.block;
  instructions.splice(instructions.indexOf(start.instruction), 1);
  if (restores.length > 0)
    instructions.splice(start.block.firstTerminator(), 0, build(fn.target, Opcode.COPY, [def(left), use(mask.exec)]));
}

/** The copies that phis became may overwrite a mask before the block ends. */
function staysFrom({ instructions }: MachineBlock, first: MachineInstruction, operand: Operand): boolean {
  if (!operand.isRegister || !isVirtual(operand.value)) return false;
  return !instructions.slice(instructions.lastIndexOf(first)).some((other) => writes(registers, other, operand.value));
}
