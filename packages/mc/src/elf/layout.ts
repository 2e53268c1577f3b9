import { alignUp, checkSize } from './bytes';
import type { SegmentHeader } from './image';
import { RecordSize, type Section, SectionFlag, SectionType, SegmentFlag, SegmentType } from './model';

const PAGE_SIZE = 0x1000;

export interface Layout {
  /** In the file's order, which is also that of their addresses. */
  readonly offsets: ReadonlyMap<Section, number>;
  readonly segments: readonly SegmentHeader[];
}

/**
 * Gives addresses to the sections that are loaded: one segment for each set of permissions, starting on a page of its
 * own. The first also holds the headers. The file has no padding between segments: addresses jump instead.
 */
export function layOut(sections: readonly Section[]): Layout {
  const offsets = new Map<Section, number>();
  const runs = groupByPermissions(sections);
  const described = sections.filter(({ type }) => type === SectionType.Note || type === SectionType.Dynamic);
  const tableSize = RecordSize.Segment * (1 + runs.length + described.length);
  let offset = RecordSize.Header + tableSize;
  let address = offset;

  const loads = runs.map((run, index): SegmentHeader => {
    const alignment = run.reduce((most, section) => Math.max(most, section.alignment), PAGE_SIZE);
    if (index > 0) {
      offset = alignUp(offset, run[0].alignment);
      address = alignUp(address, alignment) + (offset % alignment);
    }
    const start = index === 0 ? { offset: 0, address: 0 } : { offset, address };
    for (const section of run) {
      section.address = alignUp(address, section.alignment);
      address = checkSize(section.address + section.size);
      const place = section.address - start.address + start.offset;
      offsets.set(section, place);
      if (section.type !== SectionType.NoBits) offset = place + section.size;
    }
    const sizes = { fileSize: offset - start.offset, size: address - start.address };
    return { type: SegmentType.Load, flags: permissionsOf(run[0]), alignment, ...start, ...sizes };
  });

  const headers = span(SegmentType.Headers, SegmentFlag.Read, RecordSize.Header, {
    address: RecordSize.Header,
    size: tableSize,
    alignment: 8,
  });
  const descriptions = described.map((section) => {
    const type = section.type === SectionType.Note ? SegmentType.Note : SegmentType.Dynamic;
    return span(type, permissionsOf(section), offsets.get(section)!, section);
  });
  return { offsets, segments: [headers, ...loads, ...descriptions] };
}

function span(
  type: SegmentType,
  flags: number,
  offset: number,
  { address, size, alignment }: Pick<Section, 'address' | 'size' | 'alignment'>,
): SegmentHeader {
  return { type, flags, offset, address, fileSize: size, size, alignment };
}

function permissionsOf({ flags }: Section): number {
  const write = flags & SectionFlag.Write ? SegmentFlag.Write : 0;
  return SegmentFlag.Read | write | (flags & SectionFlag.Execute ? SegmentFlag.Execute : 0);
}

/** Read-only, then executable, then writable; in each, notes come first and zeroed sections last. */
function groupByPermissions(sections: readonly Section[]): Section[][] {
  const rank = ({ type }: Section): number => (type === SectionType.Note ? 0 : type === SectionType.NoBits ? 2 : 1);
  const permissions = [...new Set(sections.map(permissionsOf))].sort((a, b) => a - b);
  return permissions.map((wanted) =>
    sections.filter((section) => permissionsOf(section) === wanted).sort((a, b) => rank(a) - rank(b)),
  );
}
