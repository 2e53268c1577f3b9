import { type Diagnostic, fail, note, SourceFile, type SourceLocation } from '@wavesmith/support';
import type { Scanner } from '../syntax/scanner';

/** How deep macros, repetitions and includes may nest. */
export const MAX_NESTING = 200;
/** How much text they may add in all, in characters, so that a runaway one stops soon. */
export const MAX_EXPANDED_TEXT = 2 ** 27;
/** Each expansion counts for at least so much, since short ones cost more than their text. */
const LEAST_EXPANSION = 64;
const MAX_TRACE_NOTES = 8;

/** A stretch of a file: the body of a macro or of a repetition. */
export interface Body {
  readonly start: SourceLocation;
  readonly text: string;
}

/** A body with its parameters replaced. It remembers where its text came from, for the sake of diagnostics. */
export class Expansion extends SourceFile {
  constructor(
    text: string,
    private readonly body: Body,
    /** Pairs of offsets, here and in the body, from which the two run alike. */
    private readonly anchors: readonly number[],
    /** Where a macro was used. A repetition has none. */
    readonly call?: { readonly macro: string; readonly location: SourceLocation },
  ) {
    super('<expansion>', text);
  }

  originOf(offset: number): SourceLocation {
    const { anchors, body } = this;
    let index = 0;
    while (anchors[index + 2] <= offset) index += 2;
    const limit = index + 3 < anchors.length ? anchors[index + 3] - 1 : body.text.length;
    return body.start.file.at(body.start.offset + Math.min(anchors[index + 1] + offset - anchors[index], limit));
  }
}

/** The place in a real file that a location in an expansion comes from. */
export function originOf(location: SourceLocation): SourceLocation {
  while (location.file instanceof Expansion) location = location.file.originOf(location.offset);
  return location;
}

/** Points a diagnostic at real text, and adds what the line expanded to and which macros led there. */
export function traceExpansions(diagnostic: Diagnostic): Diagnostic {
  const { location } = diagnostic;
  if (!(location?.file instanceof Expansion)) return diagnostic;
  const origin = originOf(location);
  const line = location.file.lineAt(location.offset).trim();
  const notes =
    line === origin.file.lineAt(origin.offset).trim() ? [] : [note(`the line expands to: ${line.slice(0, 200)}`)];
  for (
    let { file, offset } = location as SourceLocation;
    file instanceof Expansion && notes.length < MAX_TRACE_NOTES;
  ) {
    if (file.call) notes.push(note(`in the macro '${file.call.macro}', used here`, originOf(file.call.location)));
    ({ file, offset } = file.call?.location ?? file.originOf(offset));
  }
  return { ...diagnostic, location: origin, notes: [...notes, ...(diagnostic.notes ?? [])] };
}

export interface OpenConditional {
  readonly location: SourceLocation;
  isSatisfied: boolean;
  hasElse: boolean;
}

/** A file or an expansion that is being read. */
export interface Frame {
  readonly kind: 'file' | 'macro' | 'repetition';
  scanner: Scanner;
  /** The rounds of a repetition that are still to come. */
  rounds: Iterator<SourceFile> | undefined;
  readonly conditionals: OpenConditional[];
}

export class InputStack {
  readonly frames: Frame[] = [];
  private expandedText = 0;

  constructor(private readonly scan: (file: SourceFile) => Scanner) {}

  push(kind: Frame['kind'], file: SourceFile, rounds?: Iterator<SourceFile>): void {
    if (this.frames.length > MAX_NESTING) this.abandon(`macros and includes may nest ${MAX_NESTING} deep at most`);
    if (this.frames.length > 0) this.spend(file.text.length);
    this.frames.push({ kind, scanner: this.scan(file), rounds, conditionals: [] });
  }

  /** Goes on to the next round of the innermost frame, or else leaves it. */
  finishRound(frame: Frame): void {
    const round = frame.rounds?.next();
    if (!round || round.done) {
      this.frames.pop();
      return;
    }
    this.spend(round.value.text.length);
    frame.scanner = this.scan(round.value);
  }

  /** Refuses text that would pass the limit, before it is made. */
  checkRoom(length: number, count = 1): void {
    if (this.expandedText + count * Math.max(length, LEAST_EXPANSION) <= MAX_EXPANDED_TEXT) return;
    this.abandon(`macros, repetitions and includes may add ${MAX_EXPANDED_TEXT / 2 ** 20} MiB of text at most`);
  }

  /** Ends all input. */
  stop(): void {
    this.frames.length = 0;
  }

  private spend(length: number): void {
    this.checkRoom(length);
    this.expandedText += Math.max(length, LEAST_EXPANSION);
  }

  private abandon(message: string): never {
    this.stop();
    return fail(message);
  }
}
