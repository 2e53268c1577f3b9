import type { Def } from '@wavesmith/tablegen';
import { StructureKind } from 'ts-morph';
import type { Emitter, Statement } from '../emitter';
import { type Condition, readProcessors } from '../model/features';
import { readScalar, scalarTypeOf } from '../model/fields';
import type { TargetModel } from '../model/target';
import { arrayOf, constant, enumeration, key, member, quote, rowOf } from '../output/syntax';

export const featureEmitter: Emitter = {
  name: 'features',
  // LLVM's own predicates are C++, and its descriptions are told from ours by this class.
  requires: ['SubtargetFeature', 'Processor', 'FeatureCondition'],
  emit(target) {
    const { features, predicates } = target;
    const processors = target.part(readProcessors).map(({ def }) => def);
    return [
      {
        fileName: 'features.ts',
        summary: 'Features, the conditions on them, and the processors that have them.',
        sources: [...features.defs, ...predicates.defs, ...processors],
        imports: {
          '@wavesmith/machine/description/features': [
            'type FeatureDescriptor',
            'type PredicateDescriptor',
            'type ProcessorDescriptor',
          ],
        },
        statements: [
          enumeration('Feature', features.names),
          enumeration('Predicate', predicates.names),
          featureTable(target),
          predicateTable(target),
          ...processorTable(target),
        ],
      },
    ];
  },
};

function featureList({ features }: TargetModel, defs: readonly Def[]): string {
  return `[${defs.map((def) => member('Feature', features.of(def).name)).join(', ')}]`;
}

function featureTable(target: TargetModel): Statement {
  const rows = target.features.all.map(({ attribute, def }) =>
    rowOf({ name: quote(attribute), implies: featureList(target, def.defs('Implies')) }),
  );
  return constant('features', 'readonly FeatureDescriptor[]', arrayOf(rows), { doc: 'By `Feature`.' });
}

function predicateTable({ predicates }: TargetModel): Statement {
  const rows = predicates.all.map(({ name, def, condition }) =>
    rowOf({ description: quote(def.string('Desc') || name), holds: `(on) => ${expression(condition)}` }),
  );
  return constant('predicates', 'readonly PredicateDescriptor[]', arrayOf(rows), { doc: 'By `Predicate`.' });
}

function expression(condition: Condition, isOperand = false): string {
  if (condition.kind === 'feature') return `on.has(${member('Feature', condition.feature.name)})`;
  if (condition.kind === 'not') return `!${expression(condition.operand, true)}`;
  const { kind, operands } = condition;
  if (operands.length === 0) return String(kind === 'all_of');
  if (operands.length === 1) return expression(operands[0], isOperand);
  const joined = operands.map((operand) => expression(operand, true)).join(kind === 'all_of' ? ' && ' : ' || ');
  return isOperand ? `(${joined})` : joined;
}

/** The fields that a target's own subclass adds become properties, with a small first letter. */
function processorTable(target: TargetModel): Statement[] {
  const processors = target.part(readProcessors);
  const ownFields = new Map(
    processors.flatMap(({ def }) =>
      def.fieldNames.flatMap((field) => {
        const type = field === 'Name' ? undefined : scalarTypeOf(def, field);
        return type ? [[field, { type, property: field[0].toLowerCase() + field.slice(1) }] as const] : [];
      }),
    ),
  );
  const rows = processors.map(({ name, aliases, def }) =>
    rowOf({
      name: quote(name),
      aliases: `[${aliases.map(quote).join(', ')}]`,
      ...Object.fromEntries(
        [...ownFields].map(([field, { type, property }]) => {
          const value = readScalar(def, field, type);
          return [property, typeof value === 'string' ? quote(value) : String(value)];
        }),
      ),
      features: featureList(target, def.defs('Features')),
    }),
  );
  return [
    {
      kind: StructureKind.Interface,
      name: 'Processor',
      isExported: true,
      extends: ['ProcessorDescriptor'],
      properties: [...ownFields.values()].map(({ type, property }) => ({
        name: key(property),
        type,
        isReadonly: true,
      })),
    },
    constant('processors', 'readonly Processor[]', arrayOf(rows)),
  ];
}
