// VOPD: two operations, both of which read their sources before either writes.
import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { dualPartX, dualPartY } from '@wavesmith/amdgpu/generated/queries';
import { MachineInstruction, type Opcode } from '@wavesmith/machine';
import { Cell } from '../state/cells';
import type { Wave } from '../state/wave';
import { Decoded } from './decoded';
import type { Action, Translator } from './step';

export function translateDual(decoded: Decoded, translate: Translator): Action {
  const { opcode, instruction } = decoded;
  const { operands } = instruction;
  const inputsOfY = decoded.indexOf(OperandName.src0Y);
  const part = (alone: Opcode, result: number, start: number, end: number): Decoded => {
    const { gpu, address, mode } = decoded;
    const own = new MachineInstruction(gpu.instructions.get(alone), [operands[result], ...operands.slice(start, end)]);
    return new Decoded(gpu, own, address, decoded.end, mode);
  };
  const partY = part(dualPartY(opcode)!, 1, inputsOfY, instruction.descriptor.operands.length);
  const [runX, runY] = [part(dualPartX(opcode)!, 0, 2, inputsOfY), partY].map(translate);
  const target = decoded.target(OperandName.vdstX);
  if (!partY.instruction.operands.some((_, index) => partY.cellsAt(index).includes(target))) {
    return (wave, step) => {
      runX(wave, step);
      runY(wave, step);
    };
  }
  return (wave, step) => {
    for (const lane of wave.activeLanes()) wave.write(Cell.FirstTemporary, lane, wave.read(target, lane));
    runX(wave, step);
    swapRows(wave, target, Cell.FirstTemporary);
    runY(wave, step);
    swapRows(wave, target, Cell.FirstTemporary);
  };
}

function swapRows(wave: Wave, first: number, second: number): void {
  for (const lane of wave.activeLanes()) {
    const old = wave.read(first, lane);
    wave.write(first, lane, wave.read(second, lane));
    wave.write(second, lane, old);
  }
}
