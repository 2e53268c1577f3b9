// The built command, over standard input and output.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-languageserver/node';

it('serves a file that another includes, through edits that break and mend it', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wavesmith lsp é-'));
  const [rootUri, uri] = ['Root.td', 'Part.td'].map((name) => pathToFileURL(join(folder, name)).href);
  const text = 'def add:Op<1>;\n';
  writeFileSync(join(folder, 'Root.td'), 'class Op<int n> { int Code = !add(n, 1); }\ninclude "Part.td"\n');
  writeFileSync(join(folder, 'Part.td'), text);

  const server = spawn(process.execPath, [join(__dirname, '../../dist/wavesmith.cjs'), 'lsp', '--stdio']);
  const client = createMessageConnection(server.stdout, server.stdin);
  let version = 0;
  const diagnosticsAfter = (method, params) =>
    new Promise((done) => {
      client.onNotification(
        'textDocument/publishDiagnostics',
        (published) => published.uri === uri && done(published.diagnostics.map(({ message }) => message)),
      );
      void client.sendNotification(method, params);
    });
  const change = (text) =>
    diagnosticsAfter('textDocument/didChange', {
      textDocument: { uri, version: ++version },
      contentChanges: [{ text }],
    });
  const ask = (method, character, extra = {}) =>
    client.sendRequest(`textDocument/${method}`, { textDocument: { uri }, position: { line: 0, character }, ...extra });

  try {
    client.listen();
    await client.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
    expect(
      await diagnosticsAfter('textDocument/didOpen', { textDocument: { uri, languageId: 'tablegen', version, text } }),
    ).toEqual([]);
    expect(await ask('definition', 9)).toMatchObject([{ uri: rootUri, range: { start: { line: 0, character: 6 } } }]);
    expect(await ask('formatting', 0)).toMatchObject([{ newText: 'def add : Op<1>;\n' }]);

    expect(await change('def add:Oq<1>;')).toEqual(["there is no class 'Oq'; did you mean 'Op'?"]);
    await expect(ask('rename', 5, { newName: 'sum' })).rejects.toThrow('Fix the errors first');
    expect(await change('def add:Op<1> { let ')).toHaveLength(1);

    expect(await change('def add:Op<41>;')).toEqual([]);
    expect(JSON.stringify(await ask('hover', 5))).toContain('int Code = 42;');
    expect(Object.keys((await ask('rename', 9, { newName: 'Operation' })).changes)).toEqual([rootUri, uri]);
    expect(await client.sendRequest('workspace/symbol', { query: 'add' })).toMatchObject([{ name: 'add' }]);

    await client.sendRequest('shutdown');
    await client.sendNotification('exit');
    expect(await once(server, 'exit')).toEqual([0, null]);
  } finally {
    client.dispose();
    server.kill();
    rmSync(folder, { recursive: true });
  }
});
