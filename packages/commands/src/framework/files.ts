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

/** A chunk has to stay as it is while the next is made. */
export async function writeChunks(host: Host, path: string, chunks: Iterable<Uint8Array>): Promise<void> {
  if (path !== '-' && host.streamToFile) return host.streamToFile(path, chunks);
  host.writeOutput(path, (write) => {
    for (const chunk of chunks) write(chunk);
  });
}
