// What each instruction costs: its SchedWrite, and the WriteRes records that price those.
import type { Def } from '@wavesmith/tablegen';
import type { Emitter } from '../emitter';
import { checkEach } from '../model/blame';
import { opcodesIn } from '../model/instruction-sets';
import type { TargetModel } from '../model/target';
import { arrayOf, constant, enumeration, functionOf, member, packedColumn, rowOf } from '../output/syntax';

export const scheduleEmitter: Emitter = {
  name: 'schedule',
  requires: ['SchedWrite', 'WriteRes', 'FeatureCondition'],
  emit(target) {
    const writes = target.catalogOf('SchedWrite');
    const prices = target.records.derivedFrom('WriteRes');
    const writeIds = assignWrites(target).map((write) => (write ? writes.of(write).id : -1));
    const isPrivate = true;
    return [
      {
        fileName: 'schedule.ts',
        summary: 'The latency and the issue cost of each instruction.',
        sources: [...writes.defs, ...prices],
        imports: {
          '@wavesmith/machine/description/costs': ['type CostModel', 'costModel', 'type Price'],
          '@wavesmith/machine/description/target': ['type Target'],
          './features': ['Predicate'],
        },
        statements: [
          enumeration('SchedWrite', writes.names, 'The kinds of work.'),
          enumeration('Resource', target.catalogOf('ProcResource').names, 'The parts of a processor that do it.'),
          constant('prices', 'readonly Price[]', arrayOf(prices.map((def) => priceRow(def, target))), { isPrivate }),
          constant('writes', 'PackedColumn', packedColumn(writeIds), { isPrivate }),
          functionOf('costsFor', { target: 'Target' }, 'CostModel', 'return costModel(target, prices, writes);'),
        ],
      },
    ];
  },
};

function priceRow(price: Def, { predicates }: TargetModel): string {
  const conditions = price.defs('Predicates').map((def) => member('Predicate', predicates.of(def).name));
  return rowOf({
    write: member('SchedWrite', price.def('WriteType').name),
    resource: member('Resource', price.def('Resource').name),
    latency: String(price.int('Latency')),
    issueCycles: String(price.int('IssueCycles')),
    predicates: `[${conditions.join(', ')}]`,
  });
}

/** By opcode. */
function assignWrites(target: TargetModel): (Def | undefined)[] {
  const firstWrite = (def: Def, field: string): Def | undefined => def.defs(field).find((it) => it.isA('SchedWrite'));
  const writes = target.instructions.map(({ def }) => firstWrite(def, 'SchedRW'));
  checkEach(target.records.derivedFrom('InstRW'), (override) => {
    const write = firstWrite(override, 'OperandReadWrites');
    for (const opcode of opcodesIn(override.dag('Instrs'), override, target)) writes[opcode] = write;
  });
  return writes;
}
