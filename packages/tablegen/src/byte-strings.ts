// TableGen measures, slices and sorts strings by bytes, so inside this package a string holds one UTF-8 byte a character.

/** Bytes are copied this many at a time, so a buffer keeps as much room after its end. */
export const WORD = 4;

const NOT_ASCII = /[\u0080-\uffff]/;

export function toByteString(text: string): string {
  return NOT_ASCII.test(text) ? byteStringOf(new TextEncoder().encode(text)) : text;
}

export function fromByteString(bytes: string): string {
  if (!NOT_ASCII.test(bytes)) return bytes;
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}

const BYTES_PER_CALL = 4096;

export function byteStringOf(bytes: Uint8Array): string {
  let text = '';
  for (let start = 0; start < bytes.length; start += BYTES_PER_CALL) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + BYTES_PER_CALL));
  }
  return text;
}

export function byteStringAt(view: DataView, start: number, length: number): string {
  if (length > BYTES_PER_CALL) return byteStringOf(new Uint8Array(view.buffer, start, length));
  // Only a plain array becomes arguments without a call into V8's runtime.
  const codes = new Array<number>(length);
  for (let index = 0; index < length; index++) codes[index] = view.getUint8(start + index);
  return String.fromCharCode.apply(undefined, codes);
}

export function codesOf(characters: string): number[] {
  return [...characters].map((character) => character.charCodeAt(0));
}

// V8 has many layouts of strings, and a loop that meets more than four looks up `length` and `charCodeAt` at every turn.
// These two forms need no look-up.

const { charCodeAt } = String.prototype;

export function codeAt(text: string, index: number): number {
  return charCodeAt.call(text, index);
}

export function lengthOf(text: string): number {
  return (text + '').length;
}
