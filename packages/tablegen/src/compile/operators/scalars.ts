// The operators on numbers, strings and records.
import * as Arithmetic from '../../evaluation/operators/arithmetic';
import * as Records from '../../evaluation/operators/records';
import * as Strings from '../../evaluation/operators/strings';
import type { Integer } from '../../model/integers';
import type { Operator } from '../../model/operator';
import { makeInt, makeList, makeString, type Term, UNSET } from '../../model/terms';
import { BIT, INT, STRING, type Type, TypeKind } from '../../model/types';
import { type OperatorUse, rule, type Rule, type Rules, TAKES_TYPE, TWO_OR_MORE, unary, uniform } from './operator-use';

const INT64_MAX = (1n << 63n) - 1n;

export function scalarRules(): Rules {
  return {
    '!add': uniform(Arithmetic.ADD, INT, TWO_OR_MORE),
    '!sub': uniform(Arithmetic.SUBTRACT, INT, 2),
    '!mul': uniform(Arithmetic.MULTIPLY, INT, TWO_OR_MORE),
    '!div': uniform(Arithmetic.DIVIDE, INT, 2),
    '!and': uniform(Arithmetic.AND, INT, TWO_OR_MORE),
    '!or': uniform(Arithmetic.OR, INT, TWO_OR_MORE),
    '!xor': uniform(Arithmetic.XOR, INT, TWO_OR_MORE),
    '!shl': uniform(Arithmetic.SHIFT_LEFT, INT, 2),
    '!sra': uniform(Arithmetic.SHIFT_RIGHT_ARITHMETIC, INT, 2),
    '!srl': uniform(Arithmetic.SHIFT_RIGHT_LOGICAL, INT, 2),
    '!not': unary(Arithmetic.NOT, INT),
    '!logtwo': unary(Arithmetic.LOG_TWO, INT),

    '!eq': comparison(Arithmetic.EQUAL, 'a number, string or record', isComparable),
    '!ne': comparison(Arithmetic.NOT_EQUAL, 'a number, string or record', isComparable),
    '!lt': comparison(Arithmetic.LESS, 'a number or string', isOrdered),
    '!le': comparison(Arithmetic.LESS_OR_EQUAL, 'a number or string', isOrdered),
    '!gt': comparison(Arithmetic.GREATER, 'a number or string', isOrdered),
    '!ge': comparison(Arithmetic.GREATER_OR_EQUAL, 'a number or string', isOrdered),

    '!strconcat': uniform(Strings.CONCATENATE_STRINGS, STRING, TWO_OR_MORE),
    '!match': uniform(Strings.MATCH, STRING, 2, BIT),
    '!tolower': unary(Strings.TO_LOWER, STRING),
    '!toupper': unary(Strings.TO_UPPER, STRING),
    '!repr': unary(Strings.REPRESENT, STRING),
    '!substr': search(Strings.SUBSTRING, STRING, INT, INT64_MAX),
    '!find': search(Strings.FIND, INT, STRING, 0),
    '!interleave': rule(2, (use) => {
      use.yields(STRING);
      const list = use.satisfying(
        0,
        'a list of strings or numbers',
        (type) => type === STRING.list || type.convertsTo(INT.list),
      );
      return use.apply(
        Strings.INTERLEAVE,
        STRING,
        list,
        use.satisfying(1, 'a string', (type) => type === STRING),
      );
    }),
    '!subst': rule(3, (use) => {
      const [target, replacement, value] = [use.operand(0), use.operand(1, use.expected), use.typed(2, use.expected)];
      return use.apply(Strings.SUBSTITUTE, value.type, target, replacement, value);
    }),

    '!initialized': unary(Records.INITIALIZED, INT),
    '!cast': rule(1, compileCast, TAKES_TYPE),
    '!isa': rule(1, (use) => use.apply(Records.IS_A, INT, use.operand(0), carrierOf(use.statedType())), TAKES_TYPE),
    '!exists': rule(1, compileExists, TAKES_TYPE),
    '!instances': rule([0, 1], compileInstances, TAKES_TYPE),
  };
}

function isOrdered(type: Type): boolean {
  return type === STRING || type.convertsTo(INT);
}

function isComparable(type: Type): boolean {
  return isOrdered(type) || type.kind === TypeKind.Record;
}

function comparison(operator: Operator, what: string, test: (type: Type) => boolean): Rule {
  return rule(2, (use) => {
    use.yields(BIT);
    const left = use.satisfying(0, what, test);
    return use.apply(operator, BIT, left, use.compatible(1, left.type));
  });
}

/** A string, a second operand, and an int that may be left out. */
function search(operator: Operator, type: Type, secondType: Type, defaultThird: Integer): Rule {
  return rule([2, 3], (use) => {
    use.yields(type);
    const [text, second] = [exactly(use, 0, STRING), exactly(use, 1, secondType)];
    return use.apply(operator, type, text, second, use.count === 3 ? exactly(use, 2, INT) : makeInt(defaultThird));
  });
}

function exactly(use: OperatorUse, index: number, type: Type): Term {
  const term = use.operand(index);
  return term === UNSET || term.type === type ? term : use.rejectOperand(index, `a value of type '${type.name}'`, term);
}

function compileCast(use: OperatorUse): Term {
  const type = use.statedType();
  return use.apply(type.kind === TypeKind.Record ? Records.CAST_TO_RECORD : Records.CAST, type, use.operand(0));
}

/** An operand that carries a type. */
function carrierOf(type: Type): Term {
  return makeList([], type.list);
}

function compileExists(use: OperatorUse): Term {
  const carrier = carrierOf(use.statedType());
  return use.apply(
    Records.EXISTS,
    INT,
    use.satisfying(0, "a record's name as a string", (type) => type === STRING),
    carrier,
  );
}

function compileInstances(use: OperatorUse): Term {
  const carrier = carrierOf(use.statedType());
  const pattern =
    use.count === 0
      ? makeString('.*')
      : use.satisfying(0, 'a regular expression as a string', (type) => type === STRING);
  const { record, binderDepth, frame } = use.scope;
  const known = record === undefined && binderDepth === 0 ? Records.instancesOf(pattern, carrier, frame) : undefined;
  return known ?? use.apply(Records.INSTANCES, carrier.type, pattern, carrier);
}
