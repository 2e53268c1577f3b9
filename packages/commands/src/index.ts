export * from './framework/command';
export * from './framework/files';
export * from './framework/host';
