// What each instruction costs: its SchedWrite, and the WriteRes records that price those.
import { type Def, formatValue, isDag, isDef, type Value } from '@wavesmith/tablegen';
import type { Emitter } from '../emitter';
import { blame, checkEach } from '../model/blame';
import type { InstructionModel } from '../model/instructions';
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
    for (const { id } of select(override.dag('Instrs'), override, target)) writes[id] = write;
  });
  return writes;
}

function select(set: Value, override: Def, target: TargetModel): readonly InstructionModel[] {
  const { instructions } = target;
  const fail = (message: string): never => blame(override, message, { field: 'Instrs' });
  if (Array.isArray(set)) return set.flatMap((element) => select(element, override, target));
  if (isDef(set)) {
    if (set.isA('InstructionField')) return havingField(set.string('Field'), target);
    return (set.isA('InstructionSet') ? set.defs('Members') : [set]).map((def) => instructions.of(def, override));
  }
  const args = isDag(set) ? set.args.map(({ value }) => value) : [];
  const operator = isDag(set) ? formatValue(set.operator) : '';
  if (operator === 'instrs') return select(args, override, target);
  if (operator !== 'instregex') return fail(`${formatValue(set)} is not a set of instructions`);
  return args.flatMap((source) => {
    const pattern =
      (typeof source === 'string' && compile(source)) || fail(`${formatValue(source)} is no regular expression`);
    const matches = instructions.all.filter(({ name }) => pattern.test(name));
    return matches.length > 0 ? matches : fail(`no instruction's name starts with a match of ${formatValue(source)}`);
  });
}

function compile(source: string): RegExp | undefined {
  try {
    return new RegExp(`^(?:${source})`);
  } catch {
    return undefined;
  }
}

function havingField(field: string, { instructions }: TargetModel): InstructionModel[] {
  const isSet = instructions.map(({ def }) => def.optionalInt(field));
  return instructions.all.filter(({ id }) => isSet[id]);
}
