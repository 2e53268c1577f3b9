import { fail } from '@wavesmith/support';
import { alignUp, ByteWriter, checkSize, storeInteger } from '../elf/bytes';
import { createSection, type Section, SectionFlag, type SectionKind, SectionType } from '../elf/model';
import type { Filler } from './streamer';

/** A place in a section. Its offset is final once the section is finished. */
export interface Place {
  offset: number;
  /** How many gaps of unknown size come before it. Two places with the same count keep their distance. */
  gapsBefore: number;
}

/** Bytes whose number depends on the layout: the room for a no-op after a branch, or an alignment after such room. */
interface Gap {
  readonly offset: number;
  readonly size: number;
  /** Its size if it starts at an offset. */
  measure(offset: number): number;
  fill(size: number): void;
}

interface Branch {
  readonly needsPadding: () => boolean;
  isPadded: boolean;
}

/** Fills one section. Unless a branch may need padding, each offset is known as soon as its byte is emitted. */
export class SectionBuilder {
  readonly section: Section;
  private content = new ByteWriter();
  private readonly gaps: Gap[] = [];
  private readonly branches: Branch[] = [];
  /** With their offsets as first emitted. */
  private readonly movables: { readonly place: Place; readonly offset: number }[] = [];

  constructor(
    kind: SectionKind,
    private readonly nop: Uint8Array,
  ) {
    this.section = createSection(kind);
  }

  /** A section of `SectionType.NoBits` counts its size and has no content. */
  get offset(): number {
    return this.section.size + this.content.length;
  }

  get hasGaps(): boolean {
    return this.gaps.length > 0;
  }

  get writer(): ByteWriter {
    const { section } = this;
    return section.type === SectionType.NoBits ? fail(`section '${section.name}' can hold only zeros`) : this.content;
  }

  /** Sets a place, and keeps it right should the bytes before it move. */
  mark(offset = this.offset, place: Place = { offset, gapsBefore: 0 }): Place {
    place.offset = offset;
    place.gapsBefore = this.gaps.length;
    if (this.hasGaps) this.movables.push({ place, offset });
    return place;
  }

  fill(count: number, { value, size }: Filler = { value: 0, size: 1 }): void {
    const { section } = this;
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
    const { section, offset } = this;
    section.alignment = Math.max(section.alignment, alignment);
    const measure = (start: number): number => {
      const size = alignUp(start, alignment) - start;
      return size > limit ? 0 : size;
    };
    const fill = (size: number): void => this.pad(size, filler);
    if (this.hasGaps) this.gaps.push({ offset, size: measure(offset), measure, fill });
    fill(measure(offset));
  }

  /** Puts a no-op here if, in any layout that is tried, the branch just emitted needs one. */
  allowPadding(needsPadding: () => boolean): void {
    const branch = { needsPadding, isPadded: false };
    const measure = (): number => (branch.isPadded ? this.nop.length : 0);
    this.branches.push(branch);
    this.gaps.push({ offset: this.offset, size: 0, measure, fill: (size) => this.pad(size) });
  }

  /** `afterMoving` is told each time that places have moved. */
  finish(afterMoving: () => void): Section {
    let hasMoved = false;
    for (let wanting; (wanting = this.branches.filter((each) => !each.isPadded && each.needsPadding())).length > 0;) {
      for (const branch of wanting) branch.isPadded = true;
      this.movePlaces();
      afterMoving();
      hasMoved = true;
    }
    if (hasMoved) this.moveBytes();
    return Object.assign(this.section, { bytes: this.content.finish(), size: this.offset });
  }

  private pad(size: number, filler?: Filler): void {
    if (filler && size % filler.size) fail(`a gap of ${size} bytes cannot be filled ${filler.size} bytes at a time`);
    if (filler || !(this.section.flags & SectionFlag.Execute)) return this.fill(size / (filler?.size ?? 1), filler);
    const { nop } = this;
    this.fill(size % nop.length);
    for (let left = size; left >= nop.length; left -= nop.length) this.writer.append(nop);
  }

  private movePlaces(): void {
    const shifts = [0];
    this.gaps.forEach(({ offset, size, measure }, index) =>
      shifts.push(shifts[index] + measure(offset + shifts[index]) - size),
    );
    for (const { place, offset } of this.movables) place.offset = offset + shifts[place.gapsBefore];
  }

  private moveBytes(): void {
    const bytes = this.content.finish();
    this.content = new ByteWriter();
    let copied = 0;
    for (const { offset, size, measure, fill } of this.gaps) {
      this.content.append(bytes.subarray(copied, offset));
      fill(measure(this.offset));
      copied = offset + size;
    }
    this.content.append(bytes.subarray(copied));
  }
}
