// The values of `run`'s options.
import { isScalarType, type KernelArgument } from '@wavesmith/emulator';
import { fail } from '@wavesmith/support';
import { readInput } from '../framework/files';
import type { Host } from '../framework/host';

export interface ParsedArgument {
  readonly value: KernelArgument;
  /** For a buffer that is written to a file at the end. */
  readonly output?: { readonly path: string; readonly bytes: Uint8Array };
}

const MAX_BUFFER_SIZE = 2 ** 32 - 1;
const INTEGER = /^(0x[\da-f]+|\d+)$/i;
const FLOAT = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const SPECIAL_FLOATS = new Map([
  ['inf', Infinity],
  ['-inf', -Infinity],
  ['nan', NaN],
]);

export function parseCount(text: string, what: string): number {
  return INTEGER.test(text) && Number.isSafeInteger(Number(text))
    ? Number(text)
    : fail(`${what} must be a whole number, not '${text}'`);
}

export function parseSizes(text: string, what: string): number[] {
  return text.split(',').map((size) => parseCount(size, `each size of ${what}`));
}

function parseValue(type: string, text: string): number | bigint {
  if (type[0] === 'f')
    return SPECIAL_FLOATS.get(text) ?? (FLOAT.test(text) ? Number(text) : fail(`'${text}' is not a number`));
  const digits = text.replace(/^-/, '');
  if (!INTEGER.test(digits)) fail(`'${text}' is not an integer`);
  return digits === text ? BigInt(digits) : -BigInt(digits);
}

export function parseArgument(text: string, host: Host): ParsedArgument {
  const [, kind = '', rest] = /^(\w+):(.+)$/s.exec(text) ?? [];
  const parts = (pattern: RegExp, form: string): string[] =>
    pattern.exec(rest)?.slice(1) ?? fail(`expected --arg ${form}, not '${text}'`);
  const written = (path: string, bytes: Uint8Array): ParsedArgument => ({ value: bytes, output: { path, bytes } });
  switch (kind) {
    case 'in':
      return { value: Uint8Array.from(readInput(host, rest)) };
    case 'out': {
      const [path, sizeText] = parts(/^(.+):([^:]+)$/s, 'out:PATH:BYTES');
      const size = parseCount(sizeText, "a buffer's size");
      if (size > MAX_BUFFER_SIZE) fail(`a buffer may have ${MAX_BUFFER_SIZE} bytes, not ${size}`);
      return written(path, new Uint8Array(size));
    }
    case 'inout': {
      const [from, to] = parts(/^([^:]+):(.+)$/s, 'inout:FROM:TO');
      return written(to, Uint8Array.from(readInput(host, from)));
    }
    case 'bytes':
      return { value: { bytes: readInput(host, rest) } };
    case 'lds':
      return { value: { lds: parseCount(rest, 'a size of LDS') } };
    default:
      if (isScalarType(kind)) return { value: { [kind]: parseValue(kind, rest) } as KernelArgument };
      return fail(
        `'${text}' is not an argument: write in:PATH, out:PATH:BYTES, inout:FROM:TO, or a type and a value, such as u32:7`,
      );
  }
}
