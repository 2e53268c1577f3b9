import type { InstructionTable, Operand, PhysicalRegister, RegisterTable, Target } from '@wavesmith/machine';
import type { CostModel } from '@wavesmith/machine/description/costs';
import { FeatureSet, findProcessor } from '@wavesmith/machine/description/features';
import { fail } from '@wavesmith/support';
import { Feature, features, predicates, type Processor, processors } from './generated/features';
import { instructions } from './generated/instructions';
import { Reg, registers } from './generated/registers';
import { costsFor } from './generated/schedule';
import { READS_EXEC, READS_MODE } from './shared-operands';

export interface GpuOptions {
  /** As -mtriple takes it. */
  readonly triple?: string;
  /** As -mcpu takes it. */
  readonly processor?: string;
  /** As -mattr takes it, such as `+wavefrontsize64,-xnack`. Later ones win. */
  readonly attributes?: string | readonly string[];
}

export type OperatingSystem = 'amdhsa' | 'amdpal' | 'mesa3d' | 'unknown';

/** A mode of the hardware that code may depend on. Code for `any` runs whether the mode is on or off. */
export type ModeSetting = 'unsupported' | 'any' | 'off' | 'on';

export class Gpu implements Target {
  readonly instructions: InstructionTable = instructions;
  readonly registers: RegisterTable = registers;
  /** Its own name rather than an alias: `gfx803` for `fiji`. */
  readonly processor: string;
  /** 6 for GFX6, and so on. */
  readonly generation: number;
  readonly waveSize: 32 | 64;
  readonly os: OperatingSystem;
  /** The `EF_AMDGPU_MACH` part of an ELF header's flags. */
  readonly elfMachine: number;
  readonly xnack: ModeSetting;
  readonly sramecc: ModeSetting;
  private readonly satisfied: readonly boolean[];
  private costModel: CostModel | undefined = undefined;

  constructor(
    readonly triple: string,
    readonly info: Processor,
    private readonly features: FeatureSet,
  ) {
    this.processor = info.name;
    this.generation = info.major;
    this.waveSize = features.has(Feature.WavefrontSize32) ? 32 : 64;
    this.os = operatingSystemOf(triple);
    this.elfMachine = info.elfMachine;
    this.xnack = modeSetting(features, Feature.XNACK, Feature.SupportsXNACK);
    this.sramecc = modeSetting(features, Feature.SRAMECC, Feature.SupportsSRAMECC);
    this.satisfied = predicates.map((predicate) => predicate.holds(features));
  }

  get costOf(): CostModel {
    return (this.costModel ??= costsFor(this));
  }

  has(feature: Feature): boolean {
    return this.features.has(feature);
  }

  satisfies(predicate: number): boolean {
    return this.satisfied[predicate];
  }

  /** In wave32 a carry or a condition takes half of vcc. MIR still names all of exec there. */
  implicitRegister(declared: PhysicalRegister): PhysicalRegister {
    return declared === Reg.VCC && this.waveSize === 32 ? Reg.VCC_LO : declared;
  }

  sharedUse(declared: PhysicalRegister): Operand | undefined {
    return declared === Reg.EXEC ? READS_EXEC : declared === Reg.MODE ? READS_MODE : undefined;
  }
}

/** An unknown processor or feature is an error. */
export function createGpu({ triple = 'amdgcn-amd-amdhsa', processor, attributes = '' }: GpuOptions = {}): Gpu {
  const info = findProcessor(
    processors,
    processor || (operatingSystemOf(triple) === 'amdhsa' ? 'generic-hsa' : 'generic'),
  );
  const chosen = new FeatureSet(features, info.features);
  chosen.apply([attributes].flat().join());
  chooseWaveSize(chosen, info);
  return new Gpu(triple, info, chosen);
}

/** The processor that an ELF header names, if it is one of ours. */
export function processorForElfMachine(machine: number): string | undefined {
  return machine === 0 ? undefined : processors.find(({ elfMachine }) => elfMachine === machine)?.name;
}

function operatingSystemOf(triple: string): OperatingSystem {
  const parts = triple.split('-');
  return (['amdhsa', 'amdpal', 'mesa3d'] as const).find((name) => parts.includes(name)) ?? 'unknown';
}

function chooseWaveSize(chosen: FeatureSet, { name }: Processor): void {
  const allowsWave32 = chosen.has(Feature.GFX10Insts);
  if (chosen.has(Feature.WavefrontSize32)) {
    if (chosen.has(Feature.WavefrontSize64)) fail('wavefrontsize32 and wavefrontsize64 cannot both be on');
    if (!allowsWave32) fail(`${name} has only waves of 64 lanes; wavefrontsize32 needs gfx1010 or later`);
  } else if (!chosen.has(Feature.WavefrontSize64)) {
    const isWave32 = allowsWave32 && chosen.requested(Feature.WavefrontSize32) !== false;
    chosen.enable(isWave32 ? Feature.WavefrontSize32 : Feature.WavefrontSize64);
  }
}

function modeSetting(chosen: FeatureSet, mode: Feature, support: Feature): ModeSetting {
  if (!chosen.has(support)) return 'unsupported';
  const request = chosen.requested(mode);
  return request === undefined ? 'any' : request ? 'on' : 'off';
}
