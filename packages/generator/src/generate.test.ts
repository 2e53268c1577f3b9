import { SourceFile } from '@wavesmith/support';
import { evaluate } from '@wavesmith/tablegen';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generate, TargetModel } from '.';

const PRELUDE = `include "core/Target.td"
foreach n = 0...7 in def R#n : Register<"r"#n>;
class Set<dag members> : RegisterClass<"", [i32], 32, members>;
def GPR : Set<(sequence "R%u", 0, 7)>;
def low : SubRegIndex<32>; def high : SubRegIndex<32, 32>;
class Op<dag o, dag i, string c = ""> : Instruction { let OutOperandList = o; let InOperandList = i; let Constraints = c; }
def ADD : Op<(outs GPR:$d), (ins GPR:$a, GPR:$b)>;
def FeatureFast : SubtargetFeature<"fast", "">;
`;
/** The line on which a test's own text starts. */
const LINE = PRELUDE.split('\n').length;

function records(text, prelude = PRELUDE) {
  return evaluate(new SourceFile('toy.td', prelude + text), {
    includePaths: [join(__dirname, '../../../tablegen')],
    readFile: (path) => (existsSync(path) ? readFileSync(path) : undefined),
  });
}

function errorsOf(text, emitters?) {
  try {
    generate(records(text), emitters);
    return [];
  } catch (error) {
    if (!error.diagnostics) throw error;
    return error.message.split('\n').filter((line) => / (error|note): |^error: /.test(line));
  }
}

describe('sets of registers', () => {
  it.each([
    ['(add R3, GPR)', '3 0 1 2 4 5 6 7'],
    ['(add R2, [R1, R2])', '2 1'],
    ['(sub GPR, R0, (add R2, R7))', '1 3 4 5 6'],
    ['(and (add R5, R1), (trunc GPR, 4))', '1'],
    ['(shl GPR, 6)', '6 7'],
    ['(rotl (trunc GPR, 4), 1)', '1 2 3 0'],
    ['(rotr (trunc GPR, 4), 5)', '3 0 1 2'],
    ['(decimate GPR, 3)', '0 3 6'],
    ['(interleave (add R0, R1, R2), (add R7))', '0 7 1 2'],
    ['(sequence "R%u", 7, 2, 2)', '7 5 3'],
  ])('%s has %s', (set, numbers) => {
    const { classes } = new TargetModel(records(`def C : Set<${set}>;`)).registerFile;
    const { members } = classes.all.find(({ name }) => name === 'C');
    expect(members.map(({ name }) => name.slice(1)).join(' ')).toBe(numbers);
  });
});

it("takes an encoding that has unset bits, as in LLVM's descriptions", () => {
  const prelude = 'class Register { bits<4> HWEncoding; list<Register> SubRegs = []; list<int> SubRegIndices = []; }';
  const { registers } = new TargetModel(records('def R : Register { let HWEncoding{2-1} = 3; }', prelude)).registerFile;
  expect(registers[0].encoding).toBe(6);
});

describe('operands', () => {
  const operandsOf = (text) =>
    new TargetModel(records(text)).instructions.all.find(({ name }) => name === 'X').operands;

  it('ties the input to the output, whichever is named first', () => {
    const operands = operandsOf('def X : Op<(outs GPR:$d, GPR:$e), (ins GPR:$a), "@earlyclobber $d, $e = $a">;');
    expect(operands.map(({ tiedTo, isEarlyClobber }) => [tiedTo, isEarlyClobber])).toEqual([
      [-1, true],
      [-1, false],
      [1, false],
    ]);
  });

  it('splits a compound operand', () => {
    const operands = operandsOf(`
      def Address : Operand<i32> { dag MIOperandInfo = (ops GPR:$base, i32imm:$offset); }
      def X : Op<(outs GPR:$d), (ins Address:$at), "$at.base = $d">;`);
    expect(operands.map(({ name, type, tiedTo }) => `${name} ${type.name} ${tiedTo}`)).toEqual([
      'd GPR -1',
      'at GPR 0',
      'at.offset i32imm -1',
    ]);
  });
});

