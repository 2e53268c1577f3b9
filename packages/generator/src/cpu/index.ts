// Gathers a description that includes core/Cpu.td into the one object that @wavesmith/cpu works from.
import { fail } from '@wavesmith/support';
import type { Def } from '@wavesmith/tablegen';
import type { Emitter } from '../emitter';
import { blame, checkEach } from '../model/blame';
import type { TargetModel } from '../model/target';
import { arrayOf, constant, member, objectOf, quote, rowOf } from '../output/syntax';
import { operationCode } from '../patterns/operations';
import { printSequence } from './sequences';

/** The sequences of `Cpu`, each with the names that it may use. */
const SEQUENCES = {
  Move: ['to', 'from'],
  Load: ['to', 'base', 'offset'],
  Store: ['from', 'base', 'offset'],
  AddSmall: ['to', 'base', 'offset'],
  AddLarge: ['to', 'base', 'offset'],
  Jump: ['target'],
  Call: ['target'],
  CallIndirect: ['target'],
  Return: [],
  Nop: [],
};

const TABLES = {
  './encodings': ['encodingTables'],
  './features': ['features', 'predicates', 'processors'],
  './instructions': ['instructions'],
  './operations': ['operations'],
  './patterns': ['patternTable', 'rewriteTable'],
  './registers': ['registers'],
  './schedule': ['costsFor'],
};

export const cpuEmitter: Emitter = {
  name: 'cpu',
  emit(target) {
    if (!target.records.hasClass('Cpu')) return [];
    const cpu = theCpu(target);
    const tables = Object.values(TABLES).flat();
    const description = objectOf({
      ...Object.fromEntries(tables.map((name) => [name, name])),
      ...describeMachine(cpu, target),
      ...describeAssembly(cpu, target),
      ...describeCode(cpu, target),
    });
    return [
      {
        fileName: 'cpu.ts',
        summary: 'The whole machine.',
        sources: [cpu],
        imports: {
          '@wavesmith/cpu/description': ['type CpuDescription'],
          '@wavesmith/passes/dataflow/operations': ['Op'],
          ...TABLES,
          './features': [...TABLES['./features'], 'Predicate'],
          './opcodes': ['Opcode'],
          './operands': ['OperandType'],
          './operations': ['operations', 'TargetOp'],
          './registers': ['Reg', 'RegClass', 'registers'],
        },
        statements: [constant('description', 'CpuDescription', description)],
      },
    ];
  },
};

function theCpu({ records }: TargetModel): Def {
  const [cpu, second] = records.derivedFrom('Cpu');
  if (cpu === undefined) fail("a description that includes core/Cpu.td needs a def of the class 'Cpu'");
  if (second) blame(second, 'a description can have only one Cpu', { others: [[cpu, 'the other is here']] });
  if (records.derivedFrom('Processor').length === 0) blame(cpu, `'${cpu.name}' needs at least one Processor`);
  for (const owner of [cpu, cpu.def('Convention')]) {
    const unset = owner.fieldNames.find((field) => field !== 'Zero' && owner.value(field) === undefined);
    if (unset) blame(owner, `'${owner.name}' needs a value for '${unset}'`);
  }
  return cpu;
}

const register = ({ name }: Def): string => member('Reg', name);
const list = (items: readonly string[]): string => `[${items.join(', ')}]`;

