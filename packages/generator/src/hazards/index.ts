// The hazards, wait events and wait rules of core/Hazards.td, as data over the code that a target supplies.
import type { Def } from '@wavesmith/tablegen';
import type { Emitter, Statement } from '../emitter';
import { blame, checkEach } from '../model/blame';
import type { TargetModel } from '../model/target';
import {
  arrayOf,
  constant,
  enumeration,
  functionOf,
  interfaceOf,
  isDeclarable,
  member,
  objectOf,
  quote,
} from '../output/syntax';
import { ConditionCompiler } from './conditions';

const CLASSES = ['Hazard', 'WaitCounter', 'WaitEvent', 'WaitRule', 'InstructionMatch'];
const PARAMETERS = { target: 'Target', tests: 'InstructionTests', selections: 'RegisterSelections' };

const hazardEmitter: Emitter = {
  name: 'hazards',
  emit(target) {
    if (!target.records.hasClass('Hazard')) return [];
    const writer = new RuleWriter(target);
    const statements = [...writer.interfaces(), ...writer.waits(), writer.hazards(), ...writer.matches()];
    return [
      {
        fileName: 'hazards.ts',
        summary: 'The hazards, and what instructions wait for.',
        sources: CLASSES.flatMap((name) => target.records.derivedFrom(name)),
        imports: {
          '@wavesmith/machine': ['type MachineInstruction', 'type Target'],
          '@wavesmith/machine/description/hazards': [
            'Hazard',
            'RegisterSelection',
            'Separator',
            'WaitEvent',
            'WaitRule',
          ].map((name) => `type ${name}`),
          './features': ['Feature', 'Predicate'],
          './opcodes': ['type Opcode'],
          './registers': ['Reg'],
        },
        statements: [...statements, ...writer.conditions.declarations()],
      },
    ];
  },
};

export const hazardEmitters: readonly Emitter[] = [hazardEmitter];

class RuleWriter {
  readonly conditions: ConditionCompiler;

  constructor(private readonly target: TargetModel) {
    this.conditions = new ConditionCompiler(target);
  }

  /** What the target has to implement. */
  interfaces(): Statement[] {
    const methods = (className: string, type: string): Record<string, string> =>
      Object.fromEntries(this.all(className).flatMap((def) => (def.isA('FixedRegisters') ? [] : [[def.name, type]])));
    return [
      interfaceOf('InstructionTests', methods('InstructionTest', '(instruction: MachineInstruction) => boolean')),
      interfaceOf('RegisterSelections', methods('RegisterSelection', 'RegisterSelection')),
      interfaceOf('Separators', methods('Separator', 'Separator')),
    ];
  }

  waits(): Statement[] {
    const names = (className: string): string[] => this.target.catalogOf(className).names;
    const counterNames = this.all('WaitCounter').map((def) => quote(def.string('Name')));
    const events = this.table('WaitEvent', (def) => ({
      id: member('Event', def.name),
      counter: member('Counter', def.def('Counter').name),
      issuedBy: this.conditions.condition(def, 'IssuedBy'),
      isOrdered: `${def.bit('isOrdered')}`,
      results: this.selection(def, 'Results'),
      sources: this.selection(def, 'Sources'),
    }));
    const rules = this.table('WaitRule', (def) => ({
      name: quote(def.name),
      consumer: this.conditions.condition(def, 'Consumer'),
      events: `[${def
        .defs('Events')
        .map(({ name }) => member('Event', name))
        .join(', ')}]`,
    }));
    return [
      enumeration('Counter', names('WaitCounter')),
      constant('counterNames', 'readonly string[]', `[${counterNames.join(', ')}]`),
      enumeration('Event', names('WaitEvent')),
      functionOf('waitEvents', PARAMETERS, 'WaitEvent[]', events),
      functionOf('waitRules', { target: PARAMETERS.target, tests: PARAMETERS.tests }, 'WaitRule[]', rules),
    ];
  }

  hazards(): Statement {
    const { conditions } = this;
    const optional = (def: Def, field: string): string =>
      def.optionalDag(field) ? conditions.condition(def, field) : 'undefined';
    const hazards = this.table('Hazard', (def) => {
      checkHazard(def);
      const fix = def.optionalDef('Fix');
      return {
        name: quote(def.name),
        description: quote(def.string('Desc')),
        applies: conditions.onTarget(def, def.def('Processors')),
        producer: conditions.condition(def, 'Producer'),
        consumer: conditions.condition(def, 'Consumer'),
        producerRegisters: this.selection(def, 'ProducerRegisters'),
        consumerRegisters: this.selection(def, 'ConsumerRegisters'),
        waitStates: `${def.int('WaitStates')}`,
        endedBy: optional(def, 'EndedBy'),
        countedBy: optional(def, 'CountedBy'),
        endedBySecond: optional(def, 'EndedBySecond'),
        armedBy: optional(def, 'ArmedBy'),
        fix: fix ? member('separators', fix.name) : 'undefined',
        isEndedBeforeCalls: `${def.bit('isEndedBeforeCalls')}`,
        isOpenAfterCalls: `${def.bit('isOpenAfterCalls')}`,
        isPrecaution: `${def.bit('isPrecaution')}`,
      };
    });
    return functionOf('hazards', { ...PARAMETERS, separators: 'Separators' }, 'Hazard[]', hazards);
  }

  matches(): Statement[] {
    return checkEach(this.all('InstructionMatch'), (def) => {
      if (!isDeclarable(def.name)) blame(def, `'${def.name}' cannot be the name of a TypeScript function`);
      return functionOf(
        def.name,
        { opcode: 'Opcode' },
        'boolean',
        `return ${this.conditions.onOpcode(def, 'Condition')};`,
      );
    });
  }

  private all(className: string): readonly Def[] {
    return this.target.records.derivedFrom(className);
  }

  /** The body of a function that gives a row for each record. */
  private table(className: string, row: (def: Def) => Record<string, string>): string {
    return `return ${arrayOf(checkEach(this.all(className), (def) => objectOf(row(def))))};`;
  }

  private selection(owner: Def, field: string): string {
    const selection = owner.optionalDef(field);
    if (!selection?.isA('FixedRegisters')) return selection ? member('selections', selection.name) : 'undefined';
    return `() => [${selection
      .defs('Registers')
      .map(({ name }) => member('Reg', name))
      .join(', ')}]`;
  }
}

function checkHazard(def: Def): void {
  if (!def.optionalDef('ProducerRegisters') !== !def.optionalDef('ConsumerRegisters')) {
    blame(def, `'${def.name}' needs both ProducerRegisters and ConsumerRegisters, or neither`);
  }
  if (def.int('WaitStates') <= 0 && !def.optionalDag('EndedBy')) {
    blame(def, `nothing ends '${def.name}': it needs WaitStates or EndedBy`);
  }
  const outlastsCalls = def.bit('isEndedBeforeCalls') || def.bit('isOpenAfterCalls');
  if (outlastsCalls && (!def.optionalDef('Fix') || def.optionalDef('ProducerRegisters'))) {
    blame(def, `'${def.name}' outlasts calls, so it needs a Fix, and cannot select registers`);
  }
}
