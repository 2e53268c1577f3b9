import { defineCommand } from '@wavesmith/commands';
import { fail } from '@wavesmith/support';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

const LOOPBACK = '127.0.0.1';
const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.json': 'application/json',
};

export const command = defineCommand<{ readonly port: string }>({
  name: 'playground',
  summary: 'Serves, to this machine only, a page on which to try the compiler, the emulator and TableGen.',
  example: 'playground --port 8080',
  declare: (parser) => parser.option('--port <number>', 'the port; 0 takes any that is free', '0'),
  async run(_, { port }, host) {
    if (!/^\d+$/.test(port) || Number(port) > 0xffff) fail(`a port is a number up to 65535, and not '${port}'`);
    const server = createServer(serveFolder(join(__dirname, '../../playground/dist'))).listen(Number(port), LOOPBACK);
    await once(server, 'listening').catch((error: Error) => fail(`cannot serve on port ${port}: ${error.message}`));
    const address = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
    host.writeOutput('-', (write) => write(`The playground is at ${address}\n`));
    await once(server, 'close');
  },
});

/** A request picks among the files that were there at the start, so no path can reach another. */
function serveFolder(folder: string): RequestListener {
  const files = new Map(readdirSync(folder).map((name) => [`/${name}`, name])).set('/', 'index.html');
  return ({ url = '' }, response) => {
    const name = files.get(url.replace(/\?.*/s, ''));
    if (name === undefined) return response.writeHead(404).end();
    const headers = {
      'Content-Type': `${CONTENT_TYPES[extname(name)]}; charset=utf-8`,
      'X-Content-Type-Options': 'nosniff',
    };
    return response.writeHead(200, headers).end(readFileSync(join(folder, name)));
  };
}
