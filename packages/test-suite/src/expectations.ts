// The CHECK lines of a generated test: one group for each prefix, at the end of the file.
import { fail, type SourceFile } from '@wavesmith/support';
import { directiveExpression } from './file-check/directives';
import { quotePattern } from './file-check/pattern';

/** The test's text with the given outputs, by prefix, in place of its expectations. */
export function withExpectations(test: SourceFile, outputs: ReadonlyMap<string, string>): string {
  const comment = /^[ \t]*(\S+)[ \t]*RUN:/m.exec(test.text)?.[1] ?? fail('a RUN line belongs in a comment', test.at(0));
  const isExpectation = (line: string): boolean =>
    !line.includes('RUN:') && outputs.size > 0 && directiveExpression([...outputs.keys()]).test(line);
  const body = test.text.split(/\r?\n/).filter((line) => !isExpectation(line));
  const groups = [...outputs].map(([prefix, output]) =>
    checkLines(prefix, output)
      .map((line) => `${comment} ${line}\n`)
      .join(''),
  );
  return [`${body.join('\n').trimEnd()}\n`, ...groups].join('\n');
}

function checkLines(prefix: string, output: string): string[] {
  const lines = output.split('\n');
  const matters = significantLines(lines);
  return lines.flatMap((line, index) => {
    const directive = matters[index - 1] ? `${prefix}-NEXT:` : `${prefix}:`.padEnd(prefix.length + '-NEXT:'.length);
    return matters[index] ? [`${directive} ${quotePattern(line.replaceAll('\t', '  ').trimEnd())}`] : [];
  });
}

/** Of MIR, names and bodies. Of compiled assembly, labels and instructions. Of anything else, all but empty lines. */
function significantLines(lines: readonly string[]): boolean[] {
  const within = (opens: RegExp, closes: RegExp): boolean[] => {
    let isInside = false;
    return lines.map((line) => (isInside = opens.test(line) || (isInside && !closes.test(line))));
  };
  const inBody = within(/^body:/, /^\.\.\./);
  if (inBody.includes(true))
    return lines.map((line, index) => /^name:/.test(line) || (inBody[index] && /^\s+\S/.test(line)));
  const inFunction = within(/^\s*\.type\s.*@function/, /^\s*\.(size|section)\s|^\.Lfunc_end/);
  if (inFunction.includes(true)) return lines.map((line, index) => inFunction[index] && /^\S+:|^\s+[a-z]/.test(line));
  return lines.map((line) => line.trim() !== '');
}
