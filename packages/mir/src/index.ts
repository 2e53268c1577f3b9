// `parseMir` is in '@wavesmith/mir/parse/module', so that only those who read MIR load the YAML library.
export * from './dialect';
export type { Field, Fields } from './parse/fields';
export * from './print/instruction';
export * from './print/module';
export type { YamlFields, YamlValue } from './print/yaml';
export { physicalName } from './spelling';
export * from './verify';
