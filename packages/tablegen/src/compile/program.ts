import { DiagnosticError, type SourceFile } from '@wavesmith/support';
import type { EvaluateOptions } from '../api/types';
import { TOO_MANY_ERRORS, World } from '../evaluation/world';
import { locate, toDiagnostic } from '../problem';
import { parseStatements } from '../syntax/parser';
import { TokenStream } from '../syntax/token-stream';
import { Destination } from './destination';
import { Scope } from './scope';
import { compileStatement } from './statements';

/** Parses, compiles and runs the file, one top-level statement at a time. */
export function runProgram(file: SourceFile, options: EvaluateOptions): World {
  const world = new World(options);
  const context = { scope: new Scope(world), destination: new Destination(world), lets: [] };
  const tokens = new TokenStream(file, world.sources, options);
  diagnose(world, () => parseStatements(tokens, world.errors, (statement) => compileStatement(statement, context)));
  return world;
}

/** Throws the problems that the action raises or collects as one DiagnosticError. */
export function diagnose(world: World, action: () => void): void {
  try {
    action();
  } catch (caught) {
    if (caught !== TOO_MANY_ERRORS) world.errors.push(locate(caught, undefined));
  }
  if (world.errors.length === 0) return;
  throw new DiagnosticError(world.errors.splice(0).map((problem) => toDiagnostic('error', problem, world.sources)));
}