function describeMachine(cpu: Def, target: TargetModel): Record<string, string> {
  const convention = cpu.def('Convention');
  const file = target.registerFile.classes.of(cpu.def('Registers'), cpu);
  if (file.sizeInBits !== 32 && file.sizeInBits !== 64)
    blame(cpu, 'registers need 32 or 64 bits', { field: 'Registers' });
  if (!convention.defs('Preserved').includes(cpu.def('FramePointer'))) {
    blame(cpu, "the frame pointer has to be among the convention's 'Preserved'", { field: 'FramePointer' });
  }
  const zero = cpu.optionalDef('Zero');
  return {
    architecture: quote(cpu.string('Architecture')),
    dataLayout: quote(cpu.string('DataLayout')),
    registerClass: member('RegClass', file.name),
    stackPointer: register(cpu.def('StackPointer')),
    framePointer: register(cpu.def('FramePointer')),
    returnAddress: register(cpu.def('ReturnAddress')),
    scratch: register(cpu.def('Scratch')),
    zero: zero ? register(zero) : 'undefined',
    reserved: list(cpu.defs('Reserved').map(register)),
    convention: objectOf({
      arguments: list(convention.defs('Arguments').map(register)),
      results: list(convention.defs('Results').map(register)),
      preserved: list(convention.defs('Preserved').map(register)),
      stackAlignment: `${convention.int('StackAlignment')}`,
    }),
  };
}

function describeAssembly(cpu: Def, { records, operandTypes }: TargetModel): Record<string, string> {
  const typeOf = (def: Def): string => member('OperandType', operandTypes.of(def).name);
  const rows = (className: string, row: (def: Def) => string): string =>
    arrayOf(records.derivedFrom(className).map(row));
  const immediate = (def: Def): string =>
    rowOf({
      width: `${def.int('Width')}`,
      isSigned: `${def.bit('isSigned')}`,
      lowZeros: `${def.int('LowZeros')}`,
      isDistance: `${def.isA('Distance')}`,
      names: list(def.strings('Names').map(quote)),
    });
  const otherNames = records
    .derivedFrom('Register')
    .flatMap((def) => def.strings('AltNames').map((name) => list([quote(name), register(def)])));
  return {
    elfMachine: `${cpu.int('ElfMachine')}`,
    elfFlags: `${cpu.int('ElfFlags')}`,
    comment: quote(cpu.string('Comment')),
    prelude: quote(cpu.string('Prelude')),
    otherRegisterNames: list(otherNames),
    immediates: `new Map(${rows('Immediate', (def) => list([typeOf(def), immediate(def)]))})`,
    baseTypes: list(records.derivedFrom('Base').map(typeOf)),
    lowWordTypes: list(records.derivedFrom('LowWord').map(typeOf)),
    relocations: rows('Relocation', (def) =>
      rowOf({
        name: quote(def.name),
        type: `${def.int('Type')}`,
        operandType: typeOf(def.def('Field')),
        specifier: quote(def.string('Specifier')),
        bias: `${def.int('Bias')}`,
        shift: `${def.int('Shift')}`,
      }),
    ),
    dataRelocations: rows('DataRelocation', (def) =>
      rowOf({ name: quote(def.name), type: `${def.int('Type')}`, size: `${def.int('Bytes')}` }),
    ),
  };
}

function describeCode(cpu: Def, target: TargetModel): Record<string, string> {
  const { instructions, records, predicates } = target;
  const opcode = (def: Def): string => member('Opcode', instructions.of(def, cpu).name);
  const sequences = checkEach(Object.entries(SEQUENCES), ([field, inputs]) => [
    field[0].toLowerCase() + field.slice(1),
    printSequence(target, cpu, field, inputs),
  ]);
  const expansions = checkEach(records.derivedFrom('Expands'), (def) => {
    const names = instructions.of(def).operands.map(({ name }) => name);
    return list([opcode(def), printSequence(target, def, 'Expansion', names)]);
  });
  const runtimeFunctions = records.derivedFrom('RuntimeFunction').map((def) =>
    rowOf({
      name: quote(def.string('Name')),
      op: operationCode(def.def('Op')),
      widths: list([def.def('Result'), ...def.defs('Inputs')].map((type) => `${type.int('Size')}`)),
      requires: list(def.defs('Predicates').map((each) => member('Predicate', predicates.of(each, def).name))),
    }),
  );
  return {
    sequences: objectOf(Object.fromEntries(sequences)),
    expansions: `new Map(${arrayOf(expansions)})`,
    oppositeBranches: list(cpu.list('OppositeBranches').map((pair) => list((pair as readonly Def[]).map(opcode)))),
    runtimeFunctions: arrayOf(runtimeFunctions),
  };
}
