import { decode, Encoder } from '@msgpack/msgpack';
import { ByteWriter } from '@wavesmith/mc';
import { fail } from '@wavesmith/support';
import { type Document, isList, isMap, sortedEntries } from './document';

/** The first byte of a container: with its count, if below 16, and before a count of 16 bits. */
const MAP = { short: 0x80, long: 0xde };
const LIST = { short: 0x90, long: 0xdc };

/** The library writes only strings as keys, and PAL's registers are numbers, so containers are written here. */
export function packDocument(document: Document): Uint8Array {
  const writer = new ByteWriter();
  const encoder = new Encoder({ useBigInt64: true });
  const open = ({ short, long }: typeof MAP, count: number): void => {
    if (count < 16) writer.integer(1, short + count);
    else if (count < 2 ** 16) writer.append([long, count >> 8, count]);
    else writer.append([long + 1, count >> 24, count >> 16, count >> 8, count]);
  };
  const write = (value: Document): void => {
    if (isList(value)) {
      open(LIST, value.length);
      value.forEach(write);
    } else if (isMap(value)) {
      const entries = sortedEntries(value);
      open(MAP, entries.length);
      for (const entry of entries) entry.forEach(write);
    } else {
      writer.append(encoder.encodeSharedRef(needsEightBytes(value) ? BigInt(value) : value));
    }
  };
  write(document);
  return writer.finish();
}

/** Told to keep 64-bit integers exact, the library would write such a number as a float. */
function needsEightBytes(value: Document): value is number {
  return Number.isSafeInteger(value) && ((value as number) >= 2 ** 32 || (value as number) < -(2 ** 31));
}

/** An integer that is stored in eight bytes comes back as a bigint. */
export function unpackDocument(bytes: Uint8Array): Document {
  try {
    return decode(bytes, { useBigInt64: true, maxArrayLength: bytes.length, maxMapLength: bytes.length }) as Document;
  } catch (error) {
    return fail(`the metadata is not valid MessagePack: ${(error as Error).message}`);
  }
}
