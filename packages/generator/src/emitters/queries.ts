// One function for each InstructionField, OperandField, InstructionSet and InstructionMap, over a packed column.
import type { Def } from '@wavesmith/tablegen';
import type { Emitter, Statement } from '../emitter';
import { blame, checkEach } from '../model/blame';
import { answerQueries, type Answers, QUERY_CLASSES } from '../model/queries';
import { constant, functionOf, isDeclarable, packedColumn, packedStrings } from '../output/syntax';

export const queryEmitter: Emitter = {
  name: 'queries',
  requires: QUERY_CLASSES,
  emit(target) {
    const answers = [...target.part(answerQueries)].filter(([query]) => !query.isAnonymous);
    return [
      {
        fileName: 'queries.ts',
        summary: 'The questions that passes ask about opcodes and operand types.',
        sources: answers.map(([query]) => query),
        imports: { './opcodes': ['type Opcode'], './operands': ['type OperandType'] },
        statements: checkEach(answers, ([query, answer]) => declare(query, answer)).flat(),
      },
    ];
  },
};

function declare(query: Def, { column, strings, decode }: Answers): Statement[] {
  const { name } = query;
  if (!isDeclarable(name)) blame(query, `'${name}' cannot be the name of a TypeScript function`);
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
