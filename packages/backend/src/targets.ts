import { amdgpu } from '@wavesmith/amdgpu/backend';
import type { CpuDescription } from '@wavesmith/cpu';
import type { Attributes } from '@wavesmith/ir';
import type { Target } from '@wavesmith/machine';
import { riscv } from '@wavesmith/riscv';
import { didYouMean, fail } from '@wavesmith/support';
import type { Backend } from './backend';
import { cpuBackend } from './cpu-backend';

const BACKENDS: readonly Backend[] = [amdgpu, cpuBackend(riscv)];

export interface TargetOptions {
  /** A machine of the user's own, which takes the place of whatever the triple names. */
  readonly description?: CpuDescription;
  /** As -mtriple. Unless given, it is the one that the IR names. */
  readonly triple?: string;
  /** As -mcpu. Unless given, it is the `target-cpu` of the functions. */
  readonly processor?: string;
  /** As -mattr. They win over the `target-features` of the functions. */
  readonly attributes?: string;
}

export function backendFor(triple: string, { description }: TargetOptions = {}): Backend {
  if (description) return cpuBackend(description);
  if (triple === '') fail('no target is named: give -mtriple, such as -mtriple=amdgcn-amd-amdhsa');
  const [architecture] = triple.split('-');
  const names = BACKENDS.map((backend) => backend.architecture);
  return (
    BACKENDS[names.indexOf(architecture)] ??
    fail(`unknown architecture '${architecture}'${didYouMean(architecture, names)}`)
  );
}

const builtInTargets = new Map<string, Target>();
const describedTargets = new WeakMap<CpuDescription, Map<string, Target>>();

function knownTargets({ description }: TargetOptions): Map<string, Target> {
  if (description && !describedTargets.has(description)) describedTargets.set(description, new Map());
  return description ? describedTargets.get(description)! : builtInTargets;
}

/** The target of a function with these attributes. Equal choices give one object, which keeps its tables warm. */
export function targetFor(triple: string, options: TargetOptions, attributes: Attributes): Target {
  const backend = backendFor(triple, options);
  const targets = knownTargets(options);
  const processor = options.processor ?? attributes.get('target-cpu');
  // A function's features describe the processor that it names, and may be false of another.
  const isAsWritten = (attributes.get('target-cpu') ?? processor) === processor;
  const own = backend.knownFeatures(
    isAsWritten ? (attributes.get('target-features') ?? '') : '',
    options.attributes ?? '',
  );
  const choice = { triple, processor, attributes: [own, options.attributes].filter(Boolean).join() };
  const key = JSON.stringify(choice);
  if (!targets.has(key)) targets.set(key, backend.createTarget(choice));
  return targets.get(key)!;
}
