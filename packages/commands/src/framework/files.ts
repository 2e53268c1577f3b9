import { decodeSource, fail, type SourceFile } from '@wavesmith/support';
import type { Host } from './host';

/** The bytes of a file that has to exist, or of standard input for `-`. */
export function readInput(host: Host, path: string): Uint8Array {
  if (path === '-') return host.readStandardInput();
  return host.readFile(path) ?? fail(`cannot read '${path}': no such file`);
}

export function readSource(host: Host, path: string): SourceFile {
  return decodeSource(path === '-' ? '<stdin>' : path, readInput(host, path));
}

export function writeWhole(host: Host, path: string, content: string | Uint8Array): void {
  host.writeOutput(path, (write) => write(content));
}
