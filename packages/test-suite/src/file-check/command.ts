import { type Command, defineCommand, readSource, repeated } from '@wavesmith/commands';
import { fail, SourceFile } from '@wavesmith/support';
import { readDirectives } from './directives';
import { Matcher } from './match';

interface Options {
  readonly checkPrefix?: readonly string[];
  readonly checkPrefixes?: readonly string[];
  readonly matchFullLines?: boolean;
  readonly allowEmpty?: boolean;
}

/** A FileCheck command that does something of the caller's choice with its prefixes and its input. */
export function defineFileCheck(
  check: (checks: SourceFile, prefixes: string[], input: SourceFile, wholeLines: boolean) => void,
): Command {
  return defineCommand<Options>({
    name: 'FileCheck',
    summary: "check standard input against a file's CHECK lines",
    example: 'FileCheck test.ll --check-prefixes=CHECK,GFX9',
    declare(parser) {
      parser
        .argument('<file>')
        .option('--check-prefix <prefix>', 'a prefix in place of CHECK', repeated)
        .option('--check-prefixes <list>', 'several, with commas between', repeated)
        .option('--match-full-lines', 'a pattern has to cover its line')
        .option('--allow-empty', 'accept an empty input');
    },
    run([path], { checkPrefix = [], checkPrefixes = [], matchFullLines = false, allowEmpty }, host) {
      const prefixes = [...checkPrefix, ...checkPrefixes].flatMap((list) => list.split(','));
      for (const prefix of prefixes) if (!/^[A-Za-z][\w-]*$/.test(prefix)) fail(`'${prefix}' cannot be a prefix`);
      const input = new SourceFile('<stdin>', readSource(host, '-').text.replaceAll('\r\n', '\n'));
      if (input.text === '' && !allowEmpty) fail('the input of FileCheck is empty');
      check(readSource(host, path), prefixes.length > 0 ? prefixes : ['CHECK'], input, matchFullLines);
    },
  });
}

export function checkInput(
  checks: SourceFile,
  prefixes: readonly string[],
  input: SourceFile,
  wholeLines: boolean,
): void {
  new Matcher(input, wholeLines).match(readDirectives(checks, prefixes));
}
