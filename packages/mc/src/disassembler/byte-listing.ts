// Disassembles bytes that are written as text, such as `0x00,0x00,0x81,0xbf`. They run on from line to line,
// except that those in square brackets are decoded on their own.
import { type Diagnostic, DiagnosticError, type SourceFile } from '@wavesmith/support';
import { ByteWriter } from '../elf/bytes';
import type { TextStreamer } from '../streamer/text-streamer';
import { Scanner, Token } from '../syntax/scanner';
import { PlainBytes } from './plain-bytes';

const PUNCTUATION = { comment: '#', separator: '\n' };

/** Bytes that are no instruction get a warning, or an error if they are in brackets. Errors are thrown at the end. */
export function disassembleListing(
  source: SourceFile,
  streamer: TextStreamer,
  report: (warning: Diagnostic) => void = () => {},
): void {
  const { nop } = streamer.target;
  const scanner = new Scanner(source, PUNCTUATION);
  const errors: Diagnostic[] = [];
  const run = new ByteRun(source, errors);
  while (!scanner.atEndOfFile) {
    const bytes = run.read(scanner);
    for (let offset = 0; (offset = streamer.disassemble(bytes, offset)) < bytes.length;) {
      const problem = { message: 'these bytes are no instruction, or end too soon', location: run.locate(offset) };
      if (run.isBracketed) errors.push({ severity: 'error', ...problem });
      else report({ severity: 'warning', ...problem });
      offset = run.isBracketed ? bytes.length : offset + nop.length;
    }
  }
  if (errors.length === 0) return;
  streamer.finish();
  throw new DiagnosticError(errors);
}

/** The bytes within one pair of brackets, or between two pairs. */
class ByteRun {
  isBracketed = false;
  private readonly writer = new ByteWriter();
  /** Follows behind to find where a byte was written, so that reading need not note it for each. */
  private readonly follower: Scanner;
  private readonly plain: PlainBytes;
  private start = 0;
  private followed = -1;

  constructor(
    source: SourceFile,
    private readonly errors: Diagnostic[],
  ) {
    this.follower = new Scanner(source, PUNCTUATION);
    this.plain = new PlainBytes(source.text);
  }

  read(scanner: Scanner): Uint8Array {
    const { writer } = this;
    this.isBracketed = scanner.accept(Token.LeftBracket);
    this.start = scanner.start;
    this.followed = -1;
    writer.length = 0;
    for (; !scanner.atEndOfFile && !scanner.at(Token.LeftBracket); advance(scanner)) {
      if (isByte(scanner)) {
        writer.reserve(1);
        writer.bytes[writer.length++] = scanner.value;
        this.plain.readAfter(scanner, writer);
      } else if (this.isBracketed && scanner.accept(Token.RightBracket)) {
        return writer.finish();
      } else if (!scanner.at(Token.End)) {
        this.complain(scanner, 'expected a byte, such as 0x7e');
      }
    }
    if (this.isBracketed) this.complain(scanner, "expected ']'");
    return writer.finish();
  }

  /** Takes offsets in rising order. */
  locate(offset: number): Diagnostic['location'] {
    const { follower } = this;
    if (this.followed < 0) follower.seek(this.start);
    else advance(follower);
    while (!isByte(follower) || ++this.followed < offset) advance(follower);
    return follower.location;
  }

  private complain({ location }: Scanner, message: string): void {
    this.errors.push({ severity: 'error', message, location });
  }
}

function isByte(scanner: Scanner): boolean {
  return scanner.token === Token.Integer && scanner.value >= 0 && scanner.value <= 0xff;
}

/** To the next token that is not a comma, on whichever line. */
function advance(scanner: Scanner): void {
  const { end } = scanner;
  scanner.seek(scanner.codeAt(end) === Token.Comma ? end + 1 : end);
  while (scanner.token === Token.Comma) scanner.next();
}
