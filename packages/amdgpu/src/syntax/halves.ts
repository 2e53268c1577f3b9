// The two ways in which an instruction says which half of a register it means.
import { def, type Operand, use } from '@wavesmith/machine';
import type { Form, OperandCoder, Slot } from '@wavesmith/mc/instructions/index';
import { extract } from '@wavesmith/support/bit-runs';
import { Reg } from '../generated/registers';
import { halfOf, isHalf, isHighHalf } from '../halves';
import { FIRST_VECTOR_CODE } from './register-codes';
import { SourceModifier } from './source-modifiers';

const HIGH_HALF_CODE = 0x80;
const SOURCE_WIDTH = 9;

/** The formats of one word have the half above the register's number. `others` codes all but the half. */
export function numberedHalfCoder(others: OperandCoder): OperandCoder {
  return {
    encode(operand, slot, packer) {
      const code = others.encode(operand, slot, packer);
      return typeof code === 'number' && operand.isRegister && isHighHalf(operand.value) ? code | HIGH_HALF_CODE : code;
    },
    decode: (code, slot, unpacker) =>
      isVectorCode(code, slot)
        ? halfOperand(slot, code % HIGH_HALF_CODE, (code & HIGH_HALF_CODE) !== 0)
        : others.decode(code, slot, unpacker),
    appends: (operand, slot) => others.appends?.(operand, slot) ?? false,
  };
}

/** VOP3 has it in op_sel, which follows the register whether or not the modifiers say so too. */
export function selectedHalfCoder(others: OperandCoder): OperandCoder {
  return {
    encode(operand, slot, packer) {
      if (operand.isRegister && isHalf(operand.value)) {
        const selector = selectorOf(packer.form, slot);
        if (isHighHalf(operand.value)) packer.include(selector, selectingBit(slot));
        else if (packer.operands[selector.index].value & selectingBit(slot))
          return 'op_sel asks for the high half of this register';
      }
      return others.encode(operand, slot, packer);
    },
    decode(code, slot, unpacker) {
      if (!isVectorCode(code, slot)) return others.decode(code, slot, unpacker);
      const modifiers = extract(unpacker.words, selectorOf(unpacker.form, slot).runs);
      return halfOperand(slot, code % FIRST_VECTOR_CODE, (modifiers & selectingBit(slot)) !== 0);
    },
    appends: (operand, slot) => others.appends?.(operand, slot) ?? false,
  };
}

/** The operands whose bits may say which half a slot holds. */
export function selectorsOf(slot: Slot, form: Form): number[] {
  const selector = slot.registerClass?.sizeInBits === 16 && findSelector(form, slot);
  return selector ? [selector.index] : [];
}

function selectorOf(form: Form, slot: Slot): Slot {
  return findSelector(form, slot)!;
}

function findSelector({ slots }: Form, { name, isOutput }: Slot): Slot | undefined {
  const wanted = `${isOutput ? 'src0' : name}_modifiers`;
  return slots.find((slot) => slot.name === wanted);
}

function selectingBit({ isOutput }: Slot): SourceModifier {
  return isOutput ? SourceModifier.SelectResult : SourceModifier.Select;
}

function isVectorCode(code: number, { width }: Slot): boolean {
  return width < SOURCE_WIDTH || code >= FIRST_VECTOR_CODE;
}

function halfOperand(slot: Slot, index: number, isHigh: boolean): Operand {
  const half = halfOf(Reg.VGPR0 + index, isHigh);
  return slot.isOutput ? def(half) : use(half);
}
