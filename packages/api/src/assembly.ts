import { dumpObject } from '@wavesmith/amdgpu/object/dump';
import {
  assembleWithLocations,
  type AssemblyOptions,
  checkAssembly,
  checkObject,
  type Finding,
} from '@wavesmith/emulator/checker/index';
import { SourceFile } from '@wavesmith/support';

export type { AssemblyOptions };

/** Assembles for the GPU that the text or the options name. It gives a relocatable object unless `fileType` is `hsaco`. */
export function assemble(assembly: string | SourceFile, options?: AssemblyOptions): Uint8Array {
  return assembleWithLocations(sourceOf(assembly), options).bytes;
}

/** Lists the code of an object or a code object. */
export function disassemble(object: Uint8Array): string {
  return [...dumpObject(object, { parts: ['code'] })].join('');
}

/** Finds missing waits, needless waits and hazards in assembly or an object, without running it. */
export function check(code: string | SourceFile | Uint8Array, options?: AssemblyOptions): Finding[] {
  return code instanceof Uint8Array ? checkObject(code) : checkAssembly(sourceOf(code), options);
}

function sourceOf(assembly: string | SourceFile): SourceFile {
  return typeof assembly === 'string' ? new SourceFile('<assembly>', assembly) : assembly;
}