describe('a mistake in a description', () => {
  it.each([
    ['def X : Instruction;', "'X' needs (outs …) for its OutOperandList"],
    ['def X : Op<(outs), (outs)>;', "'X' needs (ins …) for its InOperandList"],
    ['def X : Op<(outs i32:$d), (ins)>;', "'X' has i32 for an operand"],
    ['def X : Op<(outs GPR), (ins)>;', "'X' has an operand of type 'GPR' with no $name"],
    ['def X : Op<(outs GPR:$d), (ins GPR:$d)>;', "'X' has two operands named $d"],
    ['def X : Op<(outs GPR:$dst), (ins GPR:$src), "$scr0 = $dst">;', "'X' constrains $scr0, which it does not have"],
    ['def X : Op<(outs GPR:$dst), (ins GPR:$src), "$src0 = $dst">;', "did you mean 'src'?"],
    ['def X : Op<(outs GPR:$d), (ins GPR:$a), "a = d">;', "'X' has the constraint 'a = d'"],
    ['def X : Op<(outs), (ins GPR:$a, GPR:$b), "$a = $b">;', 'a tie joins an input and an output'],
    ['def X : Op<(outs GPR:$d), (ins GPR:$a, GPR:$b), "$a = $d, $b = $d">;', 'one of them is tied already'],
    ['def X : Op<(outs), !dag(ins, !listsplat(GPR, 129), !foreach(n, !range(129), "a"#n))>;', 'more than 128 operands'],
    ['def C : Set<(sequence "R%u", 0, 1000000000000)>;', "there is no register 'R8'"],
    ['def C : Set<(sequence "R0", 0, 9)>;', 'names one register again and again'],
    ['def C : Set<(add ADD)>;', 'ADD is not a set of registers'],
    ['def C : Set<(decimate GPR, 0)>;', "'decimate' takes a set and a number from 1 up"],
    ['def C : Set<(outs GPR)>;', "'outs' is not an operation on sets"],
    ['def C : Set<(add C)>;', "'C' contains itself"],
    ['def C : RegisterClass<"", [], 32, (add R0)>;', "'C' needs at least one value type"],
    ['def W : RegisterWithSubRegs<"w", [R0, R1]>;', "'W' has 2 SubRegs and 0 SubRegIndices"],
    ['def Pairs : RegisterTuples<[low, high], [(add R0, R2), (add R1, R3)], ["a"]>;', '2 tuples and only 1 names'],
    [
      'foreach n = [1, 2] in def : RegisterTuples<[low, high], [(add R0), (add R1)]>;',
      "two registers are named 'R0_R1'",
    ],
    ['def Quick : SubtargetFeature<"fast", "">;', "two features are named 'fast'"],
    ['def Fast : SubtargetFeature<"quick", "">;', "two members of Feature are named 'Fast'"],
    ['def : Processor<"a", [], ["b"]>; def : Processor<"b", []>;', "two processors are named 'b'"],
    ['def P : Predicate<(all_of ADD)>;', 'ADD is neither a feature nor a predicate'],
    ['def P : Predicate<(add FeatureFast)>;', "this has 'add'"],
    ['def P : Predicate<(not FeatureFast, FeatureFast)>;', "'not' takes one condition"],
    ['def delete : InstructionSet<[ADD]>;', "'delete' cannot be the name of a TypeScript function"],
    ['def q : InstructionField<"Uses">;', "'Uses' has the type list<Register>"],
    ['def q : InstructionField<"maiLoad">;', "no instruction has a field 'maiLoad'; did you mean 'mayLoad'?"],
    ['def q : InstructionMap<[[ADD]]>;', 'each entry is a pair'],
    ['def q : InstructionMap<[[ADD, COPY], [ADD, PHI]]>;', "'ADD' is mapped to both 'COPY' and 'PHI'"],
    ['def : InstRW<[], (instregex "MUL")>;', 'no instruction\'s name starts with a match of "MUL"'],
    ['def : InstRW<[], (instregex "(")>;', 'is no regular expression'],
    ['def : InstRW<[], (instrs R0)>;', "'R0' is not an instruction"],
  ])('%s is blamed on its line', (text, message) => {
    const [first] = errorsOf(text);
    expect(first).toContain(message);
    expect(first).toMatch(new RegExp(`^toy.td:${LINE}:\\d+: error: `));
  });

  it('is blamed on the defm, with notes for the field and the def', () => {
    const lines = errorsOf(`multiclass M {
      def _a : Op<(outs), (ins)> {
        let Constraints = "$x = $y"; } }
      defm X : M;`);
    expect(lines.map((line) => /:(\d+):\d+: (\w+)/.exec(line).slice(1).join(' '))).toEqual([
      `${LINE + 3} error`,
      `${LINE + 2} note`,
      `${LINE + 1} note`,
    ]);
  });

  it('does not hide the next, and is reported once however many emitters meet it', () => {
    const lines = errorsOf('def X : Instruction;\ndef Y : Instruction;\ndef P : Predicate<(not)>;');
    expect(lines.filter((line) => line.includes('error'))).toHaveLength(3);
  });
});

describe('generate', () => {
  const writing = (fileName) => ({
    name: 'mine',
    emit: () => [{ fileName, summary: '', sources: [], statements: [] }],
  });

  it('says which emitters do not apply', () => {
    const { files, skipped } = generate(records('def A;', ''));
    expect(files.size).toBe(0);
    expect(skipped).toContainEqual({ emitter: 'opcodes', reason: "the description has no class 'Instruction'" });
  });

  it('names the source in each file', () => {
    expect(generate(records('')).files.get('opcodes.ts')).toContain('// Source: toy.td\n');
  });

  it('keeps an emitter inside the folder and off the files of others', () => {
    expect(errorsOf('', [writing('../a.ts')])[0]).toContain('has no folder');
    expect(errorsOf('', [writing('a.ts'), writing('a.ts')])[0]).toContain('as another does');
  });
});
