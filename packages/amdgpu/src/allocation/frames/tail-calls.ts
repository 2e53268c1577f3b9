// A call that IR marks `tail` becomes a jump if, once registers are allocated, nothing is left to do after it: no result
// to move, and no lanes to turn on again. Any other is an ordinary call.
import {
  buildFor,
  GenericOpcode,
  immediate,
  InstructionFlag,
  type MachineBlock,
  type MachineFunction,
  type MachineInstruction,
  OperandFlag,
} from '@wavesmith/machine';
import { isJump } from '@wavesmith/passes/branches/exits';
import { fail } from '@wavesmith/support';
import { Opcode } from '../../generated/opcodes';
import { mayBecomeJump } from '../../generated/queries';
import { RegClass, registers } from '../../generated/registers';
import type { Gpu } from '../../gpu';

/** How many empty blocks may lie between a call and its return. */
const LONGEST_WAY_OUT = 4;

export function settleTailCalls(fn: MachineFunction<Gpu>): void {
  const { frame } = fn;
  if (!frame.hasTailCall) return;
  frame.hasTailCall = frame.hasCalls = false;
  for (const block of fn.blocks) {
    for (let index = 0; index < block.instructions.length; index++) {
      const call = block.instructions[index];
      const isCandidate = mayBecomeJump(call.opcode);
      if (isCandidate && canJump(call) && onlyReturns(block, index + 1, LONGEST_WAY_OUT)) {
        jump(fn, block, index);
      } else if (call.opcode === Opcode.SI_CALL_MUST_TAIL) {
        fail(
          'unsupported: a musttail call that only some lanes make, or whose result has to be moved',
          fn.locate(call),
        );
      } else if (call.is(InstructionFlag.isCall)) {
        if (isCandidate) call.become(fn.target.instructions.get(Opcode.SI_CALL));
        frame.hasCalls = true;
      }
    }
  }
}

/** The epilogue must not restore the register that has the callee's address. */
function canJump({ operands: [, address] }: MachineInstruction): boolean {
  return registers.registerClass(RegClass.CCR_SGPR_64).contains(address.value);
}

function onlyReturns({ instructions, successors }: MachineBlock, from: number, blocksLeft: number): boolean {
  for (let index = from; index < instructions.length; index++) {
    const { opcode } = instructions[index];
    if (opcode === Opcode.SI_RETURN) return true;
    if (opcode !== Opcode.ADJCALLSTACKDOWN && opcode !== GenericOpcode.IMPLICIT_DEF && !isJump(instructions[index]))
      return false;
  }
  return blocksLeft > 0 && successors.length === 1 && onlyReturns(successors[0], 0, blocksLeft - 1);
}

function jump(fn: MachineFunction<Gpu>, block: MachineBlock, index: number): void {
  const call = block.instructions[index];
  const [, address, callee, ...rest] = call.operands;
  const leave = buildFor(call, fn.target, Opcode.SI_TCRETURN, [address, callee, immediate(0)]);
  leave.operands.push(...rest.filter((operand) => !operand.has(OperandFlag.Def)));
  block.instructions.splice(index, Infinity, leave);
  for (const successor of [...block.successors]) block.removeSuccessor(successor);
  fn.frame.hasTailCall = true;
}
