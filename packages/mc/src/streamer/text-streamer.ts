import type { MachineInstruction, Operand } from '@wavesmith/machine';
import { viewOf } from '../elf/bytes';
import type { SectionKind } from '../elf/model';
import { type Disassembler, type FixUp, MAX_INSTRUCTION_SIZE } from '../instructions/codec';
import { AsciiWriter } from '../syntax/ascii-writer';
import { Char } from '../syntax/characters';
import type { Expression } from '../syntax/expression';
import type { Integer } from '../syntax/integer';
import { printExpression } from '../syntax/print-expression';
import { printSymbolName, quote, quoteBytes } from '../syntax/strings';
import type { AssemblyTarget } from '../target';
import { printSection } from './sections';
import { type Filler, Streamer, type SymbolAttribute, type SymbolTypeName } from './streamer';

export interface TextOptions {
  /** Follows each instruction with its bytes, in a comment. */
  readonly showEncoding?: boolean;
  /** Takes the text in pieces as it is made, and leaves `finish` with none. A piece of bytes is lent for the call. */
  readonly write?: (text: string | Uint8Array) => void;
}

const VALUE_DIRECTIVES: Readonly<Record<number, string>> = { 1: '.byte', 2: '.short', 4: '.long', 8: '.quad' };
const ALIGN_DIRECTIVES: Readonly<Record<number, string>> = { 1: '.p2align\t', 2: '.p2alignw ', 4: '.p2alignl ' };
const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => `0x${byte.toString(16).padStart(2, '0')}`);
/** Not counting a leading tab. */
const COMMENT_COLUMN = 40;
const PIECE_LENGTH = 1 << 16;

export class TextStreamer extends Streamer {
  private text = '';
  private current = '';
  /** What has been disassembled. It follows `text`. */
  private readonly lines = new AsciiWriter();
  private readonly encoding = new Uint8Array(MAX_INSTRUCTION_SIZE);
  private readonly printReference = (operand: Operand): string =>
    (this.target.printOperand ?? printExpression)(this.referenceOf(operand));

  constructor(
    target: AssemblyTarget,
    private readonly options: TextOptions = {},
  ) {
    super(target);
  }

  get offset(): undefined {
    return undefined;
  }

  section(kind: SectionKind): void {
    const directive = printSection(kind);
    if (directive !== this.current) this.statement((this.current = directive));
  }

  label(name: string): void {
    this.symbols.defineLabel(name);
    this.write(`${printSymbolName(name)}:\n`);
  }

  assign(name: string, value: Expression): void {
    this.symbols.assign(name, value);
    this.statement(`.set ${printSymbolName(name)}, ${printExpression(value)}`);
  }

  symbolAttribute(name: string, attribute: SymbolAttribute): void {
    this.statement(`.${attribute}\t${printSymbolName(name)}`);
  }

  symbolType(name: string, type: SymbolTypeName): void {
    this.statement(`.type\t${printSymbolName(name)},@${type}`);
  }

  symbolSize(name: string, size: Expression): void {
    this.statement(`.size\t${printSymbolName(name)}, ${printExpression(size)}`);
  }

  common(name: string, size: number, alignment: number): void {
    this.symbols.defineLabel(name);
    this.statement(`.comm\t${printSymbolName(name)},${size},${alignment}`);
  }

  value(value: Expression, size: number): void {
    this.statement(`${VALUE_DIRECTIVES[size]}\t${printExpression(value)}`);
  }

  bytes(bytes: Uint8Array): void {
    const isTerminated = bytes.at(-1) === 0;
    this.statement(isTerminated ? `.asciz\t${quoteBytes(bytes.subarray(0, -1))}` : `.ascii\t${quoteBytes(bytes)}`);
  }

  fill(count: number, filler?: Filler): void {
    this.statement(filler ? `.fill\t${count}, ${filler.size}, ${hex(filler.value, filler.size)}` : `.zero\t${count}`);
  }

