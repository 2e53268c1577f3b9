// One function for each InstructionField, OperandField, InstructionSet and InstructionMap, over a packed column.
import { didYouMean } from '@wavesmith/support';
import { type Def, isDef, isList } from '@wavesmith/tablegen';
import type { Emitter, Statement } from '../emitter';
import { blame, checkEach } from '../model/blame';
import type { Catalog, Entry } from '../model/catalog';
import { Numbering } from '../model/numbering';
import type { TargetModel } from '../model/target';
import { constant, functionOf, isDeclarable, packedColumn, packedStrings, quote } from '../output/syntax';
import { readScalar, scalarTypeOf } from './fields';

/** The answers of one query, as numbers. */
interface Answers {
  readonly values: readonly number[];
  /** The type that the function returns. */
  readonly type: string;
  /** The function's body, given the expression that reads its number. */
  body(number: string): string;
  /** What the numbers stand for, if they are indices of strings. */
  readonly strings?: readonly string[];
}

const QUERY_CLASSES = ['InstructionField', 'OperandField', 'InstructionSet', 'InstructionMap'];

export const queryEmitter: Emitter = {
  name: 'queries',
  requires: QUERY_CLASSES,
  emit(target) {
    const queries = QUERY_CLASSES.flatMap((name) => target.records.derivedFrom(name)).filter((def) => !def.isAnonymous);
    return [
      {
        fileName: 'queries.ts',
        summary: 'The questions that passes ask about opcodes and operand types.',
        sources: queries,
        imports: { './opcodes': ['type Opcode'], './operands': ['type OperandType'] },
        statements: checkEach(queries, (query) => declare(query, target)).flat(),
      },
    ];
  },
};

function declare(query: Def, target: TargetModel): Statement[] {
  const { name } = query;
  if (!isDeclarable(name)) blame(query, `'${name}' cannot be the name of a TypeScript function`);
  const { values, type, body, strings } = answer(query, target);
  const [parameter, parameterType] = query.isA('OperandField') ? ['type', 'OperandType'] : ['opcode', 'Opcode'];
  const doc = query.has('Field') ? `The field \`${query.string('Field')}\`.` : undefined;
  const number = `${name}$column.get(${parameter})`;
  const isPrivate = true;
  return [
    functionOf(name, { [parameter]: parameterType }, type, body(strings ? `${name}$strings.get(${number})` : number), {
      doc,
    }),
    constant(`${name}$column`, 'PackedColumn', packedColumn(values), { isPrivate }),
    ...(strings ? [constant(`${name}$strings`, 'PackedStrings', packedStrings(strings), { isPrivate })] : []),
  ];
}

function answer(query: Def, target: TargetModel): Answers {
  const { instructions } = target;
  if (query.isA('InstructionField')) return fieldAnswers(query, instructions, target);
  if (query.isA('OperandField')) return fieldAnswers(query, target.operandTypes, target);
  if (query.isA('InstructionMap')) return mapAnswers(query, target);
  const members = new Set(query.defs('Members'));
  return truths(instructions.all.map(({ def }) => members.has(def)));
}

function truths(values: readonly boolean[]): Answers {
  return { values: values.map(Number), type: 'boolean', body: (number) => `return ${number} !== 0;` };
}

/** Each is kept as its distance from the opcode asked about, which repeats far more often than the opcode does. */
function opcodes(images: readonly (Def | undefined)[], { instructions }: TargetModel): Answers {
  const none = instructions.all.length;
  return {
    values: images.map((image, opcode) => (image ? instructions.of(image).id - opcode : none)),
    type: 'Opcode | undefined',
    body: (number) => `const distance = ${number};\nreturn distance === ${none} ? undefined : opcode + distance;`,
  };
}

function mapAnswers(query: Def, target: TargetModel): Answers {
  const images = new Map<Def, Def>();
  for (const pair of query.list('Pairs')) {
    const [from, to, excess] = isList(pair) ? pair : [];
    if (!isDef(from) || !isDef(to) || excess) blame(query, 'each entry is a pair, [From, To]', { field: 'Pairs' });
    const earlier = images.get(from) ?? to;
    if (earlier !== to) {
      blame(query, `'${from.name}' is mapped to both '${earlier.name}' and '${to.name}'`, { field: 'Pairs' });
    }
    images.set(from, to);
  }
  return opcodes(
    target.instructions.all.map(({ def }) => images.get(def)),
    target,
  );
}

function fieldAnswers(query: Def, subjects: Catalog<Entry>, target: TargetModel): Answers {
  const field = query.string('Field');
  const first = subjects.all.find(({ def }) => def.has(field))?.def;
  if (first === undefined) {
    const known = new Set(subjects.all.flatMap(({ def }) => def.fieldNames));
    const kind = subjects === target.instructions ? 'instruction' : 'operand type';
    blame(query, `no ${kind} has a field '${field}'${didYouMean(field, known)}`);
  }
  const type = scalarTypeOf(first, field);
  if (type === undefined) {
    if (/^(list<|dag$)/.test(first.typeOf(field))) {
      blame(
        query,
        `'${field}' has the type ${first.typeOf(field)}; a query reads a bit, a number, a string or a record`,
      );
    }
    return recordAnswers(
      subjects.map(({ def }) => def.optionalDef(field)),
      subjects === target.instructions && first.typeOf(field),
      target,
    );
  }
  const values = subjects.map(({ def }) => readScalar(def, field, type));
  if (type === 'boolean') return truths(values as boolean[]);
  if (type === 'number') return { values: values as number[], type, body: (number) => `return ${number};` };
  return texts(values as string[], type, (text) => `return ${text};`);
}

/** An instruction is answered with its opcode, and any other record with its name. */
function recordAnswers(values: readonly (Def | undefined)[], className: string | false, target: TargetModel): Answers {
  const isOpcode =
    className && (className === 'Instruction' || target.instructions.all.some(({ def }) => def.isA(className)));
  if (isOpcode && values.every((value) => value?.isA('Instruction') ?? true)) return opcodes(values, target);
  const names = values.map((value) => value?.name ?? '');
  const type = [...new Set(['', ...names])].sort().map(quote).join(' | ');
  return texts(names, type, (text) => `return ${text} as ${type};`);
}

function texts(values: readonly string[], type: string, body: Answers['body']): Answers {
  const strings = new Numbering<string>();
  return { values: values.map((value) => strings.numberOf(value)), type, body, strings: strings.items };
}
