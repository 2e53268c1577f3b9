import type { SourceFile } from '@wavesmith/support';
import type { Finding } from './check';

const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

/**
 * Puts the fixes that belong in a file into the bytes that it was decoded from, and changes no other byte. A line of a
 * macro may have a finding for each use: it gets the first one's fix, and another check shows whether that is enough.
 */
export function insertFixes(bytes: Uint8Array, source: SourceFile, findings: readonly Finding[]): Uint8Array {
  const byOffset = new Map<number, Finding[]>();
  for (const finding of findings) {
    const location = finding.fix?.before.location;
    if (location?.file !== source) continue;
    const earlier = byOffset.get(location.offset) ?? [];
    if (earlier.every(({ site }) => site.place === finding.site.place))
      byOffset.set(location.offset, [...earlier, finding]);
  }

  const encoder = new TextEncoder();
  const lineStarts = [BYTE_ORDER_MARK.every((byte, index) => bytes[index] === byte) ? BYTE_ORDER_MARK.length : 0];
  bytes.forEach((byte, index) => {
    if (byte === LINE_FEED || (byte === RETURN && bytes[index + 1] !== LINE_FEED)) lineStarts.push(index + 1);
  });
  const ending = source.text.includes('\r\n') ? '\r\n' : '\n';
  const pieces: Uint8Array[] = [];
  let copied = 0;
  for (const [offset, here] of [...byOffset].sort(([first], [second]) => first - second)) {
    // The fix takes the instruction's place, after any label, and the instruction moves to a line of its own.
    const { line, column } = source.position(offset);
    const before = source.lineAt(offset).slice(0, column - 1);
    const at = lineStarts[line - 1] + encoder.encode(before).length;
    const text = here.flatMap(({ fix }) => fix!.lines).map((fixLine) => fixLine + ending + before.replace(/\S/g, ' '));
    pieces.push(bytes.subarray(copied, at), encoder.encode(text.join('')));
    copied = at;
  }
  return concatenate([...pieces, bytes.subarray(copied)]);
}

function concatenate(pieces: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((size, { length }) => size + length, 0));
  pieces.reduce((offset, piece) => (whole.set(piece, offset), offset + piece.length), 0);
  return whole;
}