  align(alignment: number, filler?: Filler, limit?: number): void {
    const value = filler ? hex(filler.value, filler.size) : '';
    const rest = limit !== undefined ? `, ${value}, ${limit}` : value && `, ${value}`;
    this.statement(`${ALIGN_DIRECTIVES[filler?.size ?? 1]}${Math.log2(alignment)}${rest}`);
  }

  instruction(instruction: MachineInstruction): void {
    const text = this.target.codec.print(instruction, this.printReference);
    this.statement(this.options.showEncoding ? this.withEncoding(text, instruction) : text);
  }

  /** Writes instructions from `offset` on, until the bytes end or are no instruction. Gives where that is. */
  disassemble(bytes: Uint8Array, offset: number): number {
    const { codec } = this.target;
    if (this.options.showEncoding) {
      for (let decoded; offset < bytes.length && (decoded = codec.decode(bytes, offset)); offset += decoded.size)
        this.instruction(decoded.instruction);
      return offset;
    }
    const { lines } = this;
    const { disassembler } = codec;
    const view = viewOf(bytes);
    for (let size; offset < bytes.length; offset += size) {
      if (lines.length >= PIECE_LENGTH) this.flush();
      size = writeLine(disassembler, view, offset, lines);
      if (size === 0) break;
    }
    return offset;
  }

  /** Assembly that someone else wrote, between two marks. */
  verbatim(text: string): void {
    const { comment } = this.target.punctuation;
    this.statement(
      [`${comment}${comment}#ASMSTART`, ...text.trimEnd().split('\n'), `${comment}${comment}#ASMEND`].join('\n\t'),
    );
    // It may have changed the section.
    this.current = '';
  }

  comment(text: string): void {
    for (const line of text.split(/\r\n?|\n/)) this.write(`${this.target.punctuation.comment} ${line}\n`);
  }

  annotation(statement: string): boolean {
    this.statement(statement);
    return true;
  }

  finish(): string {
    this.flush();
    return this.text;
  }

  protected statement(text: string): void {
    this.write(`\t${text}\n`);
  }

  protected stringStatement(directive: string, text: string): void {
    this.statement(`${directive} ${quote(text)}`);
  }

  protected write(text: string): void {
    if (this.lines.length > 0) this.flush();
    this.text += text;
    if (this.text.length >= PIECE_LENGTH) this.flush();
  }

  private flush(): void {
    const { lines } = this;
    const { write } = this.options;
    if (write) {
      if (this.text !== '') write(this.text);
      if (lines.length > 0) write(lines.takeBytes());
      this.text = '';
    } else if (lines.length > 0) this.text += lines.takeText();
  }

  /** A byte that waits for a fix-up is shown as that fix-up's letter. */
  private withEncoding(text: string, instruction: MachineInstruction): string {
    const { codec, punctuation } = this.target;
    const fixUps: FixUp[] = [];
    const length = codec.encode(instruction, this.encoding, 0, fixUps);
    const bytes = Array.from(this.encoding.subarray(0, length), (byte) => HEX_BYTES[byte]);
    const legends = fixUps.map(({ offset, size, operand }, index) => {
      const letter = String.fromCharCode('A'.charCodeAt(0) + index);
      if (!this.target.fieldOf) bytes.fill(letter, offset, offset + size);
      const legend = `fixup ${letter} - offset: ${this.target.fieldOf ? 0 : offset}, value: ${this.printReference(operand)}`;
      return `\n${' '.repeat(COMMENT_COLUMN)}${punctuation.comment}   ${legend}`;
    });
    return `${text.padEnd(COMMENT_COLUMN - 1)} ${punctuation.comment} encoding: [${bytes.join()}]${legends.join('')}`;
  }
}

function writeLine(disassembler: Disassembler, bytes: DataView, offset: number, lines: AsciiWriter): number {
  lines.character(Char.Tab);
  const size = disassembler.disassemble(bytes, offset, lines);
  if (size > 0) lines.character(Char.LineFeed);
  else lines.length--;
  return size;
}

function hex(value: Integer, size: number): string {
  return `0x${BigInt.asUintN(8 * size, BigInt(value)).toString(16)}`;
}
