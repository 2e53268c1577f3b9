import { Scanner } from '@wavesmith/mc';
import { parseMir } from '@wavesmith/mir/parse/module';
import { SourceFile } from '@wavesmith/support';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { codecFor } from '../codec';
import { hazards } from '../generated/hazards';
import { createGpu } from '../gpu';
import { gpuDialect } from '../mir-dialect';
import { OpenHazards } from './open-hazards';
import { rulesFor } from './rules';

function brokenRules(instructions, state) {
  return instructions.flatMap((instruction) => {
    const violation = state.check(instruction);
    state.advance(instruction);
    return violation?.hazard.name ?? [];
  });
}

it('has, for every hazard, a text test that breaks that rule and one that breaks none', () => {
  const outcomes = new Map();
  for (const file of ['gfx600', 'gfx900', 'gfx1010', 'gfx1100', 'gfx1100-wave64']) {
    const [processor, isWave64] = file.split('-');
    const gpu = createGpu({ processor, attributes: isWave64 ? '+wavefrontsize64' : '' });
    const text = readFileSync(join(__dirname, `../../../test-suite/tests/hazards/${file}.mir`), 'utf8');
    for (const { name, blocks } of parseMir(new SourceFile(file, text), gpuDialect, () => gpu).functions) {
      const state = new OpenHazards(gpu, new Set(rulesFor(gpu).hazards));
      outcomes.set(
        name,
        brokenRules(
          blocks.flatMap((block) => block.instructions),
          state,
        ),
      );
    }
  }
  const names = hazards(createGpu(), {}, {}, {}).map(({ name }) => name);
  expect(names.map((name) => [outcomes.get(name), outcomes.get(`${name}_near_miss`)])).toEqual(
    names.map((name) => [[name], []]),
  );
});

it('knows the implicit registers of instructions that list none, and leaves precautions out unless asked', () => {
  const gpu = createGpu({ processor: 'gfx900' });
  const parse = (line) => codecFor(gpu).parse(new Scanner(new SourceFile('', line), { comment: ';', separator: '\n' }));
  const lines = [
    'v_cmpx_eq_u32 vcc, v0, v1',
    'global_load_dword v0, v[0:1], off',
    's_nop 7',
    's_load_dword s0, s[0:1], 0',
    's_load_dword s4, s[2:3], 0',
  ];
  expect(brokenRules(lines.map(parse), new OpenHazards(gpu))).toEqual(['VectorWriteToMemory']);
});
