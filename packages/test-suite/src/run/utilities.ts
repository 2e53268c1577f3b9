// The few shell tools that RUN lines need beside the product's commands.
import { type Command, defineCommand, type Host, readInput, readSource, writeWhole } from '@wavesmith/commands';
import { fail } from '@wavesmith/support';

function utility(name: string, usage: string, run: (args: readonly string[], host: Host) => void): [string, Command] {
  const command = defineCommand({
    name,
    summary: usage,
    example: `${name} ${usage}`,
    declare: (parser) => parser.argument('[words...]'),
    run: (args, _, host) => run(args, host),
  });
  return [name, command];
}

export const UTILITIES: ReadonlyMap<string, Command> = new Map([
  utility('cat', 'FILE...', (paths, host) => paths.forEach((path) => writeWhole(host, '-', readInput(host, path)))),
  utility('echo', 'WORD...', (words, host) => writeWhole(host, '-', `${words.join(' ')}\n`)),
  utility('cmp', 'FILE FILE', ([first, second], host) => {
    const [one, other] = [readInput(host, first), readInput(host, second)];
    if (one.length !== other.length || one.some((byte, index) => byte !== other[index]))
      fail(`'${first}' and '${second}' differ`);
  }),
  utility('words', 'FILE', ([path = '-'], host) => {
    const bytes = readInput(host, path);
    const words = new Int32Array(Uint8Array.from(bytes).buffer, 0, bytes.length >> 2);
    writeWhole(host, '-', `${words.join(' ')}\n`);
  }),
  utility('grep', 'REGEX [FILE]', ([pattern, path = '-'], host) => {
    const lines = readSource(host, path).text.split(/\r?\n/);
    const matching = lines.filter((line) => new RegExp(pattern).test(line));
    if (matching.length === 0) fail(`no line matches '${pattern}'`);
    writeWhole(host, '-', `${matching.join('\n')}\n`);
  }),
]);
