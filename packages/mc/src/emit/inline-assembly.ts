import type { MachineInstruction, Operand } from '@wavesmith/machine';
import { assemblyOperands } from '@wavesmith/machine/code/inline-assembly';
import { DiagnosticError, fail, note, SourceFile, type SourceLocation } from '@wavesmith/support';
import { Assembler } from '../assembler/assembler';
import type { Streamer } from '../streamer/streamer';
import { TextStreamer } from '../streamer/text-streamer';

const REFERENCE = /\$(?:(\$)|(\d+)|\{(\d*)(?::(\w+))?\})?/g;

/** Writes assembly that came with the IR: as it is into text, and through the assembler into an object. */
export class InlineAssembler {
  /** There is one for a module, so that a macro serves all later pieces. */
  private assembler: Assembler | undefined;
  private count = 0;

  constructor(
    private readonly streamer: Streamer,
    /** A register or a constant, as the target writes it. */
    private readonly printOperand: (operand: Operand) => string,
  ) {}

  instruction(instruction: MachineInstruction, origin: SourceLocation | undefined): void {
    const { comment } = this.streamer.target.punctuation;
    const operands = assemblyOperands(instruction);
    const specials: Readonly<Record<string, string | undefined>> = { uid: `${this.count++}`, comment, private: '.L' };
    const text = instruction.operands[0].symbol.name.replace(REFERENCE, (whole, dollar, bare, braced, modifier) => {
      const operand = operands[bare ?? braced];
      const replacement = dollar ?? (braced === '' ? specials[modifier] : operand && this.print(operand, modifier));
      return replacement ?? fail(`'${whole}' stands for nothing in this inline assembly`, origin);
    });
    this.text(text, origin);
  }

  text(text: string, origin: SourceLocation | undefined): void {
    const { streamer } = this;
    if (text.trim() === '') return;
    if (streamer instanceof TextStreamer) return streamer.verbatim(text);
    const { locate } = streamer;
    const errors = (this.assembler ??= new Assembler(streamer, { directives: {} }, {})).run(
      new SourceFile('<inline asm>', text),
    );
    streamer.locate = locate;
    if (errors.length === 0) return;
    throw new DiagnosticError(
      errors.map((error) => ({ ...error, notes: [...(error.notes ?? []), note('in this inline assembly', origin)] })),
    );
  }

  /** `c` asks for a bare number, and `n` for its negation. */
  private print(operand: Operand, modifier = 'r'): string | undefined {
    if (modifier === 'r' || (modifier === 'c' && !operand.isImmediate)) return this.printOperand(operand);
    if (!operand.isImmediate) return undefined;
    return modifier === 'c' ? `${operand.exactValue}` : modifier === 'n' ? `${-operand.exactValue}` : undefined;
  }
}
