import { AccessFlag } from '@wavesmith/machine';
import { printMir } from '@wavesmith/mir';
import { parseMir } from '@wavesmith/mir/parse/module';
import { DiagnosticError, SourceFile } from '@wavesmith/support';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createGpu } from './gpu';
import { gpuDialect } from './mir-dialect';

const gpu = createGpu({ processor: 'gfx900' });
const parse = (text: string) => parseMir(new SourceFile('test.mir', text), gpuDialect, () => gpu);
const reprint = (text: string) => printMir(parse(text), gpuDialect);
const withBody = (body: string, header = '') =>
  `name: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n${body.replace(/^/gm, '  ')}\n${header}`;

const tests = join(__dirname, '../../test-suite/tests/mir');
const sample = readFileSync(join(tests, 'whole-format.mir'), 'utf8');

describe('reading MIR', () => {
  it.each([
    ['S_NOPP 0', "5:3: error: unknown instruction 'S_NOPP'; did you mean 'S_NOP'?"],
    ['$vgrp0 = IMPLICIT_DEF', "5:3: error: unknown register '$vgrp0'"],
    ['%0:vgpr32 = IMPLICIT_DEF', "5:6: error: unknown register class 'vgpr32'; did you mean 'vgpr_32'?"],
    ['%0 = IMPLICIT_DEF', "5:3: error: '%0' is never given a register class"],
    ['%0:vgpr_32 = COPY %0:sreg_32', "5:24: error: the register already has the class 'vgpr_32'"],
    ['%0:_(s32) = G_CONSTANT i32 0', '5:6: error: generic registers'],
    ['liveins: %sgpr0', "5:12: error: '%sgpr0' is how LLVM 6 and earlier spelled"],
    ['$vgpr0 = V_MOV_B32_e32 0', "5:3: error: V_MOV_B32_e32 needs the operand 'implicit $exec'"],
    ['S_BRANCH %bb.1', "5:12: error: there is no block 'bb.1'"],
    ['bb.0:', "5:3: error: 'bb.0' is defined twice"],
    ['S_NOP 0 0', "5:11: error: expected ','"],
    ['S_NOP 18446744073709551616', '5:9: error: an immediate has at most 64 bits'],
    ['$sgpr0 = S_MOV_B32 %stack.0', "5:22: error: '%stack.0' is not declared"],
    ['S_NOP 0 :: (load)', "5:19: error: expected a type, such as '(s32)'"],
    ['BUNDLE {\nS_NOP 0', "5:10: error: this bundle has no '}'"],
  ])('locates the mistake in %j', (body, message) => {
    expect(() => parse(withBody(body))).toThrow(`test.mir:${message}`);
  });

  it.each([
    ['frameInfo:\n  hasCall: true', "7:3: error: unknown key 'hasCall'; did you mean 'hasCalls'?"],
    ['machineFunctionInfo:\n  ldsSize: big', '7:12: error: expected an integer'],
    ['noVRegs: true', "6:10: error: 'noVRegs' is true, but the function has virtual registers"],
    ['stack: [', 'error: bad YAML'],
  ])('locates the mistake in the field %j', (header, message) => {
    expect(() => parse(withBody('%0:vgpr_32 = IMPLICIT_DEF', header))).toThrow(message);
  });

  it('locates a mistake in the embedded IR', () => {
    expect(() => parse('# text\n--- |\n  @g = global i32 zero\n...\n')).toThrow('test.mir:3:19: error:');
  });

  it('takes the address space of a memory operand from its base', () => {
    const store = parse(sample).functions[0].blocks[0].instructions.find(({ accesses }) => accesses.length > 0)!;
    expect(store.accesses).toMatchObject([
      { flags: AccessFlag.Volatile | AccessFlag.Store, size: 4, addressSpace: 1, ordering: 'release', offset: 4 },
      { flags: AccessFlag.Store, addressSpace: 5, base: '%stack.1' },
    ]);
  });

  it('prints what it reads back unchanged', () => {
    const printed = reprint(sample.replaceAll('%pair', '%99'));
    expect(reprint(printed)).toBe(printed);
  });

  it.each([
    ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
    ['no final newline', (text: string) => text.replace(/\n\.\.\.\n$/, '')],
    ['tabs', (text: string) => text.replaceAll(', implicit ', ',\timplicit\t').replaceAll('  - {', '\t- {')],
    ['comments that are not ASCII', (text: string) => text.replace('a comment', 'größer ≥ 😀')],
  ])('gives the same result with %s', (_, vary) => {
    expect(reprint(vary(sample))).toBe(reprint(sample));
  });

  it('answers any damage with a diagnostic or a function that it can print', () => {
    const tokens = sample.replace(/^#.*\n/gm, '').split(/(?<=[^\w$%])/);
    const position = fc.nat(tokens.length - 1);
    const property = fc.property(position, fc.option(position), (target, replacement) => {
      try {
        reprint(tokens.with(target, replacement === null ? '' : tokens[replacement]).join(''));
      } catch (error) {
        if (!(error instanceof DiagnosticError)) throw error;
        expect(error.diagnostics[0].location).toBeDefined();
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('the verifier', () => {
  const compare = 'S_CMP_EQ_U32 0, 0, implicit-def $scc';
  it.each([
    ['S_NOP', 'S_NOP takes 1 operands (simm16), not 0'],
    ['$vgpr0 = S_MOV_B32 0', 'operand 0 ($sdst) must be in the class sreg_32'],
    ['%0:vreg_64 = V_MOV_B32_e32 0, implicit $exec', 'has the class vreg_64, but must be in vgpr_32'],
    ['$sgpr0 = S_MOV_B32 undef %0.sub1:vreg_64', 'is a part of a vreg_64 that is not in the class sreg_32'],
    ['$vgpr0 = COPY undef %0.sub2:vreg_64', 'has the class vreg_64, which has no part sub2'],
    ['$vgpr0 = V_AND_B32_e32 0, 0, implicit $exec', 'operand 2 ($src1) must be a register'],
    ['$sgpr0 = S_ADDK_I32 undef $sgpr1, 0, implicit-def $scc', 'must be the register of operand 0'],
    ['$vgpr0 = V_AND_B32_e64 undef $sgpr0, undef $sgpr1, implicit $exec', 'no room for the scalar register in $src1'],
    ['$vgpr0 = V_AND_B32_e64 1000, undef $vgpr0, implicit $exec', '$src0 takes no literal on gfx900'],
    ['$sgpr0 = S_MUL_I32 1000, 2000', 'only one literal'],
    ['S_ENDPGM 0\nS_NOP 0', 'only terminators may follow the terminator S_ENDPGM'],
    ['S_BRANCH 4', 'must be a block'],
    ['successors:\nS_BRANCH %bb.0', 'bb.0 is not among the successors'],
    ['successors: %bb.0, %bb.1\nS_BRANCH %bb.1\nbb.1:', 'nothing leads to the successor bb.0'],
    [`${compare}\nS_CBRANCH_SCC0 %bb.0, implicit $scc`, 'control falls off the end of the function'],
    ['bb.1:\n%0:sreg_32 = PHI', 'the PHI has no value for the predecessor bb.0'],
    ['bb.1:\nS_NOP 0\n%0:sreg_32 = PHI undef %0, %bb.0', 'a PHI must stand at the start of its block'],
    ['S_NOP 0, implicit %0:sreg_32', 'is never written'],
    [
      `${compare}\nS_CBRANCH_SCC0 %bb.2, implicit $scc\nbb.1:\n%0:sreg_32 = S_MOV_B32 0\nbb.2:\nS_NOP 0, implicit %0`,
      'is not written on every path that leads here',
    ],
    ['%0:sreg_32 = S_MOV_B32 0\nS_NOP 0, implicit killed %0\nS_NOP 0, implicit %0', 'is read after it was killed'],
    ['$sgpr0 = S_MOV_B32 $sgpr1', '$sgpr1 is read, but is not live here'],
    [
      'liveins: $vgpr0\n$sgpr30_sgpr31 = SI_CALL 0, 0, csr_amdgpu\n$vgpr1 = COPY $vgpr0',
      '$vgpr0 is read, but is not live',
    ],
  ])('refuses %j', (body, message) => {
    expect(() => parse(withBody(body))).toThrow(message);
  });

  it.each([
    '$vgpr0 = V_AND_B32_e64 undef $sgpr0, undef $sgpr0, implicit $exec',
    '$sgpr0 = S_MUL_I32 1000, 1000',
    '$sgpr0 = S_MOV_B32 $m0',
    'liveins: $vgpr40\n$sgpr30_sgpr31 = SI_CALL 0, 0, csr_amdgpu\n$vgpr1 = COPY $vgpr40',
  ])('accepts %j', (body) => {
    expect(parse(withBody(body)).functions).toHaveLength(1);
  });
});
