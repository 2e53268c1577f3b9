// `wavesmith generate` on a small target in a scratch folder, and the code that it writes, running.
import { InstructionFlag } from '@wavesmith/machine';
import { FeatureSet } from '@wavesmith/machine/description/features';
import { fail } from '@wavesmith/support';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { command } from '../commands/generate';
import { nodeHost } from '../node-host';
import { watch } from './watch';

const ROOT = join(__dirname, '../../../..');
const manualExample = (language) =>
  new RegExp(`\`\`\`${language}\\r?\\n([^]*?)\`\`\``).exec(readFileSync(join(ROOT, 'docs/generator.md'), 'utf8'))[1];
const TOY = manualExample('tablegen');

let folder;
let messages;
const host = { ...nodeHost, writeError: (text) => (messages += text) };
const inFolder = (...parts) => join(folder, ...parts);
const load = (name) => jest.requireActual<never>(inFolder('out', name));

function run(description, ...flags) {
  messages = '';
  writeFileSync(inFolder('Toy.td'), description);
  return command([inFolder('Toy.td'), '-I', join(ROOT, 'tablegen'), '--out', inFolder('out'), ...flags], host);
}

function runEmitter(source) {
  writeFileSync(inFolder('mine.ts'), source);
  return run(TOY, '--emitter', inFolder('mine.ts'));
}

beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'wavesmith generate '))));
afterEach(() => rmSync(folder, { recursive: true }));

describe('the generated code', () => {
  it('describes instructions', async () => {
    expect(await run(TOY)).toBe(0);
    const [{ instructions }, { Opcode }, { OperandName }, { Reg }] = [
      'instructions',
      'opcodes',
      'operands',
      'registers',
    ].map(load);
    const { operands, ...descriptor } = instructions.get(Opcode.LOAD);
    expect(descriptor).toMatchObject({ name: 'LOAD', size: 4, outputCount: 1, flags: InstructionFlag.mayLoad });
    expect(operands.map((it) => [it.name, it.registerClass?.name, it.takesImmediate])).toEqual([
      ['dst', 'GPR', false],
      ['base', 'GPR', false],
      ['offset', undefined, true],
    ]);
    expect(instructions.operandIndex(Opcode.LOAD, OperandName.offset)).toBe(2);
    expect(instructions.get(Opcode.MUL).operands[1].registerClass.contains(Reg.R7)).toBe(true);
  });

  it('answers queries', async () => {
    await run(`${TOY}
      def Shift : Operand<i32> { int Width = -5; }
      class Unit; def Adder : Unit;
      def SUB : Arithmetic { Instruction Opposite = ADD; string Note = "it's \\\\ \\"*/\\n"; Unit Runs = Adder; }
      def opposite : InstructionField<"Opposite">;
      def noteOf : InstructionField<"Note">;
      def unitOf : InstructionField<"Runs">;
      def widthOf : OperandField<"Width">;
      def faster : InstructionMap<[[MUL, ADD], [ADD, ADD]]>;`);
    const [queries, { Opcode }, { OperandType }] = ['queries', 'opcodes', 'operands'].map(load);
    const ask = (name) => [Opcode.ADD, Opcode.MUL, Opcode.SUB, Opcode.LOAD].map(queries[name]);
    expect(ask('isArithmetic')).toEqual([true, true, true, false]);
    expect(ask('isSlow')).toEqual([false, true, false, true]);
    expect(ask('opposite')).toEqual([undefined, undefined, Opcode.ADD, undefined]);
    expect(ask('faster')).toEqual([Opcode.ADD, Opcode.ADD, undefined, undefined]);
    expect(ask('noteOf')).toEqual(['', '', 'it\'s \\ "*/\n', '']);
    expect(ask('unitOf')).toEqual(['', '', 'Adder', '']);
    expect([OperandType.Shift, OperandType.GPR].map(queries.widthOf)).toEqual([-5, 0]);
  });

  it('prices instructions by the features of the processor', async () => {
    await run(`${TOY}
      def FeatureTurbo : SubtargetFeature<"turbo", "", [FeatureMultiply]>;
      def IsPlain : Predicate<(not (any_of HasMultiply, (all_of FeatureTurbo)))>;
      def Quick : SchedWrite; def Slow : SchedWrite; def Core : ProcResource;
      def : InstRW<[Quick], (instrs isArithmetic)>;
      def : InstRW<[Slow], (instrs (instregex "M"), LOAD)>;
      def : WriteRes<Quick, Core, 1>;
      def : WriteRes<Slow, Core, 3>;
      def : WriteRes<Slow, Core, 9>, Requires<[IsPlain]>;`);
    const [{ features, predicates }, { costsFor }, { Opcode }] = ['features', 'schedule', 'opcodes'].map(load);
    const latencies = (attributes) => {
      const chosen = new FeatureSet(features, []);
      chosen.apply(attributes);
      const costOf = costsFor({ satisfies: (predicate) => predicates[predicate].holds(chosen) });
      return [Opcode.ADD, Opcode.MUL, Opcode.LOAD, Opcode.COPY].map((opcode) => costOf(opcode)?.latency);
    };
    expect(latencies('')).toEqual([1, 9, 9, undefined]);
    expect(latencies('+turbo')).toEqual([1, 3, 3, undefined]);
  });

  it('takes any text for a name', async () => {
    await run(`${TOY} def "it's */ odd" : Arithmetic; def "7" : Arithmetic;`);
    const [{ instructions }, { Opcode }] = ['instructions', 'opcodes'].map(load);
    expect([Opcode["it's */ odd"], Opcode._7].map((it) => instructions.get(it).name)).toEqual(["it's */ odd", '7']);
  });
});

