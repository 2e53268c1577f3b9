import { command } from './commands/tblgen';

it('leaves a file that would not change untouched, with -write-if-changed', async () => {
  const files = new Map([['in.td', Buffer.from('def a;')]]);
  const written: string[] = [];
  const host = {
    readFile: (path) => files.get(path),
    readStandardInput: () => new Uint8Array(),
    writeOutput(path, produce) {
      const chunks: Buffer[] = [];
      produce((chunk) => chunks.push(Buffer.from(chunk)));
      files.set(path, Buffer.concat(chunks));
      written.push(path);
    },
    writeError: () => {},
    isInteractive: false,
  };
  const writesAfter = async (source) => {
    files.set('in.td', Buffer.from(source));
    written.length = 0;
    await command(['in.td', '-o', 'out', '-write-if-changed'], host);
    return written.length;
  };
  const counts: number[] = [];
  for (const source of ['def a;', 'def a; // again', 'def b;', 'def b; def c;', 'def b;'])
    counts.push(await writesAfter(source));
  expect(counts).toEqual([1, 0, 1, 1, 1]);
});
