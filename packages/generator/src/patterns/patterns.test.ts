import { SourceFile } from '@wavesmith/support';
import { evaluate } from '@wavesmith/tablegen';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { patternEmitters } from '.';
import { TargetModel } from '../model/target';

const PRELUDE = `include "core/Target.td"
foreach n = 0...7 in def R#n : Register<"r"#n>;
def GPR : RegisterClass<"", [i32], 32, (sequence "R%u", 0, 7)>;
def FeatureNew : SubtargetFeature<"new", "">; def isNew : Predicate<(all_of FeatureNew)>;
class Op<dag i> : Instruction { let OutOperandList = (outs GPR:$d); let InOperandList = i; }
def ADD : Op<(ins GPR:$a, GPR:$b)>; def MAD : Op<(ins GPR:$a, GPR:$b, GPR:$c)>, Requires<[isNew]>;
`;
const LINE = PRELUDE.split('\n').length;

/** The generated table of selection patterns. */
function emit(text: string): string {
  const records = evaluate(new SourceFile('toy.td', PRELUDE + text), {
    includePaths: [join(__dirname, '../../../../tablegen')],
    readFile: (path) => (existsSync(path) ? readFileSync(path) : undefined),
  });
  return JSON.stringify(patternEmitters[1].emit(new TargetModel(records))[0].statements.at(-1));
}

const MULTIPLY_ADD = 'def : Pat<(add (mul $a, $b), $c), (MAD $a, $b, $c)>;';

it('makes a pattern need what its instructions need', () => {
  expect(emit(MULTIPLY_ADD)).toContain(`source: 'toy.td:${LINE}', requires: [Predicate.isNew]`);
});

it('matches a commutative operation in each order that differs', () => {
  expect(emit(MULTIPLY_ADD).match(/Opcode\.MAD/g)).toHaveLength(2);
});

it('tries the larger pattern first', () => {
  expect(emit(`def : Pat<(add i32:$a, $b), (ADD $a, $b)>; ${MULTIPLY_ADD}`)).toMatch(/MAD.*MAD.*Opcode\.ADD/);
});

it('names both constraints when types clash', () => {
  expect(() => emit('def : Pat<(add i64:$a, $b), (ADD $a, $b)>;')).toThrow(
    `toy.td:${LINE}:1: error: the types in this pattern clash: a value has 64 bits as i64, but 32 as $a of 'ADD'`,
  );
  expect(() => emit('def : Pat<(add i32:$a, i64:$b), (ADD $a, $b)>;')).toThrow(/32 bits as i32, but 64 as i64.*'add'/);
});

it('finds a pattern that another always hides', () => {
  const general = 'def : Pat<(add i32:$a, $b), (ADD $a, $b)> { let AddedComplexity = 9; }\n';
  expect(() => emit(general + MULTIPLY_ADD)).toThrow(
    new RegExp(
      `toy.td:${LINE + 1}:1: error: this pattern can never apply[^]*toy.td:${LINE}:1: note: this one comes first`,
    ),
  );
});

it('lets a pattern that needs a feature come before one that does not', () => {
  expect(emit('def : Pat<(add i32:$a, $b), (MAD $a, $b, $a)>; def : Pat<(add i32:$a, $b), (ADD $a, $b)>;')).toMatch(
    /MAD.*Opcode\.ADD/,
  );
});

it.each([
  ['(add $left, $b), (ADD $lefd, $b)', "$lefd is not defined; did you mean 'left'?"],
  ['(add $x), (ADD $x, $x)', "'add' takes 2 inputs, not 1"],
  ['(add $x, $y), (ADD $x)', "'ADD' takes $a, $b"],
  ['(ADD $x, $y), (ADD $x, $y)', "'ADD' cannot stand in the left side"],
  ['(seteq $x, $y), (ADD $x, (fpround 1))', 'is open; give it a type'],
])('refuses %s', (sides, message) => {
  expect(() => emit(`def : Pat<${sides}>;`)).toThrow(message);
});
