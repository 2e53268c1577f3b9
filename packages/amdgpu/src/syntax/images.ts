// The operands of image instructions, and how they decide the sizes of the data and the address.
import type { MachineInstruction } from '@wavesmith/machine';
import { isNameCharacter } from '@wavesmith/mc';
import { type InstructionRule, type Objection, type OperandSyntax, Vocabulary } from '@wavesmith/mc/instructions/index';
import { countBits } from '@wavesmith/support/bit-runs';
import { Feature } from '../generated/features';
import { imageDimensions } from '../generated/names';
import { OperandName } from '../generated/operands';
import {
  extraAddressWords,
  hasCoordinates,
  hasGradients,
  hasLevel,
  hasPackedGradients,
  isGather4,
  isImageAtomic,
  needsMultisampling,
} from '../generated/queries';
import type { Gpu } from '../gpu';
import { wordsOf } from './register-codes';

const DIMENSION_PREFIX = 'SQ_RSRC_IMG_';
// By dimension. An array index, a cube's face and a sample count as coordinates, but have no gradients.
const COORDINATES = [1, 2, 3, 3, 2, 3, 3, 4];
const AXES = [1, 2, 3, 2, 1, 2, 2, 2];
const FIRST_MULTISAMPLED = 6;

/** `dim:SQ_RSRC_IMG_2D`, or `dim:2D`. */
export function dimensionSyntax(gpu: Gpu): OperandSyntax {
  const names = new Vocabulary(gpu, imageDimensions, 'dimension');
  return {
    parse(reader, slot) {
      const { scanner } = reader;
      reader.skipKeyword();
      let end = scanner.start;
      while (isNameCharacter(scanner.codeAt(end))) end++;
      const written = scanner.text.slice(scanner.start, end);
      const name = written.startsWith(DIMENSION_PREFIX) ? written : DIMENSION_PREFIX + written;
      const dimension = names.valueOf(name) ?? scanner.fail(names.explain(name));
      scanner.seek(end);
      return reader.setInteger(slot, dimension);
    },
    print: ({ value }) => `dim:${names.nameOf(value)}`,
  };
}

export function r128OrA16Syntax(gpu: Gpu): OperandSyntax {
  const keyword = gpu.has(Feature.R128A16) ? 'a16' : 'r128';
  return {
    parse(reader, slot) {
      const { scanner } = reader;
      if (scanner.acceptName(keyword)) return reader.setInteger(slot, 1);
      if (scanner.acceptName(`no${keyword}`)) return reader.setInteger(slot, 0);
      return scanner.fail(`${gpu.processor} does not have ${scanner.spelling}`);
    },
    print: ({ value }) => (value ? keyword : ''),
  };
}

/** An instruction's operands, by name. */
class ImageAccess {
  constructor(
    readonly gpu: Gpu,
    readonly instruction: MachineInstruction,
  ) {}

  indexOf(name: OperandName): number {
    return this.gpu.instructions.operandIndex(this.instruction.opcode, name);
  }

  /** 0 if there is no such operand. */
  valueOf(name: OperandName): number {
    const index = this.indexOf(name);
    return index < 0 ? 0 : this.instruction.operands[index].value;
  }
}

export function imageRule(gpu: Gpu): InstructionRule {
  return (instruction) => {
    const access = new ImageAccess(gpu, instruction);
    if (access.indexOf(OperandName.dmask) < 0) return undefined;
    return checkData(access) ?? checkAddress(access) ?? checkMask(access) ?? checkDimension(access);
  };
}

function checkData(access: ImageAccess): Objection | undefined {
  const operand = access.indexOf(OperandName.vdata);
  if (operand < 0) return undefined;
  if (access.valueOf(OperandName.d16) !== 0 && !access.gpu.has(Feature.GFX8Insts)) {
    return { reason: 'd16 needs gfx801 or later', operand: access.indexOf(OperandName.d16) };
  }
  const mask = access.valueOf(OperandName.dmask);
  const components = isGather4(access.instruction.opcode) ? 4 : Math.max(1, countBits(mask));
  const isPacked = access.valueOf(OperandName.d16) !== 0 && !access.gpu.has(Feature.UnpackedD16VMem);
  const words = (isPacked ? Math.ceil(components / 2) : components) + access.valueOf(OperandName.tfe);
  if (words === wordsOf(access.valueOf(OperandName.vdata))) return undefined;
  return { reason: `dmask, d16 and tfe ask for ${describeWords(words)} of data`, operand };
}

/** Only an instruction that names its dimension can be checked. */
function checkAddress(access: ImageAccess): Objection | undefined {
  if (access.indexOf(OperandName.dim) < 0) return undefined;
  const words = addressWords(access);
  const tuple = access.indexOf(OperandName.vaddr);
  const operand = tuple < 0 ? access.indexOf(OperandName.vaddr0) : tuple;
  const count = access.indexOf(OperandName.srsrc) - operand;
  const last = wordsOf(access.instruction.operands[operand + count - 1].value);
  const given = count - 1 + last;
  // There is no tuple of 13 to 15 words, and code from when there was none of 5 to 7 uses 8.
  const isRounded = count === 1 && ((given === 16 && words > 12) || (given === 8 && words > 4 && words < 8));
  if (given === words || isRounded) return undefined;
  return { reason: `dim and a16 ask for ${describeWords(words)} of address`, operand };
}

function addressWords(access: ImageAccess): number {
  const { opcode } = access.instruction;
  const dimension = access.valueOf(OperandName.dim);
  const isShort = access.valueOf(OperandName.a16) !== 0;
  const components = (hasCoordinates(opcode) ? COORDINATES[dimension] : 0) + Number(hasLevel(opcode));
  const axes = hasGradients(opcode) ? AXES[dimension] : 0;
  const packsGradients = hasPackedGradients(opcode) || (isShort && !access.gpu.has(Feature.G16));
  const gradients = 2 * (packsGradients ? Math.ceil(axes / 2) : axes);
  return extraAddressWords(opcode) + gradients + (isShort ? Math.ceil(components / 2) : components);
}

function checkMask(access: ImageAccess): Objection | undefined {
  const { opcode } = access.instruction;
  const mask = access.valueOf(OperandName.dmask);
  const operand = access.indexOf(OperandName.dmask);
  if (isGather4(opcode) && countBits(mask) !== 1) return { reason: 'the dmask of a gather has one bit set', operand };
  if (isImageAtomic(opcode) && mask !== 1 && mask !== 3 && mask !== 15) {
    return { reason: 'the dmask of an atomic is 0x1, 0x3 or 0xf', operand };
  }
  return undefined;
}

function checkDimension(access: ImageAccess): Objection | undefined {
  if (!needsMultisampling(access.instruction.opcode) || access.valueOf(OperandName.dim) >= FIRST_MULTISAMPLED)
    return undefined;
  return { reason: 'this instruction needs a multisampled dimension', operand: access.indexOf(OperandName.dim) };
}

function describeWords(words: number): string {
  return words === 1 ? 'one register' : `${words} registers`;
}
