import type { Command } from '@wavesmith/commands';
import { fail, note } from '@wavesmith/support';
import { type MemoryFiles, memoryHost, Stream } from './memory-host';
import type { Pipeline } from './run-lines';

/** Runs each stage to its end before the next. Any stage with an unexpected exit code fails the pipeline. */
export async function runPipeline(
  { stages, location }: Pipeline,
  files: MemoryFiles,
  findCommand: (name: string) => Command | undefined,
): Promise<void> {
  const commandNamed = (name: string): Command => findCommand(name) ?? fail(`unknown command '${name}'`, location);
  let piped: Uint8Array = new Uint8Array();
  for (const { isNegated, words, inputPath, outputPath, errorPath } of stages) {
    const [name, ...args] = words;
    const command = commandNamed(name);
    const input =
      inputPath === undefined ? piped : (files.read(inputPath) ?? fail(`cannot read '${inputPath}'`, location));
    const output = new Stream();
    const errors = errorPath === '&1' ? output : new Stream();
    const exitCode = await command(args, memoryHost(files, input, output, errors, commandNamed));
    if ((exitCode !== 0) !== isNegated) {
      const said = new TextDecoder().decode(errors.bytes).trimEnd();
      fail(
        `'${name}' ${isNegated ? 'should have failed' : 'failed'}`,
        location,
        said ? [note(`it said:\n${said}`)] : [],
      );
    }
    if (errorPath !== undefined && errors !== output) files.write(errorPath, errors.bytes);
    if (outputPath !== undefined) files.write(outputPath, output.bytes);
    piped = outputPath === undefined ? output.bytes : new Uint8Array();
  }
}
