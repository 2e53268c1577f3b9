// The operations of Stack.td. The stack pointer counts the bytes of the whole wave, and an address those of one lane.
import { def, immediate, type Operand, use } from '@wavesmith/machine';
import type { Node } from '@wavesmith/passes/dataflow/node';
import type { Selector } from '@wavesmith/passes/selection/selector';
import { STACK_ALIGNMENT, STACK_POINTER, stackScale } from '../allocation/stack-registers';
import { functionInfo } from '../function-info';
import { Opcode } from '../generated/opcodes';
import { TargetOp } from '../generated/operations';
import { RegClass, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { laneMaskOf } from '../lane-mask';

/** No lane can have more stack than twice this. */
const HIGHEST_SIZE_BIT = 1 << 17;

/** Gives false for any other node. */
export function selectStackOperation(gpu: Gpu, selector: Selector, node: Node): boolean {
  switch (node.op) {
    case TargetOp.grow_stack:
      selector.setLocation(node, new MovingStack(gpu, selector).grow(node.inputs[0], node.inputs[1].value));
      return true;
    case TargetOp.stack_save:
      selector.setLocation(node, new MovingStack(gpu, selector).addressAt(use(STACK_POINTER)));
      return true;
    case TargetOp.stack_restore:
      new MovingStack(gpu, selector).restore(node.inputs[0]);
      return true;
    case TargetOp.return_address: {
      const [depth] = node.inputs;
      const isKnown = depth.isConstant && depth.value === 0 && !functionInfo(selector.fn).isEntryFunction;
      const pair = registers.registerClass(RegClass.SGPR_64);
      const [opcode, inputs] = isKnown ? [Opcode.SI_RETURN_ADDRESS, []] : [Opcode.S_MOV_B64, [immediate(0)]];
      selector.setLocation(node, selector.define(pair, opcode, inputs));
      return true;
    }
    default:
      return false;
  }
}

class MovingStack {
  private readonly laneBits: number;

  constructor(
    private readonly gpu: Gpu,
    private readonly selector: Selector,
  ) {
    this.laneBits = Math.log2(stackScale(gpu));
    selector.fn.frame.allocate('variable-sized', 0, 1);
    functionInfo(selector.fn).stackPtrOffsetReg = STACK_POINTER;
  }

  grow(size: Node, alignment: number): Operand {
    const { selector, laneBits } = this;
    const bytes = size.isDivergent ? this.largest(selector.registerOf(size, true)) : selector.registerOf(size, false);
    const length = this.scalar(Opcode.S_LSHL_B32, this.roundUp(bytes, STACK_ALIGNMENT), immediate(laneBits));
    const top = use(STACK_POINTER);
    const base = alignment > STACK_ALIGNMENT ? this.roundUp(top, alignment << laneBits) : top;
    const address = this.addressAt(base);
    selector.emit(Opcode.S_ADD_I32, [def(STACK_POINTER), base.clone(), length]);
    return address;
  }

  restore(address: Node): void {
    const source = address.isDivergent
      ? this.scalar(Opcode.V_READFIRSTLANE_B32, this.selector.registerOf(address, true))
      : this.selector.registerOf(address, false);
    this.selector.emit(Opcode.S_LSHL_B32, [def(STACK_POINTER), source, immediate(this.laneBits)]);
  }

  addressAt(waveOffset: Operand): Operand {
    return this.scalar(Opcode.S_LSHR_B32, waveOffset, immediate(this.laneBits));
  }

  /** At least the largest size of any active lane, found bit by bit from the top. */
  private largest(sizes: Operand): Operand {
    const { conditionClass, and, exec } = laneMaskOf(this.gpu);
    let floor = this.scalar(Opcode.S_MOV_B32, immediate(0));
    for (let bit = HIGHEST_SIZE_BIT; bit >= STACK_ALIGNMENT; bit >>= 1) {
      const higher = this.scalar(Opcode.S_OR_B32, floor, immediate(bit));
      const lanesAbove = this.selector.define(conditionClass, Opcode.V_CMP_LT_U32_e64, [higher.clone(), sizes.clone()]);
      this.selector.define(conditionClass, and, [lanesAbove, use(exec)]);
      floor = this.scalar(Opcode.S_CSELECT_B32, higher, floor);
    }
    return this.scalar(Opcode.S_ADD_I32, floor, immediate(STACK_ALIGNMENT));
  }

  private roundUp(value: Operand, alignment: number): Operand {
    return this.scalar(
      Opcode.S_AND_B32,
      this.scalar(Opcode.S_ADD_I32, value, immediate(alignment - 1)),
      immediate(-alignment),
    );
  }

  private scalar(opcode: Opcode, ...inputs: Operand[]): Operand {
    const word = registers.registerClass(RegClass.SReg_32_XM0_XEXEC);
    return this.selector.define(
      word,
      opcode,
      inputs.map((input) => input.clone()),
    );
  }
}
