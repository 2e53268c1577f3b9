import { fail, type SourceFile, type SourceLocation } from '@wavesmith/support';

export interface Stage {
  /** Whether `not` stands before it: it has to fail. */
  readonly isNegated: boolean;
  readonly words: readonly string[];
  readonly inputPath: string | undefined;
  readonly outputPath: string | undefined;
  /** `&1` for the place where its output goes. */
  readonly errorPath: string | undefined;
}

export interface Pipeline {
  readonly stages: readonly Stage[];
  readonly location: SourceLocation;
}

const RUN_LINE = /\bRUN:(.*)/g;
const TOKEN = /&&|2>|[|<>]|(?:'[^']*'|"[^"]*"|[^\s'"|<>])+|\S/g;

/** The pipelines of a test, in order. `substitutions` gives the text of `%s` and its kin, by letter. */
export function readPipelines(source: SourceFile, substitutions: Readonly<Record<string, string>>): Pipeline[] {
  const pipelines: Pipeline[] = [];
  let command = '';
  for (const { 1: line, index } of source.text.matchAll(RUN_LINE)) {
    command += line.trimEnd();
    if (command.endsWith('\\')) {
      command = command.slice(0, -1);
      continue;
    }
    const location = source.at(index);
    for (const chain of splitAt(command.match(TOKEN) ?? [], '&&')) {
      pipelines.push({
        stages: splitAt(chain, '|').map((tokens) => readStage(tokens, substitutions, location)),
        location,
      });
    }
    command = '';
  }
  if (command !== '') fail('the last RUN line ends in a backslash', source.at(0));
  return pipelines.length > 0 ? pipelines : fail('this test has no RUN line', source.at(0));
}

function splitAt(tokens: readonly string[], separator: string): string[][] {
  const parts: string[][] = [[]];
  for (const token of tokens) {
    if (token === separator) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts;
}

function readStage(tokens: string[], substitutions: Readonly<Record<string, string>>, location: SourceLocation): Stage {
  const expand = (token: string | undefined): string => {
    if (token === undefined || /^['"]$/.test(token)) fail('this RUN line is incomplete', location);
    return token
      .replace(/'([^']*)'|"([^"]*)"/g, '$1$2')
      .replace(/%(.)/g, (text, letter: string) => substitutions[letter] ?? text);
  };
  const [inputPath, outputPath, errorPath] = ['<', '>', '2>'].map((operator) => {
    const index = tokens.indexOf(operator);
    return index < 0 ? undefined : expand(tokens.splice(index, 2)[1]);
  });
  const isNegated = tokens[0] === 'not';
  const [name, ...rest] = tokens.slice(isNegated ? 1 : 0);
  return { isNegated, words: [name, ...rest].map(expand), inputPath, outputPath, errorPath };
}
