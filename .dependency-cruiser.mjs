// A package may import only from those before it.
// prettier-ignore
const LAYERS = [
  'support', 'tablegen', 'generator', 'ir', 'machine', 'mir', 'passes', 'mc', 'cpu', 'riscv', 'amdgpu', 'emulator',
  'backend', 'api', 'commands', 'test-suite', 'language-server', 'playground', 'cli',
];
const TESTS = '\\.test\\.ts$';

export default {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, index) => ({
      name: `${layer}-imports-upwards`,
      severity: 'error',
      from: { path: `^packages/${layer}/`, pathNot: TESTS },
      to: { path: `^(tools|packages/(${LAYERS.slice(index + 1).join('|')}))/` },
    })),
    {
      name: 'only-cli-touches-the-system',
      comment: 'Everything else takes and returns text and bytes, so that it runs in a browser.',
      severity: 'error',
      from: { path: '^packages/(?!cli/)', pathNot: TESTS },
      to: { dependencyTypes: ['core'] },
    },
    { name: 'unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^packages/[^/]+/dist/' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
