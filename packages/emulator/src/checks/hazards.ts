// Follows the rules of Hazards.td along the path that a wave takes. Which hazards are open after a block depends only on
// those open before it, so each such passage is worked out once, and after that costs a wave one look-up.
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import { OpenHazards, type Violation } from '@wavesmith/amdgpu/hazards/open-hazards';
import type { MachineInstruction } from '@wavesmith/machine';
import { codecFor } from '@wavesmith/amdgpu/codec';
import type { Decoded } from '../translate/decoded';
import { faultingStep, type Step } from '../translate/step';
import { Fault, NO_LANE } from './fault';

/** The number of the empty set. */
export const NO_OPEN_HAZARDS = 0;

export class HazardFinder {
  private readonly sets: OpenHazards[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly addresses = new Map<MachineInstruction, number>();

  constructor(private readonly gpu: Gpu) {
    this.numberOf(new OpenHazards(gpu));
  }

  /** Gives the steps with a fault in the place of one that meets a hazard, and the number of the set that is left open. */
  pass(
    instructions: readonly Decoded[],
    steps: readonly Step[],
    openBefore: number,
  ): [steps: readonly Step[], openAfter: number] {
    const open = this.sets[openBefore].clone();
    for (const [index, { instruction, address }] of instructions.entries()) {
      const violation = open.check(instruction);
      if (violation)
        return [steps.with(index, faultingStep(address, this.describe(violation, instruction))), openBefore];
      this.addresses.set(instruction, address);
      open.advance(instruction);
    }
    return [steps, this.numberOf(open)];
  }

  private numberOf(open: OpenHazards): number {
    const key = open.key();
    if (!this.numbers.has(key)) this.numbers.set(key, this.sets.push(open) - 1);
    return this.numbers.get(key)!;
  }

  private describe({ hazard, producer, missingWaitStates }: Violation, consumer: MachineInstruction): Fault {
    const remedy = hazard.fix
      ? `'${codecFor(this.gpu).print(hazard.fix(consumer))}' before it`
      : `${missingWaitStates} more wait state${missingWaitStates === 1 ? '' : 's'}`;
    const message = `hazard: this instruction ${hazard.description}, and needs ${remedy}`;
    return new Fault('hazard', message, NO_LANE, {
      role: 'it comes too soon after',
      address: this.addresses.get(producer)!,
    });
  }
}
