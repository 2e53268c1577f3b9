export * from './analysis/analysis';
export * from './environment';
export * from './server';
