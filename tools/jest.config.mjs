/** One configuration for every package: `jest -c tools/jest.config.mjs packages/NAME`. */
export default {
  rootDir: '..',
  roots: ['<rootDir>/packages', '<rootDir>/tools'],
  testMatch: ['**/*.test.ts'],
  cacheDirectory: '<rootDir>/.cache/jest',
  moduleNameMapper: {
    '^@wavesmith/([^/]+)$': '<rootDir>/packages/$1/src/index.ts',
    '^@wavesmith/([^/]+)/(.*)$': '<rootDir>/packages/$1/src/$2',
    // Chevrotain ships only as ES modules, which Jest cannot resolve; its single-file build goes through swc.
    '^chevrotain$': '<rootDir>/node_modules/chevrotain/lib/chevrotain.mjs',
  },
  transform: {
    '\\.(ts|mjs)$': ['@swc/jest', { jsc: { target: 'es2022', transform: { useDefineForClassFields: false } } }],
  },
  transformIgnorePatterns: ['/node_modules/(?!chevrotain/)'],
  // A global read through Jest's sandbox is over a hundred times slower than an injected one.
  sandboxInjectedGlobals: ['Math', 'Number', 'BigInt'],
  testTimeout: 120_000,
};
