import type { MachineInstruction } from '@wavesmith/machine';
import { type Diagnostic, DiagnosticError, fail, type SourceLocation } from '@wavesmith/support';
import { diagnosticsOf } from '../blame';
import { alignUp, ByteWriter, checkSize, storeInteger } from '../elf/bytes';
import { link } from '../elf/link';
import {
  Binding,
  createSection,
  type ElfIdentity,
  type ObjectFile,
  Placement,
  type Section,
  SectionFlag,
  type SectionKind,
  SectionType,
  SymbolType,
} from '../elf/model';
import { type Note, NOTE_ALIGNMENT, packNote } from '../elf/notes';
import { writeObject } from '../elf/write-object';
import { type FixUp, MAX_INSTRUCTION_SIZE } from '../instructions/codec';
import { type Expression, isConstant } from '../syntax/expression';
import type { Integer } from '../syntax/integer';
import type { AssemblyTarget } from '../target';
import { checkFits, type Field, FieldUse, resolveField } from './fields';
import { ObjectSymbols } from './object-symbols';
import { sectionNamed } from './sections';
import {
  type Filler,
  Streamer,
  SYMBOL_ATTRIBUTES,
  SYMBOL_TYPES,
  type SymbolAttribute,
  type SymbolTypeName,
} from './streamer';

/** A section that is being filled. One of `SectionType.NoBits` counts its size and leaves the writer empty. */
interface OpenSection {
  readonly section: Section;
  readonly writer: ByteWriter;
}

interface Task {
  readonly location: SourceLocation | undefined;
  readonly run: () => void;
}

/** Lays out bytes in one pass: no instruction changes its size later, so a label's offset is known at once. */
export abstract class ObjectStreamer extends Streamer {
  private readonly sections = new Map<string, OpenSection>();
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

  section(kind: SectionKind): void {
    this.current = this.open(kind);
  }

  label(name: string): void {
    const symbol = this.symbols.defineLabel(name);
    symbol.section = this.current.section;
    symbol.offset = this.offset;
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
    const { writer } = this;
    if (isConstant(value)) writer.integer(size, checkFits(value, size));
    else this.addField(writer.zeros(size), size, FieldUse.Data, value);
  }

  bytes(bytes: Uint8Array): void {
    if (bytes.every((byte) => byte === 0)) this.fill(bytes.length);
    else this.writer.append(bytes);
  }

  fill(count: number, { value, size }: Filler = { value: 0, size: 1 }): void {
    const { section } = this.current;
    if (value === 0 && section.type === SectionType.NoBits) {
      section.size = checkSize(section.size + count * size);
      return;
    }
    const { writer } = this;
    const start = writer.zeros(count * size);
    if (value === 0 || count === 0) return;
    storeInteger(writer.bytes, start, size, value);
    for (let done = size; done < count * size; done *= 2) {
      writer.bytes.copyWithin(start + done, start, start + Math.min(done, count * size - done));
    }
  }

  align(alignment: number, filler?: Filler, limit = alignment): void {
    const { section } = this.current;
    section.alignment = Math.max(section.alignment, alignment);
    const gap = alignUp(this.offset, alignment) - this.offset;
    if (gap > limit) return;
    if (filler && gap % filler.size) fail(`a gap of ${gap} bytes cannot be filled ${filler.size} bytes at a time`);
    if (filler || !(section.flags & SectionFlag.Execute)) return this.fill(gap / (filler?.size ?? 1), filler);
    const { nop } = this.target;
    this.fill(gap % nop.length);
    for (let left = gap; left >= nop.length; left -= nop.length) this.writer.append(nop);
  }

  instruction(instruction: MachineInstruction): void {
    const { writer, fixUps } = this;
    const start = writer.length;
    writer.reserve(MAX_INSTRUCTION_SIZE);
    writer.length += this.target.codec.encode(instruction, writer.bytes, start, fixUps);
    if (fixUps.length === 0) return;
    for (const { offset, size, isBranch, operand } of fixUps.splice(0)) {
      this.addField(start + offset, size, isBranch ? FieldUse.Branch : FieldUse.Operand, this.referenceOf(operand));
    }
  }

  comment(): void {}

  annotation(): boolean {
    return false;
  }

  finish(): Uint8Array {
    const sections = [...this.sections.values()].map(({ section, writer }) =>
      Object.assign(section, { bytes: writer.finish(), size: section.size + writer.length }),
    );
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

  /** Leaves zeros, and has them filled in once every `promise` can be kept. */
  protected placeholder(size: number, complete: (bytes: Uint8Array) => void): void {
    const { section } = this.current;
    const offset = this.writer.zeros(size);
    this.later(this.fieldTasks, () => complete(section.bytes.subarray(offset, offset + size)));
  }

  /** Has a value stored in bytes that are already emitted, or relocated there. */
  protected addField(offset: number, size: number, use: FieldUse, expression: Expression): void {
    const location = this.locate();
    const field: Field = {
      section: this.current.section,
      offset,
      size,
      use,
      expression: this.symbols.bind(expression),
      location,
    };
    this.fieldTasks.push({ location, run: () => resolveField(field, this.target, this.objectSymbols) });
  }

  get sectionName(): string {
    return this.current.section.name;
  }

  get offset(): number {
    return this.current.section.size + this.current.writer.length;
  }

  private get writer(): ByteWriter {
    const { section, writer } = this.current;
    return section.type === SectionType.NoBits ? fail(`section '${section.name}' can hold only zeros`) : writer;
  }

  private open(kind: SectionKind): OpenSection {
    const key = `${kind.name}\0${kind.group}`;
    if (!this.sections.has(key)) this.sections.set(key, { section: createSection(kind), writer: new ByteWriter() });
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
