// The operations of Shaders.td that have no patterns.
import { immediate, type Operand, OperandFlag, use, WHOLE_REGISTER } from '@wavesmith/machine';
import type { Node } from '@wavesmith/passes/dataflow/node';
import type { Selector } from '@wavesmith/passes/selection/selector';
import { Opcode } from '../generated/opcodes';
import { TargetOp } from '../generated/operations';
import { RegClass, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { laneMaskOf } from '../lane-mask';
import { inlineWordCode } from '../syntax/inline-constants';
import { selectImage } from './images';

/** Gives false for any other node. */
export function selectShaderOperation(gpu: Gpu, selector: Selector, node: Node): boolean {
  const define = (opcode: Opcode, inputs = [selector.registerOf(node.inputs[0], true)]): boolean => {
    selector.setLocation(node, selector.define(registers.registerClass(RegClass.VGPR_32), opcode, inputs));
    return true;
  };
  switch (node.op) {
    case TargetOp.in_quads:
      return define(Opcode.WQM);
    case TargetOp.in_quads_if_any:
      return define(Opcode.SOFT_WQM);
    case TargetOp.in_strict_quads:
      return define(Opcode.STRICT_WQM);
    case TargetOp.in_whole_wave:
      return define(Opcode.STRICT_WWM);
    case TargetOp.set_inactive:
      return define(Opcode.V_SET_INACTIVE_B32, setInactiveInputs(gpu, selector, node));
    case TargetOp.image_read:
    case TargetOp.image_write:
      selectImage(gpu, selector, node);
      return true;
    default:
      return false;
  }
}

/** si-wqm fills in the mask of the active lanes. */
function setInactiveInputs(gpu: Gpu, selector: Selector, { inputs: [active, inactive] }: Node): Operand[] {
  const isInline = inactive.isConstant && inlineWordCode(gpu, inactive.value) >= 0;
  const others = isInline ? immediate(inactive.value) : selector.registerOf(inactive, true);
  const mask = use(selector.fn.createRegister(laneMaskOf(gpu).conditionClass), WHOLE_REGISTER, OperandFlag.Undef);
  return [immediate(0), selector.registerOf(active, true), immediate(0), others, mask];
}
