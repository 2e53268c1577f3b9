import { immediate, MachineInstruction, type Operand } from '@wavesmith/machine';
import {
  type AssemblyTarget,
  type ElfIdentity,
  type InstructionCodec,
  MAX_INSTRUCTION_SIZE,
  ObjectStreamer,
  Reference,
  type RelocationKind,
  storeInteger,
} from '@wavesmith/mc';
import { integerSyntax, TableCodec, unsignedCoder } from '@wavesmith/mc/instructions/index';
import type { Cpu } from '../cpu';
import { relocationFor } from '../immediates';
import { single } from '../sequences';
import { addressSyntax, immediateCoder, immediateSyntax, printWithSpecifier, RegisterOperands } from './operands';

const targets = new WeakMap<Cpu, AssemblyTarget>();

export function assemblyTarget(cpu: Cpu): AssemblyTarget {
  if (!targets.has(cpu)) targets.set(cpu, createTarget(cpu));
  return targets.get(cpu)!;
}

export class CpuObjectStreamer extends ObjectStreamer {
  constructor(private readonly cpu: Cpu) {
    super(assemblyTarget(cpu), false);
  }

  protected identity(): ElfIdentity {
    const { elfMachine, elfFlags } = this.cpu.description;
    return { machine: elfMachine, osAbi: 0, abiVersion: 0, flags: elfFlags };
  }
}

function createTarget(cpu: Cpu): AssemblyTarget {
  const { comment, dataRelocations, relocations } = cpu.description;
  const codec = createCodec(cpu);
  const forData = dataRelocations.map((each): RelocationKind => ({
    ...each,
    reference: Reference.Absolute,
    store: (bytes, offset, value) => storeInteger(bytes, offset, each.size, value),
  }));
  // These are here for their names. `fieldOf` makes those that store a value.
  const forOperands = relocations.map(({ name, type, specifier }): RelocationKind => ({
    name,
    type,
    specifier,
    targetFlag: specifier,
    size: 0,
    reference: Reference.Absolute,
    store: () => {},
  }));
  return {
    codec,
    punctuation: { comment, separator: comment === ';' ? '\n' : ';' },
    functions: [],
    relocations: [...forData, ...forOperands],
    nop: encode(codec, single(cpu, 'nop')),
    relocatesAgainstLabels: true,
    fieldOf: (instruction, operand, specifier) => fieldOf(cpu, codec, instruction, operand, specifier),
    printOperand: printWithSpecifier,
    isRelativeOperand: () => false,
  };
}

function createCodec(cpu: Cpu): InstructionCodec {
  const { encodingTables, predicates } = cpu.description;
  const registers = new RegisterOperands(cpu);
  return new TableCodec(cpu, encodingTables, {
    syntaxes: {
      RegisterSyntax: registers,
      IntegerSyntax: integerSyntax,
      ImmediateSyntax: immediateSyntax(cpu),
      AddressSyntax: addressSyntax(registers),
    },
    coders: { RegisterCoder: registers, UnsignedCoder: unsignedCoder, ImmediateCoder: immediateCoder(cpu) },
    rules: {},
    commasAreOptional: false,
    prefersSpecificForms: true,
    isReserved: (scanner) => registers.names.find(scanner) !== undefined,
    describeRequirement([needed]) {
      const missing = needed.filter((predicate) => !cpu.satisfies(predicate));
      return `needs ${missing.map((predicate) => predicates[predicate].description).join(' and ')}`;
    },
  });
}

function encode(codec: InstructionCodec, instruction: MachineInstruction): Uint8Array {
  const bytes = new Uint8Array(MAX_INSTRUCTION_SIZE);
  return bytes.subarray(0, codec.encode(instruction, bytes, 0, []));
}

/** A value is stored by encoding the instruction again with it, so no layout is described twice. */
function fieldOf(
  cpu: Cpu,
  codec: InstructionCodec,
  instruction: MachineInstruction,
  operand: Operand,
  specifier: string,
): RelocationKind {
  const { descriptor } = instruction;
  const operands = [...instruction.operands];
  const index = operands.indexOf(operand);
  const operandType = descriptor.operands[index].type;
  const { isDistance, width } = cpu.description.immediates.get(operandType)!;
  const { name = '', type = 0 } = relocationFor(cpu.description, operandType, specifier) ?? {};
  return {
    name,
    type,
    size: descriptor.size,
    reference: isDistance ? Reference.Relative : Reference.Absolute,
    isLeftToLinker: width === 0,
    store(bytes, offset, value) {
      if (value === 0) return;
      bytes.set(encode(codec, new MachineInstruction(descriptor, operands.with(index, immediate(value)))), offset);
    },
  };
}
