// A wait is stricter than needed when it stalls for more than the instruction after it depends on. Machine code does not
// say which waits are fences, so one that stands where a fence or a calling convention would put it is let be.
import { Feature } from '@wavesmith/amdgpu/generated/features';
import { Counter, counterNames } from '@wavesmith/amdgpu/generated/hazards';
import { Opcode } from '@wavesmith/amdgpu/generated/opcodes';
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { isSALU, isSOPP, isVALU } from '@wavesmith/amdgpu/generated/queries';
import type { Gpu } from '@wavesmith/amdgpu/gpu';
import { namedOperand } from '@wavesmith/amdgpu/hazards/selections';
import { ANY_COUNT, countOf, NO_WAIT, type Wait, waitOf } from '@wavesmith/amdgpu/waits/counts';
import { InstructionFlag, type MachineInstruction } from '@wavesmith/machine';
import type { Pending } from './pending';
import type { Problem } from './problem';

export interface Surroundings {
  /** Before the wait. */
  readonly state: Pending;
  /** What an instruction in the wait's place would need. */
  readonly neededBy: (next: MachineInstruction) => Wait;
  readonly hasPlainFlat: boolean;
}

export function judgeStrictness(
  gpu: Gpu,
  instructions: readonly MachineInstruction[],
  index: number,
  around: Surroundings,
): Problem[] {
  const [previous, instruction, next] = [-1, 0, 1].map(
    (step): MachineInstruction | undefined => instructions[index + step],
  );
  if (
    instruction?.opcode !== Opcode.S_WAITCNT ||
    !previous ||
    !next ||
    !isOrdinary(gpu, next) ||
    isSynchronizing(gpu, previous)
  )
    return [];
  const needed = around.neededBy(next);
  if (needed === NO_WAIT) return [];
  const written = around.state.registers.relax(waitOf(gpu, instruction)!);
  const exempt = exemptCounters(gpu, waitOf(gpu, instruction)!, around);
  const excesses = [Counter.VectorCounter, Counter.ExportCounter, Counter.SharedCounter]
    .filter((counter) => !exempt.has(counter) && countOf(written, counter) < countOf(needed, counter))
    .map((counter) =>
      countOf(needed, counter) === ANY_COUNT
        ? `no ${counterNames[counter]}`
        : `only ${counterNames[counter]}(${countOf(needed, counter)})`,
    );
  if (excesses.length === 0) return [];
  return [
    {
      kind: 'strict-wait',
      instruction,
      fix: [],
      message: `this wait is stricter than the next instruction needs: ${excesses.join(' and ')}`,
    },
  ];
}

function exemptCounters(gpu: Gpu, written: Wait, { state, hasPlainFlat }: Surroundings): Set<Counter> {
  const exempt = new Set<Counter>();
  state.demandOfWrites((counter) => exempt.add(counter));
  // A FLAT access may reach LDS after all, and on GFX10.1 a wait for scalar loads also ends a hazard.
  if (hasPlainFlat || gpu.has(Feature.SMEMtoVectorWriteHazard)) exempt.add(Counter.SharedCounter);
  // Before GFX10 such an access also puts vmcnt out of order.
  if (hasPlainFlat && gpu.generation < 10 && countOf(written, Counter.SharedCounter) === 0)
    exempt.add(Counter.VectorCounter);
  return exempt;
}

/** Arithmetic, or a plain load or store. */
function isOrdinary(gpu: Gpu, instruction: MachineInstruction): boolean {
  const { opcode } = instruction;
  if (instruction.is(InstructionFlag.isBranch | InstructionFlag.isCall) || isSOPP(opcode)) return false;
  return isVALU(opcode) || isSALU(opcode) || !isSynchronizing(gpu, instruction);
}

/** An atomic, an access that passes the cache by, or what orders others. */
function isSynchronizing(gpu: Gpu, instruction: MachineInstruction): boolean {
  const isAtomic = instruction.is(InstructionFlag.mayLoad) && instruction.is(InstructionFlag.mayStore);
  return (
    isAtomic ||
    instruction.opcode === Opcode.S_BARRIER ||
    (namedOperand(gpu, instruction, OperandName.cpol)?.value ?? 0) !== 0
  );
}
