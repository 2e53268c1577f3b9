// Edits .td files in a scratch copy of the workspace, and follows the edit through nx.
import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const MINUTES = 60_000;
let copy: string;

beforeAll(() => {
  copy = mkdtempSync(join(tmpdir(), 'edit loop '));
  const files = ['package.json', 'package-lock.json', 'nx.json', 'tsconfig.base.json', 'tsconfig.json', '.gitignore'];
  for (const path of [...files, 'packages', 'tablegen', 'tools']) {
    cpSync(path, join(copy, path), { recursive: true, filter: (from) => !/\/(dist|generated)$/.test(from) });
  }
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
});

afterAll(() => rmSync(copy, { recursive: true, force: true }));

function run(command: string, args: string[], input = '') {
  // The nx that runs this test tells its children where its own workspace is.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(NX_|FORCE_COLOR)/.test(name)));
  const { status, stdout, stderr } = spawnSync(command, args, {
    cwd: copy,
    env: { ...env, NO_COLOR: '1' },
    input,
    encoding: 'utf8',
  });
  return { status, output: stdout + stderr };
}

const nx = (...args: string[]) => run(join(copy, 'node_modules/.bin/nx'), [...args, '--output-style=static']);
const wavesmith = (args: string[], input: string) =>
  run(process.execPath, ['packages/cli/dist/wavesmith.cjs', ...args], input);
const regenerated = ({ output }: { output: string }) => /nx run amdgpu:regenerate\s*$/m.test(output);

it(
  'regenerates for `nx test backend` only after a .td edit, and fails when the edit breaks behaviour',
  () => {
    const test = () => nx('test', 'backend', '--testNamePattern=selection/integers');
    const first = test();
    expect(first).toMatchObject({ status: 0 });
    expect(regenerated(first)).toBe(true);

    appendFileSync(join(copy, 'packages/amdgpu/src/pipeline.ts'), '// Only TypeScript changed.\n');
    const second = test();
    expect(second).toMatchObject({ status: 0 });
    expect(regenerated(second)).toBe(false);

    const path = join(copy, 'tablegen/amdgpu/patterns/Integers.td');
    const original = readFileSync(path, 'utf8');
    writeFileSync(path, original.replace('V_XOR_B32_e64', 'V_OR_B32_e64'));
    const third = test();
    writeFileSync(path, original);
    expect(regenerated(third)).toBe(true);
    expect(third).toMatchObject({ status: 1, output: expect.stringContaining('v_xor_b32') });
  },
  5 * MINUTES,
);

it(
  'selects, prints and encodes an instruction that only a .td file knows',
  () => {
    appendFileSync(
      join(copy, 'tablegen/amdgpu/patterns/Patterns.td'),
      `defm V_AVERAGE_U32 : Row<VOP3<I32_I32_I32>, [_____, _____, _____, _____, 0x17f]>;
     def : Pat<(srl (add i32:$a, $b), 1), (V_AVERAGE_U32_e64 $a, $b)>;`,
    );
    expect(nx('run', 'cli:build')).toMatchObject({ status: 0 });
    const ir = 'define i32 @f(i32 %a, i32 %b) {\n %sum = add i32 %a, %b\n %half = lshr i32 %sum, 1\n ret i32 %half\n}';
    const compile = (processor: string, ...flags: string[]) =>
      wavesmith(['llc', '-mtriple=amdgcn-amd-amdhsa', `-mcpu=${processor}`, ...flags], ir);

    expect(compile('gfx1010').output).toContain('v_average_u32 v0, v0, v1');
    expect(compile('gfx900').output).not.toContain('v_average_u32');
    expect(compile('gfx1010', '-filetype=obj', '-o', 'f.o')).toMatchObject({ status: 0 });
    // The VOP3 prefix 110101, the opcode and v0; then v0 and v1 as sources.
    const encoding = Buffer.from(Uint32Array.of((0b110101 << 26) | (0x17f << 16), 256 | (257 << 9)).buffer);
    expect(readFileSync(join(copy, 'f.o')).includes(encoding)).toBe(true);
  },
  5 * MINUTES,
);

it(
  'compiles for a GPU that only a .td file knows, with its own set of features',
  () => {
    appendFileSync(
      join(copy, 'tablegen/amdgpu/Processors.td'),
      `def : Gpu<"gfx1015", [10, 1, 5], 0x7f,
                 !listremove(GFX10_1Chip, [FeatureVMEMtoScalarWriteHazard]) # GFX10DotProducts>;\n`,
    );
    expect(nx('run', 'cli:build')).toMatchObject({ status: 0 });
    const dot = 'v_dot2_f32_f16 v0, v1, v2, v3';
    expect(wavesmith(['mc', '-mcpu=gfx1010'], dot).status).toBe(1);
    expect(wavesmith(['mc', '-mcpu=gfx1015'], dot).status).toBe(0);

    const mir = `---
name: f
body: |
  bb.0:
    DS_WRITE_B32_gfx9 $vgpr0, $vgpr1, 0, 0, implicit $exec
    $exec_lo = S_MOV_B32 -1
    S_ENDPGM 0
...
`;
    const separate = (processor: string) =>
      wavesmith(['llc', '-x=mir', '-mtriple=amdgcn', `-mcpu=${processor}`, '-run-pass=post-RA-hazard-rec'], mir).output;
    expect(separate('gfx1010')).toContain('S_WAITCNT_DEPCTR');
    expect(separate('gfx1015')).toMatch(/DS_WRITE_B32_gfx9.*\n.*S_MOV_B32/);
  },
  5 * MINUTES,
);