describe('the output folder', () => {
  const inodes = () => new Map(readdirSync(inFolder('out')).map((name) => [name, statSync(inFolder('out', name)).ino]));

  it('has only the files that change written', async () => {
    await run(TOY);
    const before = inodes();
    await run(TOY.replace('let mayLoad', 'let mayStore'));
    expect([...inodes()].filter(([name, inode]) => before.get(name) !== inode).map(([name]) => name)).toEqual([
      'instructions.ts',
    ]);
  });

  it('is the same for a description with a byte-order mark and CRLF', async () => {
    await run(TOY);
    await run(`\ufeff${TOY.replaceAll('\n', '\r\n').trimEnd()}`);
    expect(messages).toMatch(/^\d+ files unchanged\n$/m);
  });

  it('loses stale files, and keeps those written by hand', async () => {
    await runEmitter(manualExample('ts'));
    writeFileSync(inFolder('out', 'notes.ts'), '// mine');
    await run(TOY);
    expect(messages).toContain('removed loads.ts');
    expect(['loads.ts', 'notes.ts'].map((name) => existsSync(inFolder('out', name)))).toEqual([false, true]);

    writeFileSync(inFolder('out', 'opcodes.ts'), '// mine');
    expect(await run(TOY)).toBe(1);
    expect(readFileSync(inFolder('out', 'opcodes.ts'), 'utf8')).toBe('// mine');
  });

  it('stays as it was after a mistake', async () => {
    await run(TOY);
    const before = inodes();
    expect(await run(`${TOY} def R9 : Register<"r9">; def BAD : Instruction;`)).toBe(1);
    expect(messages).toMatch(/Toy\.td:\d+:\d+: error: 'BAD' needs/);
    expect(inodes()).toEqual(before);
  });
});

describe("a user's emitter", () => {
  it('runs as the manual shows', async () => {
    expect(await runEmitter(manualExample('ts'))).toBe(0);
    expect(load('loads').loads).toEqual([load('opcodes').Opcode.LOAD]);
  });

  it.each([
    ['export default {\n  name: ;', /mine\.ts:2:9: error: Unexpected ";"/],
    ['export const emitter = 1;', /has to export an emitter by default/],
    ['throw new Error("no luck");', /failed to load: Error: no luck/],
    ['export default { name: "m", emit() { return null.x; } };', /the emitter 'm' failed: TypeError/],
    ['export default { name: "m", emit: () => [{ fileName: "a.ts" }] };', /the emitter 'm' failed/],
  ])('%j gets an error', async (source, message) => {
    expect(await runEmitter(source)).toBe(1);
    expect(messages).toMatch(message);
  });
});

it('watches through a mistake, and for a file that is not there yet', async () => {
  messages = '';
  const path = inFolder('part.td');
  const steps = [() => fail('no part'), () => 'read the part', () => JSON.parse('the end')];
  const job = (onRead) => {
    onRead(path);
    writeFileSync(path, '.'.repeat(steps.length));
    return steps.shift()();
  };
  await expect(watch(job, host)).rejects.toThrow('the end');
  expect(messages).toMatch(/^error: no part\nwatching for changes\nread the part \(\d+ ms\)\nwatching for changes\n$/);
});
