// The declarations of core/Hazards.td, as the generator writes them. That file says what each field means.
import type { MachineInstruction } from '../code/instruction';
import type { Opcode } from './instructions';
import type { Register } from './registers';

/** A declared condition, for one processor. */
export interface Condition {
  /** False when no instruction of this opcode meets it, whatever its operands. */
  mayHold(opcode: Opcode): boolean;
  holds(instruction: MachineInstruction): boolean;
}

/** A negative number stands for something else that two instructions can share, and overlaps only itself. */
export type RegisterSelection = (instruction: MachineInstruction) => readonly Register[];

/** Makes what to put before the consumer. */
export type Separator = (consumer: MachineInstruction) => MachineInstruction;

export interface Hazard {
  readonly name: string;
  readonly description: string;
  readonly applies: boolean;
  readonly producer: Condition;
  readonly consumer: Condition;
  readonly producerRegisters: RegisterSelection | undefined;
  readonly consumerRegisters: RegisterSelection | undefined;
  readonly waitStates: number;
  readonly endedBy: Condition | undefined;
  readonly countedBy: Condition | undefined;
  readonly endedBySecond: Condition | undefined;
  readonly armedBy: Condition | undefined;
  readonly fix: Separator | undefined;
  readonly isEndedBeforeCalls: boolean;
  readonly isOpenAfterCalls: boolean;
  readonly isPrecaution: boolean;
}

export interface WaitEvent {
  /** A member of the generated `Event`. */
  readonly id: number;
  /** A member of the generated `Counter`. */
  readonly counter: number;
  readonly issuedBy: Condition;
  readonly isOrdered: boolean;
  readonly results: RegisterSelection | undefined;
  readonly sources: RegisterSelection | undefined;
}

export interface WaitRule {
  readonly name: string;
  readonly consumer: Condition;
  /** Members of the generated `Event`. */
  readonly events: readonly number[];
}

/** Of some declarations, those that may concern an opcode. Each opcode's are found once. */
export class RulesByOpcode<Rule> {
  private readonly found: (readonly Rule[] | undefined)[];

  constructor(
    opcodeCount: number,
    private readonly rules: readonly Rule[],
    private readonly conditionOf: (rule: Rule) => Condition | undefined,
  ) {
    this.found = new Array(opcodeCount);
  }

  get(opcode: Opcode): readonly Rule[] {
    return this.found[opcode] ?? this.find(opcode);
  }

  private find(opcode: Opcode): readonly Rule[] {
    return (this.found[opcode] = this.rules.filter((rule) => this.conditionOf(rule)?.mayHold(opcode)));
  }
}
