// Chevrotain builds a grammar with Lodash, which reads every key as a path and so takes a third of that time.
// The pinned version passes only plain keys and plain objects, for which these are the same.
import type { Plugin } from 'esbuild';

const PLAIN_LODASH = `
  export * from 'lodash-es';
  export const { assign } = Object;
  export const has = (object, key) => object != null && Object.hasOwn(object, key);
  export function pickBy(object, isWanted) {
    const picked = {};
    for (const key in object) if (isWanted(object[key], key)) picked[key] = object[key];
    return picked;
  }`;

export const plainLodash: Plugin = {
  name: 'plain-lodash',
  setup(bundler) {
    bundler.onResolve({ filter: /^lodash-es$/ }, ({ path, importer }) =>
      /node_modules[/\\]@?chevrotain[/\\]/.test(importer) ? { path, namespace: 'plain' } : undefined,
    );
    bundler.onLoad({ filter: /^/, namespace: 'plain' }, () => ({ contents: PLAIN_LODASH, resolveDir: __dirname }));
  },
};
