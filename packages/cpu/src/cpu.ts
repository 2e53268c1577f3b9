import type {
  InstructionTable,
  PhysicalRegister,
  RegisterClass,
  RegisterMask,
  RegisterTable,
  Target,
} from '@wavesmith/machine';
import { FeatureSet, findProcessor } from '@wavesmith/machine/description/features';
import type { CpuDescription } from './description';

export interface CpuOptions {
  readonly triple?: string;
  /** The description's first, unless given. */
  readonly processor?: string;
  /** As -mattr takes them. */
  readonly attributes?: string;
}

/** One processor of a described machine, with one set of features. */
export class Cpu implements Target {
  readonly triple: string;
  readonly processor: string;
  readonly instructions: InstructionTable;
  readonly registers: RegisterTable;
  readonly registerClass: RegisterClass;
  readonly wordBits: number;
  readonly wordBytes: number;
  /** The registers that are never allocated. */
  readonly reserved: ReadonlySet<PhysicalRegister | undefined>;
  /** What a call leaves as it was. */
  readonly callMask: RegisterMask;
  private readonly features: FeatureSet;

  constructor(
    readonly description: CpuDescription,
    { triple = description.architecture, processor, attributes = '' }: CpuOptions = {},
  ) {
    const { processors, stackPointer, returnAddress, scratch, zero, reserved, convention } = description;
    const chosen = processor ? findProcessor(processors, processor) : processors[0];
    this.triple = triple;
    this.processor = chosen.name;
    this.features = new FeatureSet(description.features, chosen.features);
    this.features.apply(attributes);
    this.instructions = description.instructions;
    this.registers = description.registers;
    this.registerClass = this.registers.registerClass(description.registerClass);
    this.wordBits = this.registerClass.sizeInBits;
    this.wordBytes = this.wordBits / 8;
    this.reserved = new Set([stackPointer, returnAddress, scratch, zero, ...reserved]);
    const preserved = new Set([...convention.preserved, stackPointer, zero, ...reserved]);
    this.callMask = { name: 'csr', preserves: (register) => preserved.has(register) };
  }

  has(feature: number): boolean {
    return this.features.has(feature);
  }

  satisfies(predicate: number): boolean {
    return this.description.predicates[predicate].holds(this.features);
  }

  implicitRegister(declared: PhysicalRegister): PhysicalRegister {
    return declared;
  }
}
