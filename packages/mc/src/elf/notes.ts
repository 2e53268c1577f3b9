import { alignUp, ByteReader, ByteWriter } from './bytes';
import { type ObjectFile, SectionType } from './model';

export interface Note {
  readonly owner: string;
  readonly type: number;
  readonly content: Uint8Array;
}

export const NOTE_ALIGNMENT = 4;

export function packNote({ owner, type, content }: Note): Uint8Array {
  const name = new TextEncoder().encode(`${owner}\0`);
  const writer = new ByteWriter().integer(4, name.length).integer(4, content.length).integer(4, type);
  return writer.append(name).align(NOTE_ALIGNMENT).append(content).align(NOTE_ALIGNMENT).finish();
}

export function* notesOf(file: ObjectFile): Generator<Note> {
  for (const section of file.sections.filter(({ type }) => type === SectionType.Note)) {
    const reader = new ByteReader(section.bytes, 'a note');
    const takePadded = (size: number): Uint8Array => {
      const bytes = reader.take(size);
      reader.offset = alignUp(reader.offset, NOTE_ALIGNMENT);
      return bytes;
    };
    while (!reader.atEnd) {
      const [ownerSize, contentSize, type] = [reader.number(4), reader.number(4), reader.number(4)];
      const owner = new TextDecoder().decode(takePadded(ownerSize).subarray(0, -1));
      yield { owner, type, content: takePadded(contentSize) };
    }
  }
}
