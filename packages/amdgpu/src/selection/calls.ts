// Calls and returns, whose operands depend on the calling convention and so cannot be patterns.
import {
  def,
  GenericOpcode,
  immediate,
  maskOperand,
  type Opcode as AnyOpcode,
  type Operand,
  OperandFlag,
  type PhysicalRegister,
  type RegisterMask,
  symbolOperand,
  use,
  WHOLE_REGISTER,
} from '@wavesmith/machine';
import type { Node } from '@wavesmith/passes/dataflow/node';
import type { Selector } from '@wavesmith/passes/selection/selector';
import { Opcode } from '../generated/opcodes';
import { Bank, Reg, registers } from '../generated/registers';

/** The data of a `ret` node, whose inputs go to these registers. */
export interface Return {
  readonly opcode: AnyOpcode;
  readonly registers: readonly PhysicalRegister[];
}

/** The data of a `call` node. Its inputs are the values for `registers`, and then the callee's address. */
export interface Call {
  /** Absent for an indirect call. */
  readonly callee: string | undefined;
  readonly registers: readonly PhysicalRegister[];
  readonly stackBytes: number;
  readonly preserved: RegisterMask;
  /** Whether it may, or has to, become a jump. */
  readonly tail: 'may' | 'must' | undefined;
  /** Each is an `in_register` node, and where the callee leaves its value. */
  readonly results: { readonly node: Node; readonly register: PhysicalRegister }[];
}

export function selectReturn(selector: Selector, node: Node): void {
  const { opcode, registers: destinations } = node.data as Return;
  const uses = copyToRegisters(selector, node.inputs, destinations);
  selector.emit(opcode, opcode === Opcode.S_ENDPGM ? [immediate(0)] : []).operands.push(...uses);
}

/** The two stack adjustments tell si-fix-sgpr-copies what belongs in the loop when lanes have different callees. */
export function selectCall(selector: Selector, node: Node): void {
  const { callee, registers: destinations, stackBytes, preserved, tail, results } = node.data as Call;
  const target = node.inputs[destinations.length];
  const address = selector.registerOf(target, false);
  const isTail = tail === 'must' || (tail === 'may' && !target.isDivergent);
  const opcode = !isTail ? Opcode.SI_CALL : tail === 'must' ? Opcode.SI_CALL_MUST_TAIL : Opcode.SI_CALL_MAY_TAIL;
  selector.fn.frame.hasTailCall ||= isTail;
  const name =
    callee === undefined ? immediate(0) : symbolOperand({ scope: 'global', name: callee, offset: 0, specifier: '' });

  const uses = copyToRegisters(selector, node.inputs, destinations, () =>
    selector.emit(Opcode.ADJCALLSTACKUP, [immediate(0), immediate(0)]),
  );
  const call = selector.emit(opcode, [def(Reg.SGPR30_SGPR31), address, name]);
  call.operands.push(maskOperand(preserved), ...uses);
  for (const { node: result, register } of results) {
    call.operands.push(def(register, WHOLE_REGISTER, OperandFlag.Implicit));
    selector.setLocation(result, selector.copy(use(register), 32, registers.bank(register) === Bank.VGPR));
  }
  selector.emit(Opcode.ADJCALLSTACKDOWN, [immediate(0), immediate(stackBytes)]);
}

/** Gives an implicit use of each register. `beforeCopies` runs once all values are ready. */
function copyToRegisters(
  selector: Selector,
  values: readonly Node[],
  destinations: readonly PhysicalRegister[],
  beforeCopies?: () => void,
): Operand[] {
  const sources = destinations.map((register, index) =>
    selector.registerOf(values[index], registers.bank(register) === Bank.VGPR),
  );
  beforeCopies?.();
  return destinations.map((register, index) => {
    selector.emit(GenericOpcode.COPY, [def(register), sources[index]]);
    return use(register, WHOLE_REGISTER, OperandFlag.Implicit);
  });
}
