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

export function byteStringOf({ buffer, byteOffset, length }: Uint8Array): string {
  return byteStringAt(new DataView(buffer), byteOffset, length);
}

export function byteStringAt(view: DataView, start: number, length: number): string {
  let text = '';
  for (let done = 0; done < length; done += BYTES_PER_CALL) {
    // Only a plain array becomes arguments without a call into V8's runtime.
    const codes = new Array<number>(Math.min(length - done, BYTES_PER_CALL));
    for (let index = 0; index < codes.length; index++) codes[index] = view.getUint8(start + done + index);
    text += String.fromCharCode.apply(undefined, codes);
  }
  return text;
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
