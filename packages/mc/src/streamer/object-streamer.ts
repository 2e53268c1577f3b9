import type { MachineInstruction } from '@wavesmith/machine';
import { type Diagnostic, DiagnosticError, fail, type SourceLocation } from '@wavesmith/support';
import { diagnosticsOf } from '../blame';
import { link } from '../elf/link';
import { Binding, type ElfIdentity, type ObjectFile, Placement, type SectionKind, SymbolType } from '../elf/model';
import { type Note, NOTE_ALIGNMENT, packNote } from '../elf/notes';
import { writeObject } from '../elf/write-object';
import { type FixUp, MAX_INSTRUCTION_SIZE } from '../instructions/codec';
import { type Expression, isConstant, specifierOf } from '../syntax/expression';
import type { Integer } from '../syntax/integer';
import type { AssemblyTarget } from '../target';
import { checkFits, distanceOf, type Field, FieldUse, resolveField } from './fields';
import { ObjectSymbols } from './object-symbols';
import { type Place, SectionBuilder } from './section-builder';
import { sectionNamed } from './sections';
import {
  type Filler,
  Streamer,
  SYMBOL_ATTRIBUTES,
  SYMBOL_TYPES,
  type SymbolAttribute,
  type SymbolTypeName,
} from './streamer';

interface Task {
  readonly location: SourceLocation | undefined;
  readonly run: () => void;
}

/** Lays out bytes as they come, and fills in at the end the fields that refer to labels. */
export abstract class ObjectStreamer extends Streamer {
  private readonly sections = new Map<string, SectionBuilder>();
  private current = this.open(sectionNamed('.text'));
  private readonly objectSymbols = new ObjectSymbols(this.symbols);
  private readonly fixUps: FixUp[] = [];
  /** What waits for the last label: first what completes symbols, then what uses them. */
  private readonly symbolTasks: Task[] = [];
  private readonly fieldTasks: Task[] = [];

  constructor(
    target: AssemblyTarget,
    private readonly isLinked: boolean,
  ) {
    super(target);
    this.current.section.alignment = target.nop.length;
  }

  protected abstract identity(): ElfIdentity;

  get offset(): number | undefined {
    return this.current.hasGaps ? undefined : this.current.offset;
  }

  /** Where the next byte goes. */
  here(): { readonly section: string; readonly place: Place } {
    return { section: this.current.section.name, place: this.current.mark() };
  }

  section(kind: SectionKind): void {
    this.current = this.open(kind);
  }

  label(name: string): void {
    const symbol = this.symbols.defineLabel(name);
    symbol.section = this.current.section;
    this.current.mark(undefined, symbol);
  }

  assign(name: string, value: Expression): void {
    this.symbols.assign(name, value);
    if (isConstant(value)) return;
    const { expression } = this.symbols.get(name);
    this.completeSymbols(() => this.symbols.evaluate(expression!));
  }

  symbolAttribute(name: string, attribute: SymbolAttribute): void {
    Object.assign(this.symbols.get(name), SYMBOL_ATTRIBUTES[attribute]);
  }

  symbolType(name: string, type: SymbolTypeName): void {
    this.symbols.get(name).type = SYMBOL_TYPES[type];
  }

  symbolSize(name: string, size: Expression): void {
    const finalSize = this.promise(size, `the size of '${name}'`);
    this.completeSymbols(() => (this.symbols.get(name).size = Number(finalSize())));
  }

  common(name: string, size: number, alignment: number, placement = Placement.Common): void {
    const symbol = Object.assign(this.symbols.get(name), { type: SymbolType.Object, size });
    if (symbol.binding !== Binding.Local || placement !== Placement.Common) {
      this.symbols.defineLabel(name);
      Object.assign(symbol, { binding: symbol.binding ?? Binding.Global, section: placement, offset: alignment });
      return;
    }
    this.within(sectionNamed('.bss'), () => {
      this.align(alignment);
      this.label(name);
      this.fill(size);
    });
  }

  value(value: Expression, size: number): void {
    if (value === 0) return this.fill(size);
    const { writer } = this.current;
    if (isConstant(value)) writer.integer(size, checkFits(value, size));
    else this.addField(writer.zeros(size), size, FieldUse.Data, value);
  }

