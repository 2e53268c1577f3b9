import { OperandName } from '@wavesmith/amdgpu/generated/operands';
import { isDPP } from '@wavesmith/amdgpu/generated/queries';
import { SourceModifier } from '@wavesmith/amdgpu/syntax/source-modifiers';
import { funnelShift } from '../arithmetic/words';
import { type Operation, operation, parseSignature } from '../semantics/operation';
import { alignBit, maskedByteDistance, mixedDotProduct } from '../semantics/vector-integer';
import { Cell } from '../state/cells';
import { cellSource, constantSource, type Decoded } from './decoded';
import { gatherAcrossLanes } from './dpp';
import { laneLoop } from './lane-loop';
import { inputsOf, laneSource, plainInput, planLanes } from './lane-plan';
import type { Action, Translator } from './step';

export function translateVector(decoded: Decoded, operation: Operation, inputs = inputsOf(decoded)): Action {
  const signature = parseSignature(operation.signature, decoded.operation);
  if (!isDPP(decoded.opcode))
    return laneLoop(decoded, operation, signature.result, planLanes(decoded, operation, signature, inputs));

  const gather = gatherAcrossLanes(decoded);
  const gathered = inputs.with(0, { ...inputs[0], source: cellSource(Cell.FirstTemporary) });
  const plan = { ...planLanes(decoded, operation, signature, gathered), enable: Cell.DppLanes };
  const compute = laneLoop(decoded, operation, signature.result, plan);
  return (wave, step) => {
    gather(wave);
    compute(wave, step);
  };
}

const rotation = operation('b32 b32 -> b32', (value, count) => (value >>> count) | (value << (32 - count)));

/** With one register as both halves it is a rotation, which the host does in one instruction. */
export function translateAlignBit(decoded: Decoded): Action {
  const [high, low, count] = inputsOf(decoded);
  const isRotation =
    high.source.cell >= Cell.FirstVector && high.source.cell === low.source.cell && !isDPP(decoded.opcode);
  return isRotation ? translateVector(decoded, rotation, [low, count]) : translateVector(decoded, alignBit);
}

/** neg_lo says that the fields of a source are signed, so each choice is an operation of its own. */
export function translateMixedDotProduct(width: number): Translator {
  const variants = [0, 1, 2, 3].map((signs) => mixedDotProduct(width, (signs & 1) !== 0, (signs & 2) !== 0));
  return (decoded) => {
    const inputs = inputsOf(decoded);
    const [first, second] = inputs.map(({ modifiers }) => modifiers & SourceModifier.Negate);
    return translateVector(
      decoded,
      variants[first + 2 * second],
      inputs.map(({ source }) => plainInput(source)),
    );
  };
}

const slidingDistance = operation(
  'b64 b32 u32 b32 -> u32',
  (low, high, reference, sum, shift) => maskedByteDistance(funnelShift(low, high, shift), reference) + sum,
);

/** v_mqsad_u32_u8, the one operation with a result of four words: each is a part of its own. */
export function translateWideSlidingDistances(decoded: Decoded): Action {
  const plan = planLanes(decoded, slidingDistance, parseSignature(slidingDistance.signature, ''), inputsOf(decoded));
  const [part] = plan.parts;
  const parts = decoded.cells(OperandName.src2).map((sum, word) => ({
    ...part,
    target: part.target + word,
    sources: part.sources
      .with(2, laneSource(plainInput(cellSource(sum)), 'u32'))
      .with(3, laneSource(plainInput(constantSource(8 * word)), 'b32')),
  }));
  return laneLoop(decoded, slidingDistance, 'u32', { ...plan, parts });
}
