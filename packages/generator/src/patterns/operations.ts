import type { Def } from '@wavesmith/tablegen';
import { StructureKind } from 'ts-morph';
import type { Emitter } from '../emitter';
import { checkDistinct } from '../model/catalog';
import { arrayOf, constant, construct, key, member, quote } from '../output/syntax';

/** As `FIRST_DECLARED_OPERATION` in the passes. */
const FIRST_DECLARED_OPERATION = 128;

/** `Op.add` or `TargetOp.rcp`. */
export function operationCode(operation: Def): string {
  return member(operation.bit('isGeneric') ? 'Op' : 'TargetOp', operation.name);
}

export function hasProperty(operation: Def, property: string): boolean {
  return operation.defs('Properties').some(({ name }) => name === property);
}

export const operationsEmitter: Emitter = {
  name: 'operations',
  requires: ['Operation'],
  emit({ records }) {
    const operations = records.derivedFrom('Operation');
    checkDistinct(
      operations.flatMap((def) => def.strings('IrNames').map((name) => [name, def] as const)),
      'intrinsics',
    );
    const declared = operations.filter((def) => !def.bit('isGeneric'));
    const rows = operations.map((def) => {
      const properties = def.defs('Properties').map(({ name }) => member('Property', name));
      const cells = [
        operationCode(def),
        quote(def.name),
        properties.join(' | ') || '0',
        ...def.strings('IrNames').map(quote),
      ];
      return `[${cells.join(', ')}]`;
    });
    return [
      {
        fileName: 'operations.ts',
        summary: 'The operations of the dataflow graph.',
        sources: operations,
        imports: { '@wavesmith/passes/dataflow/operations': ['Op', 'OperationTable', 'Property'] },
        statements: [
          {
            kind: StructureKind.Enum,
            name: 'TargetOp',
            isExported: true,
            docs: ['The operations that are not members of `Op`.'],
            members: declared.map(({ name }, index) => ({ name: key(name), value: FIRST_DECLARED_OPERATION + index })),
          },
          constant('operations', 'OperationTable', construct('OperationTable', arrayOf(rows))),
        ],
      },
    ];
  },
};
