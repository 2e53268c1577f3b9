import type { CodeObjectVersion } from '@wavesmith/amdgpu/object/identity';
import { type AssemblerOptions, type Integer, toInteger } from '@wavesmith/mc';
import { fail, formatDiagnostic } from '@wavesmith/support';
import { Option } from 'commander';
import { defineCommand, repeated } from '../framework/command';
import { readSource, writeWhole } from '../framework/files';
import { chooseAssembler, type TargetFlags } from '../targets/assemblers';

interface Options extends TargetFlags {
  readonly filetype: 'asm' | 'obj' | 'hsaco' | 'null';
  readonly showEncoding?: boolean;
  readonly disassemble?: boolean;
  readonly amdhsaCodeObjectVersion?: string;
  readonly I?: readonly string[];
  readonly defsym?: readonly string[];
  readonly o: string;
}

export const command = defineCommand<Options>({
  name: 'mc',
  summary: 'Assembles a program, or disassembles bytes that are written as text.',
  example: 'mc kernel.s -triple=amdgcn-amd-amdhsa -mcpu=gfx1030 -filetype=hsaco -o kernel.hsaco',
  declare: (parser) =>
    parser
      .argument('[file]', 'the input, or - for standard input')
      .option('--triple <triple>', "the target; that of the input's .amdgcn_target, or amdgcn-amd-amdhsa, unless given")
      .option('--target-description <file>', 'assemble for the machine that this .td file describes')
      .option('--mcpu <name>', "the processor; that of the input's .amdgcn_target unless given")
      .option('--mattr <features>', 'features to turn on or off, such as +wavefrontsize64,-xnack', repeated)
      .addOption(
        new Option('--filetype <type>', 'what to write').choices(['asm', 'obj', 'hsaco', 'null']).default('asm'),
      )
      .option('--show-encoding', 'follow each instruction with its bytes')
      .option('--disassemble', 'read bytes, such as 0x00,0x00,0x81,0xbf')
      .addOption(new Option('--amdhsa-code-object-version <n>', 'for input that does not say').choices(['4', '5', '6']))
      .option('-I <folder>', 'where to look for included files', repeated)
      .option('--defsym <name=value>', 'set a symbol to a number', repeated)
      .option('-o <file>', 'where to write', '-'),
  async run([file = '-'], options, host) {
    const { filetype, showEncoding, disassemble, o } = options;
    if (disassemble && filetype !== 'asm') fail(`-disassemble writes text, and not -filetype=${filetype}`);
    const source = readSource(host, file);
    const tools = await chooseAssembler(source, options, host);
    const shared: AssemblerOptions = {
      readFile: (path) => host.readFile(path),
      includePaths: options.I,
      symbols: new Map(options.defsym?.map(parseDefinition)),
      report: (diagnostic) => host.writeError(formatDiagnostic(diagnostic)),
    };
    if (filetype === 'asm') {
      const translate = disassemble ? tools.disassembleText : tools.assembleToText;
      host.writeOutput(o, (write) => translate({ ...shared, showEncoding, write }));
      return;
    }
    const codeObjectVersion = (Number(options.amdhsaCodeObjectVersion) || undefined) as CodeObjectVersion | undefined;
    const bytes = tools.assembleObject({
      ...shared,
      codeObjectVersion,
      fileType: filetype === 'hsaco' ? filetype : 'obj',
    });
    if (filetype !== 'null') writeWhole(host, o, bytes);
  },
});

function parseDefinition(definition: string): [string, Integer] {
  const [, name, sign, digits] = /^([^=]+)=(-?)(0x[\da-f]+|\d+)$/i.exec(definition) ?? [];
  if (name === undefined) fail(`-defsym takes a name and a number, such as size=64, and not '${definition}'`);
  return [name, toInteger(sign ? -BigInt(digits) : BigInt(digits))];
}
