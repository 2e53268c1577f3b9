import { loadNumber, Placement, readElf } from '@wavesmith/mc';
import { decodeSource, DiagnosticError, SourceFile } from '@wavesmith/support';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createGpu } from '../gpu';
import { assembleObject } from './assemble';
import { readCodeObject } from './code-object';
import { packKernelDescriptor, unpackKernelDescriptor } from './descriptors/kernel-descriptor';
import { dumpObject } from './dump';
import { packDocument, unpackDocument } from './metadata/message-pack';
import { parseYaml } from './metadata/parse-yaml';
import { printYaml } from './metadata/print-yaml';

const gpu = createGpu({ processor: 'gfx900', attributes: '-xnack' });
const assemble = (text, options?) => assembleObject(new SourceFile('test.s', text), gpu, options);
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const section = (text, name = '.text') => readElf(assemble(text)).sections.find((each) => each.name === name);
const KERNEL = readFileSync(join(__dirname, '../../../test-suite/tests/assembler/kernel.s'), 'utf8');

describe('data', () => {
  it.each([
    ['.short -2\n.quad 0x1122334455667788', 'feff8877665544332211'],
    ['.float 1.5, -inf\n.double -2', '0000c03f000080ff00000000000000c0'],
    ['.ascii "a\\x42" "\\103"\n.asciz "é"', '614243c3a900'],
    ['.uleb128 300\n.sleb128 -65', 'ac02bf7f'],
    ['.fill 2, 3, 0x010203\n.space 2, 7', '0302010302010707'],
    ['.byte 1\n.p2align 3', '01000000000080bf'],
    ['.byte 1\n.balign 4, 9\n.balign 16, 8, 4', '01090909'],
    ['a: .byte b - a, . - a\n.org 4, 1\nb:', '04010101'],
    ['.set x, b - a\n.byte x\n.set x, x + 1\n.byte x\na: .byte 0\nb:', '010200'],
    ['1: s_branch 1f\n1: s_branch 1b', '000082bfffff82bf'],
    ['.byte 1\n.pushsection .other\n.byte 2\n.popsection\n.data\n.previous\n.byte 3', '0103'],
  ])('%j', (text, bytes) => expect(hex(section(text).bytes)).toBe(bytes));

  it('gives .bss a size and no bytes', () => {
    expect(section('.lcomm a, 3\n.lcomm b, 1 << 29, 16', '.bss')).toMatchObject({ size: 16 + 2 ** 29, alignment: 16 });
    expect(() => assemble('.bss\n.byte 1')).toThrow("2:1: error: section '.bss' can hold only zeros");
  });
});

describe('files as people save them', () => {
  it.each([
    ['CRLF', KERNEL.replaceAll('\n', '\r\n')],
    ['a byte-order mark and a comment in another script', `\ufeff; 核 ✓\n${KERNEL}`],
    ['no last line ending', KERNEL.trimEnd()],
    ['tabs', KERNEL.replace(/^ {2}([a-z]\S*) /gm, '\t$1\t')],
  ])('%s', (_, text) => {
    expect(assembleObject(decodeSource('a b.s', Buffer.from(text)), gpu)).toEqual(assemble(KERNEL));
  });
});

describe('limits', () => {
  const chain = Array.from({ length: 3000 }, (_, index) => `.set a${index}, a${index + 1} + 1`).join('\n');
  it.each(
    [
      ['.macro m\nm\nm\n.endm\nm', 'may nest 200 deep'],
      ['.include "self"', 'may nest 200 deep'],
      ['.macro m x\nm \\x\\x\\x\\x\\x\\x\\x\\x\\x\\x\\x\\x\\x\\x\\x\\x\n.endm\nm a', '128 MiB of text'],
      ['.rept 1000000000\n.endr', '128 MiB of text'],
      ['.fill 1 << 30, 8, 1', '1 GiB at most'],
      [`.long ${'('.repeat(100000)}`, 'may nest 500 deep'],
      [`.long ${'x+'.repeat(100000)}x`, 'may nest 500 deep'],
      [chain, '2000 deep at most'],
      ['.set a, b\n.set b, a', 'depends on itself'],
    ].map(([text, message]) => ({ text, message })),
  )('$message', ({ text, message }) => {
    expect(() => assemble(text, { readFile: () => Buffer.from(text) })).toThrow(message);
  });
});

