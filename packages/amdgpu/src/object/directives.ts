import {
  blame,
  type Directives,
  type Expression,
  isConstant,
  parseCommon,
  parseExpression,
  parseInRange,
  parseList,
  parseString,
  parseSymbolName,
  type Scanner,
  takeText,
  Token,
} from '@wavesmith/mc';
import { DiagnosticError, didYouMean, fail } from '@wavesmith/support';
import type { Gpu } from '../gpu';
import { KERNEL_CODE_FIELDS, type KernelCode } from './descriptors/kernel-code';
import {
  checkField,
  DESCRIPTOR_FIELDS,
  type DescriptorField,
  directiveOf,
  hasField,
  type KernelSettings,
  withDefaults,
} from './descriptors/kernel-descriptor';
import { type CodeObjectVersion, parseTargetId, targetId } from './identity';
import { isMap } from './metadata/document';
import { checkHsaMetadata, HSA_STRING_KEYS } from './metadata/hsa';
import { type ParsedYaml, parseYaml } from './metadata/parse-yaml';
import type { GpuStreamer } from './streamer';

export function gpuDirectives(streamer: GpuStreamer): Directives {
  const { gpu } = streamer;
  return {
    '.amdgcn_target'(scanner) {
      checkTargetId(scanner, gpu);
      streamer.targetId();
    },
    '.amd_amdgpu_isa'(scanner) {
      checkTargetId(scanner, gpu);
      streamer.isaName();
    },
    '.amdhsa_code_object_version'(scanner) {
      streamer.codeObjectVersion(parseInRange(scanner, 'the code object version', 4, 6) as CodeObjectVersion);
    },
    '.amdhsa_kernel'(scanner) {
      const name = parseSymbolName(scanner);
      const settings = parseKernelSettings(scanner, gpu);
      requireSystem(gpu, 'amdhsa');
      streamer.kernelDescriptor(name, settings);
    },
    '.amdgpu_metadata'(scanner) {
      const { document, locate } = parseYamlBlock(scanner, '.end_amdgpu_metadata', HSA_STRING_KEYS);
      requireSystem(gpu, 'amdhsa');
      streamer.hsaMetadata(checkHsaMetadata(document, (problem, path) => fail(problem, locate(path))));
    },
    '.amdgpu_pal_metadata'(scanner) {
      const { document } = parseYamlBlock(scanner, '.end_amdgpu_pal_metadata');
      streamer.palMetadata(isMap(document) ? document : fail('expected a map of keys to values'));
    },
    '.amd_amdgpu_pal_metadata'(scanner) {
      const words: number[] = [];
      parseList(scanner, () => words.push(parseInRange(scanner, 'a word', 0, 2 ** 32 - 1)));
      if (words.length % 2) scanner.failExpected('a value for the last register');
      streamer.palRegisters(words);
    },
    '.amdgpu_hsa_kernel': (scanner) => streamer.hsaKernel(parseSymbolName(scanner)),
    '.amd_kernel_code_t': (scanner) => streamer.kernelCode(parseKernelCode(scanner)),
    '.amdgpu_lds': (scanner) => streamer.ldsSymbol(...parseCommon(scanner, 4)),
  };
}

function requireSystem(gpu: Gpu, os: Gpu['os']): void {
  if (gpu.os !== os) fail(`this directive needs -triple=amdgcn-amd-${os}`);
}

/** The vendor and the environment change nothing, so they may differ. */
function checkTargetId(scanner: Scanner, gpu: Gpu): void {
  const { start } = scanner;
  const essence = (id: string): string => id.replace(/^(\w*)-\w*-(?:unknown)?(\w*)-\w*-/, '$1-$2-');
  const [written, chosen] = [parseString(scanner), targetId(gpu)];
  if (!parseTargetId(written)) scanner.fail(`expected a target ID, such as "${chosen}"`, start);
  if (essence(written) !== essence(chosen)) scanner.fail(`this does not match the target, which is "${chosen}"`, start);
}

/** Reads each statement up to a closing directive. It goes on after a bad one, so that the block is left behind. */
function parseBlock(scanner: Scanner, closer: string, parseStatement: () => void): void {
  const errors: DiagnosticError[] = [];
  for (; !scanner.acceptName(closer); scanner.nextStatement()) {
    if (scanner.atEndOfFile) fail(`this has no '${closer}'`);
    if (scanner.at(Token.End)) continue;
    try {
      blame(scanner.location, parseStatement);
      scanner.expect(Token.End);
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      errors.push(error);
    }
  }
  if (errors.length > 0) throw new DiagnosticError(errors.flatMap(({ diagnostics }) => diagnostics));
}

function parseKernelSettings(scanner: Scanner, gpu: Gpu): KernelSettings {
  const fields = new Map(DESCRIPTOR_FIELDS.map((field) => [directiveOf(field), field]));
  const settings: Partial<Record<DescriptorField, Expression>> = {};
  const implied = withDefaults(gpu, { nextFreeVgpr: 0, nextFreeSgpr: 0 });
  parseBlock(scanner, '.end_amdhsa_kernel', () => {
    const name = scanner.expectName('an .amdhsa_ directive');
    const field =
      fields.get(name) ?? fail(`'${name}' is not part of a kernel descriptor${didYouMean(name, fields.keys())}`);
    if (!hasField(gpu, field)) fail(`${gpu.processor} has no '${name}'`);
    if (field in settings) fail(`'${name}' is given twice`);
    const value = (settings[field] = parseExpression(scanner));
    if (!isConstant(value)) return;
    checkField(field, value);
    if (field === 'reserveXnackMask' && value !== implied[field]) fail(`this does not match "${targetId(gpu)}"`);
  });
  const { nextFreeVgpr = missing('nextFreeVgpr'), nextFreeSgpr = missing('nextFreeSgpr') } = settings;
  return { ...settings, nextFreeVgpr, nextFreeSgpr };
}

function missing(field: DescriptorField): never {
  return fail(`a kernel descriptor needs '${directiveOf(field)}'`);
}

function parseKernelCode(scanner: Scanner): KernelCode {
  const code: Record<string, Expression> = {};
  parseBlock(scanner, '.end_amd_kernel_code_t', () => {
    const name = scanner.expectName('the name of a field');
    if (!Object.hasOwn(KERNEL_CODE_FIELDS, name)) {
      fail(`amd_kernel_code_t has no '${name}'${didYouMean(name, Object.keys(KERNEL_CODE_FIELDS))}`);
    }
    scanner.expect(Token.Equal);
    code[name] = parseExpression(scanner);
  });
  return code;
}

/** The assembler's own comments count there too, and are blanked so that the rest keeps its place. */
function parseYamlBlock(scanner: Scanner, closer: string, stringKeys?: ReadonlySet<string>): ParsedYaml {
  scanner.expect(Token.End);
  const start = scanner.file.at(scanner.end);
  let text = '';
  for (scanner.nextStatement(); !scanner.acceptName(closer); scanner.nextStatement()) {
    if (scanner.atEndOfFile) fail(`this has no '${closer}'`);
    takeText(scanner);
    const line = scanner.text.slice(start.offset + text.length, scanner.end);
    text += line.replace(/"(?:\\.|[^"\\\n])*"|'[^'\n]*'|(;.*|(?<!\S)\/\/.*)/g, (all, comment) =>
      comment ? ' '.repeat(all.length) : all,
    );
  }
  return parseYaml(text, start, stringKeys);
}
