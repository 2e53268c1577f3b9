import type { RegisterClass } from '@wavesmith/machine';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { SelectionHooks } from '@wavesmith/passes/selection/hooks';
import { fail } from '@wavesmith/support';
import { Opcode } from '../generated/opcodes';
import { Bank, RegClass, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { selectCall, selectReturn } from './calls';
import { selectInlineAssembly } from './inline-assembly';
import { InputPlacer } from './inputs';
import { selectShaderOperation } from './shaders';
import { selectStackOperation } from './stack';

export function selectionHooks(gpu: Gpu): SelectionHooks {
  // These two suit every operand that takes a scalar register of their size, and hold vcc.
  const word = registers.registerClass(RegClass.SReg_32_XM0_XEXEC);
  const pair = registers.registerClass(RegClass.SReg_64_XEXEC_XNULL);

  const registerClass = (width: number, isVector: boolean): RegisterClass => {
    if (width === 1) return gpu.waveSize === 32 ? word : pair;
    if (!isVector && width <= 64) return width <= 32 ? word : pair;
    const found = registers.defaultClass(isVector ? Bank.VGPR : Bank.SGPR, Math.max(32, width));
    return found ?? fail(`unsupported: a value of ${width} bits in registers`);
  };

  return {
    registerClass,
    outputClass: ({ registerClass: declared }) => registerClass(declared!.sizeInBits, declared!.bank === Bank.VGPR),
    isVectorClass: ({ bank }) => bank === Bank.VGPR,
    placeInputs: (selector, descriptor, inputs) => new InputPlacer(gpu, selector, descriptor).place(inputs),

    readUniform(selector, source, width) {
      const words = selector.wordsOf(source, Math.max(32, width));
      return selector.join(
        words.map((part) => selector.define(word, Opcode.V_READFIRSTLANE_B32, [part])),
        false,
      );
    },

    selectSpecial(selector, node) {
      if (node.op === Op.call) selectCall(selector, node);
      else if (node.op === Op.inline_asm) selectInlineAssembly(selector, this, node);
      else if (node.op === Op.ret) selectReturn(selector, node);
      else return selectStackOperation(gpu, selector, node) || selectShaderOperation(gpu, selector, node);
      return true;
    },
  };
}
