// What `import … from 'wavesmith'` gives. None of it touches the file system, so it runs in a browser too.
export { compile, type CompileOptions, compileMir, type FileType } from '@wavesmith/backend';
export {
  EmulationError,
  type KernelArgument,
  type KernelLaunch,
  Memory,
  runKernel,
  runShader,
  type ShaderLaunch,
  type ShaderResult,
  type Statistics,
  type TraceEntry,
} from '@wavesmith/emulator';
export { type Finding, type KernelResources, kernelResources } from '@wavesmith/emulator/checker/index';
export {
  type Diagnostic,
  DiagnosticError,
  formatDiagnostic,
  SourceFile,
  type SourceLocation,
} from '@wavesmith/support';
export { assemble, type AssemblyOptions, check, disassemble } from './assembly';
export * from './records';
