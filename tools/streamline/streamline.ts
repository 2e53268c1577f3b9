// A compilation is over before V8 has optimized most of the compiler, and unoptimized code pays in full for every
// iterator, getter and named constant. Types tell where those can go, so the build removes them and the sources keep them.
import type { Plugin } from 'esbuild';
import ts from 'typescript';
import { indexedLoop, indexedPattern, separateDeclarations } from './arrays';
import { youngClosure } from './closures';
import { settleFields } from './fields';
import { inlineFormulas } from './formulas';
import { createPrinter } from './printer';

/** Gives TypeScript with the same meaning for each file of a program. */
export function createStreamliner(program: ts.Program): (file: ts.SourceFile) => string {
  const checker = program.getTypeChecker();
  const files = program.getSourceFiles().filter((file) => !file.isDeclarationFile);
  const rules = [
    indexedLoop,
    indexedPattern,
    separateDeclarations,
    settleFields,
    youngClosure,
    inlineFormulas(checker, files),
  ];
  return createPrinter(checker, rules).print;
}

/** Streamlines all that some entry points import from this workspace. */
export function streamline(entryPoints: readonly string[]): Plugin {
  const { config } = ts.readConfigFile('tsconfig.base.json', ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent({ ...config, files: entryPoints }, ts.sys, process.cwd());
  const program = ts.createProgram(entryPoints, options);
  const print = createStreamliner(program);
  return {
    name: 'streamline',
    setup(bundler) {
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const file = program.getSourceFile(path);
        return file && { contents: print(file), loader: 'ts' };
      });
    },
  };
}
