import {
  blockOperand,
  frameIndex,
  immediate,
  type InstructionDescriptor,
  type Operand,
  type OperandDescriptor,
  OperandFlag,
  type SymbolReference,
  symbolOperand,
} from '@wavesmith/machine';
import type { Node } from '@wavesmith/passes/dataflow/node';
import { Op } from '@wavesmith/passes/dataflow/operations';
import type { Selector } from '@wavesmith/passes/selection/selector';
import { tabulate } from '@wavesmith/support';
import { Feature } from '../generated/features';
import { OperandType } from '../generated/operands';
import {
  e32Form,
  givesStatus,
  isFloatOperand,
  isLaneMaskOperand,
  isSDWA,
  isVALU,
  operandDefault,
  valueBits,
} from '../generated/queries';
import { Bank, Reg, RegClass } from '../generated/registers';
import type { Gpu } from '../gpu';
import { ZERO } from '../shared-operands';
import { acceptsLiteralOn, constantBusLimit } from '../syntax/constant-bus';
import { isInlineConstant } from '../syntax/inline-constants';
import { withoutSign } from './parts-of-words';

/** The room of an instruction that reads scalar values directly. */
const NO_BUS = 0xff;
const NO_NODES: readonly Node[] = [];

/**
 * Makes an instruction's inputs into operands that it can take. Negations and absolute values become modifiers, and
 * constants immediates, where there is room; scalar values that do not fit on the constant bus move to vector registers.
 */
export class InputPlacer {
  /** The scalar values that the instruction reads so far. */
  private onBus: readonly Node[] = NO_NODES;
  private busRoom: number;
  private literal: Node | undefined;

  constructor(
    private readonly gpu: Gpu,
    private readonly selector: Selector,
    private readonly descriptor: InstructionDescriptor,
  ) {
    const { opcode, operands, outputCount, implicitUses } = descriptor;
    let masks = 0;
    for (let at = outputCount; at < operands.length; at++) masks += Number(isLaneMaskOperand(operands[at].type));
    const readsImplicitly = implicitUses.includes(Reg.VCC) || implicitUses.includes(Reg.M0);
    const limit = isSDWA(opcode) && !gpu.has(Feature.SDWAScalar) ? 0 : constantBusLimit(gpu, opcode);
    this.busRoom = isVALU(opcode) ? limit - masks - Number(readsImplicitly) : NO_BUS;
  }

  place(inputs: readonly (Node | undefined)[]): Operand[] {
    const operands = new Array<Operand>(inputs.length);
    for (let index = 0; index < inputs.length; index++) {
      const input = inputs[index];
      const operand = this.descriptor.operands[this.descriptor.outputCount + index];
      if (input === undefined) {
        operands[index] = smallImmediate(operandDefault(operand.type));
        continue;
      }
      const takesModifiers = index > 0 && inputs[index - 1] === undefined && this.hasFloatModifiers(index - 1);
      const value = takesModifiers && isFloatOperand(operand.type) ? stripSign(input, operands, index - 1) : input;
      operands[index] = this.placeValue(value, operand);
    }
    if (givesStatus(this.descriptor.opcode)) operands.push(this.zerosForResult());
    return operands;
  }

  /** When an access fails, the hardware writes the status and leaves the other words as they were. */
  private zerosForResult(): Operand {
    const { selector } = this;
    const words = this.descriptor.operands[0].registerClass!.sizeInBits / 32;
    const zeros = selector.join(
      tabulate(words, () => selector.registerOf(selector.builder.graph.word(0), true)),
      true,
    );
    return Object.assign(zeros, { flags: OperandFlag.Implicit, tiedTo: 0 });
  }

  private hasFloatModifiers(input: number): boolean {
    return this.descriptor.operands[this.descriptor.outputCount + input].type === OperandType.FPInputMods;
  }

  private placeValue(value: Node, operand: OperandDescriptor): Operand {
    const { selector } = this;
    const { registerClass, type } = operand;
    if (value.op === Op.label) return blockOperand(selector.machineBlockOf(value));
    if (value.op === Op.symbol) return symbolOperand(value.data as SymbolReference);
    if (value.op === Op.frameindex) return frameIndex(value.value);
    if (registerClass === undefined)
      return value.isConstant ? immediateOf(value) : selector.needsConstant(operand.name);
    if (value.isConstant && valueBits(type) > 0) {
      const constant = immediateOf(value);
      if (isInlineConstant(this.gpu, constant, type) || this.takeLiteral(value, type)) return constant;
    }
    if (value.width === 1 || registerClass.bank === Bank.SGPR) return selector.registerOf(value, false);
    const takesScalars = registerClass.bank !== Bank.VGPR && registerClass.id !== RegClass.VRegOrLds_32;
    const staysScalar = takesScalars && !selector.isInVector(value) && this.takeBus(value);
    // A short form will take the constant as a literal.
    const needsRegister =
      staysScalar && value.isConstant && (value.width > 32 || e32Form(this.descriptor.opcode) === undefined);
    return needsRegister ? selector.invariantRegisterOf(value) : selector.registerOf(value, !staysScalar);
  }

  private takeLiteral(constant: Node, type: number): boolean {
    if (!fitsLiteral(constant, type) || !acceptsLiteralOn(this.gpu, this.descriptor.opcode, type)) return false;
    if ((this.literal ?? constant) !== constant || !this.takeBus(constant)) return false;
    this.literal = constant;
    return true;
  }

  private takeBus(value: Node): boolean {
    if (this.busRoom === NO_BUS || this.onBus.includes(value)) return true;
    if (this.busRoom <= 0) return false;
    this.busRoom--;
    // No bus carries more than two.
    this.onBus = this.onBus.length === 0 ? [value] : [this.onBus[0], value];
    return true;
  }
}

/** A literal has 32 bits: the high ones of a double, and the low ones of an integer. */
function fitsLiteral({ width, value, bits }: Node, type: number): boolean {
  return width <= 32 || (isFloatOperand(type) ? value === 0 : bits < 1n << 31n);
}

/** Gives what lies under a negation and an absolute value, and records those in the modifiers. */
function stripSign(value: Node, operands: Operand[], modifiersAt: number): Node {
  if (value.op !== Op.fneg && value.op !== Op.fabs) return value;
  const [bare, modifiers] = withoutSign(value);
  operands[modifiersAt] = immediate(operands[modifiersAt].value | modifiers);
  return bare;
}

function immediateOf({ width, value, bits }: Node): Operand {
  if (width === 16) return immediate(value >= -16 ? value : Number(bits));
  return width > 32 ? immediate(BigInt.asIntN(64, bits)) : smallImmediate(value);
}

function smallImmediate(value: number): Operand {
  return value === 0 ? ZERO : immediate(value);
}
