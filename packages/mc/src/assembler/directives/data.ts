import { fail } from '@wavesmith/support';
import { MAX_BYTES } from '../../elf/bytes';
import { checkFits } from '../../streamer/fields';
import type { Filler } from '../../streamer/streamer';
import { binary, type Expression, isConstant } from '../../syntax/expression';
import { type Integer, toInteger } from '../../syntax/integer';
import { parseAbsolute, parseExpression, parseInRange } from '../../syntax/parse-expression';
import { type Scanner, Token } from '../../syntax/scanner';
import { parseStringBytes } from '../../syntax/strings';
import { blame } from '../../blame';
import type { Context, Directive, Directives } from '../context';
import { parseList } from '../lists';

const MAX_ALIGNMENT_POWER = 28;

function integers(size: number): Directive {
  return (scanner, { streamer }) =>
    parseList(scanner, () => {
      const { location } = scanner;
      const value = parseExpression(scanner);
      streamer.value(isConstant(value) ? blame(location, () => checkFits(value, size)) : value, size);
    });
}

function reals(size: 4 | 8): Directive {
  return (scanner, { streamer }) =>
    parseList(scanner, () => {
      const sign = scanner.accept(Token.Minus) ? -1 : (scanner.accept(Token.Plus), 1);
      const magnitude = parseMagnitude(scanner);
      streamer.value(size === 4 ? bitsOfSingle(sign, magnitude) : bitsOfDouble(sign, magnitude), size);
    });
}

function parseMagnitude(scanner: Scanner): number {
  const { value, spelling } = scanner;
  if (scanner.accept(Token.Real) || scanner.accept(Token.Integer)) return value;
  if (!/^(inf|infinity|nan)$/i.test(spelling)) scanner.failExpected('a number');
  scanner.next();
  return /^nan$/i.test(spelling) ? NaN : Infinity;
}

// A NaN has every bit of its payload set, as other assemblers give it.
function bitsOfSingle(sign: number, magnitude: number): Integer {
  const bits = Number.isNaN(magnitude) ? 0x7fffffff : new Uint32Array(Float32Array.of(magnitude).buffer)[0];
  return sign < 0 ? bits + 2 ** 31 : bits;
}

function bitsOfDouble(sign: number, magnitude: number): Integer {
  const bits = Number.isNaN(magnitude) ? 2n ** 63n - 1n : new BigUint64Array(Float64Array.of(magnitude).buffer)[0];
  return toInteger(sign < 0 ? bits + 2n ** 63n : bits);
}

function strings(isTerminated: boolean): Directive {
  return (scanner, { streamer }) =>
    parseList(scanner, () => {
      do {
        const text = parseStringBytes(scanner);
        const bytes = new Uint8Array(text.length + Number(isTerminated));
        bytes.set(text);
        streamer.bytes(bytes);
      } while (!isTerminated && scanner.at(Token.String));
    });
}

/** Seven bits a byte, low ones first. */
function leb128(isSigned: boolean): Directive {
  return (scanner, { streamer }) =>
    parseList(scanner, () => {
      const value = BigInt(parseAbsolute(scanner));
      for (let rest = isSigned ? value : BigInt.asUintN(64, value), hasMore = true; hasMore; rest >>= 7n) {
        hasMore = rest !== (isSigned ? BigInt.asIntN(7, rest) : BigInt.asUintN(7, rest));
        streamer.value(Number(rest & 0x7fn) | (hasMore ? 0x80 : 0), 1);
      }
    });
}

/** The optional `, value` of a directive that fills. */
function parseFiller(scanner: Scanner, size: number): Filler | undefined {
  return scanner.accept(Token.Comma) && !scanner.at(Token.Comma) ? { value: parseAbsolute(scanner), size } : undefined;
}

const space: Directive = (scanner, { streamer }) => {
  const count = parseInRange(scanner, 'the size', 0, MAX_BYTES);
  streamer.fill(count, parseFiller(scanner, 1));
};

/** `.fill count[, size[, value]]`: as in the GNU assembler, only the low 32 bits of the value count. */
const fill: Directive = (scanner, { streamer }) => {
  const count = parseInRange(scanner, 'the count', 0, MAX_BYTES);
  const size = scanner.accept(Token.Comma) ? parseInRange(scanner, 'the size', 0, 8) : 1;
  const value = Number(BigInt.asUintN(32, BigInt(parseFiller(scanner, size)?.value ?? 0)));
  streamer.fill(count, { value, size });
};

/** In bytes. Zero means one. */
export function parseAlignment(scanner: Scanner): number {
  const { start } = scanner;
  const alignment = parseInRange(scanner, 'the alignment', 0, 2 ** MAX_ALIGNMENT_POWER) || 1;
  return alignment & (alignment - 1) ? scanner.fail('the alignment must be a power of two', start) : alignment;
}

function parsePowerOfTwo(scanner: Scanner): number {
  return 2 ** parseInRange(scanner, 'the power of two', 0, MAX_ALIGNMENT_POWER);
}

function align(parse: (scanner: Scanner) => number, size: number): Directive {
  return (scanner, { streamer }) => {
    const alignment = parse(scanner);
    const filler = parseFiller(scanner, size);
    const limit = scanner.accept(Token.Comma) ? parseInRange(scanner, 'the limit', 1, MAX_BYTES) : undefined;
    streamer.align(alignment, filler, limit);
  };
}

/** Pads up to an address in this section, or an offset from its start. */
export function advanceTo(scanner: Scanner, { streamer }: Context, place: Expression, filler?: Filler): void {
  const { scope } = scanner;
  const offset = scope.evaluate(place);
  const here = offset === undefined ? scope.resolve('.')! : streamer.offset;
  const gap = here === undefined ? undefined : scope.evaluate(binary(place, '-', here));
  if (gap === undefined) fail('the distance to that place is not known here');
  if (gap < 0) fail('cannot move back within a section');
  streamer.fill(Number(gap), filler);
}

export const DATA_DIRECTIVES: Directives = {
  '.byte': integers(1),
  '.short': integers(2),
  '.hword': integers(2),
  '.2byte': integers(2),
  '.long': integers(4),
  '.int': integers(4),
  '.4byte': integers(4),
  '.quad': integers(8),
  '.8byte': integers(8),
  '.float': reals(4),
  '.single': reals(4),
  '.double': reals(8),
  '.ascii': strings(false),
  '.asciz': strings(true),
  '.string': strings(true),
  '.uleb128': leb128(false),
  '.sleb128': leb128(true),
  '.zero': space,
  '.space': space,
  '.skip': space,
  '.fill': fill,
  '.org': (scanner, context) => advanceTo(scanner, context, parseExpression(scanner), parseFiller(scanner, 1)),
  '.align': align(parseAlignment, 1),
  '.balign': align(parseAlignment, 1),
  '.balignw': align(parseAlignment, 2),
  '.balignl': align(parseAlignment, 4),
  '.p2align': align(parsePowerOfTwo, 1),
  '.p2alignw': align(parsePowerOfTwo, 2),
  '.p2alignl': align(parsePowerOfTwo, 4),
};
