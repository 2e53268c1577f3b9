import { def, isPhysical, NO_REGISTER, type Operand, type PhysicalRegister, use } from '@wavesmith/machine';
import { Token } from '@wavesmith/mc';
import type { Form, OperandCoder, OperandReader, OperandSyntax, Slot } from '@wavesmith/mc/instructions/index';
import { Feature } from '../generated/features';
import { acceptsInlineConstant, isMIMG } from '../generated/queries';
import { Reg, registers } from '../generated/registers';
import type { Gpu } from '../gpu';
import { laneMaskOf } from '../lane-mask';
import { selectorsOf } from './halves';
import { FIRST_VECTOR_CODE, isSourceOnlyCode, RegisterCodes, wordsOf } from './register-codes';
import { RegisterReader } from './register-reader';

/** In a field that is narrower, a vector register goes by its number alone. */
const SOURCE_WIDTH = 9;
const SCALAR_WIDTH = 7;

/** What one class of operand takes, worked out once. */
interface Choice {
  readonly words: number;
  readonly isVector: boolean;
  readonly expectation: string;
}

/** Reads, prints and codes an operand that is a register. */
export class RegisterOperands implements OperandSyntax, OperandCoder {
  readonly codes: RegisterCodes;
  readonly reader: RegisterReader;
  private readonly choices = new Array<Choice | undefined>(registers.classCount).fill(undefined);
  private readonly names = new Map<PhysicalRegister, string>();

  constructor(private readonly gpu: Gpu) {
    this.codes = new RegisterCodes(gpu);
    this.reader = new RegisterReader(gpu, this.codes);
  }

  parse(reader: OperandReader, slot: Slot): boolean {
    const { start } = reader.scanner;
    return this.take(reader, slot, this.read(reader), start);
  }

  /** `NO_REGISTER`, and nothing read, if there is none here. */
  read({ scanner, form }: OperandReader): PhysicalRegister {
    if (!scanner.at(Token.LeftBracket)) return this.reader.read(scanner);
    const { start } = scanner;
    const register = this.reader.readList(scanner);
    // Where an image's addresses may lie anywhere, a list asks for that encoding even if they are consecutive.
    const isAddressList = isMIMG(form.descriptor.opcode) && this.gpu.has(Feature.NSAEncoding);
    if (register !== NO_REGISTER && !(isAddressList && wordsOf(register) > 1)) return register;
    scanner.seek(start);
    return NO_REGISTER;
  }

  /** Sets the operand to a register that was read from `start`, if the slot takes it. */
  take(reader: OperandReader, slot: Slot, named: PhysicalRegister, start: number): boolean {
    const register = named === NO_REGISTER || this.takes(slot, named) ? named : this.resize(slot, named);
    if (register !== NO_REGISTER) return reader.set(slot, operandFor(slot, register));
    return reader.reject(this.choiceOf(slot).expectation, start, named === NO_REGISTER ? start : start + 1);
  }

  print({ value }: Operand): string {
    let name = this.names.get(value);
    if (name === undefined) this.names.set(value, (name = registers.assemblyName(value)));
    return name;
  }

  /** The second result of VOPD takes its lowest bit from the first. */
  alsoPrints(slot: Slot, form: Form): number[] {
    return slot.name === 'vdstY' ? [0] : selectorsOf(slot, form);
  }

  encode(operand: Operand, slot: Slot): number | string {
    const code = this.sourceCode(operand, slot);
    if (typeof code === 'string' || slot.width >= SOURCE_WIDTH) return code;
    if (slot.width <= SCALAR_WIDTH && isSourceOnlyCode(code))
      return `${this.print(operand)} can only be the source of an operation`;
    return code % FIRST_VECTOR_CODE;
  }

  /** The code of nine bits. */
  sourceCode(operand: Operand, slot: Slot): number | string {
    const { value } = operand;
    if (!operand.isRegister || !isPhysical(value) || !this.takes(slot, value)) return this.choiceOf(slot).expectation;
    const code = this.codes.codeOf(value);
    return code < 0 ? `${this.gpu.processor} does not have ${registers.assemblyName(value)}` : code;
  }

  decode(code: number, slot: Slot): Operand | undefined {
    const isBare = slot.width < SOURCE_WIDTH && this.choiceOf(slot).isVector;
    return this.decodeSource(isBare ? code + FIRST_VECTOR_CODE : code, slot);
  }

