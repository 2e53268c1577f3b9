import { DiagnosticError } from '@wavesmith/support';
import { Command as Parser, CommanderError } from 'commander';
import { version } from '../../../../package.json';
import type { Host } from './host';

/** Runs with the arguments that follow the command's name, and gives the exit code. */
export type Command = (args: readonly string[], host: Host) => Promise<number>;

export interface CommandDefinition<Options> {
  readonly name: string;
  readonly summary: string;
  /** A command line for `--help`, without the leading `wavesmith`. */
  readonly example: string;
  /** Declares arguments and options. Every `--long` option also takes LLVM's `-long` spelling. */
  declare(parser: Parser): void;
  /** Gives the exit code, or nothing for success. A DiagnosticError is printed and exits with 1. */
  run(files: readonly string[], options: Options, host: Host): number | void | Promise<number | void>;
}

export function defineCommand<Options>(definition: CommandDefinition<Options>): Command {
  return async (args, host) => {
    const parser = new Parser(`wavesmith ${definition.name}`)
      .description(definition.summary)
      .version(`wavesmith ${version}`, '--version', 'show the version')
      .addHelpText('after', `\nExample:\n  wavesmith ${definition.example}`)
      .exitOverride()
      .configureOutput({
        writeOut: (text) => host.writeOutput('-', (write) => write(text)),
        writeErr: (text) => host.writeError(text),
      });
    definition.declare(parser);
    try {
      parser.parse(respellLlvmFlags(args, parser), { from: 'user' });
      return (await definition.run(parser.args, parser.opts() as Options, host)) ?? 0;
    } catch (error) {
      if (error instanceof CommanderError) return error.exitCode;
      if (!(error instanceof DiagnosticError)) throw error;
      host.writeError(`${error.message}\n`);
      return 1;
    }
  };
}

/** Collects an option that may be given many times. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** LLVM takes `-long`, `--long`, `-x=value` and `--x value` alike; Commander wants `--long` and `-xvalue`. */
function respellLlvmFlags(args: readonly string[], parser: Parser): string[] {
  const find = (flag: string): Parser['options'][number] | undefined =>
    parser.options.find(({ long, short }) => long === flag || short === flag);
  let isValue = false;
  return args.map((arg) => {
    const [, name, value] = (!isValue && /^--?([a-zA-Z][^=]*)(?:=(.*))?$/s.exec(arg)) || [];
    isValue = false;
    if (name === undefined) return arg;
    const flag = name.length === 1 ? `-${name}` : `--${name}`;
    const option = find(flag);
    const hasJoinedValue = option === undefined && find(arg.slice(0, 2))?.required === true && !/^-[a-z]{2}/.test(arg);
    if (hasJoinedValue) return arg;
    // Commander suggests a near option only for one that comes without its value.
    if (option === undefined) return flag;
    isValue = value === undefined && option.required;
    return value === undefined ? flag : `${flag}${name.length === 1 ? '' : '='}${value}`;
  });
}
