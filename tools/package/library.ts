// Builds the package's library: ES modules for Node and for bundlers, and their types.
import { build } from 'esbuild';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { Project } from 'ts-morph';
import { plainLodash } from '../streamline/lodash';
import { streamline } from '../streamline/streamline';

const ENTRIES = ['packages/api/src/index.ts', 'packages/api/src/generator.ts'];
const OUTPUT = 'packages/api/dist';
const TYPES = join(OUTPUT, 'types');

async function bundle(): Promise<void> {
  const options = { bundle: true, splitting: true, format: 'esm', platform: 'browser', target: 'es2022' } as const;
  const plugins = [plainLodash, streamline(ENTRIES)];
  await build({
    ...options,
    plugins,
    entryPoints: ENTRIES,
    outdir: OUTPUT,
    external: ['ts-morph'],
    logLevel: 'warning',
  });
  writeFileSync(join(OUTPUT, 'package.json'), '{ "type": "module", "sideEffects": false }\n');
}

function declareTypes(): void {
  const project = new Project({
    tsConfigFilePath: 'tsconfig.base.json',
    skipAddingFilesFromTsConfig: true,
    compilerOptions: { noEmit: false, noCheck: true, declaration: true, rootDir: 'packages', outDir: TYPES },
  });
  project.addSourceFilesAtPaths(ENTRIES);
  project.resolveSourceFileDependencies();
  const files = project.emitToMemory({ emitOnlyDtsFiles: true });
  files.saveFilesSync();
  for (const { filePath, text } of files.getFiles()) {
    const specifiers = /(?<=(?:from |import\()['"])(?:\.|@wavesmith\/)[^'"]*/g;
    writeFileSync(
      filePath,
      text.replace(specifiers, (specifier) => portable(specifier, dirname(filePath))),
    );
  }
}

/** Outside the workspace no path is mapped, and Node's rules want a file's whole name. */
function portable(specifier: string, from: string): string {
  const [, name, ...rest] = specifier.split('/');
  const target = specifier.startsWith('.') ? join(from, specifier) : join(TYPES, name, 'src', ...rest);
  return `./${relative(from, existsSync(`${target}.d.ts`) ? target : join(target, 'index'))}.js`;
}

rmSync(OUTPUT, { recursive: true, force: true });
void bundle().then(declareTypes);
