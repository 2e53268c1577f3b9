import { build, immediate, type MachineInstruction, type Operand, OperandFlag, use } from '@wavesmith/machine';
import type { Cpu } from './cpu';
import type { Sequence, SequenceName, StepOperand } from './description';
import { partOf } from './immediates';

/** `end` gives the operand that stands for `end_of_sequence`. */
export function instantiate(
  cpu: Cpu,
  sequence: Sequence,
  inputs: readonly Operand[],
  end?: () => Operand,
): MachineInstruction[] {
  const { description } = cpu;
  const operandOf = (step: StepOperand): Operand => {
    if ('value' in step) return immediate(step.value);
    if ('register' in step) return use(step.register);
    if ('isEnd' in step) return end!();
    const input = inputs[step.input];
    return step.part === undefined
      ? input.clone()
      : immediate(partOf(description, description.relocations[step.part], input.value));
  };
  return sequence.map(({ opcode, operands }) => {
    const { outputCount } = cpu.instructions.get(opcode);
    const made = operands.map(operandOf);
    made.forEach((operand, index) => {
      if (operand.isRegister) operand.flags = index < outputCount ? OperandFlag.Def : operand.flags & OperandFlag.Undef;
    });
    return build(cpu, opcode, made);
  });
}

/** One of the sequences that the passes emit by themselves. Whether a register is written follows from its place. */
export function sequence(cpu: Cpu, name: SequenceName, ...inputs: Operand[]): MachineInstruction[] {
  return instantiate(cpu, cpu.description.sequences[name], inputs);
}

/** For all but `addLarge`, which may take several instructions. */
export function single(cpu: Cpu, name: Exclude<SequenceName, 'addLarge'>, ...inputs: Operand[]): MachineInstruction {
  return sequence(cpu, name, ...inputs)[0];
}
