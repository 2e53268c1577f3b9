// Compiles and loads a user's emitters.
import * as generator from '@wavesmith/generator';
import * as support from '@wavesmith/support';
import * as tablegen from '@wavesmith/tablegen';
import type { BuildFailure, buildSync as bundle, Message } from 'esbuild';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { compileFunction } from 'node:vm';
import * as tsMorph from 'ts-morph';

/** An emitter gets the very copies that run it, so it can stand in any folder with nothing installed. */
const PROVIDED_MODULES: Readonly<Record<string, unknown>> = {
  'wavesmith/generator': generator,
  '@wavesmith/generator': generator,
  '@wavesmith/support': support,
  '@wavesmith/tablegen': tablegen,
  'ts-morph': tsMorph,
};

/** The file's default export is an Emitter or an array of them. `onRead` hears of each file that it is made from. */
export function loadEmitters(path: string, onRead: (path: string) => void): generator.Emitter[] {
  const code = compile(path, onRead);
  const exported = explainCrash(`'${path}' failed to load`, () => execute(code, resolve(path)));
  const emitters = [exported].flat();
  if (emitters.length === 0 || !emitters.every(isEmitter)) {
    support.fail(`'${path}' has to export an emitter by default: an object with a name and an emit function`);
  }
  return emitters.map((emitter) => ({
    name: emitter.name,
    requires: emitter.requires,
    emit: (target) => explainCrash(`the emitter '${emitter.name}' failed`, () => emitter.emit(target).map(tryOut)),
  }));
}

function compile(path: string, onRead: (path: string) => void): string {
  onRead(path);
  // Loaded here, since a run with no emitter of the user's has no use for it.
  const { buildSync } = createRequire(__filename)('esbuild') as { buildSync: typeof bundle };
  try {
    const { outputFiles, metafile } = buildSync({
      entryPoints: [resolve(path)],
      bundle: true,
      platform: 'node',
      format: 'cjs',
      external: Object.keys(PROVIDED_MODULES),
      write: false,
      metafile: true,
      logLevel: 'silent',
    });
    Object.keys(metafile.inputs).forEach((input) => onRead(input));
    return outputFiles[0].text;
  } catch (error) {
    const { errors } = error as BuildFailure;
    if (errors === undefined) throw error;
    for (const { location } of errors) if (location) onRead(location.file);
    throw new support.DiagnosticError(errors.map(diagnosticOf));
  }
}

function diagnosticOf({ text, location }: Message): support.Diagnostic {
  if (location === null) return { severity: 'error', message: text };
  const file = support.decodeSource(location.file, readFileSync(location.file));
  const linesBefore = file.text.split('\n', location.line - 1);
  // esbuild counts columns in bytes.
  const column = Buffer.from(location.lineText).toString('utf8', 0, location.column).length;
  const offset = linesBefore.reduce((sum, line) => sum + line.length + 1, column);
  return { severity: 'error', message: text, location: file.at(offset) };
}

function execute(code: string, filename: string): unknown {
  const module: { exports: { default?: unknown } } = { exports: {} };
  const requireBeside = createRequire(filename);
  const require = (name: string): unknown => PROVIDED_MODULES[name] ?? requireBeside(name);
  compileFunction(code, ['module', 'exports', 'require'], { filename })(module, module.exports, require);
  return module.exports.default;
}

/** Printing runs the module's writer functions and reads all its parts, so any fault in it shows here. */
function tryOut(module: generator.GeneratedModule): generator.GeneratedModule {
  const copy = { ...module, sources: [...module.sources] };
  generator.printModule(copy);
  return copy;
}

function isEmitter(value: unknown): value is generator.Emitter {
  const { name, emit } = (value ?? {}) as Partial<generator.Emitter>;
  return typeof name === 'string' && typeof emit === 'function';
}

/** An exception in the user's code is a mistake in our input. */
function explainCrash<Result>(what: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (error instanceof support.DiagnosticError) throw error;
    return support.fail(`${what}: ${String(error)}`);
  }
}
