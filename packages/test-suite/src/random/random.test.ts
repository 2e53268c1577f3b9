import { trialFor } from './check';

it.each(Array.from({ length: 70 }, (_, seed) => seed))('gives every lane the right result, seed %i', (seed) => {
  expect(trialFor(seed).check).not.toThrow();
});