  bytes(bytes: Uint8Array): void {
    if (bytes.every((byte) => byte === 0)) this.fill(bytes.length);
    else this.current.writer.append(bytes);
  }

  fill(count: number, filler?: Filler): void {
    this.current.fill(count, filler);
  }

  align(alignment: number, filler?: Filler, limit?: number): void {
    this.current.align(alignment, filler, limit);
  }

  instruction(instruction: MachineInstruction): void {
    const { fixUps, current, target } = this;
    const { writer } = current;
    const start = writer.length;
    writer.reserve(MAX_INSTRUCTION_SIZE);
    writer.length += target.codec.encode(instruction, writer.bytes, start, fixUps);
    if (fixUps.length === 0) return;
    for (const { offset, size, isBranch, operand } of fixUps.splice(0)) {
      const use = isBranch ? FieldUse.Branch : FieldUse.Operand;
      const reference = this.referenceOf(operand);
      const kind = target.fieldOf?.(instruction, operand, specifierOf(reference));
      const field = kind
        ? this.addField(start, kind.size, kind, reference)
        : this.addField(start + offset, size, use, reference);
      const forbidden = isBranch ? target.forbiddenBranchDistance?.(instruction) : undefined;
      if (forbidden !== undefined)
        current.allowPadding(() => (distanceOf(field, this.symbols) ?? forbidden) === forbidden);
    }
  }

  comment(): void {}

  annotation(): boolean {
    return false;
  }

  finish(): Uint8Array {
    const sections = [...this.sections.values()].map((builder) => builder.finish(() => this.symbols.forgetValues()));
    this.symbols.fixLayout();
    runAll(this.symbolTasks);
    runAll(this.fieldTasks);
    const object: ObjectFile = { identity: this.identity(), sections, symbols: this.objectSymbols.list(sections) };
    return this.isLinked ? link(object, this.target.relocations) : writeObject(object);
  }

  protected note(note: Note, flags: number): void {
    this.within({ ...sectionNamed('.note'), flags }, () => {
      this.align(NOTE_ALIGNMENT);
      this.bytes(packNote(note));
    });
  }

  /** Gives a function that, once all is emitted, gives the value of an expression as its names are bound now. */
  protected promise(expression: Expression, what: string): () => Integer {
    const bound = this.symbols.bind(expression);
    return () => this.symbols.absoluteValue(bound) ?? fail(`${what} is not a known number`);
  }

  /** Runs once all is emitted, before any symbol goes into the object. */
  protected completeSymbols(complete: () => void): void {
    this.later(this.symbolTasks, complete);
  }

  /** Leaves zeros, and has them filled in once every `promise` can be kept. Gives their offset. */
  protected placeholder(size: number, complete: (bytes: Uint8Array) => void): number {
    const { current } = this;
    const place = current.mark(current.writer.zeros(size));
    this.later(this.fieldTasks, () => complete(current.section.bytes.subarray(place.offset, place.offset + size)));
    return place.offset;
  }

  /** Has a value stored in bytes that were just emitted, or relocated there. */
  protected addField(offset: number, size: number, use: Field['use'], value: Expression): Field {
    const { section } = this.current;
    const location = this.locate();
    const field = {
      section,
      place: this.current.mark(offset),
      size,
      use,
      expression: this.symbols.bind(value),
      location,
    };
    this.fieldTasks.push({ location, run: () => resolveField(field, this.target, this.objectSymbols) });
    return field;
  }

  private open(kind: SectionKind): SectionBuilder {
    const key = `${kind.name}\0${kind.group}`;
    if (!this.sections.has(key)) this.sections.set(key, new SectionBuilder(kind, this.target.nop));
    return this.sections.get(key)!;
  }

  private within(kind: SectionKind, emit: () => void): void {
    const { current } = this;
    this.section(kind);
    emit();
    this.current = current;
  }

  private later(tasks: Task[], run: () => void): void {
    tasks.push({ location: this.locate(), run });
  }
}

function runAll(tasks: readonly Task[]): void {
  const diagnostics: Diagnostic[] = [];
  for (const { location, run } of tasks) {
    try {
      run();
    } catch (error) {
      diagnostics.push(...diagnosticsOf(error, location));
    }
  }
  if (diagnostics.length > 0) throw new DiagnosticError(diagnostics);
}
