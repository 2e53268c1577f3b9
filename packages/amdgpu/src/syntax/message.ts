// `sendmsg(MSG_GS, GS_OP_EMIT, 0)`: a message, its operation and its stream.
import { parseInRange, type Scanner, Token } from '@wavesmith/mc';
import { type OperandSyntax, Vocabulary } from '@wavesmith/mc/instructions/index';
import { Feature } from '../generated/features';
import { geometryOperations, messages, systemOperations } from '../generated/names';
import type { Gpu } from '../gpu';
import { acceptCall, parseNameOrNumber, parseShort } from './arguments';

const MOST_OPERATION = 7;
const MOST_STREAM = 3;
const OPERATION_SHIFT = 4;
const STREAM_SHIFT = 8;
const ARGUMENT_BITS = (MOST_OPERATION << OPERATION_SHIFT) | (MOST_STREAM << STREAM_SHIFT);

export function messageSyntax(gpu: Gpu): OperandSyntax {
  // GFX11 gave the bits of the operation to the message's number.
  const [mostId, argumentBits] = gpu.has(Feature.GFX11Insts) ? [0xff, 0] : [0xf, ARGUMENT_BITS];
  const ids = new Vocabulary(gpu, messages, 'message');
  const geometry = new Vocabulary(gpu, geometryOperations, 'operation');
  const system = new Vocabulary(gpu, systemOperations, 'operation');
  const operationsByMessage = new Map([
    [ids.valueOf('MSG_GS'), geometry],
    [ids.valueOf('MSG_GS_DONE'), geometry],
    [ids.valueOf('MSG_SYSMSG'), system],
  ]);

  /** How many arguments follow the name of the message; nothing, if it does not have the operation. */
  function argumentCount(id: number, operation: number): number | undefined {
    const operations = operationsByMessage.get(id);
    if (operations === undefined) return operation === 0 ? 0 : undefined;
    if (operations.nameOf(operation) === undefined) return undefined;
    if (operations === system) return 1;
    if (operation !== geometry.valueOf('GS_OP_NOP')) return 2;
    return id === ids.valueOf('MSG_GS_DONE') ? 1 : undefined;
  }

  /** A message given by number may have any operation and stream. */
  function readArguments(scanner: Scanner): number {
    const { start, spelling } = scanner;
    const id = parseNameOrNumber(scanner, ids, mostId);
    const hasOperation = scanner.accept(Token.Comma);
    const operation = hasOperation
      ? parseNameOrNumber(scanner, operationsByMessage.get(id) ?? geometry, MOST_OPERATION)
      : 0;
    const hasStream = hasOperation && scanner.accept(Token.Comma);
    const stream = hasStream ? parseInRange(scanner, 'the stream', 0, MOST_STREAM) : 0;
    scanner.expect(Token.RightParen);
    if (ids.knows(spelling)) {
      const count = argumentCount(id, operation);
      if (hasOperation !== operationsByMessage.has(id))
        scanner.fail(`${spelling} ${hasOperation ? 'takes no' : 'needs an'} operation`, start);
      if (count === undefined) scanner.fail(`${spelling} does not have this operation`, start);
      if (hasStream && count !== 2) scanner.fail('this operation takes no stream', start);
    }
    return id | (operation << OPERATION_SHIFT) | (stream << STREAM_SHIFT);
  }

  return {
    parse: (reader, slot) =>
      acceptCall(reader.scanner, 'sendmsg')
        ? reader.setInteger(slot, readArguments(reader.scanner))
        : parseShort(reader, slot),
    print({ value }) {
      if (value & ~(mostId | argumentBits)) return `${value & 0xffff}`;
      const id = value & mostId;
      const operation = ((value & argumentBits) >> OPERATION_SHIFT) & MOST_OPERATION;
      const stream = value >> STREAM_SHIFT;
      const name = ids.nameOf(id);
      const count = argumentCount(id, operation);
      if (name === undefined || count === undefined || (stream !== 0 && count < 2))
        return `sendmsg(${id}, ${operation}, ${stream})`;
      return `sendmsg(${[name, operationsByMessage.get(id)?.nameOf(operation), stream].slice(0, count + 1).join(', ')})`;
    },
  };
}
