// How IR's globals appear as symbols.
import { type GlobalValue, ValueKind } from '@wavesmith/ir';
import type { Streamer } from '../streamer/streamer';

/** A private global is a label that stays out of the object. A name that starts with byte 1 is taken as it is. */
export function symbolName({ name, linkage }: GlobalValue): string {
  if (name.startsWith('\x01')) return name.slice(1);
  return linkage === 'private' ? `.L${name}` : name;
}

/** Emits the binding, visibility and type of a global that is about to be defined. */
export function declareSymbol(streamer: Streamer, global: GlobalValue, type: 'function' | 'object'): void {
  const name = symbolName(global);
  declareVisibility(streamer, global);
  if (global.linkage === 'external') streamer.symbolAttribute(name, 'globl');
  else if (global.linkage !== 'private' && global.linkage !== 'internal') streamer.symbolAttribute(name, 'weak');
  streamer.symbolType(name, type);
}

/** Emits what a linker has to know of a global that another module defines. */
export function declareExternal(streamer: Streamer, global: GlobalValue): void {
  declareVisibility(streamer, global);
  if (global.linkage === 'extern_weak') streamer.symbolAttribute(symbolName(global), 'weak');
}

export function isDefinedHere(global: GlobalValue): boolean {
  if (global.linkage === 'available_externally') return false;
  if (global.kind === ValueKind.Alias) return true;
  return global.kind === ValueKind.Function ? !global.isDeclaration : global.initializer !== undefined;
}

function declareVisibility(streamer: Streamer, global: GlobalValue): void {
  if (global.visibility !== 'default') streamer.symbolAttribute(symbolName(global), global.visibility);
}
