import {
  assembleWithLocations,
  checkObject,
  type CheckOptions,
  type Finding,
  fixAssembly,
  kernelResources,
  type Site,
} from '@wavesmith/emulator/checker/index';
import { decodeSource, type Diagnostic, fail, formatDiagnostic, note } from '@wavesmith/support';
import { defineCommand } from '../framework/command';
import { readInput, writeWhole } from '../framework/files';
import type { Host } from '../framework/host';
import { assemblyOptionsOf, declareTarget, isObjectFile, type TargetOptions, waveSizeOf } from '../run/target';

interface Options extends TargetOptions {
  readonly fix?: boolean;
  readonly json?: boolean;
  readonly o?: string;
}

export const command = defineCommand<Options>({
  name: 'check',
  summary: 'Finds missing waits and hazards on every path, without running the code.',
  example: 'check kernel.s --fix',
  declare: (parser) =>
    declareTarget(parser)
      .argument('[file]', 'assembly, an object or a code object; standard input when it is - or left out')
      .option('--fix', 'insert what is missing into the assembly')
      .option('-o <file>', 'with --fix, write there rather than over the input')
      .option('--json', "print the findings, and each kernel's registers, scratch memory, LDS and occupancy"),
  run([path = '-'], options, host) {
    if (options.o !== undefined && !options.fix) fail('-o names the output of --fix');
    const name = path === '-' ? '<stdin>' : path;
    const input = readInput(host, path);
    const bytes = options.fix ? fix(input, name, options.o ?? path, options, host) : input;
    const object: CheckOptions & { bytes: Uint8Array } = isObjectFile(bytes)
      ? { bytes, waveSize: waveSizeOf(options) }
      : assembleWithLocations(decodeSource(name, bytes), assemblyOptionsOf(options, host));
    const findings = checkObject(object.bytes, object);
    if (options.json) {
      const report = { kernels: kernelResources(object.bytes, object), findings: findings.map(toJson) };
      writeWhole(host, '-', `${JSON.stringify(report, undefined, 2)}\n`);
    } else {
      for (const finding of findings) host.writeError(formatDiagnostic(toDiagnostic(finding)));
    }
    return findings.some(({ kind }) => kind !== 'strict-wait') ? 1 : 0;
  },
});

function fix(input: Uint8Array, name: string, output: string, options: Options, host: Host): Uint8Array {
  if (isObjectFile(input)) fail(`--fix needs assembly, and '${name}' is an object file`);
  if (options.json && output === '-') fail('--json and the text from --fix cannot both go to standard output; give -o');
  const { text, fixed } = fixAssembly(name, input, assemblyOptionsOf(options, host));
  if (fixed.length > 0 || options.o !== undefined || output === '-') writeWhole(host, output, text);
  for (const { fix } of fixed)
    host.writeError(formatDiagnostic(note(`inserted '${fix!.lines.join("' and '")}'`, fix!.before.location)));
  return text;
}

function toDiagnostic({ kind, message, site, cause }: Finding): Diagnostic {
  const named = ({ text, place }: Site): string => `'${text}' (${place})`;
  return {
    severity: kind === 'strict-wait' ? 'note' : 'error',
    message: site.location ? message : `${message}; at ${named(site)}`,
    location: site.location,
    notes: cause && [
      note(`${kind === 'hazard' ? 'it comes too soon after' : 'it has to wait for'} ${named(cause)}`, cause.location),
    ],
  };
}

function toJson({ kind, message, site, cause, fix }: Finding): object {
  const siteJson = ({ place, text, location }: Site): object => ({
    place,
    text,
    file: location?.file.name,
    ...location?.file.position(location.offset),
  });
  return { kind, message, ...siteJson(site), cause: cause && siteJson(cause), fix: fix?.lines };
}