describe('linking and loading', () => {
  const PROGRAM = `.comm shared, 8, 8
    .data
    .globl table
    table: .quad local + 1, shared, outside
    .rodata
    local: .long table - .`;

  it('relocates pointers to the base and to outside symbols', () => {
    const { elf, load } = readCodeObject(assemble(PROGRAM, { fileType: 'hsaco' }));
    const [table, local, shared] = ['table', 'local', 'shared'].map(
      (name) => elf.symbols.find((each) => each.name === name).value,
    );
    const image = load(2 ** 40, () => 77);
    expect([0, 8, 16].map((at) => loadNumber(image, table + at, 8))).toEqual([
      2 ** 40 + local + 1,
      2 ** 40 + shared,
      77,
    ]);
    expect(loadNumber(image, local, 4)).toBe(table - local);
    expect(() => load(0)).toThrow("the symbol 'outside' is not defined");
  });

  it('links an object that it has read as it does one that it has made', () => {
    const [linked, read] = [{ fileType: 'hsaco' }, {}].map((options) => readCodeObject(assemble(PROGRAM, options)));
    expect(read.load(0, () => 1).subarray(0x200)).toEqual(linked.load(0, () => 1).subarray(0x200));
    expect(readElf(assemble(PROGRAM)).symbols.find(({ name }) => name === 'shared').section).toBe(Placement.Common);
  });

  it('keeps addends in their fields for systems other than HSA', () => {
    const text = 'a: .long 0\ns_add_u32 s0, s0, b@rel32@hi-8\ns_add_u32 s0, s0, a@rel32@lo+4\n.data\nb:';
    const object = assembleObject(new SourceFile('test.s', text), createGpu({ triple: 'amdgcn', processor: 'gfx900' }));
    const words = ({ sections }) =>
      [8, 16].map((at) => loadNumber(sections.find(({ name }) => name === '.text').bytes, at, 4) | 0);
    expect(words(readElf(object))).toEqual([-8, 4]);
    expect(words(readCodeObject(object).elf)).toEqual([0, -12]);
  });

  it.each([
    ['s_add_u32 s0, s0, f@rel32@lo', "1:1: error: cannot link: 'f' is not defined"],
    ['f:\n.long f', '2:1: error: cannot link: R_AMDGPU_ABS32 needs a fixed address'],
  ])('refuses %j', (text, message) => expect(() => assemble(text, { fileType: 'hsaco' })).toThrow(message));

  it('finds a kernel, its descriptor and its metadata', () => {
    const { kernels, functions, gpuName, elf } = readCodeObject(assemble(KERNEL));
    expect(elf.identity).toEqual({ machine: 224, osAbi: 64, abiVersion: 3, flags: 0x22c });
    expect(gpuName).toEqual({ triple: 'amdgcn-amd-amdhsa', processor: 'gfx900', attributes: '-xnack' });
    expect(kernels).toMatchObject([
      { name: 'copy', entry: functions[0].address, descriptor: { kernargSize: 8 }, metadata: { '.vgpr_count': 5 } },
    ]);
  });

  it('meets any truncated or corrupted file with a diagnostic or a result', () => {
    const files = ['obj', 'hsaco'].map((fileType) => assemble(KERNEL, { fileType }));
    const check = (file, place, byte) => {
      const bytes = file.slice();
      expect(() => readElf(bytes.subarray(0, place % bytes.length))).toThrow(/truncated ELF|not an ELF/);
      bytes[place % bytes.length] = byte;
      try {
        Array.from(dumpObject(bytes));
        readCodeObject(bytes).load(0);
      } catch (error) {
        if (!(error instanceof DiagnosticError)) throw error;
      }
    };
    fc.assert(fc.property(fc.constantFrom(...files), fc.nat(4000), fc.nat(255), check), { seed: 1, numRuns: 300 });
  });
});

describe('kernel descriptors', () => {
  it.each([
    ['gfx700', '', 0x00ac0104],
    ['gfx802', '', 0x00ac02c4],
    ['gfx900', '', 0x00ac0104],
    ['gfx1030', '', 0xe0ac0002],
    ['gfx1030', '+wavefrontsize64,+cumode', 0xc0ac0004],
  ])('packs and unpacks one for %s %s', (processor, attributes, rsrc1) => {
    const target = createGpu({ processor, attributes });
    const [first, second] = [new Uint8Array(64), new Uint8Array(64)];
    packKernelDescriptor(target, { nextFreeVgpr: 17, nextFreeSgpr: 30, userSgprDispatchPtr: 1 }, first);
    expect(loadNumber(first, 48, 4)).toBe(rsrc1);
    packKernelDescriptor(target, unpackKernelDescriptor(target, first), second);
    expect(second).toEqual(first);
  });
});

it('keeps any metadata through YAML and MessagePack', () => {
  const text = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.string({ unit: 'binary-ascii' }),
    fc.constantFrom('n', '010', '~', 'null'),
  );
  const { document } = fc.letrec((tie) => ({
    document: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.integer(),
      fc.bigInt({ min: 2n ** 53n, max: 2n ** 64n - 1n }),
      fc.boolean(),
      fc.array(tie('document'), { maxLength: 20 }),
      fc.dictionary(fc.constantFrom('.a', 'b.c', '7', '11274'), tie('document'), { noNullPrototype: true }),
    ),
  }));
  const check = (value) => {
    const yaml = printYaml({ value }, 16);
    expect(parseYaml(yaml, new SourceFile('', yaml).at(0)).document).toEqual({ value });
    expect(unpackDocument(packDocument(value))).toEqual(value);
  };
  fc.assert(fc.property(document, check), { seed: 1, numRuns: 200 });
});
