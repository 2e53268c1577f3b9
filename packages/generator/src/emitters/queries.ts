// One function for each InstructionField, OperandField, InstructionSet and InstructionMap, over a packed column.
import type { Def } from '@wavesmith/tablegen';
import type { Emitter, Statement } from '../emitter';
import { blame, checkEach } from '../model/blame';
import type { Catalog, Entry } from '../model/catalog';
import type { TargetModel } from '../model/target';
import { constant, functionOf, isDeclarable, packedColumn, packedStrings } from '../output/syntax';
import { type Question, readQuestion, subjectsOf } from './questions';

const QUERY_CLASSES = ['InstructionField', 'InstructionSet', 'InstructionMap', 'OperandField'];

export const queryEmitter: Emitter = {
  name: 'queries',
  requires: QUERY_CLASSES,
  emit(target) {
    const queries = QUERY_CLASSES.flatMap((name) => target.records.derivedFrom(name)).filter((def) => !def.isAnonymous);
    const groups = checkEach([target.instructions, target.operandTypes], (subjects: Catalog<Entry>) => {
      const asked = queries.filter((query) => subjectsOf(query, target) === subjects);
      return declareAll(asked, subjects, target);
    });
    return [
      {
        fileName: 'queries.ts',
        summary: 'The questions that passes ask about opcodes and operand types.',
        sources: queries,
        imports: { './opcodes': ['type Opcode'], './operands': ['type OperandType'] },
        statements: groups.flat(),
      },
    ];
  },
};

function declareAll(queries: readonly Def[], subjects: Catalog<Entry>, target: TargetModel): Statement[] {
  const questions = checkEach(queries, (query) => {
    if (!isDeclarable(query.name)) blame(query, `'${query.name}' cannot be the name of a TypeScript function`);
    return readQuestion(query, target);
  });
  const columns = questions.map(() => new Array<number>(subjects.all.length).fill(0));
  // A record answers all questions while it is in the processor's cache.
  subjects.map((subject) => questions.forEach((question, at) => (columns[at][subject.id] = question.ask(subject))));
  return queries.flatMap((query, at) => declare(query, questions[at], columns[at]));
}

function declare(query: Def, { strings, decode }: Question, column: readonly number[]): Statement[] {
  const { name } = query;
  const [parameter, parameterType] = query.isA('OperandField') ? ['type', 'OperandType'] : ['opcode', 'Opcode'];
  const number = `${name}$column.get(${parameter})`;
  const { type, body } = decode(strings ? `${name}$strings.get(${number})` : number);
  const doc = query.has('Field') ? `The field \`${query.string('Field')}\`.` : undefined;
  return [
    functionOf(name, { [parameter]: parameterType }, type, body, { doc }),
    constant(`${name}$column`, 'PackedColumn', packedColumn(column), { isPrivate: true }),
    ...(strings ? [constant(`${name}$strings`, 'PackedStrings', packedStrings(strings), { isPrivate: true })] : []),
  ];
}
