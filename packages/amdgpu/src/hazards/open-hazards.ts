// The one engine behind every rule of Hazards.td: a state that moves forward over instructions, along one path or,
// with joins, along all. The compiler, the checker and the emulator share it.
import {
  GenericOpcode,
  InstructionFlag,
  type MachineInstruction,
  NO_REGISTER,
  type Register,
} from '@wavesmith/machine';
import type { FlowState } from '@wavesmith/machine/analysis/forward-flow';
import type { Hazard } from '@wavesmith/machine/description/hazards';
import { Opcode } from '../generated/opcodes';
import type { Gpu } from '../gpu';
import { type GpuRules, rulesFor } from './rules';

export interface Violation {
  readonly hazard: Hazard;
  readonly producer: MachineInstruction;
  /** How many no-ops would end it; 0 when it needs the hazard's own fix. */
  readonly missingWaitStates: number;
}

/** There is one at most for each hazard, register, `isArmed` and `isHalfEnded`, so a state stays small. */
interface Open {
  readonly hazard: Hazard;
  readonly register: Register;
  producer: MachineInstruction;
  /** Infinite when time does not end it. */
  waitStatesLeft: number;
  isArmed: boolean;
  /** Whether the first of `endedBySecond` has passed. */
  isHalfEnded: boolean;
}

const WHOLE_INSTRUCTION = [NO_REGISTER];

export class OpenHazards implements FlowState<OpenHazards> {
  private open: Open[] = [];

  /** `watched` has the hazards to follow: every one of the GPU's that is no precaution, unless given. */
  constructor(
    private readonly gpu: Gpu,
    private readonly watched: ReadonlySet<Hazard> = new Set(rulesFor(gpu).hazards.filter((each) => !each.isPrecaution)),
    private readonly rules: GpuRules = rulesFor(gpu),
  ) {}

  clone(): OpenHazards {
    const copy = new OpenHazards(this.gpu, this.watched, this.rules);
    copy.open = this.open.map((each) => ({ ...each }));
    return copy;
  }

  join(other: OpenHazards): boolean {
    let hasGrown = false;
    for (const each of other.open) hasGrown = this.add({ ...each }) || hasGrown;
    return hasGrown;
  }

  /** The same for two states that treat all later instructions alike. */
  key(): string {
    const keys = this.open.map(
      (each) => `${each.hazard.name} ${each.register} ${each.waitStatesLeft} ${each.isArmed} ${each.isHalfEnded}`,
    );
    return keys.sort().join();
  }

  /**
   * Why the instruction may not run next, if it may not. Hazards with a fix of their own come first, in the order of
   * their declaration, and then that which lacks the most wait states.
   */
  check(instruction: MachineInstruction): Violation | undefined {
    if (this.open.length === 0) return undefined;
    let worst: Violation | undefined;
    for (const hazard of this.rules.hazardsByConsumer.get(instruction.opcode)) {
      const conflict = this.findConflict(hazard, instruction);
      if (conflict === undefined) continue;
      const missingWaitStates = hazard.fix ? 0 : hazard.waitStates ? conflict.waitStatesLeft : 1;
      const violation = { hazard, producer: conflict.producer, missingWaitStates };
      if (hazard.fix) return violation;
      if (missingWaitStates > (worst?.missingWaitStates ?? 0)) worst = violation;
    }
    return worst;
  }

  /** Moves past an instruction. */
  advance(instruction: MachineInstruction): void {
    if (instruction.opcode === GenericOpcode.BUNDLE) return;
    if (this.open.length > 0) this.age(instruction);
    for (const hazard of this.rules.hazardsByProducer.get(instruction.opcode)) {
      if (!this.watched.has(hazard) || !hazard.producer.holds(instruction)) continue;
      const waitStatesLeft = hazard.waitStates || Infinity;
      const isArmed = hazard.armedBy?.holds(instruction) ?? true;
      for (const register of hazard.producerRegisters?.(instruction) ?? WHOLE_INSTRUCTION) {
        this.add({ hazard, register, producer: instruction, waitStatesLeft, isArmed, isHalfEnded: false });
      }
    }
  }

  /** Takes a hazard between whole instructions to be open, as some unseen code behind `cause` may have left it. */
  assume(hazard: Hazard, cause: MachineInstruction): void {
    this.add({
      hazard,
      register: NO_REGISTER,
      producer: cause,
      waitStatesLeft: Infinity,
      isArmed: true,
      isHalfEnded: false,
    });
  }

  /** Whether it is open, armed or not. */
  has(hazard: Hazard): boolean {
    return this.open.some((each) => each.hazard === hazard);
  }

  private age(instruction: MachineInstruction): void {
    const { open } = this;
    const elapsed = waitStatesOf(this.gpu, instruction);
    let kept = 0;
    for (const each of open) {
      const { countedBy, endedBy, endedBySecond, armedBy } = each.hazard;
      if (countedBy?.holds(instruction) ?? true) each.waitStatesLeft -= elapsed;
      if (each.waitStatesLeft <= 0 || endedBy?.holds(instruction)) continue;
      if (endedBySecond?.holds(instruction)) {
        if (each.isHalfEnded) continue;
        each.isHalfEnded = true;
      }
      each.isArmed ||= armedBy!.holds(instruction);
      open[kept++] = each;
    }
    open.length = kept;
  }

  /** Gives whether that changed anything. */
  private add(added: Open): boolean {
    for (const each of this.open) {
      if (each.hazard !== added.hazard || each.register !== added.register || each.isArmed !== added.isArmed) continue;
      if (each.isHalfEnded !== added.isHalfEnded) continue;
      if (each.waitStatesLeft >= added.waitStatesLeft) return false;
      each.waitStatesLeft = added.waitStatesLeft;
      each.producer = added.producer;
      return true;
    }
    this.open.push(added);
    return true;
  }

  private findConflict(hazard: Hazard, instruction: MachineInstruction): Open | undefined {
    let registers: readonly Register[] | undefined;
    let worst: Open | undefined;
    for (const each of this.open) {
      if (each.hazard !== hazard || !each.isArmed || (worst && worst.waitStatesLeft >= each.waitStatesLeft)) continue;
      if (registers === undefined && !hazard.consumer.holds(instruction)) return undefined;
      registers ??= hazard.consumerRegisters?.(instruction) ?? WHOLE_INSTRUCTION;
      if (registers.some((register) => this.overlap(register, each.register))) worst = each;
    }
    return worst;
  }

  private overlap(first: Register, second: Register): boolean {
    return first === second || (first > 0 && second > 0 && this.gpu.registers.overlap(first, second));
  }
}

/** Inline assembly may be empty, so it counts for nothing. */
function waitStatesOf({ generation }: Gpu, instruction: MachineInstruction): number {
  if (instruction.opcode === Opcode.S_NOP) return 1 + (instruction.operands[0].value & (generation < 8 ? 7 : 15));
  return instruction.is(InstructionFlag.isMeta) || instruction.opcode === GenericOpcode.INLINEASM ? 0 : 1;
}
