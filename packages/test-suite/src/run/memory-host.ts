import type { Host } from '@wavesmith/commands';

/** Bytes that are written piece by piece. */
export class Stream {
  private readonly chunks: Uint8Array[] = [];

  write(chunk: string | Uint8Array): void {
    this.chunks.push(typeof chunk === 'string' ? new TextEncoder().encode(chunk) : chunk.slice());
  }

  get bytes(): Uint8Array {
    const bytes = new Uint8Array(this.chunks.reduce((size, { length }) => size + length, 0));
    this.chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
    return bytes;
  }
}

/** The files that a test has written, over those that it can read. */
export class MemoryFiles {
  private readonly written = new Map<string, Uint8Array>();

  constructor(private readonly readOther: Host['readFile']) {}

  read(path: string): Uint8Array | undefined {
    return this.written.get(path) ?? this.readOther(path);
  }

  write(path: string, bytes: Uint8Array): void {
    this.written.set(path, bytes);
  }
}

export function memoryHost(
  files: MemoryFiles,
  input: Uint8Array,
  output: Stream,
  errors: Stream,
  findCommand: Host['findCommand'],
): Host {
  return {
    readFile: (path) => files.read(path),
    readStandardInput: () => input,
    writeOutput(path, produce) {
      const stream = path === '-' ? output : new Stream();
      produce((chunk) => stream.write(chunk));
      if (path !== '-') files.write(path, stream.bytes);
    },
    writeError: (text) => errors.write(text),
    isInteractive: false,
    descriptionFolder: 'tablegen',
    findCommand,
  };
}
