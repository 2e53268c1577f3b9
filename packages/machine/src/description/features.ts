import { didYouMean, fail } from '@wavesmith/support';

export interface FeatureDescriptor {
  /** As -mattr spells it. */
  readonly name: string;
  readonly implies: readonly number[];
}

export interface PredicateDescriptor {
  /** Completes "the instruction needs …". */
  readonly description: string;
  holds(features: FeatureSet): boolean;
}

export interface ProcessorDescriptor {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly features: readonly number[];
}

/** The processor that -mcpu names. */
export function findProcessor<Processor extends ProcessorDescriptor>(
  processors: readonly Processor[],
  name: string,
): Processor {
  const found = processors.find((processor) => processor.name === name || processor.aliases.includes(name));
  if (found) return found;
  const known = processors.flatMap((processor) => [processor.name, ...processor.aliases]);
  return fail(`unknown processor '${name}'${didYouMean(name, known)}`);
}

/** Members of a generated `Feature` enum. Turning one on turns on what it implies; turning one off leaves the rest. */
export class FeatureSet {
  private readonly enabled: Uint8Array;
  private readonly requests = new Map<number, boolean>();

  constructor(
    private readonly descriptors: readonly FeatureDescriptor[],
    initial: readonly number[],
  ) {
    this.enabled = new Uint8Array(descriptors.length);
    for (const feature of initial) this.enable(feature);
  }

  has(feature: number): boolean {
    return this.enabled[feature] !== 0;
  }

  /** Whether an attribute last turned the feature on or off; undefined when none named it. */
  requested(feature: number): boolean | undefined {
    return this.requests.get(feature);
  }

  /** Applies a list as -mattr takes it, such as `+xnack,-cumode`, from left to right. */
  apply(attributes: string): void {
    for (const attribute of attributes.split(',').map((text) => text.trim())) {
      if (attribute === '') continue;
      const feature = this.find(attribute.replace(/^[+-]/, ''));
      const isOn = !attribute.startsWith('-');
      this.requests.set(feature, isOn);
      if (isOn) this.enable(feature);
      else this.enabled[feature] = 0;
    }
  }

  enable(feature: number): void {
    if (this.has(feature)) return;
    this.enabled[feature] = 1;
    for (const implied of this.descriptors[feature].implies) this.enable(implied);
  }

  private find(name: string): number {
    const names = this.descriptors.map((descriptor) => descriptor.name);
    const feature = names.indexOf(name.toLowerCase());
    return feature >= 0 ? feature : fail(`unknown feature '${name}'${didYouMean(name, names)}`);
  }
}
