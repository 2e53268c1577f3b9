// Builds the playground: a folder of static files.
import { processors } from '@wavesmith/amdgpu/generated/features';
import { build, type Plugin } from 'esbuild';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Content } from '../../packages/playground/src/messages';

const ROOT = 'packages/playground';
const OUTPUT = join(ROOT, 'dist');

function textsIn(folder: string, nameOf: (file: string) => string): Record<string, string> {
  return Object.fromEntries(
    readdirSync(folder).map((file) => [nameOf(file), readFileSync(join(folder, file), 'utf8')]),
  );
}

const content: Content = {
  // The number in front of an example's name gives only its order.
  examples: textsIn(join(ROOT, 'examples'), (file) => file.replace(/^\d+-/, '')),
  library: textsIn('tablegen/core', (file) => `core/${file}`),
  // GFX6 has no HSA, so its kernels cannot be launched here.
  processors: processors
    .filter(({ name, major }) => /^gfx\w+$/.test(name) && major > 6)
    .map(({ name, major }) => ({ name, hasWave32: major >= 10 })),
};

/** TypeScript, inside ts-morph, loads these but uses them only when it finds itself in Node. */
const withoutNode: Plugin = {
  name: 'without-node',
  setup(bundler) {
    const filter = /^(node:.*|fs|os|path|inspector|perf_hooks|source-map-support)$/;
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: 'empty' }));
    bundler.onLoad({ filter: /^/, namespace: 'empty' }, () => ({ contents: 'module.exports = {};' }));
  },
};

rmSync(OUTPUT, { recursive: true, force: true });
cpSync(join(ROOT, 'static'), OUTPUT, { recursive: true });
writeFileSync(join(OUTPUT, 'content.json'), JSON.stringify(content));
void build({
  entryPoints: { page: 'page/main.ts', compiler: 'workers/compiler.ts', tablegen: 'workers/tablegen.ts' },
  absWorkingDir: join(process.cwd(), ROOT, 'src'),
  outdir: '../dist',
  bundle: true,
  minifyWhitespace: true,
  target: 'es2022',
  plugins: [withoutNode],
  logLevel: 'warning',
});
