// names.ts: the words of assembly that stand for numbers.
import type { Def } from '@wavesmith/tablegen';
import type { Emitter, Statement } from '../emitter';
import { blame, checkEach } from '../model/blame';
import type { TargetModel } from '../model/target';
import { arrayOf, constant, isDeclarable, member, quote, rowOf } from '../output/syntax';

export const namesEmitter: Emitter = {
  name: 'names',
  requires: ['NamedValues'],
  emit(target) {
    const tables = target.records.derivedFrom('NamedValues');
    return [
      {
        fileName: 'names.ts',
        summary: 'The words of assembly that stand for numbers.',
        sources: tables,
        imports: {
          '@wavesmith/mc/instructions/vocabulary': ['type NamedRegister', 'type NamedValue'],
          './features': ['Predicate'],
          './registers': ['Reg'],
        },
        statements: checkEach(tables, (table) => tableOf(table, target)),
      },
    ];
  },
};

function tableOf(table: Def, target: TargetModel): Statement {
  if (!isDeclarable(table.name)) blame(table, `'${table.name}' cannot be the name of a TypeScript constant`);
  const values = table.defs('Values');
  const type = values.every((value) => value.isA('NamedRegister')) ? 'NamedRegister' : 'NamedValue';
  return constant(table.name, `readonly ${type}[]`, arrayOf(values.map((value) => rowOfValue(value, target))));
}

function rowOfValue(value: Def, target: TargetModel): string {
  const row: Record<string, string> = { name: quote(value.string('Name')), value: `${value.int('Value')}` };
  const predicates = value.defs('Predicates').map((def) => member('Predicate', target.predicates.of(def, value).name));
  if (predicates.length > 0) row.predicates = `[${predicates.join(', ')}]`;
  const register = value.optionalDef('Reg');
  if (register) {
    row.register = member('Reg', register.name);
    row.aliases = `[${register.strings('AltNames').map(quote).join(', ')}]`;
  }
  return rowOf(row);
}
