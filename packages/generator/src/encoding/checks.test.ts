import { SourceFile } from '@wavesmith/support';
import { evaluate } from '@wavesmith/tablegen';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodingEmitters } from '.';
import { generate } from '../generate';

const PRELUDE = `include "core/Target.td"
include "core/Encoding.td"
foreach n = 0...7 in def R#n : Register<"r"#n>;
def GPR : RegisterClass<"", [i32], 32, (sequence "R%u", 0, 7)>;
def FeatureNew : SubtargetFeature<"new", "">;
def FeatureMode : SubtargetFeature<"mode", "">;
def : Processor<"old", []>; def : Processor<"new", [FeatureNew]>;
def isNew : Predicate<(all_of FeatureNew)>; def isOld : Predicate<(not isNew)>; def inMode : Predicate<(all_of FeatureMode)>;
class Op<dag i> : Instruction { let OutOperandList = (outs GPR:$d); let InOperandList = i; }
def ADD : Op<(ins GPR:$a, GPR:$b)>; def SUB : Op<(ins GPR:$a, GPR:$b)>; def NOT : Op<(ins GPR:$a)>;
class Layout : Format<2> { bits<4> op; bits<3> d; bits<3> a; bits<3> b; let Inst{15-0} = {0b100, op, d, a, b}; }
def F : Layout;
def : Encoding<ADD, F, 1, [], "add $d, $a, $b">;
`;
/** The line on which a test's own text starts. */
const LINE = PRELUDE.split('\n').length;

function errorsOf(text) {
  const records = evaluate(new SourceFile('toy.td', PRELUDE + text), {
    includePaths: [join(__dirname, '../../../../tablegen')],
    readFile: (path) => (existsSync(path) ? readFileSync(path) : undefined),
  });
  try {
    generate(records, encodingEmitters);
    return [];
  } catch (error) {
    if (!error.diagnostics) throw error;
    return error.message.split('\n').filter((line) => / (error|note): /.test(line));
  }
}

const sub = (op, predicates = '', body = ';') =>
  `def : Encoding<SUB, F, ${op}, [${predicates}], "sub $d, $a, $b">${body}`;
const not = (op, predicates = '', body = ';') => `def : Encoding<NOT, F, ${op}, [${predicates}], "not $d, $a">${body}`;
const subIn = (layout) => `def G : Layout { ${layout} } def : Encoding<SUB, G, 2, [], "sub $d, $a, $b">;`;
const subAs = (text) => `def : Encoding<SUB, F, 2, [], "${text}">;`;

it.each([
  [sub(1), "on old, the bits of 'SUB' overlap those of 'ADD'"],
  [sub(1, 'isNew'), "on new, the bits of 'SUB' overlap those of 'ADD'"],
  [sub(1, 'inMode'), "the bits of 'SUB' overlap"],
  [not(1), "the bits of 'NOT' overlap those of 'ADD'"],
  [subIn('let Inst{15-9} = {op, 0b001};').replace(', 2,', ', 8,'), "the bits of 'SUB' overlap those of 'ADD'"],
  [sub(16), "has the opcode 16, which 'F' cannot hold"],
  [subIn('let Inst{2-0} = 0;'), "leaves $b out: 'G' has no field for it"],
  [subIn('let Inst{2} = 0;'), "leaves out bit 2 of $b: 'G' does not place it"],
  [subIn('let Inst{16} = 0;'), "'G' has 2 bytes, but sets bit 16"],
  [subAs('sub $d, $a'), 'leaves $b out of its text'],
  [subAs('sub $d, $a, $c'), 'writes $c, which it does not have'],
  [subAs('sub $d, $a, $b, $a'), 'writes $a twice'],
  [subAs('sub $d, $a, $b $'), "has a stray '$'"],
  [subAs('sub $d, $a, ${b:GRP2}'), "names 'GRP2', which is no operand type"],
  [subAs('Sub $d, $a, $b'), 'no name in lower case'],
  [subAs('add $d $a $b'), "'SUB' cannot be told from 'ADD': both are written 'add' with the same operands"],
  [sub(2, '', ' { let Aliases = ["add"]; }'), "'SUB' cannot be told from 'ADD'"],
  [not(2, '', ' { let Fields = (fields 8:$b); }'), 'sets $b to 8, which is no value of 3 bits'],
  [not(2, '', ' { let Fields = (fields 1:$c); }'), "sets $c, which is no operand and no field of 'F'"],
  [not(2, '', ' { let Fields = (fields "c":$b); }'), 'puts $c in a field, but has no such operand'],
  ['def X : Op<(ins GPR:$a)> { Instruction EncodedAs = ADD; }', "'X' is encoded as 'ADD', which has other operands"],
])('blames %s', (text, message) => {
  const [error] = errorsOf(text);
  expect(error).toContain(message);
  expect(error).toMatch(new RegExp(`^toy.td:${LINE}:\\d+: error: `));
});

it('points to the other encoding of an overlap', () => {
  expect(errorsOf(sub(1))[1]).toMatch(new RegExp(`^toy.td:${LINE - 1}:\\d+: note: 'ADD' is encoded here`));
});

it.each([
  ['the same bits on different processors', sub(2, 'isOld') + not(2, 'isNew')],
  ['a special case that states its bits', not(1, '', ' { let Fields = (fields 7:$b); }')],
  ['another spelling that is never decoded', sub(1, '', ' { let isNeverDecoded = true; }')],
  ['an aligned register without its low bit', subIn('let Inst{0} = 0;')],
  ['one mnemonic with different operands', 'def : Encoding<NOT, F, 2, [], "add $d, $a">;'],
])('allows %s', (_name, text) => {
  expect(errorsOf(text)).toEqual([]);
});
