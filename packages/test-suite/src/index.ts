export * from './text-test';
