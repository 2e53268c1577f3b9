/** Other systems than these, and other environments, stay where they are written. */
const SYSTEM = /^(amdhsa|amdpal|mesa3d|linux|windows|win32|mingw|cygwin|darwin|macos|(free|net|open)bsd|cuda|vulkan)/;
const ENVIRONMENT = /^(gnu|musl|msvc|cygnus|itanium|eabi|android|opencl|llvm|elf)/;
/** Each of these systems is Windows, with an environment. */
const WINDOWS_ENVIRONMENTS: Readonly<Record<string, string>> = {
  win32: 'msvc',
  windows: 'msvc',
  mingw: 'gnu',
  cygwin: 'cygnus',
};

/** The architecture, vendor, system and environment, as LLVM spells them. A triple may leave out parts in between. */
export function normalizeTriple(triple: string): string[] {
  const parts = triple.split('-');
  if (SYSTEM.test(parts[1])) parts.splice(1, 0, '');
  while (parts.length < 4 && ENVIRONMENT.test(parts.at(-1)!)) parts.splice(-1, 0, '');
  const [architecture, vendor = '', system = '', environment = ''] = parts.map((part) => part || 'unknown');
  const windows = Object.keys(WINDOWS_ENVIRONMENTS).find((name) => system.startsWith(name));
  if (windows === undefined) return [architecture, vendor, system, environment];
  return [architecture, vendor, 'windows', (system === 'windows' && environment) || WINDOWS_ENVIRONMENTS[windows]];
}