  decodeSource(code: number, slot: Slot): Operand | undefined {
    let register = this.codes.registerAt(code, this.choiceOf(slot).words);
    if (register === NO_REGISTER && isSourceOnlyCode(code)) register = this.codes.registerAt(code, 1);
    return register !== NO_REGISTER && this.takes(slot, register) ? operandFor(slot, register) : undefined;
  }

  private takes(slot: Slot, register: PhysicalRegister): boolean {
    const registerClass = slot.registerClass!;
    if (isLaneMask(slot)) return laneMaskOf(this.gpu).registerClass.contains(register);
    if (registerClass.contains(register)) return true;
    return isSourceOnlyCode(this.codes.codeOf(register)) && acceptsInlineConstant(slot.type);
  }

  /** Some names, such as `null`, stand for a register of each width. */
  private resize(slot: Slot, register: PhysicalRegister): PhysicalRegister {
    const resized = this.codes.registerAt(this.codes.codeOf(register), this.choiceOf(slot).words);
    const isNamesake = resized !== NO_REGISTER && this.print(use(resized)) === this.print(use(register));
    return isNamesake && this.takes(slot, resized) ? resized : NO_REGISTER;
  }

  private choiceOf(slot: Slot): Choice {
    return (this.choices[slot.registerClass!.id] ??= this.describe(slot));
  }

  private describe(slot: Slot): Choice {
    const registerClass = isLaneMask(slot) ? laneMaskOf(this.gpu).registerClass : slot.registerClass!;
    const words = (registerClass.sizeInBits + 31) >> 5;
    const isVector = registerClass.contains(
      registerClass.sizeInBits === 16 ? Reg.VGPR0_LO16 : this.codes.registerAt(FIRST_VECTOR_CODE, words),
    );
    const isScalar = registerClass.contains(this.codes.registerAt(0, words));
    const kind = isVector === isScalar ? '' : isVector ? 'vector ' : 'scalar ';
    const purpose = isLaneMask(slot) ? `a lane mask in wave${this.gpu.waveSize}` : registerClass.name;
    return {
      words,
      isVector,
      expectation: `expected a ${kind}register of ${registerClass.sizeInBits} bits (${purpose})`,
    };
  }
}

function isLaneMask({ registerClass }: Slot): boolean {
  return registerClass!.sizeInBits === 1;
}

function operandFor(slot: Slot, register: PhysicalRegister): Operand {
  return slot.isOutput ? def(register) : use(register);
}

/** The `vcc` that the short form of a comparison or a carry implies. */
export function vccSyntax(gpu: Gpu): OperandSyntax {
  const name = laneMaskOf(gpu).vcc === Reg.VCC ? 'vcc' : 'vcc_lo';
  const expectation = `expected ${name} in wave${gpu.waveSize}`;
  return {
    parse: (reader) => reader.scanner.acceptName(name) || isVccLeftOut(gpu, reader) || reader.reject(expectation),
    print: () => name,
  };
}

/** Before GFX9 a carry has to be written, or `v_add_u32 v0, v1, v2` from a later GPU would overwrite vcc unseen. */
function isVccLeftOut(gpu: Gpu, reader: OperandReader): boolean {
  const { descriptor, layout } = reader.form;
  const writesCarry = descriptor.outputCount > 0 && descriptor.implicitDefs.includes(Reg.VCC);
  if (writesCarry && !gpu.has(Feature.AddNoCarryInsts)) return false;
  return reader.countCommas() < layout.pieces.filter(({ followsComma }) => followsComma).length;
}

const NAMES_RESULT = 0x80;

/** The result of an SDWA comparison is in vcc, unless a bit says that the field names it. */
export function sdwaCompareResultCoder(gpu: Gpu, operands: RegisterOperands): OperandCoder {
  const { vcc } = laneMaskOf(gpu);
  return {
    encode(operand, slot) {
      const code = operands.sourceCode(operand, slot);
      if (typeof code === 'string') return code;
      if (operand.value === vcc) return 0;
      return gpu.has(Feature.SDWASdst) ? code + NAMES_RESULT : 'an SDWA comparison writes only vcc before gfx900';
    },
    decode: (code, slot) => (code & NAMES_RESULT ? operands.decodeSource(code - NAMES_RESULT, slot) : def(vcc)),
  };
}
