import { decodeSource } from '@wavesmith/support';
import { parseInRange } from '../../syntax/parse-expression';
import { type Scanner, Token } from '../../syntax/scanner';
import { parseString } from '../../syntax/strings';
import type { Context, Directives } from '../context';
import { originOf } from '../input';

function findFile(scanner: Scanner, { options, location }: Context): { path: string; bytes: Uint8Array } {
  const { start } = scanner;
  const name = parseString(scanner);
  const beside = originOf(location).file.name.replace(/[^/\\]*$/, '');
  const prefixes = ['', ...(options.includePaths ?? []).map((folder) => folder.replace(/\/?$/, '/')), beside];
  for (const path of prefixes.map((prefix) => prefix + name)) {
    const bytes = options.readFile?.(path);
    if (bytes) return { path, bytes };
  }
  return scanner.fail(`cannot find the file '${name}'`, start);
}

export const FILE_DIRECTIVES: Directives = {
  '.include'(scanner, context) {
    const { path, bytes } = findFile(scanner, context);
    context.input.push('file', decodeSource(path, bytes));
  },
  '.incbin'(scanner, context) {
    const { bytes } = findFile(scanner, context);
    const hasSkip = scanner.accept(Token.Comma) && !scanner.at(Token.Comma);
    const rest = bytes.subarray(hasSkip ? parseInRange(scanner, 'the offset', 0, bytes.length) : 0);
    const count = scanner.accept(Token.Comma) ? parseInRange(scanner, 'the count', 0, rest.length) : rest.length;
    context.streamer.bytes(rest.subarray(0, count));
  },
  '.end': (_, { input }) => input.stop(),
};
