import { type Diagnostic, DiagnosticError, type SourceFile } from '@wavesmith/support';
import type { EvaluateOptions } from '../api/types';
import type { Observer } from '../evaluation/observer';
import { TOO_MANY_ERRORS, World } from '../evaluation/world';
import { locate, toDiagnostic } from '../problem';
import { parseStatements } from '../syntax/parser';
import { SyntaxProblem } from '../syntax/stream-parser';
import { TokenStream } from '../syntax/token-stream';
import { Destination } from './destination';
import { Scope } from './scope';
import { compileStatement } from './statements';

/** Throws a DiagnosticError for any mistake. */
export function runProgram(file: SourceFile, options: EvaluateOptions, observer?: Observer): World {
  const world = new World(options, observer);
  const errors = collectErrors(world, () => runStatements(file, options, world));
  if (errors.length > 0) throw new DiagnosticError(errors);
  return world;
}

/** Parses, compiles and runs the file, one top-level statement at a time. After a syntax error it only parses. */
export function runStatements(file: SourceFile, options: EvaluateOptions, world: World): void {
  const context = { scope: new Scope(world), destination: new Destination(world), lets: [] };
  parseStatements(new TokenStream(file, world.sources, world.spellings, options), world.errors, (statement) => {
    world.hasFailed ||= world.errors.length > 0 && world.errors.some((problem) => problem instanceof SyntaxProblem);
    if (!world.hasFailed || world.observer?.isTolerant) compileStatement(statement, context);
  });
}

/** The errors that the action raises or collects. */
export function collectErrors(world: World, action: () => void): Diagnostic[] {
  try {
    action();
  } catch (caught) {
    if (caught !== TOO_MANY_ERRORS) world.errors.push(locate(caught, undefined));
  }
  return world.errors.splice(0).map((problem) => toDiagnostic('error', problem, world.sources));
}

/** For a problem that turns up after the program has run. */
export function diagnosisOf(world: World, caught: unknown): DiagnosticError {
  return new DiagnosticError([toDiagnostic('error', locate(caught, undefined), world.sources)]);
}
