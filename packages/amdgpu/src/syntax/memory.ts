// Offsets and cache policies.
import { immediate } from '@wavesmith/machine';
import {
  encodeInRange,
  hex,
  type OperandCoder,
  type OperandSyntax,
  parseInteger,
  type Slot,
  signedCoder,
  unsignedCoder,
  type Form,
} from '@wavesmith/mc/instructions/index';
import { Feature } from '../generated/features';
import { isUnsignedOperand } from '../generated/queries';
import type { Gpu } from '../gpu';

/** The bits of a `$cpol` operand. */
export enum CachePolicy {
  /** On an atomic, it asks for the old value. */
  Glc = 1 << 0,
  Slc = 1 << 1,
  Dlc = 1 << 2,
}

/** In the order of their bits. The operand's keywords are these, and then their negations. */
const POLICY_NAMES = ['glc', 'slc', 'dlc'];
const POLICY_TEXTS = Array.from({ length: 1 << POLICY_NAMES.length }, (_, policy) =>
  POLICY_NAMES.filter((_name, bit) => policy & (1 << bit)).join(' '),
);

export function cachePolicySyntax(gpu: Gpu): OperandSyntax {
  return {
    parse(reader, slot) {
      const { scanner } = reader;
      const index = slot.keywords.findIndex((keyword) => scanner.atName(keyword));
      const name = POLICY_NAMES[index % POLICY_NAMES.length];
      const policy = 1 << (index % POLICY_NAMES.length);
      if (policy === CachePolicy.Dlc && !gpu.has(Feature.GFX10Insts)) scanner.fail('dlc needs gfx1010 or later');
      if (reader.operands[slot.index]?.value & policy) scanner.fail(`${name} is given twice`);
      const isSet = index < POLICY_NAMES.length;
      if (isSet && policy & ~(slot.placed & (slot.fixedBits | ~slot.fixedMask))) {
        return reader.reject(`this instruction takes no ${name} with these operands`);
      }
      scanner.next();
      return reader.setBits(slot.index, isSet ? policy : 0);
    },
    print: ({ value }) => POLICY_TEXTS[value % POLICY_TEXTS.length],
  };
}

export const scalarOffsetSyntax: OperandSyntax = { parse: parseInteger, print: ({ value }) => hex(value) };

const SIGNED_OFFSET_WIDTH = 21;
const BUFFER_DESCRIPTOR_BITS = 128;

/** The offset into a buffer is never negative, so it leaves the field's sign bit alone. */
export const scalarOffsetCoder: OperandCoder = {
  encode(operand, slot, packer) {
    if (slot.width < SIGNED_OFFSET_WIDTH) return unsignedCoder.encode(operand, slot, packer);
    return readsBuffer(packer.form)
      ? encodeInRange(operand, slot, 0, mostPositive(slot))
      : signedCoder.encode(operand, slot, packer);
  },
  decode: (code, slot, unpacker) =>
    slot.width < SIGNED_OFFSET_WIDTH ? immediate(code) : signedCoder.decode(code, slot, unpacker),
};

function readsBuffer({ slots }: Form): boolean {
  return slots.some(
    ({ name, registerClass }) => name === 'sbase' && registerClass!.sizeInBits === BUFFER_DESCRIPTOR_BITS,
  );
}

export const flatOffsetCoder: OperandCoder = {
  encode: (operand, slot, packer) =>
    isUnsignedOperand(slot.type)
      ? encodeInRange(operand, slot, 0, mostPositive(slot))
      : signedCoder.encode(operand, slot, packer),
  decode: (code, slot, unpacker) =>
    isUnsignedOperand(slot.type) ? immediate(code) : signedCoder.decode(code, slot, unpacker),
};

function mostPositive({ width }: Slot): number {
  return 2 ** (width - 1) - 1;
}
