export * from './model/attributes';
export * from './model/data-layout';
export * from './model/instruction';
export * from './model/metadata';
export * from './model/module';
export * from './model/types';
export * from './model/values';
export { fieldNumber } from './checks/operand-types';
export * from './parser/module';
