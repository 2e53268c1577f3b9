import { fail } from '@wavesmith/support';
import { defineCommand, repeated } from './command';

async function run(line: string) {
  let seen;
  let errors = '';
  const command = defineCommand({
    name: 'toy',
    summary: '',
    example: '',
    declare: (parser) =>
      parser
        .argument('[file]')
        .option('--mcpu <name>')
        .option('--verify')
        .option('-I <folder>', '', repeated)
        .option('-o <file>'),
    run: (files, options) => void (seen = files[0] === 'bad' ? fail('it is bad') : { files, ...options }),
  });
  const code = await command(line.split(' '), { writeError: (text) => (errors += text) });
  return { code, seen, errors };
}

it.each(['-mcpu=a', '--mcpu=a', '-mcpu a', '--mcpu a'])('takes %s', async (flag) => {
  expect((await run(`${flag} -verify f`)).seen).toEqual({ files: ['f'], mcpu: 'a', verify: true });
});

it('takes short flags joined, apart and with an equals sign', async () => {
  expect((await run('-Iinclude -I b -I=c -o - -')).seen).toEqual({ files: ['-'], I: ['include', 'b', 'c'], o: '-' });
});

it('suggests the flag that was meant', async () => {
  expect(await run('-mcup=a')).toMatchObject({ code: 1, errors: expect.stringContaining('--mcpu') });
});

it('prints a diagnostic and exits with 1', async () => {
  expect(await run('bad')).toMatchObject({ code: 1, errors: 'error: it is bad\n' });
});
