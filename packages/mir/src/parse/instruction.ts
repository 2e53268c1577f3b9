import {
  GenericOpcode,
  type InstructionDescriptor,
  InstructionFlag,
  isDebugInstruction,
  MachineInstruction,
  type MemoryAccess,
  type Operand,
  OperandFlag,
  type PhysicalRegister,
  type Target,
} from '@wavesmith/machine';
import { didYouMean } from '@wavesmith/support';
import { MARKER_KEYWORDS, physicalName } from '../spelling';
import type { AccessParser } from './memory-access';
import { type OperandParser, verbatim } from './operand';
import type { Scanner } from './scanner';

const ANNOTATION =
  /(?:(?:pre|post)-instr-symbol|heap-alloc-marker|pcsections|mmra|cfi-type|deactivation-symbol|debug-instr-number|debug-location)\b/y;

/** Reads `outputs = markers OPCODE inputs, annotations :: accesses`. */
export class InstructionParser {
  constructor(
    private readonly scanner: Scanner,
    private readonly target: Target,
    private readonly operands: OperandParser,
    private readonly accesses: AccessParser,
  ) {}

  instruction(): MachineInstruction {
    const { scanner } = this;
    const start = scanner.position;
    const operands = this.outputs();
    const markers = this.markers();
    const instruction = new MachineInstruction(this.descriptor(), operands);
    instruction.markers = markers;
    instruction.sourceOffset = start;
    this.inputs(instruction);
    if (scanner.accept('::')) instruction.accesses = this.accessList();
    // The assembler's constraints stand between an inline assembly's operands, in any order.
    if (instruction.opcode !== GenericOpcode.INLINEASM) moveImplicitLast(operands);
    this.checkImplicitOperands(instruction);
    this.tieOperands(instruction);
    if (isDebugInstruction(instruction)) {
      for (const operand of operands) if (operand.isUse) operand.flags |= OperandFlag.Debug;
    }
    return instruction;
  }

  private outputs(): Operand[] {
    const outputs: Operand[] = [];
    if (!this.operands.seesRegister) return outputs;
    do outputs.push(this.operands.register(OperandFlag.Def));
    while (this.scanner.accept(','));
    this.scanner.expect('=');
    return outputs;
  }

  private markers(): number {
    let markers = 0;
    for (let word = this.scanner.peekWord(); MARKER_KEYWORDS.has(word); word = this.scanner.peekWord()) {
      markers |= MARKER_KEYWORDS.get(word)!;
      this.scanner.accept(word);
    }
    return markers;
  }

  private descriptor(): InstructionDescriptor {
    const { scanner } = this;
    const { instructions } = this.target;
    const { position } = scanner;
    const name = scanner.word('an instruction');
    const opcode = instructions.find(name);
    if (opcode !== undefined) return instructions.get(opcode);
    if (name.startsWith('G_')) scanner.fail(`'${name}' belongs to GlobalISel, which is not supported`, position);
    return scanner.fail(`unknown instruction '${name}'${didYouMean(name, instructions.names())}`, position);
  }

  private inputs(instruction: MachineInstruction): void {
    const { scanner } = this;
    while (!this.seesEndOfInputs) {
      if (scanner.peek(ANNOTATION)) {
        instruction.annotations = scanner.takeUntil(':{');
      } else if (instruction.opcode === GenericOpcode.CFI_INSTRUCTION) {
        instruction.operands.push(verbatim(scanner.takeUntil('{')));
      } else {
        instruction.operands.push(this.operands.operand());
      }
      if (!this.seesEndOfInputs && !scanner.accept(',')) scanner.fail("expected ',' before the next operand");
    }
  }

  private get seesEndOfInputs(): boolean {
    return this.scanner.atLineEnd || this.scanner.next === '{' || this.scanner.sees('::');
  }

  private accessList(): MemoryAccess[] {
    const accesses = [this.accesses.access()];
    while (this.scanner.accept(',')) accesses.push(this.accesses.access());
    return accesses;
  }

  /** Each declared one must be there, in full or as the part that this processor uses, which it becomes. */
  private checkImplicitOperands(instruction: MachineInstruction): void {
    const check = (declared: PhysicalRegister, isDef: boolean): void => {
      const used = this.target.implicitRegister(declared);
      const matches = instruction.operands.filter(
        (operand) =>
          operand.isRegister && operand.isDef === isDef && (operand.value === declared || operand.value === used),
      );
      for (const operand of matches) if (operand.has(OperandFlag.Implicit)) operand.value = used;
      if (matches.length > 0 || instruction.is(InstructionFlag.isCall)) return;
      const wanted = `${isDef ? 'implicit-def' : 'implicit'} ${physicalName(this.target.registers, declared)}`;
      this.scanner.fail(`${instruction.descriptor.name} needs the operand '${wanted}'`, instruction.sourceOffset);
    };
    for (const register of instruction.descriptor.implicitDefs) check(register, true);
    for (const register of instruction.descriptor.implicitUses) check(register, false);
  }

  private tieOperands({ operands, descriptor, sourceOffset }: MachineInstruction): void {
    operands.forEach((operand, index) => {
      const declared = operand.has(OperandFlag.Implicit) ? undefined : descriptor.operands[index];
      if (declared?.isEarlyClobber && operand.isDef) operand.flags |= OperandFlag.EarlyClobber;
      const tiedTo = operand.tiedTo >= 0 ? operand.tiedTo : (declared?.tiedTo ?? -1);
      if (!operand.isUse || tiedTo < 0) return;
      if (!operands[tiedTo]?.isDef) {
        this.scanner.fail(`operand ${index} is tied to operand ${tiedTo}, which is not an output`, sourceOffset);
      }
      operand.tiedTo = tiedTo;
      operands[tiedTo].tiedTo = index;
    });
  }
}

function moveImplicitLast(operands: Operand[]): void {
  const rank = (operand: Operand): number => operand.flags & OperandFlag.Implicit;
  if (operands.some((operand, index) => index > 0 && rank(operand) < rank(operands[index - 1]))) {
    operands.sort((first, second) => rank(first) - rank(second));
  }
}
