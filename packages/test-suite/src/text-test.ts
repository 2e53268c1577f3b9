import type { Command, Host } from '@wavesmith/commands';
import { fail, type SourceFile } from '@wavesmith/support';
import { withExpectations } from './expectations';
import { checkInput, defineFileCheck } from './file-check/command';
import { MemoryFiles } from './run/memory-host';
import { readPipelines } from './run/run-lines';
import { runPipeline } from './run/shell';
import { UTILITIES } from './run/utilities';

/** What a test can reach. It writes only to memory. */
export interface Environment {
  readonly readFile: Host['readFile'];
  findCommand(name: string): Command | undefined;
}

export function isGenerated(test: SourceFile): boolean {
  return /^\W*GENERATED\b/m.test(test.text);
}

/** Runs a test, whose name is its path. A failure is a DiagnosticError. */
export async function runTextTest(test: SourceFile, environment: Environment): Promise<void> {
  const outputs = new Map<string, string>();
  const usedPrefixes = new Set<string>();
  await runLines(test, environment, (checks, prefixes, input, wholeLines) => {
    checkInput(checks, prefixes, input, wholeLines);
    for (const prefix of prefixes) usedPrefixes.add(prefix);
    outputs.set(prefixes.at(-1)!, input.text);
  });
  rejectOrphans(test, usedPrefixes);
  // Patterns alone would let new text in between two of them.
  if (isGenerated(test) && withExpectations(test, outputs) !== test.text.replaceAll('\r\n', '\n')) {
    fail('the expectations are out of date: run the tests with UPDATE_TESTS=1', test.at(0));
  }
}

/** The text of a generated test, with what its commands print now. */
export async function regenerate(test: SourceFile, environment: Environment): Promise<string> {
  const outputs = new Map<string, string>();
  await runLines(test, environment, (_, [prefix, ...others], { text }) => {
    if (others.length > 0) fail('in a generated test, each FileCheck has one prefix');
    outputs.set(prefix, text);
  });
  return withExpectations(test, outputs);
}

async function runLines(test: SourceFile, environment: Environment, check: typeof checkInput): Promise<void> {
  const files = new MemoryFiles(environment.readFile);
  files.write(test.name, new TextEncoder().encode(test.text));
  const fileCheck = defineFileCheck(check);
  const findCommand = (name: string): Command | undefined =>
    name === 'FileCheck' ? fileCheck : (UTILITIES.get(name) ?? environment.findCommand(name));
  const substitutions = { s: test.name, S: test.name.replace(/\/?[^/]*$/, ''), t: `${test.name}.tmp`, '%': '%' };
  for (const pipeline of readPipelines(test, substitutions)) await runPipeline(pipeline, files, findCommand);
}

/** A check that no FileCheck reads can never fail. */
function rejectOrphans(test: SourceFile, usedPrefixes: ReadonlySet<string>): void {
  const looksLikeCheck = /^[ \t]*(?:;|#|\/\/)+[ \t]*(?:(CHECK)|([A-Z][\w-]*)-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY)):/gm;
  for (const { 1: usual, 2: other, index } of test.text.matchAll(looksLikeCheck)) {
    if (!usedPrefixes.has(usual ?? other)) fail(`no RUN line uses the prefix '${usual ?? other}'`, test.at(index));
  }
}
